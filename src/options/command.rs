//! The commands, and which options each has.

use super::{Key, all_keys, definition::Form};

/// Whatever has options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Sim,
    Odds,
    Table,
    Best,
    RngTest,
    Run,
    Merge,
    /// A dialogue, which only the command line has.
    Play,
    /// [`Decks`](crate::Decks), which only the library has.
    Decks,
}

impl Command {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sim => "sim",
            Self::Odds => "odds",
            Self::Table => "table",
            Self::Best => "best",
            Self::RngTest => "rng-test",
            Self::Run => "run",
            Self::Merge => "merge",
            Self::Play => "play",
            Self::Decks => "decks",
        }
    }

    /// Its options, of which any argument is the first.
    pub fn keys(self) -> impl Iterator<Item = Key> {
        all_keys().filter(move |key| key.usage_in(self).is_some())
    }

    pub fn key(self, name: &str) -> Option<Key> {
        self.keys().find(|key| key.name == name)
    }

    /// Whether the command line takes `key` without its name.
    pub fn has_as_argument(self, key: Key) -> bool {
        key.usage_in(self).is_some_and(|usage| usage.form != Form::Named)
    }
}
