//! The generator test: its speed, and what it catches.

use penney::{BitStream, Generator, RngReport, RngTest, Verdict};

use crate::{baselines, best_rates, print_header};

const SEEDS: u64 = 5;

fn test(generator: Generator, seed: u64, test: RngTest) -> RngReport {
    let seed = (generator.name() != "os").then_some(seed);
    test.run(BitStream::from_generator(generator, seed).unwrap()).unwrap()
}

pub fn speed() {
    print_header(&["256 MiB of xoshiro256++ on", "MiB/s", "Times the plain loop's bits"]);
    for (name, threads) in [("One thread", Some(1)), ("All cores", None)] {
        let battery = || {
            test(Generator::all()[0], 1, RngTest::new().bytes(256 << 20).threads(threads)).bits
                as f64
        };
        let rates = best_rates(&[&battery, &baselines::plain_flips]);
        println!("| {name} | {:.0} | {:.1} |", rates[0] / f64::from(8 << 20), rates[0] / rates[1]);
    }
}

fn size(bytes: u64) -> String {
    let power = (bytes.ilog2() / 10).min(3);
    format!("{} {}", bytes >> (10 * power), ["B", "KiB", "MiB", "GiB"][power as usize])
}

/// Good generators get 16 GiB from one seed, and the others 256 MiB from each of several.
pub fn catches() {
    print_header(&["Generator", "Median bytes to `fail`", "Most", "Strongest view"]);
    for &generator in Generator::all() {
        let (seeds, bytes) = if generator.description().starts_with("good") {
            (1, 16 << 30)
        } else {
            (SEEDS, 256 << 20)
        };
        let mut reports: Vec<RngReport> =
            (1..=seeds).map(|seed| test(generator, seed, RngTest::new().bytes(bytes))).collect();
        reports.sort_by_key(|report| report.bytes);
        let median = &reports[reports.len() / 2];
        let most = &reports[reports.len() - 1];
        if most.verdict == Verdict::Fail {
            println!(
                "| `{generator}` | {} | {} | {} |",
                size(median.bytes),
                size(most.bytes),
                median.tests[0].name
            );
        } else {
            println!(
                "| `{generator}` | {} at {} (p = {:.2}) | | |",
                most.verdict,
                size(most.bytes),
                most.p_value
            );
        }
    }
}
