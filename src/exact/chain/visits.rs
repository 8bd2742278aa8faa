//! How often an endless race visits each state, from which its chances and moments follow.
//!
//! Let Q hold the chances of the moves between states. A race from state s makes u = e(s) (I - Q)⁻¹
//! visits to each state on average. Every step is a visit, so u adds up to the mean length. Each
//! visit ends the race in some outcome with a known chance, so u also gives the outcomes' chances.
//! Solving again, v = u (I - Q)⁻¹ counts a visit at step k as k visits, which gives the moments.
//!
//! To stay in whole numbers, each row of I - Q is multiplied by its state's total. That matrix is A.
//! By Cramer's rule, a sum over u is a whole number once it is multiplied by A's determinant, and a
//! sum over v once it is multiplied by that twice. Those whole numbers have thousands of digits. So
//! the equations are solved modulo many primes of one word, and only the few sums are put together
//! from their remainders, by the Chinese remainder theorem.

use dashu_base::{BitTest, EstimatedLog2, UnsignedAbs};
use dashu_int::{IBig, UBig};
use num_modular::Reducer;

use super::{
    Chain,
    elimination::EliminationPlan,
    modular::{self, Factored, Field, PRIME_BITS, reduced},
};
use crate::{
    error::{Fallible, Fault},
    system::workers::Workers,
};

/// The most work for one race, and for all the races of a table or a search. Work is counted in
/// products modulo a prime, each of a few nanoseconds.
const RACE_BUDGET: f64 = 1e10;
const SEARCH_BUDGET: f64 = 2.5e10;
/// What it costs to build one move of the chain, to invert a pivot, and to reduce a weight.
const COST_OF_A_MOVE: f64 = 200.0;
const COST_OF_A_PIVOT: f64 = 150.0;
const COST_OF_REDUCING: f64 = 10.0;
/// Less work than this is not worth sharing among threads.
const LEAST_SHARED_WORK: f64 = 1e7;

/// Which sums over the visits are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// Over u, from the start.
    Chances,
    /// Over u, from each state in turn.
    ChancesFromEachState,
    /// Over u and then over v, from the start.
    Moments,
}

/// What some visits add up to, times the determinant for u, and times its square for v.
pub(super) struct Sums {
    /// For each outcome, the visits that end the race in it. Over u that is its chance, and over v
    /// its chance times its mean length.
    pub endings: Vec<IBig>,
    /// All the visits. Over u that is the mean of the length n, and over v the mean of n(n + 1)/2.
    pub visits: IBig,
}

pub(super) struct Visits {
    pub determinant: IBig,
    /// As many as were [`Wanted`].
    pub sums: Vec<Sums>,
}

/// The visits, and an ending for each player and for the draw.
fn numbers_in_sums(chain: &Chain) -> usize {
    chain.players + 2
}

impl Wanted {
    /// The states that are started from, and how many times the equations are solved from each.
    fn starts_and_solves(self, chain: &Chain) -> (usize, usize) {
        match self {
            Self::Chances => (1, 1),
            Self::ChancesFromEachState => (chain.state_count(), 1),
            Self::Moments => (1, 2),
        }
    }

    /// Enough bits for any number in [`Visits`], with its sign.
    ///
    /// No determinant is larger than the product of its rows' sizes. A state's size here is the sum of
    /// its total and all its weights, without their signs, and so also covers a row of endings. A sum
    /// over u is at most one such determinant for each state, and a sum over v is at most that squared.
    pub fn bits(self, chain: &Chain) -> usize {
        let log_of_row = |state: usize| {
            let weights = chain.moves[state].iter().map(|each| &each.weight);
            let size: UBig =
                weights.chain([&chain.totals[state]]).map(UnsignedAbs::unsigned_abs).sum();
            f64::from(size.log2_bounds().1)
        };
        let states = chain.state_count();
        let log_of_sum = (0..states).map(log_of_row).sum::<f64>() + (states as f64).log2();
        let (_, solves) = self.starts_and_solves(chain);
        solves * log_of_sum.ceil() as usize + 2
    }
}

/// Plans the solving of a chain whose numbers need so many `bits`, and says how much work that is.
/// Refuses if `races` such chains would be too much.
pub(super) fn plan(
    chain: &Chain,
    wanted: Wanted,
    bits: usize,
    races: usize,
) -> Fallible<(EliminationPlan, f64)> {
    let (starts, solves) = wanted.starts_and_solves(chain);
    let primes = bits.div_ceil(PRIME_BITS) as f64;
    let states = chain.state_count() as f64;
    let moves = chain.move_count() as f64;
    let sums = (starts * solves) as f64;
    let words_in_a_weight = primes / states / solves as f64;
    let combining = primes * sums * numbers_in_sums(chain) as f64;
    let reading = moves * (COST_OF_REDUCING + words_in_a_weight + sums) + states * COST_OF_A_PIVOT;
    let besides_the_plan = moves * COST_OF_A_MOVE + primes * (combining + reading);

    let budget = RACE_BUDGET.min(SEARCH_BUDGET / races as f64);
    let most_products = (budget - besides_the_plan) / primes;
    let with_its_work = |plan: EliminationPlan| {
        let solving = plan.products as f64 + plan.entries() as f64 * sums;
        (plan, besides_the_plan + primes * solving)
    };
    let planned = EliminationPlan::new(chain, most_products as usize).map(with_its_work);
    planned.filter(|&(_, work)| work <= budget).ok_or_else(|| {
        let what = match races {
            1 => format!("this race's {states} states"),
            _ => format!("these {races} races"),
        };
        Fault::out_of_reach(format!(
            "solving {what} would take more than the limit of about a minute"
        ))
    })
}

