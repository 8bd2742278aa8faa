//! Tidy CSV: one row an outcome, with the JSON's names as columns.

use std::{fmt::Display, io, iter::once};

use super::Report;
use crate::{
    exact::{ClosedForms, Comparison, Reply},
    numbers::fraction::Fraction,
    record::{Outcome, Race, Record},
    report::{Contents, Extras},
    sim::generators::Generator,
    system::threads::{self, Threads},
};

/// A column's name and the cell under it. All rows of one answer have the same columns.
type Row = Vec<(&'static str, String)>;
type Rows<'a> = Box<dyn Iterator<Item = Row> + 'a>;

const WIN: [&str; 6] = ["exact", "probability", "count", "rate", "interval_low", "interval_high"];
const DRAW: [&str; 6] = [
    "draw_exact",
    "draw_probability",
    "draw_count",
    "draw_rate",
    "draw_interval_low",
    "draw_interval_high",
];

/// A table of fewer patterns is not worth sharing among threads.
const FEWEST_SHARED_PATTERNS: usize = 64;

pub fn write(report: &Report, out: &mut impl io::Write) -> io::Result<()> {
    let contents = &report.contents;
    let threads = &Threads::new(report.threads).map_err(io::Error::other)?;
    let mut columns: Vec<&str> = Vec::new();
    for (column, _) in first_rows(contents, threads).into_iter().flatten() {
        if !columns.contains(&column) {
            columns.push(column);
        }
    }
    let mut writer = csv::Writer::from_writer(out);
    let mut write_all = || {
        writer.write_record(&columns)?;
        rows(contents, threads).try_for_each(|row| {
            if row.iter().map(|(column, _)| column).eq(&columns) {
                return writer.write_record(row.iter().map(|(_, cell)| cell));
            }
            let cell = |wanted: &&str| {
                row.iter().find(|(column, _)| column == wanted).map_or("", |(_, cell)| cell)
            };
            writer.write_record(columns.iter().map(cell))
        })
    };
    // The csv crate's own conversion would hide a closed pipe.
    write_all().map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    })?;
    writer.flush()
}

fn first_rows(contents: &Contents, threads: &Threads) -> Vec<Row> {
    match contents {
        Contents::Batch(super::Batch { results, .. }) => once(vec![("experiment", String::new())])
            .chain(results.iter().flat_map(|(_, each)| first_rows(&each.contents, threads)))
            .collect(),
        single => rows(single, threads).take(1).collect(),
    }
}

/// A user's text, marked as text if a spreadsheet would take it for a formula.
fn text(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text.into()
    }
}

fn or_empty(value: Option<impl Display>) -> String {
    value.map_or_else(String::new, |value| value.to_string())
}

fn float(value: Option<f64>) -> String {
    value.filter(|value| value.is_finite()).map_or_else(String::new, |value| format!("{value:?}"))
}

