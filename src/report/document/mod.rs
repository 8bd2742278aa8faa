//! An answer as headings, lines and tables, which each format for people sets in its own way.

mod blackboard;
mod formulas;
mod generators;
mod lengths;
mod matrix;
mod phrase;
mod race;
mod reading;
mod strategy;
mod sweep;

use phrase::Cell;
pub use phrase::Phrase;
#[cfg(feature = "pictures")]
pub use sweep::outcomes as sweep_outcomes;

use super::numbers;
use crate::{
    Record, Verdict,
    report::{Contents, Report},
};

/// The characters that a matrix may take across where there is no terminal to fit.
pub const PAGE_WIDTH: usize = 400;

pub enum Block {
    /// An experiment's name.
    Heading(String),
    /// What was played.
    Title(String),
    Line(String),
    /// A line with mathematics in it. Text does not wrap it, so that it can be copied.
    Equation(Phrase),
    /// With the words that follow it.
    Verdict(Verdict, String),
    Table(Table),
    /// Lines whose spacing matters.
    Figure(Vec<String>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

#[derive(Default)]
pub struct Table {
    pub caption: Option<String>,
    pub columns: Vec<(String, Align)>,
    pub rows: Vec<Vec<Phrase>>,
    /// Whether the last column holds sentences, which may wrap.
    pub ends_in_prose: bool,
}

impl Table {
    fn captioned(caption: impl Into<String>) -> Self {
        Self { caption: Some(caption.into()), ..Self::default() }
    }

    /// Adds a column, unless all its cells are empty.
    fn column(
        mut self,
        heading: impl Into<String>,
        align: Align,
        cells: impl IntoIterator<Item = impl Cell>,
    ) -> Self {
        let cells: Vec<Option<Phrase>> = cells.into_iter().map(Cell::phrase).collect();
        if cells.iter().any(Option::is_some) {
            self.columns.push((heading.into(), align));
            self.rows.resize(cells.len(), Vec::new());
            self.rows
                .iter_mut()
                .zip(cells)
                .for_each(|(row, cell)| row.push(cell.unwrap_or_default()));
        }
        self
    }

    fn left(self, heading: impl Into<String>, cells: impl IntoIterator<Item = impl Cell>) -> Self {
        self.column(heading, Align::Left, cells)
    }

    fn right(self, heading: impl Into<String>, cells: impl IntoIterator<Item = impl Cell>) -> Self {
        self.column(heading, Align::Right, cells)
    }

    /// Each row's cells as plain text.
    pub fn texts(&self) -> impl Iterator<Item = Vec<String>> {
        self.rows.iter().map(|cells| cells.iter().map(Phrase::text).collect())
    }

    /// The characters that it takes across as text.
    fn width(&self) -> usize {
        let widest = |at: usize| {
            let cells =
                self.rows.iter().map(|row| row[at].text()).chain([self.columns[at].0.clone()]);
            cells.map(|cell| console::measure_text_width(&cell)).max().unwrap_or(0)
        };
        (0..self.columns.len()).map(|at| widest(at) + 2).sum::<usize>().saturating_sub(2)
    }
}

/// A matrix wider than `width` characters gives way to a list.
pub fn of(contents: &Contents, width: usize) -> Vec<Block> {
    let mut blocks = body(contents, width);
    blocks.extend(contents.comparison().into_iter().flat_map(formulas::comparison));
    blocks
}

fn body(contents: &Contents, width: usize) -> Vec<Block> {
    match contents {
        Contents::Record(record, extras) => {
            let body = if record.game().is_table() {
                matrix::blocks(record, width)
            } else if record.game().is_sweep() {
                sweep::blocks(record)
            } else {
                race::blocks(record, extras)
            };
            [Block::Title(record.game().to_string())]
                .into_iter()
                .chain(body)
                .chain(record.race().draw.error.map(error_line))
                .chain(reading::blocks(record))
                .chain(closing_lines(record))
                .collect()
        }
        Contents::Formulas(forms, _) => formulas::blocks(forms, width),
        Contents::Replies(replies) => strategy::replies(replies),
        Contents::Openings { openings, lists_all } => strategy::openings(openings, *lists_all),
        Contents::Rng(report) => generators::report(report),
        Contents::Generators => generators::list(),
        Contents::Batch(super::Batch { results, .. }) => {
            let each = results.iter().flat_map(|(name, each)| {
                [Block::Heading(name.clone())].into_iter().chain(of(&each.contents, width))
            });
            each.chain(summary(contents, results)).collect()
        }
    }
}

/// A line for each experiment of a batch, and the verdict on them all.
pub fn summary(batch: &Contents, results: &[(String, Report)]) -> Vec<Block> {
    let answers = || results.iter().map(|(_, each)| &each.contents);
    let size = |contents: &Contents| match contents {
        Contents::Record(record, _) => {
            record.games().map(|games| format!("{} games", numbers::grouped(games)))
        }
        Contents::Rng(report) => Some(numbers::bytes(report.bytes)),
        _ => None,
    };
    let table = Table::default()
        .left("Experiment", results.iter().map(|(name, _)| name.replace(char::is_control, " ")))
        .right("Size", answers().map(|contents| size(contents).unwrap_or("exact".into())))
        .right("p-value", answers().map(|contents| contents.p_value().map(numbers::p_value)))
        .left(
            "Verdict",
            answers().map(|contents| contents.verdict().map(|verdict| verdict.to_string())),
        );
    let overall = batch.verdict().map(|verdict| match batch.p_value() {
        Some(p_value) if Verdict::of(p_value) == verdict => {
            verdict_line(p_value, " for all experiments together")
        }
        _ => Block::Verdict(verdict, "(from the formulas that were compared exactly)".into()),
    });
    [Block::Heading("Summary".into()), Block::Table(table)].into_iter().chain(overall).collect()
}

fn error_line(error: f64) -> Block {
    Block::Line(format!(
        "The exact chances were counted in floating point, and are right to within {error:e}."
    ))
}

fn verdict_line(p_value: f64, scope: &str) -> Block {
    Block::Verdict(Verdict::of(p_value), format!("({}{scope})", p_equals(p_value)))
}

fn p_equals(p_value: f64) -> String {
    format!("p {}{}", if p_value < 1e-300 { "" } else { "= " }, numbers::p_value(p_value))
}

fn counted(count: u64, thing: &str) -> String {
    format!("{} {thing}{}", numbers::grouped(count), if count == 1 { "" } else { "s" })
}

/// The verdict, where the games came from, and the speed.
fn closing_lines(record: &Record) -> Vec<Block> {
    let Some(games) = record.games() else { return Vec::new() };
    let scope = match record.own_standard() {
        Some(_) => " against --expect",
        None if record.game().is_table() => " for all cells together",
        None if record.game().is_sweep() => " for all biases together",
        None => "",
    };
    let no_verdict = || Block::Line("No verdict: there is nothing to compare.".into());
    let mut lines =
        vec![record.p_value().map_or_else(no_verdict, |p_value| verdict_line(p_value, scope))];

    let is_uneven = record.game().is_table()
        && record.pieces().iter().any(|piece| !piece.input.is_empty())
        && record.game().rules().horizon().is_none();
    let mut origin =
        format!("{}{}", if is_uneven { "At least " } else { "" }, counted(games, "game"));
    origin += if record.game().is_table() { " for each pair" } else { "" };
    origin += if record.game().is_sweep() { " at each bias" } else { "" };
    match &record.pieces()[..] {
        [] => origin += if games > 0 { " observed" } else { "" },
        [piece] => {
            origin += &piece.rng.as_ref().map_or(String::new(), |rng| format!(" from {rng}"));
            origin += &if piece.input.is_empty() {
                String::new()
            } else {
                format!(" from {}", piece.input.join(", "))
            };
            origin += &piece.seed.map_or(String::new(), |seed| format!(", seed {seed}"));
            origin += &piece.shard.map_or(String::new(), |shard| format!(", shard {shard}"));
        }
        pieces => {
            origin += &format!(
                " from {} parts{}",
                pieces.len(),
                record.seed().map_or(String::new(), |seed| format!(", seed {seed}"))
            )
        }
    }
    lines.push(Block::Line(origin));
    if let Some(planned) = record.planned_games().filter(|_| !record.is_complete()) {
        lines.push(Block::Line(format!(
            "That is only part of the {} planned",
            counted(planned, "game")
        )));
    }
    if let Some(run) = record.run_info() {
        let (seconds, rate) =
            (numbers::significant(run.seconds, 2), run.games as f64 / run.seconds);
        let engine = run.adapter.clone().map_or_else(
            || format!("{}, {}", run.backend, counted(run.threads as u64, "thread")),
            |adapter| format!("gpu: {adapter}"),
        );
        let ending = if run.interrupted { "Interrupted after" } else { "Took" };
        lines.push(Block::Line(format!(
            "{ending} {seconds} s, at {rate:.1e} games a second ({engine})"
        )));
    }
    lines
}
