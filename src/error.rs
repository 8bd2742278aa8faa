use std::{
    fmt::{self, Display},
    io,
};

use crate::options::{Key, MARK};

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

/// An [`Error`] that knows which option it is about. A [`Request`](crate::Request) fails with one.
///
/// ```
/// let fault = penney::Request::new("odds").set("patterns", ["HH"]).set("steps", 5).run().unwrap_err();
/// assert_eq!(fault.option(), Some("steps"));
/// assert!(fault.to_string().starts_with("--steps is for a sweep"));
/// assert!(fault.message(|name| format!("`{name}`")).starts_with("`steps` is for a sweep"));
/// assert!(matches!(penney::Error::from(fault), penney::Error::Invalid(_)));
/// ```
pub struct Fault {
    /// The options in its texts are marked, as [`Key`] writes them.
    error: Error,
    option: Option<Box<str>>,
    /// What goes before the message, such as the line of a config.
    context: Box<str>,
}

pub(crate) type Fallible<T> = Result<T, Fault>;

/// A result, and perhaps a fault that came too late to cost it, such as a last save that failed.
pub(crate) struct Salvageable<T> {
    pub result: T,
    pub fault: Option<Fault>,
}

impl<T> From<T> for Salvageable<T> {
    fn from(result: T) -> Self {
        Self { result, fault: None }
    }
}

/// The pieces of a message, each with the option's name if it is one.
fn pieces(marked: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let pieces = marked.split(MARK).enumerate();
    pieces.map(|(at, piece)| (piece, piece.strip_prefix("--").filter(|_| at % 2 == 1)))
}

impl Fault {
    /// The option at fault, by its name in a request, unless the fault is not one option's.
    pub fn option(&self) -> Option<&str> {
        self.option.as_deref()
    }

    /// The message, with each option in it as `spell` writes its name. `Display` writes `--name`.
    pub fn message(&self, spell: impl Fn(&str) -> String) -> String {
        let marked = format!("{}{}", self.context, self.error);
        pieces(&marked).map(|(text, name)| name.map_or_else(|| text.into(), &spell)).collect()
    }

    /// The option at fault, and then each that the message speaks of.
    #[cfg(feature = "configs")]
    pub(crate) fn options(&self) -> Vec<String> {
        let marked = self.error.to_string();
        let mentioned = pieces(&marked).filter_map(|(_, name)| name);
        self.option().into_iter().chain(mentioned).map(String::from).collect()
    }

    /// A fault of the first option in its message, if there is one.
    pub(crate) fn invalid(message: String) -> Self {
        let option = pieces(&message).find_map(|(_, name)| name).map(Box::from);
        Self { option, ..Error::Invalid(message).into() }
    }

    pub(crate) fn backend(message: String) -> Self {
        Self::from(Error::Backend(message)).about(crate::options::BACKEND)
    }

    pub(crate) fn input(place: impl Display, problem: impl Display) -> Self {
        Error::Input { place: place.to_string(), problem: problem.to_string() }.into()
    }

    pub(crate) fn reading(file: impl Display) -> impl FnOnce(io::Error) -> Self {
        move |cause| Error::Io { action: format!("cannot read {file}"), cause }.into()
    }

    pub(crate) fn writing(file: impl Display) -> impl FnOnce(io::Error) -> Self {
        move |cause| Error::Io { action: format!("cannot write {file}"), cause }.into()
    }

    pub(crate) fn error(&self) -> &Error {
        &self.error
    }

    /// Makes this a fault of `key`, whatever its message speaks of.
    pub(crate) fn about(self, key: Key) -> Self {
        self.about_name(key.name)
    }

    pub(crate) fn about_name(self, name: &str) -> Self {
        Self { option: Some(name.into()), ..self }
    }

    /// Makes this a fault of `key`, unless it is already another option's or only a stop.
    pub(crate) fn or_about(self, key: Key) -> Self {
        if self.option.is_some() || self.is_stop() { self } else { self.about(key) }
    }

    pub(crate) fn is_stop(&self) -> bool {
        matches!(self.error, Error::Stopped)
    }

    /// Puts `place` before the message.
    pub(crate) fn within(self, place: impl Display) -> Self {
        Self { context: format!("{place}: {}", self.context).into(), ..self }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { error, option: None, context: Box::default() }
    }
}

/// Keeps the kind of error, and spells its options as the command line does.
impl From<Fault> for Error {
    fn from(Fault { mut error, context, .. }: Fault) -> Self {
        let texts = match &mut error {
            Self::Invalid(text) | Self::OutOfReach(text) | Self::Backend(text) => vec![text],
            Self::Input { place, problem } => vec![place, problem],
            Self::Io { action, .. } => vec![action],
            Self::Stopped => Vec::new(),
        };
        for (text, context) in texts.into_iter().zip([&*context, ""]) {
            *text = format!("{context}{text}").replace(MARK, "");
        }
        error
    }
}

impl Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message(|name| format!("--{name}")))
    }
}

impl fmt::Debug for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Fault");
        fields.field("option", &self.option).field("message", &self.to_string()).finish()
    }
}

impl std::error::Error for Fault {}

/// Returns [`Error::Invalid`] with a formatted message unless the condition holds. The fault is of
/// the option given as `about KEY`, or else of the first in the message.
macro_rules! require {
    ($condition:expr, about $key:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::Fault::invalid(format!($($message)+)).about($key).into());
        }
    };
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::Fault::invalid(format!($($message)+)).into());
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
