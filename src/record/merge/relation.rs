//! How the games of one part lie among those of another, and what a merge does about it.

use super::FiledPart;
use crate::{
    error::{Fallible, Fault, Message, message},
    options::{FILES, INPUT},
};

/// How the games of one part lie among those of a larger one.
pub(super) enum Relation {
    /// They have no game in common.
    Disjoint,
    /// The larger holds every game of the smaller.
    Within,
    /// They share some games, which tallies cannot tell from the rest.
    Overlapping,
    /// They are the same games, with different counts.
    Contradictory,
    /// They begin with the same symbols, but their counts differ.
    SameStart,
    /// One has no fingerprint to tell by.
    Unknown,
}

impl Relation {
    /// Whether `smaller` adds games to `larger`; a fault unless all its games are new, or none.
    pub fn adds_games(self, smaller: &FiledPart, larger: &FiledPart) -> Fallible<bool> {
        let problem: Message = match self {
            Self::Disjoint => return Ok(true),
            Self::Within => return Ok(false),
            Self::Overlapping => {
                "share some games that cannot be told from the rest; leave one out".into()
            }
            Self::Contradictory => {
                "hold the same games with different counts, so one is damaged".into()
            }
            Self::SameStart => {
                "begin with the same games, so one may hold the other's; leave one out".into()
            }
            Self::Unknown => message![
                "may hold the same games, and one has no fingerprint to tell by; play each recording again with ",
                INPUT,
                ", or add typed counts up yourself"
            ],
        };
        Err(Fault::invalid(message![format!("{} and {} ", larger.file, smaller.file), problem])
            .about(FILES))
    }
}
