//! The views, one kind to a file, and what they report.
//!
//! Each file opens with what its view bets on, and why a good generator makes that bet fair.
//! `ages`, `counts`, `positions` and `sightings` are not views, but parts that several views use.

mod after_zeros;
mod ages;
mod balance;
mod copies;
mod counts;
mod dice;
mod differences;
mod distances;
mod echoes;
mod far_echoes;
mod followers;
mod gaps;
mod long_races;
mod pairs;
mod phased_echoes;
mod positions;
mod races;
mod rank;
mod recent_words;
mod recurrence;
mod repeats;
mod sightings;
mod small_words;
mod spacings;
mod start_echoes;
mod streaks;
mod sums;
mod values;
mod waits;

pub(super) use after_zeros::AfterZeros;
pub(super) use balance::Balance;
pub(super) use copies::Copies;
pub(super) use dice::{Dice, FaceRule};
pub(super) use differences::Differences;
pub(super) use distances::Distances;
pub(super) use echoes::Echoes;
pub(super) use far_echoes::FarEchoes;
pub(super) use followers::Followers;
pub(super) use gaps::GapRaces;
pub(super) use long_races::LongRaces;
pub(super) use pairs::Pairs;
pub(super) use phased_echoes::PhasedEchoes;
pub(super) use races::ShortRaces;
pub(super) use rank::Rank;
pub(super) use recent_words::RecentWords;
pub(super) use recurrence::Recurrences;
pub(super) use repeats::Repeats;
pub(super) use small_words::SmallWords;
pub(super) use spacings::{Parallelograms, Spacings};
pub(super) use start_echoes::EchoesOfTheStart;
pub(super) use streaks::Streaks;
pub(super) use sums::Sums;
pub(super) use values::Values;
pub(super) use waits::Waits;

use super::word_size::WordSize;
use crate::{
    numbers::{bits::Bits, digits::counted_plainly},
    stats::{Excess, Urn, fair_bets_log_evidence},
};

/// One way of looking at a stream.
pub(super) trait View: Send {
    /// Is told how many `bits` come before its first, in case its findings give places.
    fn start_at(&mut self, _bits: u64) {}

    /// Takes the next piece of the stream. Every piece but the last is whole words, and a multiple
    /// of 64 bits.
    fn read(&mut self, bits: &Bits);

    /// The strongest evidence in all that has been read; `None` while there is too little.
    fn evidence(&self) -> Option<Evidence>;
}

/// A view that only adds to counts, so that copies of it can read different pieces.
pub(super) trait Additive: View {
    /// Forgets what came last, since the next piece will not follow it.
    fn cut(&mut self) {}

    /// Adds the counts of a copy that has been cut.
    fn absorb(&mut self, other: &Self);
}

/// The strongest thing that a view has seen.
#[derive(Clone, Debug)]
pub(super) struct Evidence {
    /// The natural log of the e-value, after sharing among the view's tests.
    pub log: f64,
    /// What was seen and where, in words.
    pub finding: String,
    /// What the user might do about it.
    pub advice: Option<String>,
}

impl Evidence {
    /// What a view reports when it has seen nothing that it could win on.
    fn of_nothing(finding: &str) -> Self {
        Self { log: f64::MIN, finding: finding.into(), advice: None }
    }

    /// The evidence of one of `tests` tests that have equal shares.
    pub(super) fn one_of(tests: usize, log: f64, finding: String) -> Self {
        Self { log: log - (tests as f64).ln(), finding, advice: None }
    }

    /// The evidence of `wins` in `bets` at even odds, where winning is `what` happening.
    fn of_fair_bets(tests: usize, wins: u64, bets: u64, what: &str) -> Self {
        let finding = format!(
            "{what} in {} of {bets} cases, expected 50%",
            percent(wins as f64 / bets as f64, 0.5)
        );
        Self::one_of(tests, fair_bets_log_evidence(wins, bets), finding)
    }

    /// The evidence of some hits, which are `what` happening.
    fn of_hits(tests: usize, hits: Excess, what: &str) -> Self {
        let seen = (hits.amount + hits.variance).round();
        let expected = hits.variance;
        // Two significant digits, however rare a hit is.
        let decimals = (1.0 - expected.log10().floor()).clamp(0.0, 9.0) as usize;
        Self::one_of(
            tests,
            hits.log_evidence(),
            format!("{what} {}, expected {expected:.decimals$}", counted_plainly(seen, "time")),
        )
    }

    /// The evidence of urns that are independent, so that one gambler can bet on them all.
    fn of_urns(tests: usize, urns: &[Urn], what: &str) -> Option<Self> {
        let log_wealth = |balls| (urns.iter().map(|urn| urn.log_wealth(balls)).sum::<f64>(), balls);
        let (log, balls) = Urn::beliefs().map(log_wealth).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let spread = urns.iter().map(Urn::spread).sum::<f64>() / urns.len() as f64;
        let how = if balls < 0.0 { "evenly" } else { "unevenly" };
        let finding = format!(
            "{what} came too {how}: their counts had {} of the expected variance",
            percent(spread, 1.0)
        );
        Some(Self::one_of(tests * Urn::beliefs().count(), log, finding))
    }

    /// The candidate with the most evidence, or the first of several such.
    fn strongest(candidates: impl IntoIterator<Item = Self>) -> Option<Self> {
        candidates.into_iter().reduce(|best, next| if next.log > best.log { next } else { best })
    }
}

/// `share` in percent, with just enough digits to tell it from `other`.
pub(super) fn percent(share: f64, other: f64) -> String {
    let decimals = (1.0 - (100.0 * (share - other).abs()).log10().floor()).clamp(0.0, 5.0);
    let digits = format!("{:.*}", decimals as usize, 100.0 * share);
    if digits.contains('.') {
        format!("{}%", digits.trim_end_matches('0').trim_end_matches('.'))
    } else {
        format!("{digits}%")
    }
}

/// "1 word", "2 words" and so on.
fn count_of_words(count: usize) -> String {
    format!("{count} word{}", if count == 1 { "" } else { "s" })
}
