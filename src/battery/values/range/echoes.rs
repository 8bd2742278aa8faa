//! Whether a value is the same as the one so many before it, too often or too seldom. In a large
//! range, lying in the same quarter counts as being the same; `waits` sees exact echoes there.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::classes::Classes;
use crate::{
    battery::values::{
        ValueView,
        bets::{Bet, BetKind},
        wording::happened,
    },
    input::ValueRange,
    stats::Hits,
};

const LAGS: usize = 256;
/// Bytes are compared this many side by side, and each place counts its matches in a byte.
const SIDE_BY_SIDE: usize = 64;
const BLOCK: usize = 255 * SIDE_BY_SIDE;

pub(super) struct Echoes {
    classes: Classes,
    /// The classes of the last [`LAGS`] values, or of all so far.
    recent: Vec<u8>,
    /// How often each class has come.
    counts: Vec<u64>,
    /// For each lag from 1.
    matches: Vec<u64>,
}

/// The places at which two equally long pieces, of at most a [`BLOCK`], have the same byte.
#[inline(always)]
fn equal_bytes<S: Simd>(simd: S, ours: &[u8], theirs: &[u8]) -> u64 {
    let (our_rows, our_rest) = ours.as_chunks::<SIDE_BY_SIDE>();
    let (their_rows, their_rest) = theirs.as_chunks::<SIDE_BY_SIDE>();
    let [none, all] = [0, u8::MAX].map(|byte| u8x64::splat(simd, byte));
    let mut counts = none;
    for (ours, theirs) in our_rows.iter().zip(their_rows) {
        let are_equal = u8x64::from_slice(simd, ours).simd_eq(u8x64::from_slice(simd, theirs));
        counts -= are_equal.select(all, none);
    }
    let in_rest = our_rest.iter().zip(their_rest).filter(|(ours, theirs)| ours == theirs).count();
    in_rest as u64 + u64::from(counts.as_slice().iter().map(|&count| u32::from(count)).sum::<u32>())
}

impl Echoes {
    pub fn new(range: &ValueRange) -> Self {
        Self::of(Classes::bands(range, if range.size() <= 256 { 256 } else { 4 }))
    }

    fn of(classes: Classes) -> Self {
        Self {
            counts: vec![0; classes.count()],
            classes,
            recent: Vec::new(),
            matches: vec![0; LAGS],
        }
    }
}

impl ValueView<[u64]> for Echoes {
    fn read(&mut self, offsets: &[u64]) {
        let Self { classes, recent, counts, matches } = self;
        for block in offsets.chunks(BLOCK) {
            let old = recent.len();
            classes.append(block, recent);
            let counts = &mut counts[..];
            recent[old..].iter().for_each(|&class| counts[usize::from(class)] += 1);
            let end = recent.len();
            dispatch!(Level::new(), simd => for lag in 1..end.min(LAGS + 1) {
                let start = old.max(lag);
                matches[lag - 1] += equal_bytes(simd, &recent[start..], &recent[start - lag..end - lag]);
            });
            recent.drain(..end.saturating_sub(LAGS));
        }
    }

    fn bets(&self) -> Vec<Bet<'_>> {
        // A value is matched with the chance of its class, and the last few have not had their turn.
        let chances = self.classes.chances();
        let all: f64 =
            self.counts.iter().zip(&chances).map(|(&count, chance)| count as f64 * chance).sum();
        let mut waiting = self.recent.iter().rev().map(|&class| chances[usize::from(class)]);
        let mut expected = all;
        let cell = |&matches: &u64| {
            expected -= waiting.next().unwrap_or(expected);
            Hits::new(matches, expected.max(0.0))
        };
        let how = if self.classes.are_single() {
            "the same as"
        } else {
            "in the same quarter of the range as"
        };
        vec![Bet::on_cells(
            BetKind::AnyCell,
            self.matches.iter().map(cell).collect(),
            move |at, hits| {
                let lag = if at == 0 { String::new() } else { format!("{} ", at + 1) };
                happened(&format!("a value was {how} the one {lag}before"), hits)
            },
        )]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battery::values::{range::on_every_input, testing::assert_fair_bets};

    #[test]
    fn the_bets_are_fair_on_values_and_on_uneven_bands() {
        assert_fair_bets(on_every_input(3, 5, Echoes::new));
        assert_fair_bets(on_every_input(3, 5, |range| Echoes::of(Classes::bands(range, 2))));
    }

    #[test]
    fn every_match_is_counted_across_blocks() {
        let offsets = Vec::from_iter((0..40_000u64).map(|step| step * step % 601 % 6));
        let mut echoes = Echoes::new(&ValueRange::new(1, 6).unwrap());
        offsets.chunks(17_001).for_each(|offsets| echoes.read(offsets));
        let plainly =
            |lag| offsets.iter().zip(&offsets[lag..]).filter(|(a, b)| a == b).count() as u64;
        assert_eq!(echoes.matches, Vec::from_iter((1..=LAGS).map(plainly)));
    }
}
