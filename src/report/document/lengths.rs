use super::{
    Block, Table, numbers,
    race::{name, shown_outcomes},
};
use crate::record::{Bin, Distribution, Race};

/// Each end of a distribution is gathered into one row as far as it holds less than this.
const SLIGHT: f64 = 1e-3;
/// The split by winner is shown for up to this many outcomes.
const MOST_SPLIT: usize = 4;
/// Past this many characters, that split is a table of its own.
const WIDEST: usize = 80;

/// `quantity` is what is counted.
pub fn blocks(distribution: &Distribution, race: &Race, quantity: &str) -> Vec<Block> {
    let bins = &distribution.bins;
    let games = race.games.unwrap_or(0) as f64;
    let weight =
        |bin: &Bin| bin.probability.unwrap_or(bin.count.unwrap_or(0) as f64 / games.max(1.0));
    let slight_run = |bins: &mut dyn Iterator<Item = &Bin>| {
        let running = bins.scan(0.0, |sum, bin| {
            *sum += weight(bin);
            Some(*sum)
        });
        running.take_while(|&sum| sum < SLIGHT).count()
    };
    let (low, rest) = bins.split_at(slight_run(&mut bins.iter()));
    let (middle, high) = rest.split_at(rest.len() - slight_run(&mut rest.iter().rev()));
    let matters = |group: &&[Bin]| group.iter().any(|bin| weight(bin) > 0.0 || bin.count > Some(0));
    let groups: Vec<&[Bin]> =
        [low].into_iter().chain(middle.chunks(1)).chain([high]).filter(matters).collect();

    let range = |group: &&[Bin]| match (group[0].from, group[group.len() - 1].through) {
        (from, None) => format!("{from} or more"),
        (from, Some(through)) if from == through => from.to_string(),
        (from, Some(through)) => format!("{from} to {through}"),
    };
    let shares = |share: &dyn Fn(&Bin) -> Option<f64>| {
        let total = |group: &&[Bin]| group.iter().map(share).sum::<Option<f64>>();
        groups
            .iter()
            .map(|group| total(group).map(|total| format!("{total:.6}")))
            .collect::<Vec<_>>()
    };
    let count = |group: &&[Bin]| {
        group.iter().map(|bin| bin.count).sum::<Option<u64>>().map(numbers::grouped)
    };
    let cumulative = groups.iter().scan(0.0, |sum, group| {
        *sum += group.iter().map(weight).sum::<f64>();
        Some(format!("{sum:.6}"))
    });
    let ranges = Table::default().right(quantity, groups.iter().map(range));
    let totals = ranges
        .clone()
        .right("Games", groups.iter().map(count))
        .right(
            "Rate",
            shares(&|bin| bin.count.filter(|_| games > 0.0).map(|count| count as f64 / games)),
        )
        .right("Exact", shares(&|bin| bin.probability))
        .right("Cumulative", cumulative);
    let outcomes = if race.players.len() > 1 { shown_outcomes(race) } else { Vec::new() };
    let split = |table: Table| {
        let shown =
            outcomes.iter().enumerate().filter(|_| (2..=MOST_SPLIT).contains(&outcomes.len()));
        shown.fold(table, |table, (number, outcome)| {
            table.right(
                name(race, outcome),
                shares(&|bin| bin.by_winner.as_ref().map(|chances| chances[number])),
            )
        })
    };
    let tables = match split(totals.clone()) {
        whole if whole.width() <= WIDEST => vec![whole],
        _ => vec![
            totals,
            Table { caption: Some("The exact chances, by winner:".into()), ..split(ranges) },
        ],
    };
    let quantiles = distribution.median.zip(distribution.percentile_99);
    let line = quantiles
        .map(|(median, high)| Block::Line(format!("Median {median}, 99th percentile {high}")));
    tables
        .into_iter()
        .filter(|table| table.columns.len() > 1)
        .map(Block::Table)
        .chain(line)
        .collect()
}
