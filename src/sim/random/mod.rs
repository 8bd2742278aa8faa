//! Which symbols a seed gives each unit.
//!
//! Saved runs are continued from this definition, so any change to it, constants included, needs a
//! new [`RANDOM_VERSION`] beside the old one.

mod dealing;
mod seeding;
mod thrower;

#[cfg(feature = "gpu")]
pub(super) use dealing::words_per_deck;
pub(super) use dealing::{Dealing, MAIN_DIGITS, settle_card};
pub(super) use seeding::{Seeds, seed_of_step};
pub(crate) use thrower::Cut;
pub(super) use thrower::{FaceShare, REFINED_WORDS, STAND_STILL_LENGTH, ThrowMethod, Thrower};

use crate::game::{RaceSpec, SourceKind};

pub(crate) const RANDOM_VERSION: u32 = 1;

/// Roughly what it costs to generate one symbol, where a fair flip costs 1.
pub(crate) fn work_per_symbol(race: &RaceSpec) -> f64 {
    // Rejection keeps about one word in five. A card dealt on its own takes nine words and a division.
    // A throw costs its words, and for each word a comparison with each cut. A memory then goes
    // through the faces of each of its rows.
    match race.rules.source_kind() {
        SourceKind::Deck { red, black } => match Dealing::of(red, black) {
            Dealing::ByRejection => 5.0,
            Dealing::CardByCard => 50.0,
        },
        SourceKind::Independent(_) | SourceKind::Markov(_) => {
            let thrower = Thrower::new(race);
            let Thrower { words, cuts, shares, .. } = &thrower;
            let comparing = *words as f64 * (1.5 + cuts.len() as f64 / 2.0);
            let following = if thrower.has_memory() { shares.concat().len() as f64 } else { 0.0 };
            race.coins() as f64 * if thrower.is_fair_coin() { 1.0 } else { comparing + following }
        }
    }
}
