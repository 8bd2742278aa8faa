//! What `rng-test` gives: the report on one generator, or the list of those that are built in.

use std::cmp::Reverse;

use crate::{
    battery::{RngReport, ShuffleCounts, TestResult},
    numbers::sorting::sort_by_key,
    report::{
        document::{
            model::{Block, Table},
            parts::{verdict::verdict_meaning, wording::time_taken},
        },
        numbers::{self, p_value_from_log},
        tested::amount,
    },
    sim::generators::Generator,
    stats::Verdict,
};

const MEBIBYTE: f64 = 1024.0 * 1024.0;

pub fn test_report(report: &RngReport) -> Vec<Block> {
    let looks = Table::default()
        .right("Read", report.looks.iter().map(|look| amount(report, look.bytes, look.count)))
        .right("p-value", report.looks.iter().map(|look| p_value_from_log(look.log10_p_value)))
        .left("Verdict", report.looks.iter().map(|look| look.verdict.to_string()));
    let mut blocks = vec![Block::Title(format!("Generator test of {}", report.source))];
    blocks.extend(report.read_as.iter().map(|file| Block::Prose(file.to_string())));
    blocks.extend(report.shuffles.as_ref().map(starting_order));
    blocks.push(Block::Table(looks));
    blocks.extend(findings(report));
    blocks.extend(coverage(report));
    if let Some(advice) = &report.advice {
        blocks.push(Block::Line(format!("{advice}.")));
    }
    let read = amount(report, report.bytes, report.count);
    let p_value = p_value_from_log(report.log10_p_value);
    let detail = format!("on {read} (p = {p_value}, allowing for every test and size)");
    blocks.push(Block::Verdict(report.verdict, detail));
    blocks.extend(verdict_meaning(report.p_value, None));
    blocks.push(speed(report));
    blocks
}

fn starting_order(shuffles: &ShuffleCounts) -> Block {
    let cards = &shuffles.starting_order;
    let runs: Vec<String> = cards
        .chunk_by(String::eq)
        .map(|equals| match equals.len() {
            1 => equals[0].clone(),
            copies => format!("{} ({copies} times)", equals[0]),
        })
        .collect();
    let shown = match &runs[..] {
        [first, second, third, _, _, _, .., last] => {
            format!("{first}, {second}, {third}, ..., {last}")
        }
        all => all.join(", "),
    };
    let are_numbers = cards.iter().all(|card| card.parse::<i128>().is_ok());
    let rising = if are_numbers { "rising: " } else { "" };
    Block::Prose(format!("The starting order is taken to be {rising}{shown}."))
}

/// A table of the tests that did not pass, if there are any.
fn findings(report: &RngReport) -> Option<Block> {
    let alarms: Vec<&TestResult> =
        report.tests.iter().filter(|test| Verdict::of(test.p_value) != Verdict::Pass).collect();
    if alarms.is_empty() {
        return None;
    }
    let table = Table { ends_in_prose: true, ..Table::default() }
        .left("Test", alarms.iter().map(|test| test.name.clone()))
        .right("p-value", alarms.iter().map(|test| p_value_from_log(test.log10_p_value)))
        .left("Finding", alarms.iter().map(|test| test.finding.clone()));
    Some(Block::Table(table))
}

/// How much each test read, most first. That matters only if the generator did not fail.
fn coverage(report: &RngReport) -> Option<Block> {
    if report.verdict == Verdict::Fail {
        return None;
    }
    if report.count.is_some() {
        let mut own: Vec<&str> = report
            .tests
            .iter()
            .filter(|test| test.bytes.is_none())
            .map(|test| &*test.name)
            .collect();
        sort_by_key(&mut own, |&name| name);
        let bits = numbers::rough_bytes(report.bytes);
        let whole = format!(
            "What was tested (battery {}): {}; and {bits} of fair bits made from them.",
            report.battery,
            own.join(", ")
        );
        return Some(Block::Origin { whole, gist: None });
    }
    let mut tests: Vec<&TestResult> = report.tests.iter().collect();
    sort_by_key(&mut tests, |&test| (Reverse(test.bytes), &test.name));
    let mut shares = Vec::new();
    for equals in tests.chunk_by(|a, b| a.bytes == b.bytes) {
        let bytes = equals[0].bytes?;
        let amount = if bytes == report.bytes { "all".into() } else { numbers::rough_bytes(bytes) };
        let names: Vec<&str> = equals.iter().map(|test| &*test.name).collect();
        shares.push(format!("{amount} by {}", names.join(", ")));
    }
    let whole = format!("What each test read (battery {}): {}.", report.battery, shares.join("; "));
    Some(Block::Origin { whole, gist: None })
}

fn speed(report: &RngReport) -> Block {
    let run = &report.run;
    let time = time_taken(run.seconds, run.interrupted);
    let speed = match report.count {
        Some(count) => format!("{:.1e} {}s", count as f64 / run.seconds, report.counted_thing()),
        None => {
            format!("{} MiB", numbers::significant(report.bytes as f64 / run.seconds / MEBIBYTE, 3))
        }
    };
    let threads = numbers::counted(run.threads as u64, "thread");
    let seed = report.seed.map_or(String::new(), |seed| format!(", seed {seed}"));
    Block::Origin {
        whole: format!("{time}, at {speed} a second ({threads}){seed}"),
        gist: run.interrupted.then(|| "The test was interrupted.".into()),
    }
}

pub fn list() -> Vec<Block> {
    let all = Generator::all();
    let table = Table::default()
        .left("Name", all.iter().map(Generator::to_string))
        .right("Word", all.iter().map(|rng| rng.word_bits().to_string()))
        .left("What it is", all.iter().map(|rng| rng.description().to_string()));
    vec![Block::Title("Built-in generators".into()), Block::Table(table)]
}
