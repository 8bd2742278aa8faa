//! For a front end whose options are keyword arguments, as Python's are: `save_decks="a.npy"`.

use super::data::plain_name;
use crate::{
    error::{Fault, Message, MessagePart},
    options::{self, Key},
};

/// The fault's message, with its options spelled as keywords.
///
/// ```
/// let fault = penney::Request::new("odds").set("patterns", "HH").set("heads", 2).run().unwrap_err();
/// assert!(penney::keywords::in_fault(&fault).starts_with("heads=2 is not between 0 and 1"));
/// ```
pub fn in_fault(fault: &Fault) -> String {
    spelled(&fault.whole_message())
}

/// The same for a note. Notes are saved with a result, so they always have the command line's
/// spelling.
///
/// ```
/// assert_eq!(penney::keywords::in_note("add --by-column, or --word 32"), "add by_column=, or word=32");
/// ```
pub fn in_note(note: &str) -> String {
    let mut message = Message::default();
    for word in note.split_inclusive(char::is_whitespace) {
        message = match leading_option(word) {
            Some((key, rest)) => message.then(key).then(rest),
            None => message.then(word),
        };
    }
    spelled(&message)
}

/// The one of the `known` keywords that `typed` is likeliest to be a slip for.
///
/// ```
/// assert_eq!(penney::keywords::nearest("gaems", ["heads", "games"]), "games");
/// ```
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> &'a str {
    options::nearest(typed, known)
}

/// Whether the option names files.
///
/// ```
/// assert!(penney::keywords::takes_path("save_decks") && !penney::keywords::takes_path("deck"));
/// ```
pub fn takes_path(keyword: &str) -> bool {
    key_named(&plain_name(keyword)).is_some_and(|key| key.takes.access().is_some())
}

fn key_named(name: &str) -> Option<Key> {
    options::all_keys().find(|key| key.name == name)
}

/// The option that `word` starts with, and the rest of the word.
fn leading_option(word: &str) -> Option<(Key, &str)> {
    let word = word.strip_prefix("--")?;
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_lowercase() || letter == '-');
    Some((key_named(&word[..word.len() - rest.len()])?, rest))
}

/// A value closes up to its option, as in `heads=0.6`, and the sentence's next word does not.
fn spelled(message: &Message) -> String {
    let mut whole = String::new();
    let mut follows_option = false;
    for part in message.parts() {
        match part {
            MessagePart::Option(key) => whole += &format!("{}=", key.name.replace('-', "_")),
            MessagePart::Text(text) => {
                let value = text.strip_prefix(' ').filter(|rest| follows_option && is_value(rest));
                whole += value.unwrap_or(text);
            }
        }
        follows_option = matches!(part, MessagePart::Option(_));
    }
    whole
}

/// Whether `text` starts with a value, such as `52`, `d10`, `NAME` or `'x'`.
fn is_value(text: &str) -> bool {
    let mut first_word = text.chars().take_while(char::is_ascii_alphanumeric);
    text.starts_with(|first: char| first.is_ascii_uppercase() || first == '\'')
        || first_word.any(|letter| letter.is_ascii_digit())
}

#[test]
fn only_real_options_in_a_note_are_respelled() {
    let note = "skipped the title line '--seed' --not-one a--seed; give --skip 'x' or --seed again";
    let respelled =
        "skipped the title line '--seed' --not-one a--seed; give skip='x' or seed= again";
    assert_eq!(in_note(note), respelled);
}
