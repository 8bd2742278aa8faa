use super::{Block, Table, counted, numbers};
use crate::{battery::RngReport, sim::generators::Generator, stats::Verdict};

pub fn report(report: &RngReport) -> Vec<Block> {
    let looks = Table::default()
        .right("Read", report.looks.iter().map(|look| numbers::bytes(look.bytes)))
        .right(
            "p-value",
            report.looks.iter().map(|look| numbers::p_value_from_log(look.log10_p_value)),
        )
        .left("Verdict", report.looks.iter().map(|look| look.verdict.to_string()));
    let mut blocks =
        vec![Block::Title(format!("Generator test of {}", report.source)), Block::Table(looks)];

    let alarms: Vec<_> =
        report.tests.iter().filter(|test| Verdict::of(test.p_value) != Verdict::Pass).collect();
    if !alarms.is_empty() {
        let findings = Table { ends_in_prose: true, ..Table::default() }
            .left("Test", alarms.iter().map(|test| test.name.clone()))
            .right(
                "p-value",
                alarms.iter().map(|test| numbers::p_value_from_log(test.log10_p_value)),
            )
            .left("Finding", alarms.iter().map(|test| test.finding.clone()));
        blocks.push(Block::Table(findings));
    }
    blocks.extend(coverage(report).map(|whole| Block::Origin { whole, gist: None }));
    blocks.extend(report.advice.as_ref().map(|advice| Block::Line(format!("{advice}."))));

    let read = numbers::bytes(report.bytes);
    let p_value = numbers::p_value_from_log(report.log10_p_value);
    blocks.push(Block::Verdict(
        report.verdict,
        format!("on {read} (p = {p_value}, allowing for every test and size)"),
    ));
    blocks.extend(super::closing::meaning(report.p_value, None));
    let run = &report.run;
    let seed = report.seed.map_or(String::new(), |seed| format!(", seed {seed}"));
    let ending = if run.interrupted { "Interrupted after" } else { "Took" };
    let seconds = numbers::significant(run.seconds, 2);
    let speed = numbers::significant(report.bytes as f64 / run.seconds / f64::from(1 << 20), 3);
    let threads = counted(run.threads as u64, "thread");
    let whole = format!("{ending} {seconds} s, at {speed} MiB a second ({threads}){seed}");
    blocks.push(Block::Origin {
        whole,
        gist: run.interrupted.then(|| "The test was interrupted.".into()),
    });
    blocks
}

/// How much each view read, which matters only where nothing was found.
fn coverage(report: &RngReport) -> Option<String> {
    let mut read: Vec<(u64, &str)> =
        report.tests.iter().map(|test| Some((test.bytes?, &*test.name))).collect::<Option<_>>()?;
    read.sort_by_key(|&(bytes, name)| (std::cmp::Reverse(bytes), name));
    let share = |views: &[(u64, &str)]| {
        let amount = if views[0].0 == report.bytes {
            "all".into()
        } else {
            numbers::rough_bytes(views[0].0)
        };
        format!("{amount} by {}", Vec::from_iter(views.iter().map(|view| view.1)).join(", "))
    };
    let shares: Vec<String> = read.chunk_by(|a, b| a.0 == b.0).map(share).collect();
    (report.verdict != Verdict::Fail).then(|| {
        format!("What each test read (battery {}): {}.", report.battery, shares.join("; "))
    })
}

pub fn list() -> Vec<Block> {
    let all = Generator::all();
    let table = Table::default()
        .left("Name", all.iter().map(Generator::to_string))
        .right("Word", all.iter().map(|rng| rng.word_bits().to_string()))
        .left("What it is", all.iter().map(|rng| rng.description().to_string()));
    vec![Block::Title("Built-in generators".into()), Block::Table(table)]
}
