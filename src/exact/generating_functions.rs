//! The generating function of each outcome of an endless race.

use super::chain;
use crate::{
    error::{Fallible, require},
    game::Game,
    numbers::formula::FormulaInZ,
    options::GENERATING_FUNCTION,
    system::workers::Workers,
};

/// For each player and then the draw: the sum over n of z^n times the chance that the race ends in
/// that outcome at step n.
pub(crate) fn generating_functions(game: &Game, workers: &Workers) -> Fallible<Vec<FormulaInZ>> {
    require!(
        game.rules().horizon().is_none() && game.is_one_race(),
        about = GENERATING_FUNCTION,
        [
            GENERATING_FUNCTION,
            " is of the length of one endless race, and this game's length is fixed"
        ]
    );
    let functions = chain::generating_functions(&game.everyone(), workers)
        .map_err(|fault| fault.or_about(GENERATING_FUNCTION))?;
    Ok(functions.into_iter().map(FormulaInZ).collect())
}
