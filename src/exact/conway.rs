//! Conway's leading numbers, generalised to any source and any number of players.
//!
//! Before every symbol a new gambler stakes 1 on a pattern at fair odds, and lets it ride until
//! the pattern is complete or broken. When the game ends, the gamblers still in hold the
//! *overlap* of the last pattern with theirs. The bets are fair, so on average they hold what
//! was staked: the game's length. That is one linear equation for each pattern.

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::{Chances, Moments, linear, sum};
use crate::{
    error::{Fallible, require},
    game::{RaceSpec, Rules, SourceKind},
    limits,
    numbers::{fraction::Fraction, masks::set_bits},
    options::{HEADS, WEIGHTS},
    system::workers::Workers,
};

/// In rough nanoseconds.
const SOLVING_BUDGET: f64 = 5e10;

/// Solves the gamblers' equations for races on one source.
#[derive(Clone, Debug)]
pub(crate) struct ConwaySolver {
    weights: Vec<UBig>,
    total: UBig,
}

/// Each `k` for which the last `k` symbols of `ending` are the first `k` of `start`.
pub(super) fn overlapping(ending: &[u8], start: &[u8]) -> impl Iterator<Item = usize> + use<> {
    // Shift-and: bit `k - 1` says whether the symbols read so far end with the first `k`.
    let mut places = [0u64; limits::FACES];
    for (place, &symbol) in start.iter().enumerate() {
        places[usize::from(symbol)] |= 1 << place;
    }
    let read = |matched: u64, &symbol: &u8| (matched << 1 | 1) & places[usize::from(symbol)];
    set_bits(ending.iter().fold(0, read)).map(|bit| bit + 1)
}

/// The patterns that can be complete when the game ends, and the outcome when each is the longest
/// such pattern.
pub(super) struct Endings<'a> {
    pub patterns: Vec<&'a [u8]>,
    pub outcomes: Vec<usize>,
    players: usize,
}

impl<'a> Endings<'a> {
    pub fn new(race: &RaceSpec<'a>) -> Self {
        let mut patterns = Vec::new();
        let mut outcomes = Vec::new();
        for (player, &pattern) in race.patterns.iter().enumerate() {
            let shorter = || race.patterns.iter().filter(|other| other.len() < pattern.len());
            let before_last = &pattern[..pattern.len() - 1];
            if !shorter().any(|other| before_last.windows(other.len()).any(|w| w == *other)) {
                let shared = shorter().any(|other| pattern.ends_with(other));
                patterns.push(pattern);
                outcomes.push(if shared { race.players() } else { player });
            }
        }
        Self { patterns, outcomes, players: race.players() }
    }

    /// Turns numbers proportional to each ending's chance into each outcome's chance.
    pub fn chances(&self, shares: &[IBig], workers: &Workers) -> Fallible<Chances> {
        let total: IBig = shares.iter().sum();
        let mut outcomes = vec![IBig::ZERO; self.players + 1];
        for (&outcome, share) in self.outcomes.iter().zip(shares) {
            outcomes[outcome] += share;
        }
        let chance = |share| {
            workers.check().map(|()| Fraction(RBig::from_parts_signed(share, total.clone())))
        };
        outcomes.into_iter().map(chance).collect()
    }
}

impl ConwaySolver {
    pub fn new(rules: &Rules) -> Self {
        let weights = match rules.source_kind() {
            SourceKind::Independent(weights) => weights.whole_numbers(),
            SourceKind::Deck { .. } => unreachable!("a deck is counted, since it is not endless"),
        };
        Self { total: weights.iter().sum(), weights }
    }

    /// The chance that the next symbol is one of these.
    pub fn chance(&self, symbols: &[u8]) -> Fraction {
        let weight: UBig = symbols.iter().map(|&symbol| &self.weights[usize::from(symbol)]).sum();
        Fraction::new(weight, self.total.clone())
    }

    fn is_uniform(&self) -> bool {
        self.total == self.weights.len().into()
    }

    /// What a stake of 1 becomes by riding through `symbols`.
    fn payout(&self, symbols: &[u8]) -> RBig {
        let weight: UBig = symbols.iter().map(|&s| &self.weights[usize::from(s)]).product();
        RBig::from_parts(self.total.pow(symbols.len()).into(), weight)
    }

    /// What the gamblers on `start` hold just after `ending`. On a fair coin it is twice Conway's
    /// leading number.
    pub(super) fn overlap(&self, ending: &[u8], start: &[u8]) -> RBig {
        let overlaps = overlapping(ending, start);
        // Where all symbols are equally likely the payouts are whole, and searches make millions.
        if self.is_uniform() {
            return overlaps.map(|k| self.total.pow(k)).sum::<UBig>().into();
        }
        sum(overlaps.map(|k| self.payout(&start[..k])))
    }

    /// The mean number of symbols until `pattern` first appears.
    pub fn waiting_time(&self, pattern: &[u8]) -> Fraction {
        Fraction(self.overlap(pattern, pattern))
    }

