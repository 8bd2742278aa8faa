use crate::{Answer, Look, Progress, Stop};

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
    /// Nothing will be played, or not on this machine.
    pub is_dry_run: bool,
}

impl Host<'_> {
    pub fn lend(&mut self) -> Host<'_> {
        Host { stop: self.stop, events: self.events, is_dry_run: self.is_dry_run }
    }

    pub fn tell(&mut self, event: Event) {
        (self.events)(event);
    }
}
