//! Pictures. No meaning rests on colour alone: series also differ in their dashes, marks or
//! lightness, and curves are named where they end.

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
mod routes;
mod svg;
mod sweep;

use std::io;

use drawing::Drawing;

use crate::{battery::RngReport, record::Record, report::Contents};

#[derive(Clone, Copy)]
pub enum Picture<'a> {
    HeatMap(&'a Record),
    Convergence(&'a Record),
    /// Of the lengths or tricks, of the margin, or of both.
    Histograms(&'a Record),
    Diagram(&'a Record),
    Sweep(&'a Record),
    Evidence(&'a RngReport),
}

/// The pictures of an answer. The first is the one that an image file gets.
pub fn of(contents: &Contents) -> Vec<Picture<'_>> {
    match contents {
        Contents::Record(record, _) if record.game().is_table() => vec![Picture::HeatMap(record)],
        Contents::Record(record, _) if record.game().is_sweep() => vec![Picture::Sweep(record)],
        Contents::Record(record, extras) => {
            let has_lengths = record.exact_values.bins.is_some();
            let has_games = record.games().is_some();
            let shows_states = extras.blackboard.is_some() || !(has_lengths || has_games);
            let pictures = [
                (has_lengths, Picture::Histograms(record)),
                (shows_states && diagram::fits(record.game()), Picture::Diagram(record)),
                (has_games, Picture::Convergence(record)),
                (!has_lengths && record.margins().is_some(), Picture::Histograms(record)),
            ];
            pictures
                .into_iter()
                .filter(|(is_there, _)| *is_there)
                .map(|(_, picture)| picture)
                .collect()
        }
        Contents::Rng(report) => vec![Picture::Evidence(report)],
        _ => Vec::new(),
    }
}

pub fn first(contents: &Contents) -> io::Result<Picture<'_>> {
    of(contents).into_iter().next().ok_or_else(|| io::Error::other("this result has no picture"))
}

impl Picture<'_> {
    pub fn description(self) -> &'static str {
        match self {
            Self::HeatMap(_) => "A heat map of each pattern's wins against each other",
            Self::Convergence(_) => "The running estimate closing in on the exact value",
            Self::Histograms(_) => {
                "How long the games are, or how much is scored in them, by winner"
            }
            Self::Diagram(_) => "The states of the race, each with the players' chances from there",
            Self::Sweep(_) => "Each player's chance against the chance of heads",
            Self::Evidence(_) => "The evidence against the generator as more is read",
        }
    }

    fn drawing(self) -> io::Result<Drawing> {
        Ok(match self {
            Self::HeatMap(record) => heat_map::paint(record),
            Self::Convergence(record) => convergence::paint(record),
            Self::Histograms(record) => histograms::paint(record),
            Self::Diagram(record) => diagram::paint(record.game()).map_err(io::Error::other)?,
            Self::Sweep(record) => sweep::paint(record),
            Self::Evidence(report) => evidence::paint(report),
        })
    }

    pub fn svg(self) -> io::Result<String> {
        Ok(svg::of(&self.drawing()?))
    }

    pub fn png(self) -> io::Result<Vec<u8>> {
        png::of(&self.drawing()?)
    }
}
