//! A config's keys: its experiments' options, and a few of its own.

use crate::request::commands::{Command, EXPERIMENTS, unknown_key};

/// These belong to the whole run, and are given on its command line.
const NOT_KEYS: [&str; 5] = ["dry-run", "format", "quiet", "help", "list"];

/// The keys of one command's experiments.
pub(super) fn of(command: &Command) -> Vec<&'static str> {
    let options = command.keys().map(|key| key.name).filter(|name| !NOT_KEYS.contains(name));
    options.chain(["name", "text", "command"]).collect()
}

/// The keys that can be defaults.
pub(super) fn shared() -> Vec<&'static str> {
    EXPERIMENTS.into_iter().flat_map(of).filter(|&key| key != "name" && key != "text").collect()
}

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
