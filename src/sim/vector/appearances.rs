use super::{
    Width,
    rows::{Rows, TILE},
};

/// A tile is looked at for survivors after this many symbols, by when it usually has none.
const SYMBOLS_BETWEEN_LOOKS: usize = 16;

/// Writes, for each step of the padded block, the lanes where `pattern` has just appeared,
/// overlaps included.
#[inline(always)]
pub(super) fn find<W: Width>(width: W, rows: &Rows<W>, pattern: &[u8], appeared: &mut [W::Row]) {
    let mut tracks: [&[[W::Row; TILE]]; 64] = [&[]; 64];
    for (back, (track, &symbol)) in tracks.iter_mut().zip(pattern.iter().rev()).enumerate() {
        *track = rows.drew(symbol, back).as_chunks().0;
    }
    let (newest, older) = (tracks[0], &tracks[1..pattern.len()]);
    for (at, (tile, newest)) in
        appeared.as_chunks_mut::<TILE>().0.iter_mut().zip(newest).enumerate()
    {
        let mut matching = *newest;
        for (seen, track) in older.iter().enumerate() {
            let drew = &track[at];
            for step in 0..TILE {
                matching[step] &= drew[step];
            }
            if (seen + 1) % SYMBOLS_BETWEEN_LOOKS == 0 {
                let mut survivors = width.none();
                for lanes in matching {
                    survivors |= lanes;
                }
                if !width.any(survivors) {
                    break;
                }
            }
        }
        *tile = matching;
    }
}
