//! A config's keys, which are read off the command line's own definition.

use std::sync::LazyLock;

use clap::{Arg, Command, CommandFactory};

use crate::args::Cli;

pub const COMMANDS: [&str; 5] = ["sim", "odds", "table", "best", "rng-test"];
/// These belong to the whole run, and are given on its command line.
const NOT_KEYS: [&str; 4] = ["format", "quiet", "help", "list"];

static DEFINITION: LazyLock<Command> = LazyLock::new(Cli::command);

fn key_of(argument: &Arg) -> &str {
    argument.get_long().unwrap_or(argument.get_id().as_str())
}

fn arguments(command: &str) -> impl Iterator<Item = &'static Arg> + use<> {
    let arguments =
        DEFINITION.find_subcommand(command).into_iter().flat_map(Command::get_arguments);
    arguments.filter(|argument| !NOT_KEYS.contains(&key_of(argument)))
}

pub fn argument(command: &str, key: &str) -> Option<&'static Arg> {
    arguments(command).find(|argument| key_of(argument) == key)
}

/// The keys of one command's experiments.
pub fn of(command: &str) -> Vec<String> {
    arguments(command).map(key_of).chain(["name", "command"]).map(String::from).collect()
}

/// The keys that can be defaults.
pub fn shared() -> Vec<String> {
    COMMANDS.into_iter().flat_map(of).filter(|key| key != "name").collect()
}

pub fn nearest(word: &str, known: impl IntoIterator<Item = String>) -> String {
    let word: String = word.chars().take(64).collect();
    known
        .into_iter()
        .min_by_key(|known| strsim::damerau_levenshtein(&word, known))
        .unwrap_or_default()
}

pub fn unknown(key: &str, known: impl IntoIterator<Item = String>) -> String {
    if NOT_KEYS.contains(&key) {
        return format!("`{key}` is not a key; give it on the command line");
    }
    format!("unknown key `{}`; did you mean `{}`?", key.escape_debug(), nearest(key, known))
}
