//! Whether the lowest and the highest value come as often as they should. Most slips by one show
//! there, so they get a share of the false alarms to themselves.

use crate::{
    battery::values::{
        ValueView,
        bets::{Bet, BetKind},
        wording::{happened, with_cause},
    },
    input::ValueRange,
    stats::Hits,
};

pub(super) struct Ends {
    range: ValueRange,
    /// Of the lowest, and of the highest.
    counts: [u64; 2],
    values: u64,
}

impl Ends {
    pub fn new(range: &ValueRange) -> Self {
        Self { range: range.clone(), counts: [0; 2], values: 0 }
    }

    fn finding(&self, end: usize, [low, high]: [Hits; 2]) -> String {
        let [low_name, high_name] = [0, self.range.last].map(|offset| self.range.name(offset));
        let is_about_half = |hits: Hits| (0.25..0.75).contains(&hits.ratio());
        if is_about_half(low) && is_about_half(high) {
            let both = Hits { seen: low.seen + high.seen, expected: low.expected + high.expected };
            let finding = happened(&format!("the ends, {low_name} and {high_name}, came"), both);
            return with_cause(finding, Some("rounding gives each end half its share"));
        }
        let (name, hits) = if end == 0 { (low_name, low) } else { (high_name, high) };
        let cause = match hits.ratio() {
            0.0 if self.counts == [0, 0] => Some("neither end ever came"),
            0.0 if end == 1 => Some("the top may be left out, as by a bound that is exclusive"),
            0.0 => Some("the values may start one too high"),
            1.7.. => Some("values past the end may be clamped or wrapped to it"),
            _ => None,
        };
        with_cause(happened(&format!("{name} came"), hits), cause)
    }
}

impl ValueView<[u64]> for Ends {
    fn read(&mut self, offsets: &[u64]) {
        for (count, end) in self.counts.iter_mut().zip([0, self.range.last]) {
            *count += offsets.iter().filter(|&&offset| offset == end).count() as u64;
        }
        self.values += offsets.len() as u64;
    }

    fn bets(&self) -> Vec<Bet<'_>> {
        let expected = self.values as f64 / self.range.size() as f64;
        let cells = self.counts.map(|count| Hits::new(count, expected));
        let both = Hits::new(self.counts[0] + self.counts[1], 2.0 * expected);
        let further =
            usize::from((cells[1].seen - expected).abs() > (cells[0].seen - expected).abs());
        let finding = move || self.finding(further, cells);
        vec![
            Bet::new(BetKind::AnyCell(cells.into()), finding),
            Bet::new(BetKind::Rare(both), finding),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battery::values::{range::on_every_input, testing::assert_fair_bets};

    #[test]
    fn the_bets_are_fair() {
        assert_fair_bets(on_every_input(4, 5, Ends::new));
    }
}
