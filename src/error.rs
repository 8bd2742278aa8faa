use std::{fmt::Display, io};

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
}

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn input(place: impl Display, problem: impl Display) -> Self {
        Self::Input { place: place.to_string(), problem: problem.to_string() }
    }

    pub(crate) fn reading(file: impl Display) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { action: format!("cannot read {file}"), cause }
    }

    pub(crate) fn writing(file: impl Display) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { action: format!("cannot write {file}"), cause }
    }
}

/// Returns [`Error::Invalid`] with a formatted message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Error::Invalid(format!($($message)+)));
        }
    };
}
pub(crate) use require;

/// Quotes a user's text for a message, cut short and with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut shown = String::new();
    for character in text.chars().take(SHOWN) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    let cut = if text.chars().nth(SHOWN).is_some() { "..." } else { "" };
    format!("'{shown}{cut}'")
}
