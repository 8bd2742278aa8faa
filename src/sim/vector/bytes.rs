//! Between rows and games as files hold them: one game after another, a byte for each symbol.

use super::{Width, rows::Rows};
use crate::{masks::lowest_bits, transpose::transpose};

const EACH_BYTE: u64 = u64::MAX / 255;

/// A bit for each of up to 64 `symbols` that is `wanted`, found eight at a time. Bits past the last
/// symbol may be anything.
#[inline(always)]
fn places_of(wanted: u8, symbols: &[u8]) -> u64 {
    let of_eight = |eight: [u8; 8]| {
        // Symbols are below 128, so adding 127 sets the top bit of every byte that is not 0.
        let differs =
            (u64::from_le_bytes(eight) ^ (EACH_BYTE * u64::from(wanted))) + 127 * EACH_BYTE;
        // The product moves bit 0 of byte k to bit 56 + k.
        (!differs >> 7 & EACH_BYTE).wrapping_mul(0x0102_0408_1020_4080) >> 56
    };
    let mut padded = [0; 64];
    let whole = symbols.first_chunk().unwrap_or_else(|| {
        padded[..symbols.len()].copy_from_slice(symbols);
        &padded
    });
    whole.as_chunks().0.iter().rev().fold(0, |places, &eight| places << 8 | of_eight(eight))
}

/// Fills the tracks of the `kept` symbols with up to a game a lane, and returns the lanes filled.
pub(super) fn into_rows<W: Width>(
    width: W,
    games: &[u8],
    kept: &[u8],
    rows: &mut Rows<W>,
) -> W::Row {
    let (steps, count) = (rows.steps, games.len() / rows.steps);
    width.run(
        #[inline(always)]
        || {
            let mut square = [width.none(); 64];
            for &symbol in kept {
                for first in (0..steps).step_by(64) {
                    for game in 0..count {
                        square[game % 64][game / 64] =
                            places_of(symbol, &games[game * steps + first..]);
                    }
                    transpose(
                        &mut square,
                        #[inline(always)]
                        |word| width.splat(word),
                    );
                    let filled = (steps - first).min(64);
                    rows.track_mut(symbol)[first..][..filled].copy_from_slice(&square[..filled]);
                }
            }
        },
    );
    width.row(|unit| lowest_bits(count.saturating_sub(64 * unit) as u64))
}

/// Makes `decks` the first `count` decks of the first unit.
pub(super) fn from_rows<W: Width>(rows: &Rows<W>, count: usize, decks: &mut Vec<u8>) {
    decks.resize(count * rows.steps, 0);
    for (reds, first) in rows.track(1, 0).chunks(64).zip((0..).step_by(64)) {
        let mut square = std::array::from_fn(|card| reds.get(card).map_or(0, |row| row[0]));
        transpose(&mut square, |word| word);
        for (deck, word) in decks.chunks_mut(rows.steps).zip(square) {
            for (card, place) in deck[first..].iter_mut().zip(0..64) {
                *card = (word >> place & 1) as u8;
            }
        }
    }
}
