//! The distribution of a game's length, or of its tricks, as a table.

use crate::{
    record::{Bin, Distribution, Race},
    report::{
        document::{
            model::{Block, Table},
            parts::outcomes::{outcome_name, shown_outcomes},
        },
        numbers,
        shares::Share,
    },
};

/// Each tail of a distribution is gathered into one row, as far as it holds less than this share.
const TAIL_SHARE: f64 = 1e-3;
const ROUNDING: f64 = 1e-12;
/// The split by winner is shown for up to this many outcomes.
const MOST_WINNER_COLUMNS: usize = 4;
/// Past this many characters, the split by winner is a table of its own.
const WIDEST_TABLE: usize = 80;

/// `noun` is what is counted, such as "Length".
pub fn blocks(distribution: &Distribution, race: &Race, noun: &str) -> Vec<Block> {
    let rows = BinRows::new(&distribution.bins, race.games.unwrap_or(0) as f64);
    let ranges = Table::default().right(noun, rows.rows.iter().map(|bins| range_name(bins)));
    let totals = rows.with_total_columns(ranges.clone());
    let combined = rows.with_winner_columns(totals.clone(), race);
    let tables = if combined.width() <= WIDEST_TABLE {
        vec![combined]
    } else {
        let caption = Some("The exact chances, by winner:".into());
        vec![totals, Table { caption, ..rows.with_winner_columns(ranges, race) }]
    };
    let mut blocks: Vec<Block> =
        tables.into_iter().filter(Table::has_values).map(Block::Table).collect();
    if let (Some(median), Some(high)) = (distribution.median, distribution.percentile_99) {
        blocks.push(Block::Line(format!("Median {median}, 99th percentile {high}")));
    }
    blocks
}

/// A distribution's bins, gathered into the rows of a table.
struct BinRows<'a> {
    rows: Vec<&'a [Bin]>,
    /// How many games were played, which may be none.
    games: f64,
}

impl<'a> BinRows<'a> {
    /// Each tail gets one row, and each bin between them its own. Empty rows are left out.
    fn new(bins: &'a [Bin], games: f64) -> Self {
        let (low_tail, rest) = bins.split_at(tail_length(&mut bins.iter(), games));
        let (middle, high_tail) =
            rest.split_at(rest.len() - tail_length(&mut rest.iter().rev(), games));
        let mut rows = vec![low_tail];
        rows.extend(middle.chunks(1));
        rows.push(high_tail);
        rows.retain(|bins| bins.iter().any(|bin| weight(bin, games) > 0.0 || bin.count > Some(0)));
        Self { rows, games }
    }

    fn with_total_columns(&self, table: Table) -> Table {
        let games = self.games;
        let counts =
            || self.rows.iter().map(|bins| bins.iter().map(|bin| bin.count).sum::<Option<u64>>());
        let rate =
            |count: u64| (games > 0.0).then(|| Share::rate(count as f64 / games).to_places(6));
        let mut cumulative = Vec::new();
        let mut so_far = 0.0;
        for (bins, row) in self.rows.iter().zip(1..) {
            so_far += bins.iter().map(|bin| weight(bin, games)).sum::<f64>();
            cumulative.push(Share::sum(so_far, row == self.rows.len()).to_places(6));
        }
        table
            .right("Games", counts().map(|count| count.map(numbers::grouped)))
            .right("Rate", counts().map(|count| rate(count?)))
            .right("Exact", self.sums(&|bin| bin.probability))
            .right("Cumulative", cumulative)
    }

    /// Adds the exact chance that each outcome ends a game in each row.
    fn with_winner_columns(&self, mut table: Table, race: &Race) -> Table {
        let outcomes = shown_outcomes(race);
        if race.players.len() < 2 || outcomes.len() > MOST_WINNER_COLUMNS {
            return table;
        }
        for (number, outcome) in outcomes.into_iter().enumerate() {
            let chances = self.sums(&|bin| bin.by_winner.as_ref().map(|chances| chances[number]));
            table = table.right(&outcome_name(race, outcome), chances);
        }
        table
    }

    /// The sum of `share` over each row's bins.
    fn sums(&self, share: &dyn Fn(&Bin) -> Option<f64>) -> Vec<Option<String>> {
        let sums = self.rows.iter().map(|bins| bins.iter().map(share).sum::<Option<f64>>());
        // Only a lone row can hold every game, and its sum is then 1 but for rounding.
        let is_whole = |sum: f64| self.rows.len() == 1 && sum > 1.0 - ROUNDING;
        sums.map(|sum| sum.map(|sum| Share::sum(sum, is_whole(sum)).to_places(6))).collect()
    }
}

/// A bin's exact chance or, where that is unknown, its measured rate.
fn weight(bin: &Bin, games: f64) -> f64 {
    bin.probability.unwrap_or(bin.count.unwrap_or(0) as f64 / games.max(1.0))
}

/// How many of the first `bins` together hold less than [`TAIL_SHARE`].
fn tail_length(bins: &mut dyn Iterator<Item = &Bin>, games: f64) -> usize {
    let running_sums = bins.scan(0.0, |sum, bin| {
        *sum += weight(bin, games);
        Some(*sum)
    });
    running_sums.take_while(|&sum| sum < TAIL_SHARE).count()
}

fn range_name(bins: &[Bin]) -> String {
    let from = bins[0].from;
    match bins[bins.len() - 1].through {
        None => format!("{from} or more"),
        Some(through) if from == through => from.to_string(),
        Some(through) => format!("{from} to {through}"),
    }
}
