//! An endless race on a coin of any bias p, as polynomials in proportion to its chances.

use dashu_ratio::RBig;

use super::{Chances, chain, conway_in_p};
use crate::{
    error::Fallible,
    game::RaceSpec,
    numbers::{
        formula::{Formula, Polynomial, roots_between},
        fraction::Fraction,
    },
    system::workers::Workers,
};

/// Polynomials in proportion to the chances of an endless race.
pub(super) struct Shares {
    /// Each player's, and then the draw's.
    pub outcomes: Vec<Polynomial>,
    /// Their sum, which has no root between 0 and 1.
    pub total: Polynomial,
    /// The mean length, in the same proportion.
    pub length: Polynomial,
}

/// More of a race's length, each times the square of its [`Shares::total`].
pub(super) struct LengthShares {
    /// Each outcome's chance times its mean length.
    pub outcomes: Vec<Polynomial>,
    /// The mean of the squared length.
    pub square: Polynomial,
}

impl Shares {
    /// Solves one of `races` races, which share a budget. The bias of its own coin does not matter.
    pub fn of(race: &RaceSpec, races: usize, workers: &Workers) -> Fallible<Self> {
        Ok(Self::solve(race, false, races, workers)?.0)
    }

    pub fn with_lengths(race: &RaceSpec, workers: &Workers) -> Fallible<(Self, LengthShares)> {
        let (shares, lengths) = Self::solve(race, true, 1, workers)?;
        Ok((shares, lengths.expect("they were asked for")))
    }

    fn solve(
        race: &RaceSpec,
        with_lengths: bool,
        races: usize,
        workers: &Workers,
    ) -> Fallible<(Self, Option<LengthShares>)> {
        if race.is_plain() {
            conway_in_p::polynomials(race, with_lengths, workers)
        } else {
            chain::polynomials(race, with_lengths, races, workers)
        }
    }

    /// Each player's mean wait with no opponent.
    pub fn waiting_times(race: &RaceSpec, workers: &Workers) -> Fallible<Vec<Formula>> {
        let waiting_time = |player: usize| match race.alone(player) {
            alone if alone.has_plain_patterns() => Ok(conway_in_p::waiting_time(alone.patterns[0])),
            alone => Ok(Self::of(&alone, race.players(), workers)?.mean_length()),
        };
        (0..race.players()).map(waiting_time).collect()
    }

    /// Each player's chance, and then the draw's.
    pub fn formulas(&self, workers: &Workers) -> Fallible<Vec<Formula>> {
        let formula = |share| workers.check().map(|()| Formula::new(share, &self.total));
        self.outcomes.iter().map(formula).collect()
    }

    pub fn mean_length(&self) -> Formula {
        Formula::new(&self.length, &self.total)
    }

    pub fn variance(&self, lengths: &LengthShares) -> Formula {
        Formula::new(
            &(&lengths.square - &(&self.length * &self.length)),
            &(&self.total * &self.total),
        )
    }

    /// For each outcome, the mean length of the games that end in it; `None` if none do.
    pub fn mean_lengths(
        &self,
        lengths: &LengthShares,
        workers: &Workers,
    ) -> Fallible<Vec<Option<Formula>>> {
        workers.map(self.outcomes.len(), |outcome, _| {
            let share = &self.outcomes[outcome];
            Ok((!share.is_zero())
                .then(|| Formula::new(&lengths.outcomes[outcome], &(share * &self.total))))
        })
    }

    pub fn chances_at(&self, heads: &RBig) -> Chances {
        let degree = self.outcomes.iter().map(Polynomial::degree).max().unwrap_or(0);
        // Every value is scaled by the same power of the bias's denominator, which then cancels.
        let scaled = |share: &Polynomial| {
            share.scaled_at(heads) * heads.denominator().pow(degree - share.degree())
        };
        let total = scaled(&self.total);
        let chance = |share| Fraction(RBig::from_parts_signed(scaled(share), total.clone()));
        self.outcomes.iter().map(chance).collect()
    }

    /// The biases in `range` at which two players have the same chance; `None` if they always do.
    pub fn even_points(
        &self,
        [a, b]: [usize; 2],
        range: [&RBig; 2],
        workers: &Workers,
    ) -> Fallible<Option<Vec<f64>>> {
        let lead = &self.outcomes[a] - &self.outcomes[b];
        if lead.is_zero() {
            return Ok(None);
        }
        Ok(Some(roots_between(&lead, range, workers)?))
    }
}
