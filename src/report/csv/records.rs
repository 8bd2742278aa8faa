//! The rows of a record: of one race, of a sweep, or of a table of all pairs.

use super::{
    cells::{CsvRow, CsvRows, DRAW, OutcomeColumns, WIN, float, or_empty, text},
    formulas::add_comparison,
};
use crate::{
    record::{Bin, Outcome, Race, Record},
    report::Extras,
    system::threads::{self, Threads},
};

/// A table of fewer patterns is not worth sharing among threads.
const FEWEST_SHARED_PATTERNS: usize = 64;
/// Two names, six columns each for the win and the draw, and four for the run.
const COLUMNS_OF_A_PLAYED_PAIR: usize = 18;

pub fn rows<'a>(record: &'a Record, extras: &Extras, threads: &'a Threads) -> CsvRows<'a> {
    if record.game().is_table() {
        return table_rows(record, threads);
    }
    if record.game().is_sweep() {
        return sweep_rows(record);
    }
    let race = record.race();
    let rows = match race.quantity().and_then(|quantity| quantity.distribution.as_ref()) {
        Some(distribution) => length_rows(record, &race, &distribution.bins),
        None => race_rows(record, &race, extras),
    };
    Box::new(rows.into_iter())
}

/// A row for each outcome.
fn race_rows(record: &Record, race: &Race, extras: &Extras) -> Vec<CsvRow> {
    let mut rows = Vec::new();
    for (number, outcome) in race.outcomes().enumerate() {
        let mut row = vec![("pattern", name(outcome))];
        add_outcome(&mut row, WIN, outcome);
        if race.length.is_some() {
            row.push(("waiting_time", or_empty(outcome.waiting_time.as_ref())));
        }
        if let Some(chance) = &outcome.conway {
            row.push(("conway", chance.to_string()));
        }
        add_expected(&mut row, record, outcome);
        if let Some(series) = &extras.series {
            row.push(("best_of", series.players.get(number).unwrap_or(&series.draw).to_string()));
        }
        add_run(&mut row, record, race);
        add_rounding_error(&mut row, outcome);
        if let Some(comparison) = &extras.comparison {
            add_comparison(&mut row, comparison, outcome.pattern.as_ref());
        }
        if let Some(mean) = &outcome.mean_length {
            row.push(("mean_length", or_empty(mean.as_ref())));
        }
        if let Some(functions) = &extras.generating_functions {
            row.push(("generating_function", functions[number].to_string()));
        }
        rows.push(row);
    }
    rows
}

/// With `--lengths`, a row for each outcome and range of lengths.
fn length_rows(record: &Record, race: &Race, bins: &[Bin]) -> Vec<CsvRow> {
    let mut rows = Vec::new();
    for (number, outcome) in race.outcomes().enumerate() {
        let mut cumulative = 0.0;
        for bin in bins {
            let chance = bin.by_winner.as_ref().map(|chances| chances[number]);
            if let Some(chance) = chance {
                cumulative = f64::min(cumulative + chance, 1.0);
            }
            let mut row = vec![
                ("pattern", name(outcome)),
                ("from", bin.from.to_string()),
                ("through", or_empty(bin.through)),
                ("probability", float(chance)),
            ];
            if let Some(counts) = &bin.count_by_winner {
                row.push(("count", counts[number].to_string()));
            }
            add_run(&mut row, record, race);
            row.push(("cumulative", float(chance.is_some().then_some(cumulative))));
            rows.push(row);
        }
    }
    rows
}

/// A row for each outcome at each bias, or each number of flips.
fn sweep_rows(record: &Record) -> CsvRows<'_> {
    let game = record.game();
    let biases =
        game.biases().into_iter().flatten().map(|heads| ("heads", float(Some(heads.to_f64()))));
    let flips = game.swept_flips().into_iter().flatten().map(|flips| ("flips", flips.to_string()));
    Box::new(biases.chain(flips).zip(record.races()).flat_map(move |(swept, race)| {
        let mut rows = Vec::new();
        for outcome in race.outcomes() {
            let mut row = vec![swept.clone(), ("pattern", name(outcome))];
            add_outcome(&mut row, WIN, outcome);
            add_expected(&mut row, record, outcome);
            add_run(&mut row, record, &race);
            add_rounding_error(&mut row, outcome);
            rows.push(row);
        }
        rows
    }))
}

/// A row for each ordered pair. Only one pattern's rows are in memory at a time.
fn table_rows<'a>(record: &'a Record, threads: &'a Threads) -> CsvRows<'a> {
    let count = record.game().patterns().len();
    Box::new((0..count).flat_map(move |first| {
        let make_rows = || threads::map(count, |second| pair_row(record, first, second));
        let rows = if count >= FEWEST_SHARED_PATTERNS {
            // If the threads cannot be started, this thread does the work.
            threads.run(make_rows).unwrap_or_else(|_| make_rows())
        } else {
            make_rows()
        };
        rows.into_iter().flatten()
    }))
}

/// `None` for a pattern against itself.
fn pair_row(record: &Record, first: usize, second: usize) -> Option<CsvRow> {
    let race = record.race_between(first, second)?;
    let mut row = Vec::with_capacity(COLUMNS_OF_A_PLAYED_PAIR);
    row.extend([("pattern", name(&race.players[0])), ("opponent", name(&race.players[1]))]);
    add_outcome(&mut row, WIN, &race.players[0]);
    add_outcome(&mut row, DRAW, &race.draw);
    add_run(&mut row, record, &race);
    add_rounding_error(&mut row, &race.draw);
    Some(row)
}

fn name(outcome: &Outcome) -> String {
    outcome.pattern.as_deref().map_or("draw".into(), text)
}

/// Adds an outcome's exact chance and, if games were played, what was measured.
fn add_outcome(row: &mut CsvRow, columns: &OutcomeColumns, outcome: &Outcome) {
    row.extend([
        (columns.exact, or_empty(outcome.exact.as_ref())),
        (columns.probability, float(outcome.probability)),
    ]);
    if let Some(measured) = outcome.measured {
        row.extend([
            (columns.count, measured.count.to_string()),
            (columns.rate, float(measured.rate)),
            (columns.interval_low, float(measured.interval.map(|[low, _]| low))),
            (columns.interval_high, float(measured.interval.map(|[_, high]| high))),
        ]);
    }
}

/// Adds the chance that the user expected, if the rates were judged against the user's chances.
fn add_expected(row: &mut CsvRow, record: &Record, outcome: &Outcome) {
    if record.own_hypothesis().is_some() {
        row.push(("expect", or_empty(outcome.expect.as_ref())));
    }
}

/// Adds the size, seed and verdict of the run, if there was one.
fn add_run(row: &mut CsvRow, record: &Record, race: &Race) {
    if let Some(games) = race.games {
        row.extend([("games", games.to_string()), ("seed", or_empty(record.seed()))]);
        row.extend([("p_value", float(record.p_value())), ("verdict", or_empty(record.verdict()))]);
    }
}

/// Adds the bound on a chance's error, if that chance was counted in floats.
fn add_rounding_error(row: &mut CsvRow, outcome: &Outcome) {
    if outcome.error.is_some() {
        row.push(("error", float(outcome.error)));
    }
}
