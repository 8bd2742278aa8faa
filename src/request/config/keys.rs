//! A config's keys: its experiments' options, and a few of its own.

use crate::options::{Command, unknown_key};

/// The commands that an experiment can have.
pub(super) const COMMANDS: [Command; 5] =
    [Command::Sim, Command::Odds, Command::Table, Command::Best, Command::RngTest];

/// Options that belong to the whole run, and are given on its command line.
const NOT_KEYS: [&str; 7] = ["dry-run", "exec", "fail-on", "format", "quiet", "help", "list"];

/// The keys of one command's experiments.
pub(super) fn of(command: Command) -> Vec<&'static str> {
    // A config has one title, above its experiments.
    let is_key = |name: &&str| !NOT_KEYS.contains(name) && *name != "title";
    let options = command.keys().map(|key| key.name).filter(is_key);
    options.chain(["name", "text", "command"]).collect()
}

/// The keys that can be defaults.
pub(super) fn shared() -> Vec<&'static str> {
    COMMANDS.into_iter().flat_map(of).filter(|&key| key != "name" && key != "text").collect()
}

/// The message for a key that is not one of `known`.
pub(super) fn unknown(key: &str, known: impl IntoIterator<Item = &'static str>) -> String {
    if NOT_KEYS.contains(&key) {
        return format!("`{key}` is not a key; give it on the command line");
    }
    match key {
        "title" => {
            "`title` goes on the first line, above any heading; an experiment has a `name`".into()
        }
        "text" => "`text` goes above any heading, or under an [[experiment]]".into(),
        _ => unknown_key(key, known),
    }
}
