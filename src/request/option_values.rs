//! Reads a request's options as values of their own types.

use std::{fmt::Display, path::PathBuf};

use super::{Request, value::Item};
use crate::{
    error::{Fallible, Fault, Message, Result, message, quoted, require},
    options::{Command, CommandLine, Joining, Key, Takes, unknown_key},
    system::location::Location,
};

#[derive(Clone, Copy)]
pub(super) struct OptionValues<'a> {
    pub request: &'a Request,
    pub command: Command,
}

impl OptionValues<'_> {
    /// The option, for a message. An argument has no `--name` to be spelled.
    fn named(self, key: Key) -> Message {
        if self.command.has_as_argument(key) { key.name.into() } else { key.into() }
    }

    pub fn invalid(self, key: Key, value: &str, problem: impl Display) -> Fault {
        Fault::invalid(message![
            "invalid value ",
            quoted(value),
            " for '",
            self.named(key),
            "': {problem}"
        ])
        .about(key)
    }

    /// Refuses an option that the command does not have, and suggests the nearest that it does.
    pub fn refuse_unknown(self) -> Fallible<()> {
        let Self { request, command } = self;
        for (name, _) in &request.options {
            if command.key(name).is_none() {
                let problem = unknown_key(name, command.keys().map(|key| key.name));
                let fault = Fault::invalid(format!("for `{}`, {problem}", command.name()));
                return Err(fault.about_name(name));
            }
        }
        Ok(())
    }

    /// The words after `penney` that ask the same.
    pub fn command_line(self) -> Vec<String> {
        let mut line = CommandLine::new(self.command);
        let keys = self.request.options.iter().filter_map(|(name, _)| self.command.key(name));
        for key in keys.filter(|&key| self.has(key)) {
            let words: Vec<String> = self.request.items(key).iter().map(Item::shown).collect();
            match key.takes {
                Takes::Flag => line.add_flag(key, true),
                Takes::List | Takes::Parts => line.add(key, [words.join(",")]),
                Takes::Rows => line.add(key, [words.join(";")]),
                Takes::Word | Takes::Words | Takes::Path(_) | Takes::Paths(_) => {
                    line.add(key, words)
                }
            }
        }
        line.words(Joining::Equals)
    }

    /// Whether the option is given. A flag that is false is not.
    pub fn has(self, key: Key) -> bool {
        match self.request.items(key) {
            [only] if key.takes == Takes::Flag => only.shown() != "false",
            items => !items.is_empty(),
        }
    }

    pub fn first_given(self, keys: &[Key]) -> Option<Key> {
        keys.iter().copied().find(|&key| self.has(key))
    }

    pub fn require(self, key: Key) -> Fallible<()> {
        require!(self.has(key), about = key, "`{}` needs its {}", self.request.command, key.name);
        Ok(())
    }

    /// Refuses `key` together with any of `others`.
    pub fn exclude(self, key: Key, others: &[Key]) -> Fallible<()> {
        let Some(other) = self.first_given(others).filter(|_| self.has(key)) else { return Ok(()) };
        let message =
            message!["'", self.named(key), "' cannot be used with '", self.named(other), "'"];
        Err(Fault::invalid(message).about(key))
    }

    fn items(self, key: Key) -> Fallible<Vec<Item>> {
        let items = self.request.items(key);

        require!(
            key.takes.is_several() || items.len() < 2,
            about = key,
            [self.named(key), " takes one value, not a list"]
        );
        Ok(items.to_vec())
    }

    pub fn words(self, key: Key) -> Fallible<Vec<String>> {
        let word = |item: Item| match item {
            Item::Text(text) => Ok(text),
            other => Err(self.invalid(key, &other.shown(), "it takes text, not a file")),
        };
        self.items(key)?.into_iter().map(word).collect()
    }

    /// The option's text. The words of a list are joined by commas, and rows by semicolons.
    pub fn text(self, key: Key) -> Fallible<Option<String>> {
        let joint = if key.takes == Takes::Rows { ";" } else { "," };
        Ok(Some(self.words(key)?).filter(|words| !words.is_empty()).map(|words| words.join(joint)))
    }

    pub fn flag(self, key: Key) -> Fallible<bool> {
        let flag = self.text(key)?.map_or(Ok(false), |text| text.parse());
        flag.map_err(|_| Fault::invalid(message![key, " is true or false"]).about(key))
    }

    pub fn value<T>(self, key: Key, read: impl Fn(&str) -> Result<T>) -> Fallible<Option<T>> {
        self.text(key)?
            .map(|text| read(&text).map_err(|problem| self.invalid(key, &text, problem)))
            .transpose()
    }

    pub fn list<T>(self, key: Key, read: impl Fn(&str) -> Result<T>) -> Fallible<Option<Vec<T>>> {
        let read = |word: &str| read(word).map_err(|problem| self.invalid(key, word, problem));
        self.text(key)?.map(|text| text.split(',').map(read).collect()).transpose()
    }

    /// The files or memory to be read.
    pub fn locations(self, key: Key) -> Fallible<Vec<Location>> {
        let location = |item: Item| match item {
            Item::Text(text) => Location::Path(text.into()),
            Item::Path(path) => Location::Path(path),
            Item::Memory(memory) => Location::Memory(memory),
        };
        Ok(self.items(key)?.into_iter().map(location).collect())
    }

    /// The files to be written.
    pub fn paths(self, key: Key) -> Fallible<Vec<PathBuf>> {
        let path = |location: Location| match location {
            Location::Path(path) if !path.as_os_str().is_empty() => Ok(path),
            other => {
                Err(self.invalid(key, &other.to_string(), "it takes the path of a file to write"))
            }
        };
        self.locations(key)?.into_iter().map(path).collect()
    }

    pub fn path(self, key: Key) -> Fallible<Option<PathBuf>> {
        Ok(self.paths(key)?.pop())
    }
}
