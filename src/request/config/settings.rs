//! One experiment's settings: its own, over the defaults, under the command line's overrides.

use std::path::Path;

use crate::{
    numbers::sorting::sort_by_key,
    options::{
        BACKEND, CONFIDENCE, Command, DECK, DIE, GAMES, HEADS, INPUT, Key, OBSERVED, PRECISION,
        RNG, SAVE_DECKS, SAVE_POINTS, SEED, SHARD, SIZES, STAY, TIME, TRANSITIONS, WEIGHTS,
    },
    request::Request,
};

/// An experiment that sets one of these, or one of the `SIZES`, inherits none of that group.
const SOURCES: [Key; 6] = [HEADS, DIE, WEIGHTS, STAY, TRANSITIONS, DECK];
/// These defaults are inherited last, since whether they have a use depends on the other settings.
const DEPENDENT: [Key; 4] = [SEED, CONFIDENCE, BACKEND, SHARD];

/// A key and its value, as the words that would follow the option.
#[derive(Clone)]
pub(super) struct Setting {
    pub key: String,
    pub words: Vec<String>,
    pub line: usize,
}

pub(super) struct Settings {
    pub command: Command,
    pub list: Vec<Setting>,
}

impl Settings {
    pub fn word(&self, name: &str) -> Option<&str> {
        self.list
            .iter()
            .find(|setting| setting.key == name)
            .map(|setting| setting.words[0].as_str())
    }

    fn has_any(&self, keys: &[Key]) -> bool {
        keys.iter().any(|key| self.word(key.name).is_some())
    }

    pub fn is_measured(&self) -> bool {
        self.command == Command::Sim || self.has_any(SIZES) || self.has_any(&[INPUT])
    }

    pub fn can_be_split(&self) -> bool {
        self.is_measured() && !self.has_any(&[INPUT, RNG, SAVE_DECKS, SAVE_POINTS])
    }

    /// Whether a default or an override for `key` makes sense here.
    fn has_use_for(&self, key: Key) -> bool {
        let rng = self.word(RNG.name);
        let has_input = self.has_any(&[INPUT]);
        let is_idle = match key {
            GAMES | PRECISION | TIME => has_input,
            SEED if self.command == Command::RngTest => rng.is_none_or(|rng| rng == "os"),
            SEED => !self.is_measured() || has_input || rng == Some("os"),
            CONFIDENCE => !self.is_measured() && !self.has_any(&[OBSERVED]),
            BACKEND | SHARD => !self.can_be_split(),
            _ => false,
        };
        key.usage_in(self.command).is_some() && !is_idle
    }

    pub fn inherit(&mut self, defaults: &[Setting]) {
        let is_set_aside = |key: Key| {
            [&[key][..], SIZES, &SOURCES]
                .iter()
                .any(|group| group.contains(&key) && self.has_any(group))
        };
        let known =
            defaults.iter().filter_map(|default| Some((self.command.key(&default.key)?, default)));
        let mut inherited: Vec<(Key, &Setting)> =
            known.filter(|&(key, _)| !is_set_aside(key)).collect();
        sort_by_key(&mut inherited, |(key, _)| (DEPENDENT.contains(key), SIZES.contains(key)));
        for (key, default) in inherited {
            if self.has_use_for(key) {
                self.list.push(default.clone());
            }
        }
    }

    /// Sets `key`, as if on `line`, if there is a value and a use for it.
    pub fn set(&mut self, key: Key, value: Option<impl ToString>, line: usize) {
        if let Some(value) = value.filter(|_| self.has_use_for(key)) {
            let replaced: &[Key] = if key == GAMES { SIZES } else { &[key] };
            self.list.retain(|setting| replaced.iter().all(|key| key.name != setting.key));
            self.list.push(Setting { key: key.name.into(), words: vec![value.to_string()], line });
        }
    }

    /// The request that the settings fill in, with their paths taken from `folder`.
    pub fn request(&self, folder: &Path) -> Request {
        let mut request = Request::new(self.command.name());
        for Setting { key, words, .. } in &self.list {
            let path = |word: &String| if word == "-" { word.into() } else { folder.join(word) };
            request = match self.command.key(key) {
                Some(option) if option.takes.access().is_some() => {
                    request.set(key, Vec::from_iter(words.iter().map(path)))
                }
                Some(_) => request.set(key, words.clone()),
                None => request,
            };
        }
        request
    }
}
