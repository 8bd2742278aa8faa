use crate::{Look, Progress};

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
}
