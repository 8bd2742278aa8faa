use std::cmp::Ordering;

use dashu_int::UBig;
use dashu_ratio::RBig;
use serde::Serialize;

use super::{Chances, count};
use crate::{
    Fraction, Result, Rules, Setup, Source,
    error::{Fallible, require},
    game::RaceSpec,
    keys::{HEADS, STEPS},
    workers::Workers,
};

const MOST_STEPS: usize = 1001;
const MOST_PLAYERS: usize = 8;
/// Even points are looked for between neighbouring multiples of 1 over this, which is a power of
/// two so that 1/2, where symmetric games often touch without crossing, is among them.
const ENDLESS_GRID: u32 = 2048;
const FINITE_GRID: u32 = 128;
/// An even point is narrowed down to about 1e-9.
const FINEST: u32 = 1 << 30;

/// A race's exact chances over a range of biases of the coin.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// The rules at the first bias.
    pub rules: Rules,
    /// The players' patterns.
    pub patterns: Vec<String>,
    /// Evenly spaced biases, rising.
    pub rows: Vec<SweepRow>,
    /// Where in the range two players have the same chance, rising.
    pub even: Vec<EvenPoint>,
    /// The pairs that have the same chance all over the range.
    pub always_even: Vec<[String; 2]>,
}

/// The chances at one bias.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweepRow {
    /// The chance of heads.
    pub heads: Fraction,
    /// The chance of each player, and then of a draw.
    pub chances: Vec<Fraction>,
}

/// A bias at which two players have the same chance.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EvenPoint {
    /// The two players.
    pub patterns: [String; 2],
    /// The chance of heads, to within 1e-9.
    pub heads: f64,
}

impl Sweep {
    /// Sweeps the chance of heads from `range[0]` to `range[1]` in `steps` rows. The coin replaces
    /// the setup's source.
    pub fn new(
        setup: &Setup,
        patterns: &[String],
        range: [Fraction; 2],
        steps: usize,
    ) -> Result<Self> {
        Workers::unwatched(|workers| Self::work_out(setup, patterns, range, steps, workers))
    }

    pub(crate) fn work_out(
        setup: &Setup,
        patterns: &[String],
        range: [Fraction; 2],
        steps: usize,
        workers: &Workers,
    ) -> Fallible<Self> {
        let game_at = |heads: &Fraction| {
            setup.clone().source(Source::Coin { heads: heads.clone() }).make_race(patterns)
        };
        let (game, _) = (game_at(&range[0])?, game_at(&range[1])?);
        let [from, to] = range.map(|end| end.0);
        require!(from < to, "{HEADS} needs a rising range, as in 0.05..0.95");
        require!(
            (2..=MOST_STEPS).contains(&steps),
            "{STEPS} {steps} is not from 2 to {MOST_STEPS}"
        );
        let players = patterns.len();
        require!(
            (2..=MOST_PLAYERS).contains(&players),
            "a sweep of {HEADS} takes 2 to {MOST_PLAYERS} patterns"
        );

        let horizon = game.rules().horizon();
        let rules_at = |heads: &RBig| {
            let coin = Source::Coin { heads: Fraction(heads.clone()) };
            Rules::new(coin, horizon, Some(game.rules().score()))
        };
        let chances_at = |heads: &RBig, workers: &Workers| {
            super::chances(&RaceSpec { rules: &rules_at(heads)?, ..game.everyone() }, workers)
        };
        let grid = if horizon.is_some() { FINITE_GRID } else { ENDLESS_GRID };
        if horizon.is_some() {
            // The work is estimated in races at the finest bias, whose counts are the longest. Four
            // races on the grid cost about one of those, and narrowing down an even point takes 24.
            let finest = rules_at(&Fraction::new(1u8, FINEST).0)?;
            let races = (steps + grid as usize) / 4 + 24;
            count::check_reach(&RaceSpec { rules: &finest, ..game.everyone() }, races)?;
        }

        let row_bias = |step| &from + (&to - &from) * UBig::from(step) / UBig::from(steps - 1);
        let row_biases: Vec<RBig> = (0..steps).map(row_bias).collect();
        let grid_biases = (1..grid).map(|step| Fraction::new(step, grid).0);
        let mut biases: Vec<RBig> = grid_biases.filter(|bias| from < *bias && *bias < to).collect();
        biases.extend(row_biases.iter().cloned());
        biases.sort();
        biases.dedup();
        let chances: Vec<Chances> =
            workers.map(biases.len(), |at, workers| chances_at(&biases[at], workers))?;

        let names = game.patterns();
        let (mut even, mut always_even) = (Vec::new(), Vec::new());
        for (a, b) in (0..players).flat_map(|a| (a + 1..players).map(move |b| (a, b))) {
            let pair = [names[a].clone(), names[b].clone()];
            let orders: Vec<Ordering> = chances.iter().map(|at| at[a].cmp(&at[b])).collect();
            if orders.iter().all(|order| order.is_eq()) {
                always_even.push(pair);
                continue;
            }
            let order_at = |heads: &RBig| {
                workers.nested(|| chances_at(heads, workers)).map(|at| at[a].cmp(&at[b]))
            };
            for (at, order) in orders.iter().enumerate() {
                let heads = if order.is_eq() {
                    biases[at].clone()
                } else if orders.get(at + 1) == Some(&order.reverse()) {
                    crossing(&biases[at], &biases[at + 1], *order, order_at)?
                } else {
                    continue;
                };
                even.push(EvenPoint { patterns: pair.clone(), heads: heads.to_f64().value() });
            }
        }
        even.sort_by(|a, b| a.heads.total_cmp(&b.heads));

        let rows = biases.into_iter().zip(chances).filter(|(bias, _)| row_biases.contains(bias));
        let rows =
            rows.map(|(bias, chances)| SweepRow { heads: Fraction(bias), chances }).collect();
        Ok(Self { rules: game.rules().clone(), patterns: names, rows, even, always_even })
    }
}

/// Bisects for the bias between `low` and `high` at which the order stops being `order_at_low`.
fn crossing(
    low: &RBig,
    high: &RBig,
    order_at_low: Ordering,
    order_at: impl Fn(&RBig) -> Fallible<Ordering>,
) -> Fallible<RBig> {
    let in_steps = |bias: &RBig| bias.to_f64().value() * f64::from(FINEST);
    let (mut below, mut above) = (in_steps(low).floor() as u32, in_steps(high).ceil() as u32);
    while above - below > 1 {
        let middle = below.midpoint(above);
        if order_at(&Fraction::new(middle, FINEST).0)? == order_at_low {
            below = middle;
        } else {
            above = middle;
        }
    }
    Ok(Fraction::new(above, FINEST).0)
}

impl Serialize for Sweep {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde_json::json;
        let row = |row: &SweepRow| {
            let player = |(pattern, chance): (&String, &Fraction)| json!({"pattern": pattern, "exact": chance, "probability": chance.to_f64()});
            let draw = &row.chances[self.patterns.len()];
            json!({
                "heads": row.heads,
                "players": self.patterns.iter().zip(&row.chances).map(player).collect::<Vec<_>>(),
                "draw": {"exact": draw, "probability": draw.to_f64()},
            })
        };
        json!({
            "game": self.rules,
            "sweep": self.rows.iter().map(row).collect::<Vec<_>>(),
            "even": self.even,
            "always_even": self.always_even,
        })
        .serialize(serializer)
    }
}
