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

#[derive(Clone, Debug)]
pub(crate) struct ClosedForms {
    /// On a fair coin, which stands for any.
    pub game: Game,
    /// For each race: each player's chance, and then the draw's.
    pub chances: Vec<Vec<Formula>>,
    /// One for each pattern. Tables go without these and the mean length.
    pub waiting_times: Vec<Formula>,
    pub mean_length: Option<Formula>,
    /// For a race of two.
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
        let patterns = game.encoded_patterns();
        if game.is_table() {
            let limit = limits::FORMULA_TABLE_PATTERNS;
            require!(
                patterns.len() <= limit,
                about = LENGTH,
                [
                    "a table of formulas is past the limit of {limit} patterns; give ",
                    HEADS,
                    " a number"
                ]
            );
            let races: Vec<_> = game.races().collect();
            let chances = workers.map(races.len(), |at, workers| {
                Shares::of(&races[at], workers)?.formulas(workers)
            })?;
            let waiting_times = Vec::new();
            return Ok(Self { game, chances, waiting_times, mean_length: None, evenness: None });
        }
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
