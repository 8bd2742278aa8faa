//! An error that knows which option is to blame.

use std::{
    fmt::{self, Display},
    io,
};

use super::{Error, Message, message};
use crate::options::{BACKEND, Key};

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
    kind: FaultKind,
    problem: Message,
    /// A name and not a [`Key`], because an unknown option can be at fault too.
    option: Option<Box<str>>,
    /// What goes before the message, such as the line of a config.
    context: Box<str>,
}

/// Which [`Error`] a fault is.
#[derive(Debug)]
pub(crate) enum FaultKind {
    Invalid,
    OutOfReach,
    Input { place: String },
    Io(io::Error),
    Backend,
    Stopped,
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

impl Fault {
    /// The option at fault, by its name in a request, unless the fault is not one option's.
    pub fn option(&self) -> Option<&str> {
        self.option.as_deref()
    }

    /// The message, with each option in it as `spell` writes its name. `Display` writes `--name`.
    pub fn message(&self, spell: impl Fn(&str) -> String) -> String {
        self.whole_message().spelled(&spell)
    }

    pub(crate) fn whole_message(&self) -> Message {
        let context = &self.context;
        let problem = self.problem.clone();
        match &self.kind {
            FaultKind::Input { place } => message!["{context}{place}: ", problem],
            FaultKind::Io(cause) => message!["{context}", problem, ": {cause}"],
            _ => message!["{context}", problem],
        }
    }

    /// Cold, so that the compiler spends little on the many paths that lead here.
    #[cold]
    #[inline(never)]
    fn new(kind: FaultKind, problem: Message) -> Self {
        Self { kind, problem, option: None, context: Box::default() }
    }

    pub(crate) fn invalid(problem: impl Into<Message>) -> Self {
        Self::new(FaultKind::Invalid, problem.into())
    }

    pub(crate) fn out_of_reach(reason: impl Into<Message>) -> Self {
        Self::new(FaultKind::OutOfReach, reason.into())
    }

    pub(crate) fn backend(problem: impl Into<Message>) -> Self {
        Self::new(FaultKind::Backend, problem.into()).about(BACKEND)
    }

    pub(crate) fn input(place: impl Display, problem: impl Into<Message>) -> Self {
        Self::new(FaultKind::Input { place: place.to_string() }, problem.into())
    }

    pub(crate) fn reading(file: impl Display) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::new(FaultKind::Io(cause), format!("cannot read {file}").into())
    }

    pub(crate) fn writing(file: impl Display) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::new(FaultKind::Io(cause), format!("cannot write {file}").into())
    }

    pub(crate) fn kind(&self) -> &FaultKind {
        &self.kind
    }

    /// What is wrong, without the place or the context.
    pub(crate) fn problem(&self) -> &Message {
        &self.problem
    }

    pub(crate) fn is_stop(&self) -> bool {
        matches!(self.kind, FaultKind::Stopped)
    }

    /// Blames the option `key`.
    pub(crate) fn about(self, key: Key) -> Self {
        self.about_name(key.name)
    }

    #[inline(never)]
    pub(crate) fn about_name(self, name: &str) -> Self {
        Self { option: Some(name.into()), ..self }
    }

    /// Blames `key`, unless another option is already blamed or this is only a stop.
    pub(crate) fn or_about(self, key: Key) -> Self {
        if self.option.is_some() || self.is_stop() { self } else { self.about(key) }
    }

    /// Puts `place` before the message.
    pub(crate) fn within(self, place: impl Display) -> Self {
        Self { context: format!("{place}: {}", self.context).into(), ..self }
    }

    /// Puts `advice` after the problem.
    pub(crate) fn followed_by(self, advice: Message) -> Self {
        Self { problem: self.problem.then(advice), ..self }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let (kind, problem) = match error {
            Error::Invalid(problem) => (FaultKind::Invalid, problem),
            Error::OutOfReach(reason) => (FaultKind::OutOfReach, reason),
            Error::Input { place, problem } => (FaultKind::Input { place }, problem),
            Error::Io { action, cause } => (FaultKind::Io(cause), action),
            Error::Backend(problem) => (FaultKind::Backend, problem),
            Error::Stopped => (FaultKind::Stopped, error.to_string()),
        };
        Self::new(kind, problem.into())
    }
}

/// Keeps the kind of error, and spells its options as the command line does.
impl From<Fault> for Error {
    fn from(Fault { kind, problem, context, .. }: Fault) -> Self {
        let text = format!("{context}{problem}");
        match kind {
            FaultKind::Invalid => Self::Invalid(text),
            FaultKind::OutOfReach => Self::OutOfReach(text),
            FaultKind::Input { place } => {
                Self::Input { place: format!("{context}{place}"), problem: problem.to_string() }
            }
            FaultKind::Io(cause) => Self::Io { action: text, cause },
            FaultKind::Backend => Self::Backend(text),
            FaultKind::Stopped => Self::Stopped,
        }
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

/// Returns an [`Error::Invalid`] unless the condition holds. `about = KEY` blames an option. The
/// message is as for `format!` or, if it names options, in brackets as for `message!`.
///
/// ```text
/// require!(steps >= 2, about = STEPS, [STEPS, " {steps} is less than 2"]);
/// ```
macro_rules! require {
    (@fault about = $key:expr, $($message:tt)+) => {
        $crate::error::require!(@fault $($message)+).about($key)
    };
    (@fault [$($parts:tt)+] $(,)?) => {
        $crate::error::Fault::invalid($crate::error::message![$($parts)+])
    };
    (@fault $($text:tt)+) => {
        $crate::error::Fault::invalid(format!($($text)+))
    };
    ($condition:expr, $($fault:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::require!(@fault $($fault)+).into());
        }
    };
}
pub(crate) use require;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::{DECK, SEED};

    #[test]
    fn only_options_are_respelled_and_only_the_stated_one_is_blamed() {
        let typed = "\0--seed\0 --seed";
        let fault = Fault::invalid(message![SEED, " {typed} needs ", DECK]);
        assert_eq!(fault.option(), None);
        assert_eq!(fault.message(str::to_uppercase), format!("SEED {typed} needs DECK"));
        assert_eq!(fault.about(DECK).option(), Some("deck"));
    }
}
