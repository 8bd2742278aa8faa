//! Whether a value comes again too soon or too seldom.
//!
//! Each value starts a clock, which stops when that value comes again. At every step, each running
//! clock stops with the same chance, whatever its age, and no two are of one age. In a large range
//! a clock may be dropped to make room, which says nothing of when it would have stopped.

use crate::{
    battery::values::{
        ValueView,
        bets::{Bet, BetKind},
        wording::{happened, with_cause},
    },
    input::ValueRange,
    numbers::digits::{counted, grouped},
    stats::Hits,
};

/// Longer waits are not bet on.
const LONGEST: usize = 4096;
const CLOCK_BITS: u32 = 16;

#[derive(Clone, Copy, Default)]
struct Clock {
    offset: u64,
    /// The number, from 1, of the value that started it; 0 if none has.
    started: u64,
}

/// How many clocks got no further than some age.
#[derive(Clone, Copy, Default)]
struct Ended {
    all: u64,
    /// Those whose value came again, and that were not just dropped.
    stopped: u64,
}

pub(super) struct Waits {
    size: f64,
    /// One for each value or, if there are too many, for each hash of one.
    clocks: Vec<Clock>,
    are_shared: bool,
    values: u64,
    /// For each age from 0, and then for all past the longest. Age 0 takes the unused clocks.
    ended: Vec<Ended>,
}

impl Waits {
    pub fn new(range: &ValueRange) -> Self {
        Self::with_clocks(range, range.size().min(1 << CLOCK_BITS) as usize, LONGEST)
    }

    /// If there are fewer `clocks` than values, they are a power of two.
    fn with_clocks(range: &ValueRange, clocks: usize, longest: usize) -> Self {
        Self {
            size: range.size() as f64,
            clocks: vec![Clock::default(); clocks],
            are_shared: (clocks as u128) < range.size(),
            values: 0,
            ended: vec![Ended::default(); longest + 2],
        }
    }

    /// For each wait from 1.
    fn cells(&self) -> Vec<Hits> {
        let past = self.ended.len() - 1;
        let mut ended = self.ended.clone();
        for clock in self.clocks.iter().filter(|clock| clock.started > 0) {
            ended[(self.values - clock.started).min(past as u64) as usize].all += 1;
        }
        let mut reaching: u64 = ended[1..].iter().map(|ended| ended.all).sum();
        let cell = |ended: &Ended| {
            let hits = Hits::new(ended.stopped, reaching as f64 / self.size);
            reaching -= ended.all;
            hits
        };
        ended[1..past].iter().map(cell).collect()
    }
}

impl ValueView<[u64]> for Waits {
    fn read(&mut self, offsets: &[u64]) {
        let past = self.ended.len() as u64 - 1;
        let shift = 64 - self.clocks.len().ilog2();
        let (clocks, ended) = (&mut self.clocks[..], &mut self.ended[..]);
        for (&offset, now) in offsets.iter().zip(self.values + 1..) {
            let hash = offset.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> shift;
            let clock = &mut clocks[if self.are_shared { hash } else { offset } as usize];
            let age = if clock.started == 0 { 0 } else { (now - clock.started).min(past) };
            ended[age as usize].all += 1;
            ended[age as usize].stopped += u64::from(clock.offset == offset);
            *clock = Clock { offset, started: now };
        }
        self.values += offsets.len() as u64;
    }

    fn bets(&self) -> Vec<Bet<'_>> {
        let cells = self.cells();
        // The waits up to 1, 2, 4, 8 and so on, and those between each of these and the next.
        let mut octaves = vec![Hits::default(); cells.len().ilog2() as usize + 1];
        for (&hits, wait) in cells.iter().zip(1usize..) {
            octaves[wait.next_power_of_two().ilog2() as usize].add(hits);
        }
        let mut within = octaves.clone();
        for octave in 1..within.len() {
            let shorter = within[octave - 1];
            within[octave].add(shorter);
        }
        let are_short_waits_rare = within[1].ratio() < 0.8;
        let finding = move |wait: String, hits: Hits| {
            let cause = are_short_waits_rare.then_some("recent values may be avoided, as in a bag");
            with_cause(happened(&format!("a value came again {wait}"), hits), cause)
        };
        let later = |wait: usize| {
            if wait == 1 {
                "at once".into()
            } else {
                format!("{} later", counted(wait as u64, "value"))
            }
        };
        vec![
            Bet::on_cells(BetKind::AnyCell, within, move |octave, hits| match octave {
                0 => finding(later(1), hits),
                _ => finding(format!("within {}", counted(1 << octave, "value")), hits),
            }),
            Bet::on_cells(BetKind::Table, octaves, move |octave, hits| match octave {
                0 | 1 => finding(later(1 << octave), hits),
                _ => {
                    let wait =
                        format!("{} to {}", grouped((1 << (octave - 1)) + 1), later(1 << octave));
                    finding(wait, hits)
                }
            }),
            Bet::on_cells(BetKind::Table, cells, move |at, hits| finding(later(at + 1), hits)),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battery::values::{range::on_every_input, testing::assert_fair_bets};

    #[test]
    fn the_bets_are_fair_whether_or_not_clocks_are_dropped() {
        assert_fair_bets(on_every_input(3, 7, |range| Waits::with_clocks(range, 3, 4)));
        assert_fair_bets(on_every_input(4, 6, |range| Waits::with_clocks(range, 2, 4)));
    }
}
