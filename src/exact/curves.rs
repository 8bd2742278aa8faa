//! A sweep's chances between its steps, and its even points.
//!
//! An endless race's chances are ratios of polynomials in the bias, so its even points are the
//! roots of a polynomial, and all are found. A game that ends is counted anew at each bias. Its
//! even points are looked for where the lead changes hands between neighbouring samples, and are
//! narrowed down by bisection.

use std::cmp::Ordering;

use dashu_ratio::RBig;

use super::{Chances, Evenness, count, shares::Shares};
use crate::{
    error::Fallible,
    game::{Game, RaceSpec},
    numbers::{fraction::Fraction, sorting::sort_by},
    system::workers::Workers,
};

/// Curves go through the multiples of 1 over this, which is a power of two so that 1/2, where
/// symmetric games often touch without crossing, is among them.
const GRID: u32 = 128;
/// In a game that ends, an even point is narrowed down to about 1e-9.
const FINEST: u32 = 1 << 30;
/// Four races on the grid cost about one at the finest bias, and narrowing down a point takes 24.
const SEARCH_RACES: usize = GRID as usize / 4 + 24;

#[derive(Clone, Debug)]
pub(crate) struct Curves {
    /// Rising biases, each with the chance of every outcome.
    #[cfg_attr(not(feature = "pictures"), expect(dead_code))]
    pub points: Vec<(f64, Vec<f64>)>,
    pub evenness: Evenness,
}

/// A race's exact chances at one bias.
struct BiasSample {
    heads: RBig,
    chances: Chances,
}

/// Samples in rising order: at the sweep's `biases`, whose `chances` are known, and on the grid
/// between them.
fn samples(
    biases: &[&Fraction],
    chances: &[Chances],
    workers: &Workers,
    chances_at: impl Fn(&RBig, &Workers) -> Fallible<Chances> + Sync,
) -> Fallible<Vec<BiasSample>> {
    let is_between_steps = |bias: &Fraction| match biases.binary_search(&bias) {
        Ok(_) => false,
        Err(place) => (1..biases.len()).contains(&place),
    };
    let grid: Vec<Fraction> =
        (1..GRID).map(|step| Fraction::new(step, GRID)).filter(is_between_steps).collect();
    let mut samples = workers.map(grid.len(), |at, workers| {
        let heads = &grid[at].0;
        Ok(BiasSample { heads: heads.clone(), chances: chances_at(heads, workers)? })
    })?;
    for (bias, chances) in biases.iter().zip(chances) {
        samples.push(BiasSample { heads: bias.0.clone(), chances: chances.clone() });
    }
    sort_by(&mut samples, |a, b| a.heads.cmp(&b.heads));
    Ok(samples)
}

impl Curves {
    fn new(samples: &[BiasSample], evenness: Evenness) -> Self {
        let point = |sample: &BiasSample| {
            (sample.heads.to_f64().value(), sample.chances.iter().map(Fraction::to_f64).collect())
        };
        Self { points: samples.iter().map(point).collect(), evenness }
    }

    /// An endless sweep's chances at each of its `biases`, and its curves.
    pub(super) fn endless(
        sweep: &Game,
        biases: &[&Fraction],
        workers: &Workers,
    ) -> Fallible<(Vec<Chances>, Self)> {
        let shares = Shares::of(&sweep.everyone(), 1, workers)?;
        let chances = workers.map(biases.len(), |at, _| Ok(shares.chances_at(&biases[at].0)))?;
        let samples = samples(biases, &chances, workers, |heads, _| Ok(shares.chances_at(heads)))?;
        let range = [&biases[0].0, &biases[biases.len() - 1].0];
        let evenness =
            Evenness::of(sweep, workers, |pair, workers| shares.even_points(pair, range, workers))?;
        Ok((chances, Self::new(&samples, evenness)))
    }

    /// The curves of a sweep of a game that ends, given its exact `chances` at its `biases`.
    /// Refuses unless the search fits its budget `headroom` times over.
    pub(super) fn finite(
        sweep: &Game,
        biases: &[&Fraction],
        chances: &[Chances],
        headroom: usize,
        workers: &Workers,
    ) -> Fallible<Self> {
        let rules_at = |heads: &RBig| sweep.rules().with_heads(Fraction(heads.clone()));
        let finest = rules_at(&Fraction::new(1u8, FINEST).0);
        count::check_reach(
            &RaceSpec { rules: &finest, ..sweep.everyone() },
            SEARCH_RACES * headroom,
        )?;
        let chances_at = |heads: &RBig, workers: &Workers| {
            count::exact_chances(&RaceSpec { rules: &rules_at(heads), ..sweep.everyone() }, workers)
        };
        let samples = samples(biases, chances, workers, chances_at)?;
        let points = |[a, b]: [usize; 2], workers: &Workers| {
            let orders = Vec::from_iter(
                samples.iter().map(|sample| sample.chances[a].cmp(&sample.chances[b])),
            );
            let order_at = |heads: &RBig| chances_at(heads, workers).map(|at| at[a].cmp(&at[b]));
            let mut points = Vec::new();
            for (at, &order) in orders.iter().enumerate() {
                if order.is_eq() {
                    points.push(samples[at].heads.to_f64().value());
                } else if orders.get(at + 1) == Some(&order.reverse()) {
                    points.push(crossing(
                        &samples[at].heads,
                        &samples[at + 1].heads,
                        order,
                        order_at,
                    )?);
                }
            }
            Ok(orders.iter().any(|order| order.is_ne()).then_some(points))
        };
        Ok(Self::new(&samples, Evenness::of(sweep, workers, points)?))
    }
}

/// Bisects for the bias between `low` and `high` at which the order stops being `order_at_low`.
fn crossing(
    low: &RBig,
    high: &RBig,
    order_at_low: Ordering,
    order_at: impl Fn(&RBig) -> Fallible<Ordering>,
) -> Fallible<f64> {
    let in_steps = |bias: &RBig| bias.to_f64().value() * f64::from(FINEST);
    let mut below = in_steps(low).floor() as u32;
    let mut above = in_steps(high).ceil() as u32;
    while above - below > 1 {
        let middle = below.midpoint(above);
        if order_at(&Fraction::new(middle, FINEST).0)? == order_at_low {
            below = middle;
        } else {
            above = middle;
        }
    }
    Ok(f64::from(above) / f64::from(FINEST))
}
