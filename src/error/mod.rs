//! What can go wrong. [`Error`] is the kind of failure and its text. [`Fault`] also knows which
//! option is to blame, and lets each front end spell the options in its `Message`.

mod fault;
mod message;

use std::io;

pub use fault::Fault;
pub(crate) use fault::{Fallible, FaultKind, Salvageable, require};
pub(crate) use message::{Message, MessagePart, message, quoted};

/// Why something could not be done. Every message names the cause and, where there is one, the
/// command-line option that would help.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A pattern, value or combination of options that makes no sense or is past a limit.
    #[error("{0}")]
    Invalid(String),
    /// The exact values would take too long, or too much memory, to work out.
    #[error("{0}")]
    OutOfReach(String),
    /// A file's contents are wrong.
    #[error("{place}: {problem}")]
    Input {
        /// The file and, where known, the line or row.
        place: String,
        /// What is wrong there.
        problem: String,
    },
    /// A file could not be read or written.
    #[error("{action}: {cause}")]
    Io {
        /// What was being done, and to which file.
        action: String,
        /// What the operating system said.
        cause: io::Error,
    },
    /// The chosen back end is missing, or failed.
    #[error("{0}")]
    Backend(String),
    /// A [`Request`](crate::Request) was stopped before it had anything to show.
    #[error("stopped")]
    Stopped,
}

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;
