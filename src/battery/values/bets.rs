//! The kinds of bet that views of numbers and decks place, each with the words for what it saw.

use crate::{
    battery::views::Evidence,
    stats::{Excess, Hits, Total, Urn, histogram_log_evidence, table_log_evidence},
};

/// A repeat can be far rarer than any other hit, so it has stakes that multiply by up to 2^this.
const LARGEST_RARE_POWER: u32 = 64;
/// A bet with this share of another's log evidence has won nearly as much.
const NEARLY: f64 = 0.75;

pub(super) struct Bet<'a> {
    pub kind: BetKind,
    finding: Box<dyn Fn() -> String + 'a>,
}

pub(super) enum BetKind {
    /// That one of these counts is off. Each must be fair as an [`Excess`].
    AnyCell(Vec<Hits>),
    /// That one of them is, or many are. They must also be disjoint, as in `stats/table.rs`.
    Table(Vec<Hits>),
    /// That one of these ways of splitting all the draws in two is off.
    AnySplit(Vec<[Hits; 2]>),
    /// That this count is off, perhaps by a single hit that should never have come.
    Rare(Hits),
    /// That equally likely values came too unevenly or too evenly.
    Urn(Urn),
    /// That a total with a known law is off.
    Total(OwnTotal),
}

/// A [`Total`] that holds its law.
pub(super) struct OwnTotal {
    pub total: u64,
    pub trials: u64,
    pub law: Vec<f64>,
    /// How many totals there were, of which this was picked as the furthest off.
    pub picked_among: usize,
}

impl OwnTotal {
    pub fn borrowed(&self) -> Total<'_> {
        Total { total: self.total, trials: self.trials, law: &self.law }
    }
}

impl<'a> Bet<'a> {
    pub fn new(kind: BetKind, finding: impl Fn() -> String + 'a) -> Self {
        Self { kind, finding: Box::new(finding) }
    }

    pub fn finding(&self) -> String {
        (self.finding)()
    }

    /// A bet on `cells`, whose finding is given the one that strayed most, and its hits.
    pub fn on_cells(
        kind: fn(Vec<Hits>) -> BetKind,
        cells: Vec<Hits>,
        finding: impl Fn(usize, Hits) -> String + 'a,
    ) -> Self {
        let cell = furthest(&cells);
        let hits = cells[cell];
        Self::new(kind(cells), move || finding(cell, hits))
    }
}

impl BetKind {
    fn log_evidence(&self) -> f64 {
        let of_furthest = |cells: &[Hits]| {
            cells[furthest(cells)].excess().log_evidence() - (cells.len() as f64).ln()
        };
        let either = |one: f64, other: f64| one.max(other) - 2f64.ln();
        match self {
            Self::AnyCell(cells) => of_furthest(cells),
            Self::Table(cells) => either(of_furthest(cells), table_log_evidence(cells)),
            Self::AnySplit(splits) => {
                let [one, other] = splits[most_uneven(splits)];
                let all = one.expected + other.expected;
                let counts = [one.seen as u64, other.seen as u64];
                histogram_log_evidence(&counts, &[one.expected / all, other.expected / all])
                    - (splits.len() as f64).ln()
            }
            Self::Rare(hits) => {
                let stakes = (1..=LARGEST_RARE_POWER).map(|power| f64::from(power) * 2f64.ln());
                let bold = stakes.map(|stake| hits.excess().log_wealth(stake)).fold(0.0, f64::max);
                either(bold - f64::from(LARGEST_RARE_POWER).ln(), hits.excess().log_evidence())
            }
            Self::Urn(urn) => {
                let best = Urn::beliefs().map(|balls| urn.log_wealth(balls)).fold(0.0, f64::max);
                best - (Urn::beliefs().count() as f64).ln()
            }
            Self::Total(total) => {
                total.borrowed().log_evidence() - (total.picked_among as f64).ln()
            }
        }
    }
}

/// The cell on which a bet wins most.
pub(super) fn furthest(cells: &[Hits]) -> usize {
    Excess::richest(cells.iter().map(|cell| cell.excess()).zip(0..)).map_or(0, |(_, cell)| cell)
}

/// The split that is least likely.
pub(super) fn most_uneven(splits: &[[Hits; 2]]) -> usize {
    let surprise = |side: &Hits| if side.seen > 0.0 { side.seen * side.ratio().ln() } else { 0.0 };
    let surprises = splits.iter().map(|sides| sides.iter().map(surprise).sum::<f64>());
    surprises.zip(0..).max_by(|one, other| one.0.total_cmp(&other.0)).map_or(0, |(_, split)| split)
}

/// The evidence of the best of a view's bets. A view lists its most telling bets first, so the words
/// are those of the first that won nearly as much.
pub(super) fn strongest(bets: &[Bet]) -> Option<Evidence> {
    let logs = Vec::from_iter(bets.iter().map(|bet| bet.kind.log_evidence()));
    let best = logs.iter().copied().reduce(f64::max)?;
    let told = logs.iter().position(|&log| log >= best.min(NEARLY * best))?;
    Some(Evidence::one_of(bets.len(), best, bets[told].finding()))
}