fn chance(names: [&'static str; 6], chance: &Fraction) -> Row {
    vec![(names[0], chance.to_string()), (names[1], float(Some(chance.to_f64())))]
}

fn add_outcome(row: &mut Row, names: [&'static str; 6], outcome: &Outcome) {
    row.extend([
        (names[0], or_empty(outcome.exact.as_ref())),
        (names[1], float(outcome.probability)),
    ]);
    if let Some(measured) = outcome.measured {
        let [low, high] = [0, 1].map(|end| float(measured.interval.map(|interval| interval[end])));
        row.extend(names[2..].iter().copied().zip([
            measured.count.to_string(),
            float(measured.rate),
            low,
            high,
        ]));
    }
}

fn name(outcome: &Outcome) -> String {
    outcome.pattern.as_deref().map_or("draw".into(), text)
}

fn rows<'a>(contents: &'a Contents, threads: &'a Threads) -> Rows<'a> {
    match contents {
        Contents::Record(record, _) if record.game().is_table() => table_rows(record, threads),
        Contents::Record(record, _) if record.game().is_sweep() => sweep_rows(record),
        Contents::Record(record, extras) => Box::new(race_rows(record, extras).into_iter()),
        Contents::Formulas(forms, _) if forms.game.is_table() => {
            Box::new(pair_formula_rows(forms).into_iter())
        }
        Contents::Formulas(forms, comparison) => {
            Box::new(formula_rows(forms, comparison.as_ref()).into_iter())
        }
        Contents::Replies(replies) => Box::new(replies.replies.iter().map(|reply| {
            [vec![("pattern", text(&reply.pattern))], reply_cells(reply, &reply.win)].concat()
        })),
        Contents::Openings { openings, .. } => {
            Box::new(openings.openings.iter().flat_map(|opening| {
                let names = |reply: &Reply| {
                    vec![("pattern", text(&opening.pattern)), ("reply", text(&reply.pattern))]
                };
                opening
                    .replies
                    .iter()
                    .map(move |reply| [names(reply), reply_cells(reply, &reply.loss)].concat())
            }))
        }
        Contents::Rng(report) => Box::new(report.tests.iter().map(|test| {
            vec![
                ("name", test.name.clone()),
                ("p_value", float(Some(test.p_value))),
                ("log10_p_value", float(Some(test.log10_p_value))),
                ("finding", test.finding.clone()),
                ("bytes", report.bytes.to_string()),
                ("seed", or_empty(report.seed)),
                ("verdict", report.verdict.to_string()),
                ("view_bytes", or_empty(test.bytes)),
                ("battery", report.battery.to_string()),
                ("streams", report.streams.to_string()),
            ]
        })),
        Contents::Generators => Box::new(Generator::all().iter().map(|rng| {
            vec![
                ("name", rng.to_string()),
                ("word", rng.word_bits().to_string()),
                ("description", rng.description().into()),
            ]
        })),
        Contents::Batch(super::Batch { results, .. }) => {
            Box::new(results.iter().flat_map(|(name, each)| {
                rows(&each.contents, threads)
                    .map(|row| once(("experiment", text(name))).chain(row).collect())
            }))
        }
    }
}

fn reply_cells(reply: &Reply, shown: &Fraction) -> Row {
    [vec![("rank", reply.rank.to_string())], chance(WIN, shown), chance(DRAW, &reply.draw)].concat()
}

fn add_run(row: &mut Row, record: &Record, games: Option<u64>) {
    if let Some(games) = games {
        row.extend([("games", games.to_string()), ("seed", or_empty(record.seed()))]);
        row.extend([("p_value", float(record.p_value())), ("verdict", or_empty(record.verdict()))]);
    }
}

/// Only for a chance that was counted in floats.
fn add_error(row: &mut Row, outcome: &Outcome) {
    row.extend(outcome.error.map(|error| ("error", float(Some(error)))));
}

fn add_comparison(row: &mut Row, comparison: Option<&Comparison>, pattern: Option<&String>) {
    let Some(comparison) = comparison else { return };
    let claim = comparison.0.iter().find(|claim| claim.pattern.as_ref() == pattern);
    let differs = claim.and_then(|claim| claim.differs.as_ref()?.heads.as_ref());
    row.extend([
        ("expect", text(&or_empty(claim.map(|claim| &claim.expect)))),
        ("differs_at", or_empty(differs)),
        ("verdict", comparison.verdict().to_string()),
    ]);
}

fn formula_rows(forms: &ClosedForms, comparison: Option<&Comparison>) -> Vec<Row> {
    let patterns = forms.game.patterns();
    let row = |(outcome, chance): (usize, &crate::numbers::formula::Formula)| {
        let mut row = vec![
            ("pattern", patterns.get(outcome).map_or("draw".into(), |pattern| text(pattern))),
            ("formula", chance.to_string()),
            ("waiting_time", or_empty(forms.waiting_times.get(outcome))),
            ("length", or_empty(forms.mean_length.as_ref())),
        ];
        add_comparison(&mut row, comparison, patterns.get(outcome));
        row
    };
    forms.chances[0].iter().enumerate().map(row).collect()
}

fn pair_formula_rows(forms: &ClosedForms) -> Vec<Row> {
    let patterns = forms.game.patterns();
    let row = |(first, second): (usize, usize)| {
        let formula = ("formula", forms.between(first, second)?.to_string());
        Some(vec![
            ("pattern", text(&patterns[first])),
            ("opponent", text(&patterns[second])),
            formula,
        ])
    };
    let count = patterns.len();
    (0..count * count).map(|cell| (cell / count, cell % count)).filter_map(row).collect()
}

fn sweep_rows(record: &Record) -> Rows<'_> {
    let steps = record.game().biases().into_iter().flatten().zip(record.races());
    Box::new(steps.flat_map(move |(heads, race)| {
        let row = |outcome: &Outcome| {
            let mut row = vec![("heads", float(Some(heads.to_f64()))), ("pattern", name(outcome))];
            add_outcome(&mut row, WIN, outcome);
            row.extend(
                record.own_hypothesis().map(|_| ("expect", or_empty(outcome.expect.as_ref()))),
            );
            add_run(&mut row, record, race.games);
            add_error(&mut row, outcome);
            row
        };
        race.outcomes().map(row).collect::<Vec<_>>()
    }))
}

/// With `--lengths`, an outcome is a winner and a range of lengths.
fn race_rows(record: &Record, extras: &Extras) -> Vec<Row> {
    let race = record.race();
    let bins =
        race.quantity().and_then(|quantity| quantity.distribution.as_ref()).map(|all| &all.bins);
    let mut rows = Vec::new();
    for (number, outcome) in race.outcomes().enumerate() {
        let mut row = vec![("pattern", name(outcome))];
        if let Some(bins) = bins {
            let mut so_far = 0.0;
            rows.extend(bins.iter().map(|bin| {
                let mut row = row.clone();
                row.extend([("from", bin.from.to_string()), ("through", or_empty(bin.through))]);
                row.push((
                    "probability",
                    float(bin.by_winner.as_ref().map(|chances| chances[number])),
                ));
                row.extend(
                    bin.count_by_winner
                        .as_ref()
                        .map(|counts| ("count", counts[number].to_string())),
                );
                add_run(&mut row, record, race.games);
                let cumulative = bin.by_winner.as_ref().map(|chances| {
                    so_far = f64::min(so_far + chances[number], 1.0);
                    so_far
                });
                row.push(("cumulative", float(cumulative)));
                row
            }));
            continue;
        }
        add_outcome(&mut row, WIN, outcome);
        row.extend(
            race.length.as_ref().map(|_| ("waiting_time", or_empty(outcome.waiting_time.as_ref()))),
        );
        row.extend(outcome.conway.as_ref().map(|chance| ("conway", chance.to_string())));
        row.extend(record.own_hypothesis().map(|_| ("expect", or_empty(outcome.expect.as_ref()))));
        row.extend(extras.series.as_ref().map(|series| {
            ("best_of", series.players.get(number).unwrap_or(&series.draw).to_string())
        }));
        add_run(&mut row, record, race.games);
        add_error(&mut row, outcome);
        add_comparison(&mut row, extras.comparison.as_ref(), outcome.pattern.as_ref());
        rows.push(row);
    }
    rows
}

/// One row for each ordered pair.
fn table_rows<'a>(record: &'a Record, threads: &'a Threads) -> Rows<'a> {
    let count = record.game().patterns().len();
    let row = move |race: Race| {
        let mut row = Vec::with_capacity(18);
        row.extend([("pattern", name(&race.players[0])), ("opponent", name(&race.players[1]))]);
        add_outcome(&mut row, WIN, &race.players[0]);
        add_outcome(&mut row, DRAW, &race.draw);
        add_run(&mut row, record, race.games);
        add_error(&mut row, &race.draw);
        row
    };
    let rows_of = move |first| {
        let all = || -> Vec<Option<Row>> {
            threads::map(count, |second| record.race_between(first, second).map(row))
        };
        let shared = (count >= FEWEST_SHARED_PATTERNS).then(|| threads.run(all).ok()).flatten();
        shared.unwrap_or_else(all).into_iter().flatten()
    };
    Box::new((0..count).flat_map(rows_of))
}
