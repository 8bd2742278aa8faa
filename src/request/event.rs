//! What a running request tells its host.

use std::fmt;

use crate::{battery::Look, record::Record, request::Answer, run::Progress, system::stop::Stop};

/// A simulation as it stands. Making its record takes some work, so that is done only if asked.
#[derive(Clone, Copy)]
pub struct Snapshot<'a>(pub(crate) &'a dyn Fn() -> Record);

impl Snapshot<'_> {
    /// What `save` would write now. Its JSON can be merged, or resumed.
    pub fn record(self) -> Record {
        self.0()
    }
}

impl fmt::Debug for Snapshot<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Snapshot")
    }
}

/// News from a running [`Request`](crate::Request).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Exact values are being worked out. They may take several stages, each counted afresh.
    #[non_exhaustive]
    Exact {
        /// The steps done in this stage.
        done: u64,
        /// The steps that it has.
        of: u64,
    },
    /// Games are being played.
    Games(Progress),
    /// The results so far. One follows each [`Games`](Self::Games) of a run on the engine's own flips.
    Snapshot(Snapshot<'a>),
    /// A generator is being tested.
    #[non_exhaustive]
    Bytes {
        /// The bytes read.
        done: u64,
        /// The most that will be, if that is known.
        of: Option<u64>,
        /// The looks so far.
        looks: &'a [Look],
    },
    /// Shuffles, or numbers in a range, are being tested.
    #[non_exhaustive]
    Values {
        /// What is counted: `decks` or `values`.
        things: &'static str,
        /// How many have been read.
        done: u64,
        /// The most that will be, if that is known.
        of: Option<u64>,
        /// The looks so far.
        looks: &'a [Look],
    },
    /// Something that the user should be told.
    Note(&'a str),
    /// What had been found when the request failed, as when the last save finds the disk full.
    /// The fault follows.
    Salvaged(&'a Answer),
}

/// Whoever runs a request.
pub(super) struct Host<'a> {
    pub stop: &'a Stop,
    pub events: &'a mut dyn FnMut(Event),
    /// Whether the request is only being checked, perhaps for another machine.
    pub is_dry_run: bool,
}

impl Host<'_> {
    /// The same host, for a shorter time.
    pub fn lend(&mut self) -> Host<'_> {
        Host { stop: self.stop, events: self.events, is_dry_run: self.is_dry_run }
    }

    pub fn tell(&mut self, event: Event) {
        (self.events)(event);
    }
}
