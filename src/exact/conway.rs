//! Conway's leading numbers, generalised to any source and any number of players.
//!
//! Before every symbol a new gambler stakes 1 on a pattern at fair odds, and lets it ride until the
//! pattern is complete or broken. When the game ends, the gamblers still in hold the *overlap* of
//! the last pattern with theirs. The bets are fair, so on average they hold what was staked: the
//! game's length. That is one linear equation for each pattern.
//!
//! Take HHH v THH on a fair coin, with chances a and b, and mean length L:
//!
//! ```text
//!                   after HHH      after THH
//! gamblers on HHH   (2 + 4 + 8) a + (2 + 4) b = L
//! gamblers on THH             0 a +       8 b = L
//! ```
//!
//! The equations are solved with 1 in place of L. That gives a/L = 1/56 and b/L = 7/56, which are
//! called *shares*. Since a + b = 1, L is 7, a is 1/8 and b is 7/8.

use std::ops::Add;

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::{Chances, Moments, endless::Solution, sum};
use crate::{
    error::{Error, Fallible, require},
    game::{RaceSpec, Rules, SourceKind},
    limits,
    numbers::{fraction::Fraction, linear, masks::set_bits},
    options::{HEADS, WEIGHTS},
    system::workers::Workers,
};

/// The most work for one race, or for all the races of a table or a search, in rough nanoseconds.
const SOLVING_BUDGET: f64 = 5e10;

/// Solves the gamblers' equations for plain races on one source.
#[derive(Clone, Debug)]
pub(crate) struct ConwaySolver {
    /// Each symbol's chance is its weight over `total`.
    weights: Vec<UBig>,
    total: UBig,
}

/// A solved race of two patterns of one length, A and B.
pub(super) struct Duel {
    pub chance_of_a: Fraction,
    /// What the gamblers on A hold when A wins.
    aa: RBig,
    /// What they hold when B wins.
    ba: RBig,
}

impl Duel {
    /// The mean length is what the gamblers on A hold on average.
    pub fn mean_length(self) -> Fraction {
        Fraction((self.aa - &self.ba) * self.chance_of_a.0 + self.ba)
    }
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
            // A shorter pattern inside this one ends the game first, or else at the same symbol.
            let is_forestalled =
                shorter().any(|other| before_last.windows(other.len()).any(|run| run == *other));
            if !is_forestalled {
                let always_ties = shorter().any(|other| pattern.ends_with(other));
                patterns.push(pattern);
                outcomes.push(if always_ties { race.players() } else { player });
            }
        }
        Self { patterns, outcomes, players: race.players() }
    }

    /// Adds up a value for each ending into one for each outcome.
    pub fn by_outcome<T: Clone + Default>(&self, values: &[T]) -> Vec<T>
    where
        for<'t> &'t T: Add<Output = T>,
    {
        let mut sums = vec![T::default(); self.players + 1];
        for (&outcome, value) in self.outcomes.iter().zip(values) {
            sums[outcome] = &sums[outcome] + value;
        }
        sums
    }

    /// Turns numbers proportional to each ending's chance into each outcome's chance.
    pub fn chances(&self, shares: &[IBig], workers: &Workers) -> Fallible<Chances> {
        let total: IBig = shares.iter().sum();
        let chance = |share| {
            workers.check().map(|()| Fraction(RBig::from_parts_signed(share, total.clone())))
        };
        self.by_outcome::<IBig>(shares).into_iter().map(chance).collect()
    }
}

impl ConwaySolver {
    pub fn new(rules: &Rules) -> Self {
        let weights = match rules.source_kind() {
            SourceKind::Independent(weights) => weights.whole_numbers(),
            SourceKind::Markov(_) => unreachable!("a race with a memory is solved as a chain"),
            SourceKind::Deck { .. } => unreachable!("a deck is counted, since it is not endless"),
        };
        Self { total: weights.iter().sum(), weights }
    }

    /// Whether all symbols are equally likely, so that every weight is 1.
    fn is_uniform(&self) -> bool {
        self.total == self.weights.len().into()
    }

