//! Times the library, case by case. `cargo bench` prints every group as Markdown, and
//! `cargo bench -- cards` only one.
//!
//! Machines are noisy and differ, so a case and its baseline take turns, each side's best time
//! counts, and the result is their ratio. Baselines last about as long as cases, since a shorter job
//! is likelier to find a quiet moment.

mod baselines;
mod engine;
mod generators;
mod runs;
mod values;

use std::time::Instant;

const ROUNDS: usize = 20;

/// The seconds that `work` takes, and what it returns.
fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let started = Instant::now();
    let result = std::hint::black_box(work());
    (started.elapsed().as_secs_f64(), result)
}

/// The best rate of each of some jobs, which return how much they did.
fn best_rates(jobs: &[&dyn Fn() -> f64]) -> Vec<f64> {
    best_rates_of(ROUNDS, jobs)
}

fn best_rates_of(rounds: usize, jobs: &[&dyn Fn() -> f64]) -> Vec<f64> {
    let mut best = vec![0.0_f64; jobs.len()];
    for _ in 0..rounds {
        for (best, job) in best.iter_mut().zip(jobs) {
            let (seconds, done) = timed(job);
            *best = best.max(done / seconds);
        }
    }
    best
}

fn print_header(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

fn main() {
    let groups: [(&str, fn()); 11] = [
        ("backends", engine::backends),
        ("throws", engine::throws),
        ("cards", engine::cards),
        ("streams", engine::streams),
        ("exact", runs::exact),
        ("saving", runs::saving),
        ("battery", generators::speed),
        ("catches", generators::catches),
        ("values", values::speed),
        ("faults", values::faults),
        ("gpu", engine::gpu),
    ];
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, group) in groups {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n## {name}\n");
            group();
        }
    }
}
