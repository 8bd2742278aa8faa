//! The version of a result's JSON: the oldest that can hold its game. A release refuses a newer one
//! than it knows, and so never takes a new kind of race for a plain one.

use crate::game::{Game, Rules};

/// The version of the JSON that is printed and saved for a plain game. It is 2 with several patterns
/// for a player, a wildcard, a memory, own coins, or a sweep of flips.
pub const FORMAT: u32 = 1;
pub(crate) const NEWEST_FORMAT: u32 = 2;

pub(crate) fn format_of_rules(rules: &Rules) -> u32 {
    if rules.is_plain() { FORMAT } else { NEWEST_FORMAT }
}

pub(crate) fn format_of_game(game: &Game) -> u32 {
    if game.everyone().is_plain() && game.swept_flips().is_none() { FORMAT } else { NEWEST_FORMAT }
}
