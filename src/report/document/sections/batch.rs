//! What stands around the experiments of a config: its title, the user's text, and a summary.

use crate::{
    report::{
        Batch, Findings, Report,
        document::{
            model::{Block, Table},
            parts::verdict::{verdict_line, verdict_meaning},
        },
        numbers,
    },
    stats::Verdict,
};

/// The user's own title, if there is one, and a config's text.
pub fn preface(report: &Report) -> Vec<Block> {
    let (title, text) = match &report.findings {
        Findings::Batch(Batch { title, text, .. }) => (title, text.as_deref()),
        _ => (&report.title, None),
    };
    let title = title.iter().map(|title| Block::OwnTitle(printable(title)));
    title.chain(paragraphs(text)).collect()
}

/// A user's text, cut into paragraphs at its blank lines.
pub fn paragraphs(text: Option<&str>) -> Vec<Block> {
    let lines: Vec<&str> = text.unwrap_or_default().lines().map(str::trim).collect();
    let runs = lines.split(|line| line.is_empty()).filter(|run| !run.is_empty());
    runs.map(|run| Block::Paragraph(printable(&run.join(" ")))).collect()
}

/// A heading, a row for each experiment of a batch, and the verdict on them all.
pub fn summary(batch: &Findings, results: &[(String, Report)]) -> Vec<Block> {
    let answers = || results.iter().map(|(_, report)| &report.findings);
    let table = Table::default()
        .left("Experiment", results.iter().map(|(name, _)| printable(name)))
        .right("Size", answers().map(|answer| size(answer).unwrap_or("exact".into())))
        .right("p-value", answers().map(|answer| answer.p_value().map(numbers::p_value)))
        .left("Verdict", answers().map(|answer| Some(answer.verdict()?.to_string())));
    let mut blocks = vec![Block::ExperimentName("Summary".into()), Block::Table(table)];
    if let Some(verdict) = batch.verdict() {
        blocks.push(match batch.p_value() {
            Some(p_value) if Verdict::of(p_value) == verdict => {
                verdict_line(p_value, " for all experiments together")
            }
            _ => Block::Verdict(verdict, "(from the formulas that were compared exactly)".into()),
        });
    }
    if let Some(p_value) = batch.p_value() {
        blocks.extend(verdict_meaning(p_value, None));
    }
    blocks
}

/// How much an experiment played or read. Exact work has no size.
fn size(findings: &Findings) -> Option<String> {
    match findings {
        Findings::Record(record, _) => Some(numbers::counted(record.games()?, "game")),
        Findings::Rng(report) => Some(numbers::bytes(report.bytes)),
        _ => None,
    }
}

fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
