//! Text that names options, which each front end spells in its own way: `--save-decks` in a
//! shell, and `save_decks` in Python.

use std::fmt;

use crate::options::Key;

/// Text and options, in the order that they are read. No two parts of text are neighbours.
/// [`message!`] makes one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Message(Vec<MessagePart>);

#[derive(Clone, Debug)]
pub(crate) enum MessagePart {
    Text(String),
    Option(Key),
}

/// Joins options, text and other messages into a [`Message`]. A string literal can name variables,
/// as in `format!`: `message![FLIPS, " {flips} is not from 1 to {limit}"]`.
macro_rules! message {
    (@part $text:literal) => { format!($text) };
    (@part $other:expr) => { $other };
    ($($part:expr),+ $(,)?) => {
        $crate::error::Message::default()$(.then($crate::error::message!(@part $part)))+
    };
}
pub(crate) use message;

impl Message {
    /// This message, followed by `more`.
    #[cold]
    #[inline(never)]
    pub fn then(self, more: impl Into<Self>) -> Self {
        self.joined(more.into())
    }

    #[inline(never)]
    fn joined(mut self, more: Self) -> Self {
        for part in more.0 {
            match (self.0.last_mut(), part) {
                (Some(MessagePart::Text(last)), MessagePart::Text(text)) => *last += &text,
                (_, part) => self.0.push(part),
            }
        }
        self
    }

    pub fn parts(&self) -> &[MessagePart] {
        &self.0
    }

    /// The whole text, with each option as `spell` writes its name.
    pub fn spelled(&self, spell: &dyn Fn(&str) -> String) -> String {
        let text_of = |part: &MessagePart| match part {
            MessagePart::Text(text) => text.clone(),
            MessagePart::Option(key) => spell(key.name),
        };
        self.0.iter().map(text_of).collect()
    }

    /// The options that it names.
    #[cfg(feature = "configs")]
    pub fn options(&self) -> impl Iterator<Item = Key> {
        self.0.iter().filter_map(|part| match part {
            MessagePart::Text(_) => None,
            MessagePart::Option(key) => Some(*key),
        })
    }
}

/// Spells the options as the command line does.
impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.spelled(&|name| format!("--{name}")))
    }
}

impl From<Key> for Message {
    fn from(key: Key) -> Self {
        Self(vec![MessagePart::Option(key)])
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![MessagePart::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_string().into()
    }
}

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
