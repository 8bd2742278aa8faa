//! An endless race's exact values, from the sums over its chain's [`visits`](super::visits).
//!
//! Formulas need no second solver. With 2^k in place of a variable, for a large enough k, the digits
//! of each whole number that comes out are a polynomial's coefficients (Kronecker's substitution).

use dashu_int::IBig;
use dashu_ratio::RBig;

use super::{
    Chain,
    visits::{Sums, Visits, Wanted, plan},
};
use crate::{
    error::{Fallible, Fault, message},
    exact::{
        Chances, Moments,
        endless::Solution,
        shares::{LengthShares, Shares},
    },
    game::RaceSpec,
    numbers::{
        formula::{Formula, Polynomial},
        fraction::Fraction,
    },
    options::{FLIPS, PATTERNS},
    system::workers::Workers,
};

fn ratio(above: &IBig, below: &IBig) -> Fraction {
    Fraction(RBig::from_parts_signed(above.clone(), below.clone()))
}

impl Chain {
    /// The chain of an endless race, which is refused unless it is sure to end.
    fn that_ends(race: &RaceSpec) -> Fallible<Self> {
        let chain = Self::of(race)?;
        let Some(trap) = chain.first_trap() else { return Ok(chain) };
        let option = race.rules.option_that_is_not_plain().unwrap_or(PATTERNS);
        let problem = match trap {
            0 => "no pattern can ever appear",
            _ => "it can reach a point from which no pattern can appear",
        };
        let message = message![
            "the race might never end: with this memory, {problem}; change it, or add ",
            FLIPS
        ];
        Err(Fault::invalid(message).about(option))
    }
}

impl Visits {
    fn chances(&self, sums: &Sums) -> Chances {
        sums.endings.iter().map(|share| ratio(share, &self.determinant)).collect()
    }
}

/// The chances and the mean length of one of `races` races, which share a budget.
pub(in crate::exact) fn chances(
    race: &RaceSpec,
    races: usize,
    workers: &Workers,
) -> Fallible<(Chances, Fraction)> {
    let visits = Visits::of(&Chain::that_ends(race)?, Wanted::Chances, races, workers)?;
    let sums = &visits.sums[0];
    Ok((visits.chances(sums), ratio(&sums.visits, &visits.determinant)))
}

/// The chances from each state of the race's chain.
pub(in crate::exact) fn chances_from_each_state(
    race: &RaceSpec,
    workers: &Workers,
) -> Fallible<Vec<Chances>> {
    let visits = Visits::of(&Chain::that_ends(race)?, Wanted::ChancesFromEachState, 1, workers)?;
    Ok(visits.sums.iter().map(|sums| visits.chances(sums)).collect())
}

pub(in crate::exact) fn solve(race: &RaceSpec, workers: &Workers) -> Fallible<Solution> {
    let visits = Visits::of(&Chain::that_ends(race)?, Wanted::Moments, 1, workers)?;
    let Visits { determinant, sums } = &visits;
    let [plain, timed] = [&sums[0], &sums[1]];
    let mean = ratio(&plain.visits, determinant);
    // Twice the mean of n(n + 1)/2, less the mean of n, is the mean of n².
    let square =
        ratio(&(&timed.visits * 2 - &plain.visits * determinant), &(determinant * determinant));
    let variance = Fraction(square.0 - mean.0.sqr());
    let mean_length = |(share, length): (&IBig, &IBig)| {
        workers.check().map(|()| (!share.is_zero()).then(|| ratio(length, &(share * determinant))))
    };
    Ok(Solution {
        chances: visits.chances(plain),
        moments: Moments { mean, variance, error: None },
        mean_lengths: plain
            .endings
            .iter()
            .zip(&timed.endings)
            .map(mean_length)
            .collect::<Fallible<_>>()?,
    })
}

/// The k for which 2^k can stand for a variable, given the chain whose weights are the norms of the
/// polynomials that it would have. Refuses before any number of so many bits is made.
fn bits_of_a_coefficient(
    norms: &Chain,
    wanted: Wanted,
    degree: usize,
    races: usize,
) -> Fallible<usize> {
    let bits = wanted.bits(norms);
    plan(norms, wanted, bits.saturating_mul(degree), races).map(|_| bits)
}

/// The race on a coin of any bias p, as one of `races` races. Its lengths come only `with_lengths`.
pub(in crate::exact) fn polynomials(
    race: &RaceSpec,
    with_lengths: bool,
    races: usize,
    workers: &Workers,
) -> Fallible<(Shares, Option<LengthShares>)> {
    let wanted = if with_lengths { Wanted::Moments } else { Wanted::Chances };
    let sides = [Polynomial::tails(), Polynomial::heads()];
    let norms = Chain::weighted(race, vec![sides.iter().map(|side| side.norm().into()).collect()])?;
    let bits = bits_of_a_coefficient(&norms, wanted, norms.state_count() * race.coins(), races)?;
    let packed = Chain::weighted(race, vec![sides.iter().map(|side| side.packed(bits)).collect()])?;
    let Visits { determinant, sums } = Visits::of(&packed, wanted, races, workers)?;

    let unpacked = |value: &IBig| Polynomial::unpacked(value.clone(), bits);
    let shares = Shares {
        outcomes: sums[0].endings.iter().map(unpacked).collect(),
        total: unpacked(&determinant),
        length: unpacked(&sums[0].visits),
    };
    let lengths = sums.get(1).map(|timed| LengthShares {
        outcomes: timed.endings.iter().map(unpacked).collect(),
        square: &(&Polynomial::new([2]) * &unpacked(&timed.visits))
            - &(&shares.length * &shares.total),
    });
    Ok((shares, lengths))
}

/// For each outcome, the sum of z^n times the chance that the race ends in it at step n.
pub(in crate::exact) fn generating_functions(
    race: &RaceSpec,
    workers: &Workers,
) -> Fallible<Vec<Formula>> {
    let mut chain = Chain::that_ends(race)?;
    let bits = bits_of_a_coefficient(&chain, Wanted::Chances, chain.state_count(), 1)?;
    // Every move takes a step, and so is multiplied by z. The totals stay as they are.
    for each in chain.moves.iter_mut().flatten() {
        each.weight <<= bits;
    }
    let Visits { determinant, sums } = Visits::of(&chain, Wanted::Chances, 1, workers)?;
    let below = Polynomial::unpacked(determinant, bits);
    let function = |above: &IBig| {
        workers.check().map(|()| Formula::new(&Polynomial::unpacked(above.clone(), bits), &below))
    };
    sums[0].endings.iter().map(function).collect()
}
