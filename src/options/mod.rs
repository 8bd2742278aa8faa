//! Every option, defined once: its name, its kind of value, its commands and its help. The parser,
//! `--help`, configs, reproducing commands and the manual's table all come from here.
//!
//! There is one file for each section of the help. What an option *does* is in `request/commands/`.

mod command;
mod command_line;
mod definition;
mod game;
mod input;
mod judging;
#[cfg(all(test, feature = "cli"))]
mod manual;
mod output;
mod question;
mod run;

pub(crate) use command::Command;
pub(crate) use command_line::{CommandLine, Joining};
pub(crate) use definition::{Access, Key, Section, Takes};
#[cfg(feature = "cli")]
pub(crate) use definition::{Form, Usage};
pub(crate) use game::*;
pub(crate) use input::*;
pub(crate) use judging::*;
pub(crate) use output::*;
pub(crate) use question::*;
pub(crate) use run::*;

/// In the order of the help.
pub(crate) const SECTIONS: [Section; 6] =
    [QUESTION_OPTIONS, GAME_OPTIONS, RUN_OPTIONS, JUDGING_OPTIONS, INPUT_OPTIONS, OUTPUT_OPTIONS];

pub(crate) fn all_keys() -> impl Iterator<Item = Key> {
    SECTIONS.into_iter().flat_map(|section| section.keys.iter().copied())
}

/// The one of `known` that `typed` is likeliest to be a slip for.
pub(crate) fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> &'a str {
    // The distance takes quadratic time, and no name is this long.
    let typed: String = typed.chars().take(64).collect();
    let distance = |name: &&str| strsim::damerau_levenshtein(&typed, name);
    known.into_iter().min_by_key(distance).unwrap_or_default()
}

/// The message for a name that is not one of `known`.
pub(crate) fn unknown_key<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    format!("unknown key `{}`; did you mean `{}`?", typed.escape_debug(), nearest(typed, known))
}
