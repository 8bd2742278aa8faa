//! An answer as headings, lines and tables, which each format for people sets in its own way.

mod blackboard;
mod closing;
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

use closing::{p_equals, verdict_line};
#[cfg(feature = "pictures")]
pub use matrix::ACROSS;
#[cfg(feature = "pictures")]
pub use matrix::DOWN;
#[cfg(feature = "pictures")]
pub use race::draw_name;
#[cfg(feature = "pictures")]
pub use race::margin_summary;
#[cfg(feature = "pictures")]
pub use race::quantity_noun;

use super::numbers::{self, counted};
use crate::{
    report::{Batch, Contents, Report},
    stats::Verdict,
};

/// Where a document is shown.
#[derive(Clone, Copy)]
pub struct Medium {
    /// A matrix wider than this many characters gives way to a list.
    pub width: usize,
    /// Whether its matrices are turned as a heat map is, to stand beside one.
    pub has_maps: bool,
}

impl Medium {
    /// With no terminal to fit.
    pub const PAPER: Self = Self { width: 400, has_maps: false };
}

pub enum Block {
    /// A config's title.
    Name(String),
    /// A user's own text.
    Paragraph(String),
    /// An experiment's name.
    Heading(String),
    /// What was played.
    Title(String),
    Line(String),
    /// What a reader should see first: a reason, or the meaning of a verdict.
    Prose(String),
    /// How the result was made. A page folds it away, and shows only its gist.
    Origin {
        whole: String,
        gist: Option<String>,
    },
    /// A line with mathematics in it. Text never wraps within that, so that it can be copied.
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

#[derive(Clone, Default)]
pub struct Table {
    pub caption: Option<String>,
    /// A name for all the columns after the first.
    pub across: Option<&'static str>,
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

pub fn of(contents: &Contents, medium: Medium) -> Vec<Block> {
    let mut blocks = body(contents, medium);
    blocks.extend(contents.comparison().into_iter().flat_map(formulas::comparison));
    blocks
}

fn body(contents: &Contents, medium: Medium) -> Vec<Block> {
    match contents {
        Contents::Record(record, extras) => {
            let body = if record.game().is_table() {
                matrix::blocks(record, medium)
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
                .chain(closing::lines(record))
                .collect()
        }
        Contents::Formulas(forms, _) => formulas::blocks(forms, medium),
        Contents::Replies(replies) => strategy::replies(replies),
        Contents::Openings { openings, lists_all } => strategy::openings(openings, *lists_all),
        Contents::Rng(report) => generators::report(report),
        Contents::Generators => generators::list(),
        Contents::Batch(batch) => {
            let each = batch.results.iter().flat_map(|(name, each)| {
                [Block::Heading(name.clone())].into_iter().chain(experiment(each, medium))
            });
            preface(batch)
                .into_iter()
                .chain(each)
                .chain(summary(contents, &batch.results))
                .collect()
        }
    }
}

/// A user's text, with a paragraph for each run of lines.
fn paragraphs(text: Option<&String>) -> Vec<Block> {
    let lines = Vec::from_iter(text.iter().flat_map(|text| text.lines()).map(str::trim));
    let runs = lines.split(|line| line.is_empty()).filter(|run| !run.is_empty());
    runs.map(|run| Block::Paragraph(run.join(" ").replace(char::is_control, " "))).collect()
}

/// A config's title, if it has one, and its own text.
pub fn preface(batch: &Batch) -> Vec<Block> {
    let title = batch.title.as_ref().map(|title| Block::Name(title.replace(char::is_control, " ")));
    title.into_iter().chain(paragraphs(batch.text.as_ref())).collect()
}

/// One of a config's results, after its text.
pub fn experiment(report: &Report, medium: Medium) -> Vec<Block> {
    paragraphs(report.text.as_ref()).into_iter().chain(of(&report.contents, medium)).collect()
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
    let meaning = batch.p_value().and_then(|p_value| closing::meaning(p_value, None));
    [Block::Heading("Summary".into()), Block::Table(table)]
        .into_iter()
        .chain(overall)
        .chain(meaning)
        .collect()
}

fn error_line(error: f64) -> Block {
    Block::Line(format!(
        "The exact chances were counted in floating point, and are right to within {error:e}."
    ))
}
