//! A race or a table on a coin of any bias, as formulas.

use dashu_ratio::RBig;

use super::{
    Evenness,
    shares::{Shares, waiting_time},
};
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
    /// One for each pattern. A table goes without these and the mean length.
    pub waiting_times: Vec<Formula>,
    pub mean_length: Option<Formula>,
    /// The biases at which the players are even, in a race of two.
    pub evenness: Option<Evenness>,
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
        let chances = workers
            .map(races.len(), |at, workers| Shares::of(&races[at], workers)?.formulas(workers))?;
        Ok(Self { game, chances, waiting_times: Vec::new(), mean_length: None, evenness: None })
    }

    fn of_race(game: Game, workers: &Workers) -> Fallible<Self> {
        let patterns = game.encoded_patterns();
        let limit = limits::FORMULA_PLAYERS;
        let given = patterns.len();
        require!(
            given <= limit,
            about = PATTERNS,
            [HEADS, " p takes up to {limit} patterns, not {given}; give it a number"]
        );
        let shares = Shares::of(&game.everyone(), workers)?;
        let points =
            |pair, workers: &Workers| shares.even_points(pair, [&RBig::ZERO, &RBig::ONE], workers);
        Ok(Self {
            chances: vec![shares.formulas(workers)?],
            waiting_times: patterns.iter().map(|pattern| waiting_time(pattern)).collect(),
            mean_length: Some(shares.mean_length()),
            evenness: (patterns.len() == 2)
                .then(|| Evenness::of(&game, workers, points))
                .transpose()?,
            game,
        })
    }
}