    /// Conway's formula for two patterns of one length: the chance of `a`, and the mean length.
    pub fn duel(&self, a: &[u8], b: &[u8]) -> (Fraction, impl FnOnce() -> Fraction) {
        let aa = self.overlap(a, a);
        let ba = self.overlap(b, a);
        let for_a = self.overlap(b, b) - &ba;
        let chance = &for_a / (&aa - self.overlap(a, b) + &for_a);
        (Fraction(chance.clone()), move || Fraction((aa - &ba) * chance + ba))
    }

    /// Solves the gamblers' equations: for a stake of 1, and then for each further right-hand
    /// side that `sides` gives for the gamblers on a pattern.
    pub(super) fn balance(
        &self,
        endings: &Endings,
        sides: impl Fn(&[u8]) -> Vec<RBig>,
        workers: &Workers,
    ) -> Fallible<linear::Solutions> {
        let row = |start: &&[u8]| {
            let held = endings
                .patterns
                .iter()
                .map(|ending| workers.check().map(|()| self.overlap(ending, start)));
            held.chain([RBig::ONE].into_iter().chain(sides(start)).map(Ok)).collect()
        };
        linear::solve(endings.patterns.iter().map(row), workers)
    }

    /// The chances of a race on this source, were it endless.
    pub fn chances(&self, race: &RaceSpec, workers: &Workers) -> Fallible<Chances> {
        let endings = Endings::new(race);
        endings.chances(&self.balance(&endings, |_| Vec::new(), workers)?.numerators[0], workers)
    }

    /// Refuses a race whose equations would take more than about a minute. Their numbers are as
    /// long as all the patterns' chances together.
    pub fn check_size(&self, race: &RaceSpec) -> Fallible<()> {
        let patterns = Endings::new(race).patterns;
        let words = (patterns.concat().len() * self.total.bit_len()) as f64 / 64.0;
        require!(
            (patterns.len() as f64).powi(3) * words.powf(1.6) < SOLVING_BUDGET,
            about = HEADS,
            [
                "the exact odds of ",
                race.players().to_string(),
                " patterns this long are past the limit of about a minute's work; give ",
                HEADS,
                " or ",
                WEIGHTS,
                " fewer digits"
            ]
        );
        Ok(())
    }

    /// Refuses `races` races of two patterns of `length` that together would take more than about a
    /// minute. Each overlap of a pattern with itself is another fraction to add and reduce.
    pub fn check_duels(&self, length: usize, self_overlaps: usize, races: usize) -> Fallible<()> {
        let words = (length * self.total.bit_len()) as f64 / 64.0;
        let adding = if self.is_uniform() { 1.0 } else { 1.0 + (self_overlaps - 1) as f64 / 6.0 };
        // Fitted to timings of `best`, in nanoseconds.
        let a_race = (2500.0 + 2200.0 * words + 20.0 * words * words) * adding;
        if a_race * races as f64 <= SOLVING_BUDGET {
            return Ok(());
        }
        let reason = format!(
            "solving these {races} races would take more than the limit of about a minute, with chances of so many digits"
        );
        Err(crate::error::Error::OutOfReach(reason).into())
    }

    /// The chances of an endless race, and the moments of its length.
    pub fn solve(&self, race: &RaceSpec, workers: &Workers) -> Fallible<(Chances, Moments)> {
        let endings = Endings::new(race);
        let patterns = &endings.patterns;
        let forward = self.balance(&endings, |_| Vec::new(), workers)?;
        let shares = &forward.numerators[0];
        let total: IBig = shares.iter().sum();
        let mean = RBig::from_parts_signed(forward.denominator, total.clone());

        // For the variance, the equations' generating function is differentiated, which weighs each
        // overlap by its length. Only the sum of that second system's unknowns is needed, and the
        // transposed system gives the weights with which its right-hand sides add up to that sum.
        let transposed = |ending: &&[u8]| {
            let held =
                patterns.iter().map(|start| workers.check().map(|()| self.overlap(ending, start)));
            held.chain([Ok(RBig::ONE)]).collect()
        };
        let backward = linear::solve(patterns.iter().map(transposed), workers)?;
        let mut drift = RBig::ZERO;
        for (start, weight) in patterns.iter().zip(&backward.numerators[0]) {
            let mut held = RBig::ZERO;
            for (ending, share) in patterns.iter().zip(shares) {
                workers.check()?;
                let terms =
                    overlapping(ending, start).map(|k| self.payout(&start[..k]) * UBig::from(k));
                held += sum(terms) * share;
            }
            drift += held * weight;
        }
        let drift = drift / (backward.denominator * total);
        workers.check()?;
        let variance = &mean * (&mean + RBig::ONE - drift * UBig::from(2u8));
        let moments = Moments { mean: Fraction(mean), variance: Fraction(variance), error: None };
        Ok((endings.chances(shares, workers)?, moments))
    }
}
