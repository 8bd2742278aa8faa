//! The generator test: several views of one stream, each a set of bets that a good generator
//! makes fair.
//!
//! A view reports the wealth of its best gambler over the number of its gamblers: an e-value, which
//! stays valid however often it is looked at. The views share bits, so each gets an equal, fixed
//! share of the false alarms (Bonferroni); their e-values are never multiplied.

mod balance;
mod echoes;
mod gaps;
mod long_races;
mod panel;
mod races;
mod recurrence;
mod report;
mod runner;
mod stretch;

pub use report::{Look, RngReport, RngRun, TestResult};
pub use runner::RngTest;
use stretch::{Stretch, Word};

/// One way of looking at the stream.
trait View: Send {
    fn name(&self) -> &'static str;

    fn read(&mut self, stretch: &Stretch);

    /// The strongest evidence in all that has been read; `None` while there is too little.
    fn evidence(&mut self) -> Option<Evidence>;
}

#[derive(Clone, Debug)]
struct Evidence {
    /// The natural log of the e-value, after sharing among the view's tests.
    log: f64,
    /// What was seen and where, in words.
    finding: String,
    /// What the user might do about it.
    advice: Option<String>,
}

impl Evidence {
    /// The evidence of one of `tests` tests that have equal shares.
    fn one_of(tests: usize, log: f64, finding: String) -> Self {
        Self { log: log - (tests as f64).ln(), finding, advice: None }
    }

    /// The evidence of `wins` in `bets` at even odds, where winning is `what` happening.
    fn of_fair_bets(tests: usize, wins: u64, bets: u64, what: &str) -> Self {
        let finding = format!(
            "{what} in {} of {bets} cases, expected 50%",
            percent(wins as f64 / bets as f64, 0.5)
        );
        Self::one_of(tests, crate::stats::fair_bets_log_evidence(wins, bets), finding)
    }

    fn strongest(candidates: impl IntoIterator<Item = Self>) -> Option<Self> {
        candidates.into_iter().reduce(|best, next| if next.log > best.log { next } else { best })
    }
}

/// `share` in percent, with just enough digits to tell it from `other`.
fn percent(share: f64, other: f64) -> String {
    let decimals = (1.0 - (100.0 * (share - other).abs()).log10().floor()).clamp(0.0, 5.0);
    let digits = format!("{:.*}", decimals as usize, 100.0 * share);
    format!(
        "{}%",
        if digits.contains('.') {
            digits.trim_end_matches('0').trim_end_matches('.')
        } else {
            &digits
        }
    )
}

fn words(count: usize) -> String {
    format!("{count} word{}", if count == 1 { "" } else { "s" })
}

fn views(word: Word) -> Vec<Box<dyn View>> {
    vec![
        Box::new(balance::Balance::new(word)),
        Box::new(races::ShortRaces::along_the_stream()),
        Box::new(races::ShortRaces::on_each_bit(word)),
        Box::new(echoes::NearEchoes::default()),
        Box::new(echoes::FarEchoes::new(word)),
        Box::new(gaps::GapRaces::new(word)),
        Box::new(long_races::LongRaces::new(word)),
        Box::new(recurrence::Recurrences::new(word)),
    ]
}