impl Visits {
    /// Solves the chain of one of `races` races, which share a budget. Every state must be able to end.
    pub fn of(chain: &Chain, wanted: Wanted, races: usize, workers: &Workers) -> Fallible<Self> {
        let bits = wanted.bits(chain);
        let (plan, work) = plan(chain, wanted, bits, races)?;
        let mut combined = Combined { numbers: Vec::new(), modulus: IBig::ONE };
        let mut tried = 0;
        // This loop runs again only if a prime divided a pivot, and had to be passed over.
        while combined.modulus.bit_len() <= bits {
            let missing = (bits + 1 - combined.modulus.bit_len()).div_ceil(PRIME_BITS);
            let primes = modular::primes(tried + missing).split_off(tried);
            tried += missing;
            let solve = |at: usize| remainders(Field::new(primes[at]), chain, &plan, wanted);
            let solved = if work < LEAST_SHARED_WORK {
                (0..missing).map(solve).collect()
            } else {
                workers.nested(|| workers.map(missing, |at, _| Ok(solve(at))))?
            };
            for (&prime, remainders) in primes.iter().zip(solved) {
                workers.check()?;
                if let Some(remainders) = remainders {
                    combined.add(Field::new(prime), &remainders);
                }
            }
        }
        let numbers = combined.nearest_to_zero();
        let sums_of =
            |numbers: &[IBig]| Sums { visits: numbers[0].clone(), endings: numbers[1..].to_vec() };
        let sums = numbers[1..].chunks(numbers_in_sums(chain)).map(sums_of).collect();
        Ok(Self { determinant: numbers[0].clone(), sums })
    }
}

/// Modulo one prime: the determinant, and then the `visits` and `endings` of each of the [`Sums`].
fn remainders(
    field: Field,
    chain: &Chain,
    plan: &EliminationPlan,
    wanted: Wanted,
) -> Option<Vec<u64>> {
    let factored = Factored::new(field, chain, plan)?;
    let (starts, solves) = wanted.starts_and_solves(chain);
    let mut found = vec![factored.determinant];
    for &start in &plan.ranks()[..starts] {
        let mut vector = vec![0; chain.state_count()];
        vector[start] = field.transform(1);
        for _ in 0..solves {
            factored.solve(&mut vector);
            let mut visits = 0;
            let mut endings = vec![0; chain.players + 1];
            for (rank, entry) in vector.iter_mut().enumerate() {
                // A's rows were multiplied by the totals, so each entry is the visits divided by its total.
                let per_weight = field.mul(entry, &factored.determinant);
                for (outcome, weight) in &factored.endings[rank] {
                    field.add_in_place(&mut endings[*outcome], &field.mul(&per_weight, weight));
                }
                // The visits themselves, which a second solve starts from.
                *entry = field.mul(&per_weight, &factored.totals[rank]);
                field.add_in_place(&mut visits, entry);
            }
            found.push(visits);
            found.extend(endings);
        }
    }
    Some(found)
}

/// Whole numbers that are known modulo a product of primes.
struct Combined {
    /// Each is from 0 up to the modulus.
    numbers: Vec<IBig>,
    modulus: IBig,
}

impl Combined {
    /// Adds to each number the multiple of the modulus that gives it its remainder in `field` too.
    fn add(&mut self, field: Field, remainders: &[u64]) {
        self.numbers.resize(remainders.len(), IBig::ZERO);
        let inverse = field.inv(reduced(field, &self.modulus)).expect("the primes differ");
        for (number, remainder) in self.numbers.iter_mut().zip(remainders) {
            let lacking = field.sub(remainder, &reduced(field, number));
            *number += &self.modulus * field.residue(field.mul(&lacking, &inverse));
        }
        self.modulus *= field.modulus();
    }

    /// The numbers, given that none is as far from 0 as half of the modulus.
    fn nearest_to_zero(self) -> Vec<IBig> {
        let half = &self.modulus >> 1;
        let signed = |number: IBig| if number > half { number - &self.modulus } else { number };
        self.numbers.into_iter().map(signed).collect()
    }
}
