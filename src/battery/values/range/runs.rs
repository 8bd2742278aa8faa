//! Whether a value depends on the few before it. Each run of classes is counted. Whatever came
//! before, the last of a run has its usual chances, so the runs may overlap.

use super::classes::Classes;
use crate::{
    battery::values::{
        ValueView,
        bets::{Bet, BetKind},
        wording::{happened, with_cause},
    },
    numbers::digits::grouped,
    stats::Hits,
};

/// So many runs are numbered, and then counted.
const BLOCK: usize = 4096;

pub(super) struct Runs {
    classes: Classes,
    length: u32,
    /// A run is numbered by its classes side by side, so many bits each, with the last lowest. That
    /// takes at most 16 bits.
    class_bits: u32,
    counts: Vec<u64>,
    /// The classes with which the next run begins.
    recent: Vec<u8>,
}

impl Runs {
    pub fn new(classes: Classes, length: u32) -> Self {
        let class_bits = classes.count().next_power_of_two().ilog2();
        let counts = vec![0; 1 << (class_bits * length)];
        Self { classes, length, class_bits, counts, recent: Vec::new() }
    }

    fn cells(&self) -> Vec<Hits> {
        let mut chances = self.classes.chances();
        chances.resize(1 << self.class_bits, 0.0);
        let mut cells = Vec::with_capacity(self.counts.len());
        for after_one_start in self.counts.chunks(chances.len()) {
            let starts = after_one_start.iter().sum::<u64>() as f64;
            let each = after_one_start.iter().zip(&chances);
            cells.extend(each.map(|(&count, chance)| Hits::new(count, starts * chance)));
        }
        cells
    }

    fn finding(&self, run: usize, hits: Hits) -> String {
        let name = |back: u32| {
            let class = (run >> (back * self.class_bits)) % (1 << self.class_bits);
            self.classes.name(class.min(self.classes.count() - 1))
        };
        let start = Vec::from_iter((1..self.length).rev().map(name)).join(", then ");
        let comma = if self.length > 2 { "," } else { "" };
        let is_certain = hits.seen == 0.0 || hits.ratio() * self.classes.chances()[0] > 0.9;
        with_cause(
            happened(&format!("{start}{comma} was followed by {}", name(0)), hits),
            (is_certain && hits.expected > 20.0 && self.classes.are_low_bits())
                .then_some("the low bits may cycle, as in an LCG taken modulo the range"),
        )
    }

    /// A bet on how far each value is above the one before, going round from the top to the bottom.
    fn bet_on_steps(&self, pairs: &[Hits]) -> Bet<'_> {
        let size = self.classes.count();
        let mut steps = vec![Hits::default(); size];
        for (from, row) in pairs.chunks(1 << self.class_bits).take(size).enumerate() {
            for (to, &hits) in row[..size].iter().enumerate() {
                steps[(to + size - from) % size].add(hits);
            }
        }
        Bet::on_cells(BetKind::Table, steps, move |step, hits| {
            let (distance, way) =
                if 2 * step <= size { (step, "above") } else { (size - step, "below") };
            let width = self.classes.range.last / size as u64;
            let what = match (self.classes.are_single(), step) {
                (true, 0) => "a value was the same as the one before".into(),
                (true, _) => format!("a value was {distance} {way} the one before, going round,"),
                (false, 0) => format!(
                    "a value was in the same band of about {} as the one before",
                    grouped(width)
                ),
                (false, _) => {
                    let distance = grouped(distance as u64 * width);
                    format!("a value was about {distance} {way} the one before, going round,")
                }
            };
            let is_avoided = step == 0 && hits.ratio() < 0.5 && self.classes.are_single();
            with_cause(happened(&what, hits), is_avoided.then_some("repeats may be drawn again"))
        })
    }
}

impl ValueView<[u64]> for Runs {
    fn read(&mut self, offsets: &[u64]) {
        let Self { classes, recent, counts, class_bits, .. } = self;
        let before = self.length as usize - 1;
        let mut runs = [0u16; BLOCK];
        for block in offsets.chunks(BLOCK) {
            classes.append(block, recent);
            let runs = &mut runs[..recent.len().saturating_sub(before)];
            runs.fill(0);
            for start in 0..=before.min(recent.len()) {
                for (run, &class) in runs.iter_mut().zip(&recent[start..]) {
                    *run = *run << *class_bits | u16::from(class);
                }
            }
            let counts = &mut counts[..];
            runs.iter().for_each(|&run| counts[usize::from(run)] += 1);
            recent.drain(..runs.len());
        }
    }

    fn bets(&self) -> Vec<Bet<'_>> {
        let cells = self.cells();
        let has_steps =
            self.length == 2 && (self.classes.are_single() || self.classes.count() > 16);
        let mut bets = Vec::from_iter(has_steps.then(|| self.bet_on_steps(&cells)));
        bets.push(Bet::on_cells(BetKind::Table, cells, |run, hits| self.finding(run, hits)));
        bets
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battery::values::{range::on_every_input, testing::assert_fair_bets};

    #[test]
    fn the_bets_are_fair_though_runs_overlap_and_classes_differ_in_size() {
        assert_fair_bets(on_every_input(3, 6, |range| Runs::new(Classes::bands(range, 256), 2)));
        assert_fair_bets(on_every_input(3, 6, |range| Runs::new(Classes::bands(range, 2), 3)));
        assert_fair_bets(on_every_input(5, 4, |range| Runs::new(Classes::low_bits(range, 2), 2)));
    }
}
