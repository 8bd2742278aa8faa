//! Whether broad stretches of the range come as often as they should: those below and above each of
//! many cuts, and each of a few equal bands.

use crate::{
    battery::values::{
        ValueView,
        bands::Bands,
        bets::{Bet, BetKind, most_uneven},
        wording::{happened, ratio},
    },
    input::ValueRange,
    numbers::digits::grouped,
    stats::Hits,
};

/// A cut can fall after each of this many bands.
const FINE_BANDS: usize = 1024;
/// The sizes, in bits, of the words that programs usually take a remainder of.
const USUAL_WORDS: [u32; 9] = [8, 15, 16, 24, 31, 32, 48, 63, 64];
/// A cause is named if its log likelihood is within this of the best cut's, which has been fitted.
const FITTING_MARGIN: f64 = 7.0;

pub(super) struct Stretches {
    range: ValueRange,
    bands: Bands,
    counts: Vec<u64>,
    highest: u64,
}

/// The values up to a cut, and those above it.
#[derive(Clone, Copy)]
struct Sides {
    /// The last offset below the cut.
    cut: u64,
    below: Hits,
    above: Hits,
}

impl Sides {
    /// How much likelier the counts are, as a log, if those below come so many `times` as often.
    fn log_likelihood(self, times: f64) -> f64 {
        let all = self.below.expected + self.above.expected;
        self.below.seen * times.ln()
            - all * ((times * self.below.expected + self.above.expected) / all).ln()
    }

    fn times_as_often(self) -> f64 {
        self.below.ratio() / self.above.ratio()
    }
}

impl Stretches {
    pub fn new(range: &ValueRange) -> Self {
        let bands = Bands::new(range.last, FINE_BANDS);
        Self { range: range.clone(), bands, counts: vec![0; bands.count()], highest: 0 }
    }

    fn cells(&self) -> Vec<Hits> {
        let total = self.counts.iter().sum::<u64>() as f64;
        let cell = |(band, &count)| Hits::new(count, total * self.bands.share(band));
        self.counts.iter().enumerate().map(cell).collect()
    }

    /// At the cut after each band but the last.
    fn sides(&self, cells: &[Hits]) -> Vec<Sides> {
        let total = self.counts.iter().sum::<u64>() as f64;
        let mut below = Hits::default();
        let at_cut = |(band, &cell): (usize, &Hits)| {
            below.add(cell);
            let above = Hits { seen: total - below.seen, expected: total - below.expected };
            Sides { cut: self.bands.last(band), below, above }
        };
        cells[..cells.len() - 1].iter().enumerate().map(at_cut).collect()
    }

    fn finding(&self, best: Sides, all: &[Sides]) -> String {
        let range = &self.range;
        if best.above.seen == 0.0 {
            let finding = format!("no value above {} came", range.name(self.highest));
            let bits = u64::BITS - self.highest.leading_zeros();
            let fills_bits = bits >= 7 && self.highest >> (bits - 4) == 15;
            return if fills_bits {
                format!("{finding}, as from {bits} random bits")
            } else {
                finding
            };
        } else if best.below.seen == 0.0 {
            return happened(&format!("{} came", range.stretch_name(0, best.cut)), best.below);
        }
        let compare = |cut: u64, times: f64| {
            let [below, above] = [(0, cut), (cut + 1, range.last)]
                .map(|(first, last)| range.stretch_name(first, last));
            format!("{below} came {} times as often as {above}", ratio(times))
        };
        match self.modulo_that_fits(best, all) {
            Some((bits, cut, sides)) => {
                let word = if bits == 8 { "a byte".into() } else { format!("{bits} bits") };
                let size = u64::try_from(range.size()).map_or(String::new(), grouped);
                format!("{}, as from {word} modulo {size}", compare(cut, sides.times_as_often()))
            }
            None => compare(best.cut, best.times_as_often()),
        }
    }

    /// The bits of a word whose remainders would give these counts, the last offset that it favours,
    /// and the sides of the nearest cut.
    fn modulo_that_fits(&self, best: Sides, all: &[Sides]) -> Option<(u32, u64, Sides)> {
        let size = self.range.size();
        let least = best.log_likelihood(best.times_as_often()) - FITTING_MARGIN;
        USUAL_WORDS.into_iter().find_map(|bits| {
            let (rounds, favoured) = ((1u128 << bits) / size, (1u128 << bits) % size);
            let cut = (favoured as u64).checked_sub(1).filter(|_| rounds > 0)?;
            let sides = *all.get(self.bands.of(cut))?;
            let fit = sides.log_likelihood(1.0 + 1.0 / rounds as f64);
            (fit > least.max(FITTING_MARGIN)).then_some((bits, cut, sides))
        })
    }

    /// A bet on a few equal bands, each made of the fine ones.
    fn bet_on_bands(&self, fine: &[Hits], most: usize) -> Bet<'_> {
        let broad = Bands::new(fine.len() as u64 - 1, most);
        let mut cells = vec![Hits::default(); broad.count()];
        for (&hits, band) in fine.iter().zip(0..) {
            cells[broad.of(band)].add(hits);
        }
        Bet::on_cells(BetKind::Table, cells, move |band, hits| {
            let first = self.bands.first(broad.first(band) as usize);
            let last = self.bands.last(broad.last(band) as usize);
            happened(&format!("{} came", self.range.stretch_name(first, last)), hits)
        })
    }
}

impl ValueView<[u64]> for Stretches {
    fn read(&mut self, offsets: &[u64]) {
        for &offset in offsets {
            self.counts[self.bands.of(offset)] += 1;
            self.highest = self.highest.max(offset);
        }
    }

    fn bets(&self) -> Vec<Bet<'_>> {
        let cells = self.cells();
        let all = self.sides(&cells);
        let splits: Vec<[Hits; 2]> = all.iter().map(|sides| [sides.below, sides.above]).collect();
        let best = all[most_uneven(&splits)];
        let mut bets = vec![Bet::new(BetKind::AnySplit(splits), move || self.finding(best, &all))];
        bets.extend([4, 16, 64].map(|most| self.bet_on_bands(&cells, most)));
        bets
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battery::values::{range::on_every_input, testing::assert_fair_bets};

    #[test]
    fn the_bets_are_fair() {
        assert_fair_bets(on_every_input(5, 4, Stretches::new));
    }
}
