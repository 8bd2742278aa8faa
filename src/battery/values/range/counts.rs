//! Whether each value comes as often as the others. In a very large range, narrow bands stand in for
//! the values.

use crate::{
    battery::values::{
        ValueView,
        bands::Bands,
        bets::{Bet, BetKind},
        wording::{happened, unevenness, with_cause},
    },
    input::ValueRange,
    stats::{Hits, Urn},
};

const MOST_SINGLE_VALUES: usize = 1 << 20;
const BANDS_OF_A_LARGER_RANGE: usize = 1 << 16;

pub(super) struct Counts {
    range: ValueRange,
    bands: Bands,
    counts: Vec<u64>,
}

impl Counts {
    pub fn new(range: &ValueRange) -> Self {
        let is_small = range.size() <= MOST_SINGLE_VALUES as u128;
        Self::in_bands(range, if is_small { MOST_SINGLE_VALUES } else { BANDS_OF_A_LARGER_RANGE })
    }

    fn in_bands(range: &ValueRange, most: usize) -> Self {
        let bands = Bands::new(range.last, most);
        Self { range: range.clone(), bands, counts: vec![0; bands.count()] }
    }
}

impl ValueView<[u64]> for Counts {
    fn read(&mut self, offsets: &[u64]) {
        let (counts, bands) = (&mut self.counts[..], self.bands);
        offsets.iter().for_each(|&offset| counts[bands.of(offset)] += 1);
    }

    fn bets(&self) -> Vec<Bet<'_>> {
        let total = self.counts.iter().sum::<u64>() as f64;
        let cell = |(band, &count)| Hits::new(count, total * self.bands.share(band));
        let cells = self.counts.iter().enumerate().map(cell).collect();
        let of_one = |band: usize, hits: Hits| {
            let missing = self.counts.iter().filter(|&&count| count == 0).count();
            let others = format!("{} others never came either", missing.saturating_sub(1));
            let has_others = hits.seen == 0.0 && missing > 2 && self.bands.are_single();
            let name = self.range.stretch_name(self.bands.first(band), self.bands.last(band));
            let finding = happened(&format!("{name} came"), hits);
            with_cause(finding, has_others.then_some(&others))
        };
        if !self.bands.are_single() {
            return vec![Bet::on_cells(BetKind::Table, cells, of_one)];
        }
        let urn = Urn::new(self.counts.iter().copied());
        let spread = urn.spread();
        vec![
            Bet::on_cells(BetKind::AnyCell, cells, of_one),
            Bet::new(BetKind::Urn(urn), move || unevenness("the values", spread)),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battery::values::{range::on_every_input, testing::assert_fair_bets};

    #[test]
    fn the_bets_are_fair_on_values_and_on_uneven_bands() {
        assert_fair_bets(on_every_input(3, 5, Counts::new));
        assert_fair_bets(on_every_input(5, 4, |range| Counts::in_bands(range, 3)));
    }
}
