//! Solves the equations of [`visits`](super::visits) modulo one prime, where every number is a word.
//!
//! The matrix A is factored as L U, a row at a time. L has ones on its diagonal and the multipliers
//! below it, and U the pivots and what is above them. Rows and columns go by rank, and the `plan`
//! says where the entries are.

use std::cell::RefCell;

use dashu_base::UnsignedAbs;
use dashu_int::IBig;
use num_modular::{Montgomery, Reducer};

use super::{Chain, elimination::EliminationPlan};

/// Each prime is above 2 to this power, and below twice that.
pub(super) const PRIME_BITS: usize = 62;

/// Arithmetic modulo a prime. Its numbers are in Montgomery's form, in which 0 is still 0.
pub(super) type Field = Montgomery<u64>;

/// The first `count` of the primes that are used.
pub(super) fn primes(count: usize) -> Vec<u64> {
    // A table solves thousands of small chains, each in less time than finding its primes takes.
    thread_local!(static KNOWN: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) });
    KNOWN.with_borrow_mut(|known| {
        let next = known.last().map_or(1 << PRIME_BITS, |last| last + 1);
        let missing = count.saturating_sub(known.len());
        known.extend((next..).filter(|&number| primal_check::miller_rabin(number)).take(missing));
        known[..count].to_vec()
    })
}

pub(super) fn reduced(field: Field, number: &IBig) -> u64 {
    let size = field.transform(number.unsigned_abs() % field.modulus());
    if *number < IBig::ZERO { field.neg(size) } else { size }
}

/// A chain's equations modulo a prime, factored.
pub(super) struct Factored<'a> {
    field: Field,
    plan: &'a EliminationPlan,
    pub determinant: u64,
    /// By rank: each state's total, and its moves that end the race, as their outcome and weight.
    pub totals: Vec<u64>,
    pub endings: Vec<Vec<(usize, u64)>>,
    /// The entries of L, at the plan's `earlier` places, and of U, at its `later` ones.
    lower: Vec<Vec<u64>>,
    upper: Vec<Vec<u64>>,
    inverse_pivots: Vec<u64>,
}

impl<'a> Factored<'a> {
    /// `None` if the prime happens to divide a pivot.
    pub fn new(field: Field, chain: &Chain, plan: &'a EliminationPlan) -> Option<Self> {
        let states = chain.state_count();
        let ranks = plan.ranks();
        let mut factored = Self {
            field,
            plan,
            determinant: field.transform(1),
            totals: Vec::with_capacity(states),
            endings: Vec::with_capacity(states),
            lower: Vec::with_capacity(states),
            upper: Vec::with_capacity(states),
            inverse_pivots: Vec::with_capacity(states),
        };
        let mut row = vec![0; states];
        for (rank, &state) in plan.order.iter().enumerate() {
            row[rank] = reduced(field, &chain.totals[state]);
            factored.totals.push(row[rank]);
            let mut endings = Vec::new();
            for each in &chain.moves[state] {
                let weight = reduced(field, &each.weight);
                match each.step.outcome(chain.players) {
                    Some(outcome) => endings.push((outcome, weight)),
                    None => field.sub_in_place(&mut row[ranks[each.step.next]], &weight),
                }
            }
            factored.endings.push(endings);
            factored.add_row(rank, &mut row)?;
        }
        Some(factored)
    }

    /// Takes `factor` times some `entries`, which belong at these `places`, off a whole `row`.
    fn take_off(&self, row: &mut [u64], factor: u64, places: &[u32], entries: &[u64]) {
        let field = self.field;
        for (&place, entry) in places.iter().zip(entries) {
            field.sub_in_place(&mut row[place as usize], &field.mul(&factor, entry));
        }
    }

    /// Eliminates the earlier states from a `row` of A, and moves what is left to L and U. The row is
    /// then all 0 again.
    fn add_row(&mut self, rank: usize, row: &mut [u64]) -> Option<()> {
        let Self { field, plan, .. } = *self;
        let mut multipliers = Vec::with_capacity(plan.earlier[rank].len());
        for earlier in plan.earlier[rank].iter().map(|&earlier| earlier as usize) {
            let multiplier =
                field.mul(&std::mem::take(&mut row[earlier]), &self.inverse_pivots[earlier]);
            self.take_off(row, multiplier, &plan.later[earlier], &self.upper[earlier]);
            multipliers.push(multiplier);
        }
        let pivot = std::mem::take(&mut row[rank]);
        self.determinant = field.mul(&self.determinant, &pivot);
        self.inverse_pivots.push(field.inv(pivot)?);
        self.lower.push(multipliers);
        let entries =
            plan.later[rank].iter().map(|&later| std::mem::take(&mut row[later as usize]));
        self.upper.push(entries.collect());
        Some(())
    }

    /// Replaces a row vector b with the y for which y A = b.
    pub fn solve(&self, vector: &mut [u64]) {
        for rank in 0..vector.len() {
            let unknown = self.field.mul(&vector[rank], &self.inverse_pivots[rank]);
            vector[rank] = unknown;
            self.take_off(vector, unknown, &self.plan.later[rank], &self.upper[rank]);
        }
        for rank in (0..vector.len()).rev() {
            let unknown = vector[rank];
            self.take_off(vector, unknown, &self.plan.earlier[rank], &self.lower[rank]);
        }
    }
}
