//! What a run tells its caller while it plays.

use crate::record::Record;

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The games finished, with any that were resumed.
    pub games: u64,
    /// The games that there will be, if that is known.
    pub of: Option<u64>,
}

/// What a run tells its caller as it goes.
#[derive(Clone, Copy)]
pub(crate) enum News<'a> {
    Progress(Progress),
    /// Makes the record so far, for a caller that wants it.
    Snapshot(&'a dyn Fn() -> Record),
    Note(&'a str),
}
