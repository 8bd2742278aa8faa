//! A race or a table on a coin of any bias, as formulas.

use dashu_ratio::RBig;

use super::{Evenness, shares::Shares};
use crate::{
    error::{Fallible, require},
    game::Game,
    limits,
    numbers::formula::Formula,
    options::{FLIPS, HEADS, LENGTH, PATTERNS},
    system::workers::Workers,
};

/// An endless game's exact values, as functions of the chance of heads.
#[derive(Clone, Debug)]
pub(crate) struct ClosedForms {
    /// The game on a fair coin, which stands for any coin.
    pub game: Game,
    /// For each race: each player's chance, and then the draw's.
    pub chances: Vec<Vec<Formula>>,
    /// One for each player. A table goes without these and the length.
    pub waiting_times: Vec<Formula>,
    pub length: Option<LengthForms>,
    /// The biases at which the players are even, in a race of two.
    pub evenness: Option<Evenness>,
}

#[derive(Clone, Debug)]
pub(crate) struct LengthForms {
    pub mean: Formula,
    pub variance: Formula,
    /// For each outcome, the mean of the games that end in it; `None` if none do.
    pub mean_by_outcome: Vec<Option<Formula>>,
}

impl ClosedForms {
    /// In a table, the chance that one pattern beats another.
    #[cfg(feature = "reports")]
    pub fn between(&self, first: usize, second: usize) -> Option<&Formula> {
        (first != second).then(|| {
            &self.chances[self.game.race_number(first, second)][usize::from(first > second)]
        })
    }

    pub fn work_out(game: Game, workers: &Workers) -> Fallible<Self> {
        require!(
            game.rules().horizon().is_none(),
            about = HEADS,
            [
                HEADS,
                " p gives the formulas of endless races; drop ",
                FLIPS,
                ", or give a number or a range"
            ]
        );
        if game.is_table() { Self::of_table(game, workers) } else { Self::of_race(game, workers) }
    }

    fn of_table(game: Game, workers: &Workers) -> Fallible<Self> {
        let limit = limits::FORMULA_TABLE_PATTERNS;
        require!(
            game.encoded_patterns().len() <= limit,
            about = LENGTH,
            [
                "a table of formulas is past the limit of {limit} patterns; give ",
                HEADS,
                " a number"
            ]
        );
        let races: Vec<_> = game.races().collect();
        let chances = workers.map(races.len(), |at, workers| {
            Shares::of(&races[at], races.len(), workers)?.formulas(workers)
        })?;
        Ok(Self { game, chances, waiting_times: Vec::new(), length: None, evenness: None })
    }

    fn of_race(game: Game, workers: &Workers) -> Fallible<Self> {
        let limit = limits::FORMULA_PLAYERS;
        let given = game.player_count();
        require!(
            given <= limit,
            about = PATTERNS,
            [HEADS, " p takes up to {limit} patterns, not {given}; give it a number"]
        );
        let race = game.everyone();
        let (shares, lengths) = Shares::with_lengths(&race, workers)?;
        let points =
            |pair, workers: &Workers| shares.even_points(pair, [&RBig::ZERO, &RBig::ONE], workers);
        Ok(Self {
            chances: vec![shares.formulas(workers)?],
            waiting_times: Shares::waiting_times(&race, workers)?,
            length: Some(LengthForms {
                mean: shares.mean_length(),
                variance: shares.variance(&lengths),
                mean_by_outcome: shares.mean_lengths(&lengths, workers)?,
            }),
            evenness: (given == 2).then(|| Evenness::of(&game, workers, points)).transpose()?,
            game,
        })
    }
}
