//! A race's exact chances as the coin's bias varies.

use serde::Serialize;
use serde_json::json;

use super::{Detail, EvenPoint, Evenness, Theory};
use crate::{
    error::{Error, Result},
    game::{Rules, Setup},
    numbers::fraction::Fraction,
    system::workers::Workers,
};

/// A race's exact chances over a range of biases of the coin.
///
/// ```
/// use penney::{Setup, Sweep};
///
/// let patterns = ["HH", "TH"].map(String::from);
/// let sweep = Sweep::new(&Setup::new(), &patterns, ["1/4".parse()?, "3/4".parse()?], 3)?;
/// assert_eq!(sweep.rows[1].chances[0].to_string(), "1/4");
/// assert!((sweep.even[0].heads - 0.707107).abs() < 1e-6);
/// # Ok::<(), penney::Error>(())
/// ```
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

impl Sweep {
    /// Sweeps the chance of heads from `range[0]` to `range[1]` in `steps` rows. The coin replaces
    /// the setup's source.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the patterns make no race on a coin or are too few or many for a
    /// sweep, if the range does not rise strictly between 0 and 1, or if `steps` is not from 2 to
    /// 1,001. [`Error::OutOfReach`] if a game that ends would take too long to count exactly.
    pub fn new(
        setup: &Setup,
        patterns: &[String],
        range: [Fraction; 2],
        steps: usize,
    ) -> Result<Self> {
        let game = setup.make_sweep(patterns, &range, steps)?;
        let theory = Workers::unwatched(|workers| Theory::of(&game, Detail::Moments, workers))?;
        let Some(Evenness { even, always_even }) = theory.curves.map(|curves| curves.evenness)
        else {
            let reason =
                "counting this sweep exactly would take more than the limit of about a minute";
            return Err(Error::OutOfReach(reason.into()));
        };
        let row = |(heads, chances): (&Fraction, _)| SweepRow { heads: heads.clone(), chances };
        let rows = game.biases().into_iter().flatten().zip(theory.chances).map(row).collect();
        Ok(Self { rules: game.rules().clone(), patterns: game.patterns(), rows, even, always_even })
    }
}

impl Serialize for Sweep {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let player = |(pattern, chance): (&String, &Fraction)| {
            let probability = chance.to_f64();
            json!({"pattern": pattern, "exact": chance, "probability": probability})
        };
        let row = |row: &SweepRow| {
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
