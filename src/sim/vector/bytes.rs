//! Between rows and games as files hold them: one game after another, a byte for each symbol.

use fearless_simd::{prelude::*, u8x64};

use super::{
    Width,
    rows::{Rows, Track},
};
use crate::numbers::{masks::lowest_bits, transpose::transpose};

/// A bit for each of the first 64 `symbols` that is `wanted`. Bits past the last may be anything.
#[inline(always)]
fn places_of<S: Simd>(simd: S, wanted: u8, symbols: &[u8]) -> u64 {
    let vector = match symbols.get(..64) {
        Some(whole) => u8x64::from_slice(simd, whole),
        None => u8x64::from_slice(simd, &padded(symbols)),
    };
    vector.simd_eq(wanted).to_bitmask()
}

#[cold]
fn padded(symbols: &[u8]) -> [u8; 64] {
    let mut padded = [0; 64];
    padded[..symbols.len()].copy_from_slice(symbols);
    padded
}

/// Fills the tracks of the `kept` symbols with up to a game a lane, from its step `start` on, and
/// returns the lanes filled.
pub(super) fn into_rows<W: Width>(
    width: W,
    games: &[u8],
    horizon: usize,
    start: usize,
    kept: &[u8],
    rows: &mut Rows<W>,
) -> W::Row {
    let steps = rows.steps;
    let count = games.len() / horizon;
    let games = &games[start..];
    width.run(
        #[inline(always)]
        || {
            let mut square = [width.none(); 64];
            // Of two sides, one is wherever the other is not.
            let has_sides = rows.has_sides;
            for &symbol in &kept[usize::from(has_sides)..] {
                for first in (0..steps).step_by(64) {
                    for game in 0..count {
                        square[game % 64][game / 64] =
                            places_of(width.simd(), symbol, &games[game * horizon + first..]);
                    }
                    transpose(
                        &mut square,
                        #[inline(always)]
                        |word| width.splat(word),
                    );
                    let start = rows.start_of(Track::Symbol(symbol)) + first;
                    let filled = (steps - first).min(64);
                    rows.tracks[start..][..filled].copy_from_slice(&square[..filled]);
                    if has_sides {
                        let (tails, _) = rows.sides_mut();
                        for (tails, &heads) in tails[first..].iter_mut().zip(&square[..filled]) {
                            *tails = !heads;
                        }
                    }
                }
            }
        },
    );
    width.row(|unit| lowest_bits(count.saturating_sub(64 * unit) as u64))
}

/// Replaces `decks` with the first unit's first `count` decks.
pub(super) fn from_rows<W: Width>(rows: &Rows<W>, count: usize, decks: &mut Vec<u8>) {
    decks.resize(count * rows.steps, 0);
    for (reds, first) in
        rows.track(Track::Symbol(1))[..rows.steps].chunks(64).zip((0..).step_by(64))
    {
        let mut square = std::array::from_fn(|card| reds.get(card).map_or(0, |row| row[0]));
        transpose(&mut square, |word| word);
        for (deck, word) in decks.chunks_mut(rows.steps).zip(square) {
            for (card, place) in deck[first..].iter_mut().zip(0..64) {
                *card = (word >> place & 1) as u8;
            }
        }
    }
}