    /// What a stake of 1 becomes by riding through `symbols`.
    pub(super) fn payout(&self, symbols: &[u8]) -> RBig {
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

    /// Conway's formula for two patterns of one length: the odds of A are (BB - BA) : (AA - AB).
    pub(super) fn duel(&self, a: &[u8], b: &[u8]) -> Duel {
        let aa = self.overlap(a, a);
        let ba = self.overlap(b, a);
        let for_a = self.overlap(b, b) - &ba;
        let chance = &for_a / (&aa - self.overlap(a, b) + &for_a);
        Duel { chance_of_a: Fraction(chance), aa, ba }
    }

    /// Solves the gamblers' equations: for a stake of 1, and then for each further right-hand
    /// side that `sides` gives for the gamblers on a pattern.
    pub(super) fn solve_equations(
        &self,
        endings: &Endings,
        sides: impl Fn(&[u8]) -> Vec<RBig>,
        workers: &Workers,
    ) -> Fallible<linear::Solutions> {
        let row = |start: &&[u8]| {
            let mut row = Vec::new();
            for ending in &endings.patterns {
                workers.check()?;
                row.push(self.overlap(ending, start));
            }
            row.push(RBig::ONE);
            row.extend(sides(start));
            Ok(row)
        };
        linear::solve(endings.patterns.iter().map(row), workers)
    }

    /// The chances of a race on this source, were it endless.
    pub fn chances(&self, race: &RaceSpec, workers: &Workers) -> Fallible<Chances> {
        let endings = Endings::new(race);
        let solutions = self.solve_equations(&endings, |_| Vec::new(), workers)?;
        endings.chances(&solutions.numerators[0], workers)
    }

    /// Refuses a race whose equations would take more than about a minute. Their numbers are as
    /// long as all the patterns' chances together.
    pub fn check_size(&self, race: &RaceSpec) -> Fallible<()> {
        let patterns = Endings::new(race).patterns;
        let words = (patterns.concat().len() * self.total.bit_len()) as f64 / 64.0;
        // Elimination takes a cube of products, each costing about its words to the power 1.6.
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
            "solving these {races} races would take more than the limit of about a minute, \
             with chances of so many digits"
        );
        Err(Error::OutOfReach(reason).into())
    }

    /// The chances of an endless race, and the moments of its length.
    ///
    /// Differentiating the equations' generating function gives a second system, with the same
    /// coefficients, whose right-hand sides weigh each overlap by its length. Its unknowns are the
    /// *drifts*. With mean length L and drifts that add up to D, the variance is L (L + 1 - 2D), and
    /// the games of an ending with chance c and drift d last L - D + d/c on average.
    pub(super) fn solve(&self, race: &RaceSpec, workers: &Workers) -> Fallible<Solution> {
        let endings = Endings::new(race);
        let mut solutions = self.solve_equations(&endings, |_| Vec::new(), workers)?;
        let shares = solutions.numerators.swap_remove(0);
        let total: IBig = shares.iter().sum();
        let mean = RBig::from_parts_signed(solutions.denominator, total.clone());

        let weighed = |start: &[u8]| {
            let held = |(ending, share): (&&[u8], &IBig)| {
                let terms =
                    overlapping(ending, start).map(|k| self.payout(&start[..k]) * UBig::from(k));
                sum(terms) * share.unsigned_abs()
            };
            vec![sum(endings.patterns.iter().zip(&shares).map(held))]
        };
        // Like the shares, these drifts are scaled up by the size of `total`.
        let second = self.solve_equations(&endings, weighed, workers)?;
        let drift_over = |drift: IBig, share: &IBig| {
            RBig::from_parts_signed(drift, &second.denominator * share.unsigned_abs())
        };
        let drift = drift_over(second.numerators[1].iter().sum(), &total);
        workers.check()?;
        let variance = &mean * (&mean + RBig::ONE - &drift * UBig::from(2u8));
        let common_part = &mean - drift;
        let mean_length = |(drift, share): (IBig, IBig)| {
            workers.check()?;
            Ok((!share.is_zero()).then(|| Fraction(&common_part + drift_over(drift, &share))))
        };
        let by_outcome = endings
            .by_outcome::<IBig>(&second.numerators[1])
            .into_iter()
            .zip(endings.by_outcome::<IBig>(&shares));
        Ok(Solution {
            chances: endings.chances(&shares, workers)?,
            mean_lengths: by_outcome.map(mean_length).collect::<Fallible<_>>()?,
            moments: Moments { mean: Fraction(mean), variance: Fraction(variance), error: None },
        })
    }
}
