//! Races of two patterns of one length, which tables and searches need by the thousand.

use super::{Chances, ConwaySolver, chain, count};
use crate::{
    error::Fallible,
    game::{Game, RaceSpec, Rules},
    numbers::fraction::Fraction,
    system::workers::Workers,
};

/// Works out the chances of many races of two patterns of one length.
pub(super) enum Duels<'a> {
    Plain(ConwaySolver),
    /// Any other endless races, with how many of them share the budget.
    Chained(&'a Rules, usize),
    Counted(&'a Rules),
}

impl<'a> Duels<'a> {
    /// Refuses if `races` races of patterns of `length` are out of reach. If one pattern is in all
    /// of the races, `self_overlaps` is the number of ways that it overlaps itself; otherwise it is
    /// 1.
    pub fn new(
        rules: &'a Rules,
        length: usize,
        self_overlaps: usize,
        races: usize,
    ) -> Fallible<Self> {
        if rules.horizon().is_none() {
            if !rules.is_plain() {
                // Each race is held to its share of the budget, so too many are soon refused.
                return Ok(Self::Chained(rules, races));
            }
            let solver = ConwaySolver::new(rules);
            solver
                .check_duels(length, self_overlaps, races)
                .map_err(|fault| fault.about(rules.option_to_blame_for_cost()))?;
            return Ok(Self::Plain(solver));
        }
        // The estimate of the cost looks only at the patterns' lengths, so any two will do.
        let a = vec![0; length];
        let b = vec![1; length];
        count::check_reach(&RaceSpec::of_rivals(rules, vec![&a, &b]), races)?;
        Ok(Self::Counted(rules))
    }

    /// The chances of `a`, of `b` and of a draw.
    pub fn chances(&self, a: &[u8], b: &[u8], workers: &Workers) -> Fallible<Chances> {
        match self {
            Self::Plain(solver) => {
                let first = solver.duel(a, b).chance_of_a;
                Ok(vec![first.clone(), first.complement(), Fraction::ZERO])
            }
            &Self::Chained(rules, races) => {
                Ok(chain::chances(&RaceSpec::of_rivals(rules, vec![a, b]), races, workers)?.0)
            }
            Self::Counted(rules) => {
                count::exact_chances(&RaceSpec::of_rivals(rules, vec![a, b]), workers)
            }
        }
    }
}

/// The result of `task` for the two patterns of each of a table's races.
pub(super) fn for_each_pair<T: Send>(
    table: &Game,
    workers: &Workers,
    task: impl Fn(&[u8], &[u8], &Workers) -> Fallible<T> + Sync,
) -> Fallible<Vec<T>> {
    let patterns = table.encoded_patterns();
    let count = patterns.len();
    let pairs: Vec<(usize, usize)> =
        (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b))).collect();
    workers.gather(pairs.len(), |found, race, workers| {
        let (a, b) = pairs[race];
        found.push(task(&patterns[a], &patterns[b], workers)?);
        Ok(())
    })
}
