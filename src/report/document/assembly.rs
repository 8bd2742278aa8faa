//! Chooses the sections of an answer, and puts them in order.

use super::{
    model::{Block, Medium},
    sections::{batch, closing, formulas, generators, matrix, race, reading, strategy, sweep},
};
use crate::{
    record::Record,
    report::{Extras, Findings, Report},
};

/// The whole document for an answer.
pub fn of(report: &Report, medium: Medium) -> Vec<Block> {
    let mut blocks = batch::preface(report);
    blocks.extend(of_findings(&report.findings, medium));
    blocks
}

fn of_findings(findings: &Findings, medium: Medium) -> Vec<Block> {
    let mut blocks = match findings {
        Findings::Record(record, extras) => of_record(record, extras, medium),
        Findings::Formulas(forms, _) => formulas::blocks(forms, medium),
        Findings::Replies(replies) => strategy::replies(replies),
        Findings::Openings { openings, lists_all: true } => strategy::all_openings(openings),
        Findings::Openings { openings, lists_all: false } => strategy::optimal_openings(openings),
        Findings::Rng(report) => generators::test_report(report),
        Findings::Generators => generators::list(),
        Findings::Batch(config) => {
            let mut blocks = Vec::new();
            for (name, report) in &config.results {
                blocks.push(Block::ExperimentName(name.clone()));
                blocks.extend(experiment(report, medium));
            }
            blocks.extend(batch::summary(findings, &config.results));
            blocks
        }
    };
    if let Some(comparison) = findings.comparison() {
        blocks.extend(formulas::comparison(comparison));
    }
    blocks
}

/// One of a config's results, after the text that the config gives it.
pub fn experiment(report: &Report, medium: Medium) -> Vec<Block> {
    let mut blocks = batch::paragraphs(report.text.as_deref());
    blocks.extend(of_findings(&report.findings, medium));
    blocks
}

fn of_record(record: &Record, extras: &Extras, medium: Medium) -> Vec<Block> {
    let game = record.game();
    let mut blocks = vec![Block::Title(game.to_string())];
    blocks.extend(if game.is_table() {
        matrix::blocks(record, medium)
    } else if game.is_sweep() {
        sweep::blocks(record)
    } else {
        race::blocks(record, extras, medium)
    });
    if let Some(error) = record.race().draw.error {
        blocks.push(Block::Line(format!(
            "The exact chances were counted in floating point, and are right to within {error:e}."
        )));
    }
    blocks.extend(reading::blocks(record));
    blocks.extend(closing::blocks(record));
    blocks
}
