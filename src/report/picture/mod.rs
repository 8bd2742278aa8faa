//! Pictures of an answer, as SVG or PNG.
//!
//! Each kind of picture has a module whose `paint` gives a `Drawing`, a plain list of shapes, which
//! `svg` and `png` write out. The kinds share `chart`, `axis`, `shading`, `titles` and `font`, and none uses another.
//!
//! No meaning rests on colour alone: series also differ in their dashes, marks or lightness, and
//! curves are named where they end.

mod axis;
mod chart;
mod convergence;
mod diagram;
mod drawing;
mod evidence;
mod font;
mod heat_map;
mod histograms;
mod png;
mod shading;
mod svg;
mod sweep;
mod titles;
mod values;

use std::io;

use drawing::Drawing;

use crate::{
    battery::{RangeCounts, RngReport, ShuffleCounts},
    record::Record,
    report::{Extras, Findings},
    stats::Verdict,
};

/// A picture that is not yet painted, so listing an answer's pictures is cheap.
#[derive(Clone, Copy)]
pub enum Picture<'a> {
    HeatMap(&'a Record),
    Convergence(&'a Record),
    /// Of the lengths or tricks, of the margin, or of both.
    Histograms(&'a Record),
    Diagram(&'a Record),
    Sweep(&'a Record),
    Evidence(&'a RngReport),
    Places(&'a RngReport, &'a ShuffleCounts),
    Counts(&'a RngReport, &'a RangeCounts),
}

/// The pictures of an answer. The first is the one that an image file gets.
pub fn of(findings: &Findings) -> Vec<Picture<'_>> {
    match findings {
        Findings::Record(record, _) if record.game().is_table() => vec![Picture::HeatMap(record)],
        Findings::Record(record, _) if record.game().is_sweep() => vec![Picture::Sweep(record)],
        Findings::Record(record, extras) => of_one_race(record, extras),
        Findings::Rng(report) => {
            let places = report.shuffles.iter().map(|shuffles| Picture::Places(report, shuffles));
            let counts = report.range.iter().map(|range| Picture::Counts(report, range));
            // One point makes no chart.
            let evidence = (report.looks.len() > 1).then_some(Picture::Evidence(report));
            places.chain(counts).chain(evidence).collect()
        }
        _ => Vec::new(),
    }
}

fn of_one_race<'a>(record: &'a Record, extras: &Extras) -> Vec<Picture<'a>> {
    let has_lengths = record.exact_values.bins.is_some();
    let has_games = record.games().is_some();
    let shows_states = extras.blackboard.is_some() || !(has_lengths || has_games);
    let mut pictures = Vec::new();
    // Histograms come first if lengths were asked for, and last if there are only margins.
    if has_lengths {
        pictures.push(Picture::Histograms(record));
    }
    if shows_states && diagram::fits(record.game()) {
        pictures.push(Picture::Diagram(record));
    }
    if has_games {
        pictures.push(Picture::Convergence(record));
    }
    if !has_lengths && record.margins().is_some() {
        pictures.push(Picture::Histograms(record));
    }
    pictures
}

/// The picture for an image file. A generator test always has one, even if it is of one point.
pub fn first(findings: &Findings) -> io::Result<Picture<'_>> {
    match (of(findings).first(), findings) {
        (Some(&picture), _) => Ok(picture),
        (None, Findings::Rng(report)) => Ok(Picture::Evidence(report)),
        (None, _) => Err(io::Error::other("this result has no picture")),
    }
}

impl Picture<'_> {
    /// What a screen reader says in place of the picture.
    pub fn description(self) -> &'static str {
        match self {
            Self::HeatMap(_) => "A heat map of each pattern's wins against each other",
            Self::Convergence(_) => "The running estimate closing in on the exact value",
            Self::Histograms(_) => {
                "How long the games are, or how much is scored in them, by winner"
            }
            Self::Diagram(_) => "The states of the race, each with the players' chances from there",
            Self::Sweep(record) if record.game().swept_flips().is_some() => {
                "Each player's chance against the number of flips"
            }
            Self::Sweep(_) => "Each player's chance against the chance of heads",
            Self::Evidence(_) => "The evidence against the generator as more is read",
            Self::Places(..) => "How often each card came to each place",
            Self::Counts(..) => "How often each value came",
        }
    }

    /// The verdict, where a reader could otherwise take the picture's numbers for sound ones.
    fn warning(self) -> Option<Verdict> {
        match self {
            Self::HeatMap(record) | Self::Convergence(record) | Self::Histograms(record) => {
                record.verdict().filter(|&verdict| verdict != Verdict::Pass)
            }
            // These have no measured numbers, or always give their verdict.
            Self::Diagram(_)
            | Self::Sweep(_)
            | Self::Evidence(_)
            | Self::Places(..)
            | Self::Counts(..) => None,
        }
    }

    /// `title` is the user's, in place of the picture's own.
    fn drawing(self, title: Option<&str>) -> io::Result<Drawing> {
        let mut drawing = match self {
            Self::HeatMap(record) => heat_map::paint(record),
            Self::Convergence(record) => convergence::paint(record),
            Self::Histograms(record) => histograms::paint(record),
            Self::Diagram(record) => diagram::paint(record.game()).map_err(io::Error::other)?,
            Self::Sweep(record) => sweep::paint(record),
            Self::Evidence(report) => evidence::paint(report),
            Self::Places(report, shuffles) => values::paint_places(report, shuffles),
            Self::Counts(report, range) => values::paint_counts(report, range),
        };
        if let Some(title) = title {
            drawing.title = title.into();
        }
        if let Some(verdict) = self.warning() {
            drawing.subtitle = format!("Verdict: {verdict}. {}", drawing.subtitle);
        }
        titles::paint(&mut drawing);
        Ok(drawing)
    }

    pub fn svg(self, title: Option<&str>) -> io::Result<String> {
        Ok(svg::of(&self.drawing(title)?))
    }

    pub fn png(self, title: Option<&str>) -> io::Result<Vec<u8>> {
        png::of(&self.drawing(title)?)
    }
}
