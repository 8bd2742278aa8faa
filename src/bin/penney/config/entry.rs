//! One experiment: its own settings, over the defaults, under the command line's overrides.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::{ArgAction, Parser};
use penney::Shard;

use super::{Config, Setting, keys};
use crate::args::{Cli, Command, Question};

/// Setting one key of a group sets aside the defaults for all of it.
const SIZES: [&str; 3] = ["games", "precision", "time"];
const SOURCES: [&str; 4] = ["heads", "die", "weights", "deck"];
const PATHS: [&str; 5] = ["input", "file", "output", "save", "save-decks"];

/// What `run`'s own options set for every experiment that has a use for it.
pub struct Overrides {
    pub games: Option<u64>,
    pub seed: Option<u64>,
    pub threads: Option<usize>,
    pub shard: Option<Shard>,
    pub save: Option<PathBuf>,
}

pub struct Entry {
    pub name: String,
    /// The name, as it is used for files.
    pub file_stem: String,
    pub typed: Vec<String>,
    pub question: Box<Question>,
    /// What cannot be split is done by the first shard alone.
    pub is_ours: bool,
    pub places: Places,
}

/// Where an experiment and its settings stand in the file.
pub struct Places {
    file: String,
    name: String,
    line: usize,
    settings: Vec<Setting>,
}

impl Places {
    /// An error at the line of the first setting that `message` speaks of.
    pub fn blame(&self, message: &str) -> anyhow::Error {
        let words = message.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
        let mut named = words.filter_map(|word| {
            let is_named = |setting: &&Setting| match word.strip_prefix("--") {
                Some(option) => setting.key == option,
                None => word.eq_ignore_ascii_case("pattern") && setting.key.starts_with("pattern"),
            };
            self.settings.iter().find(is_named)
        });
        let line = named.next().map_or(self.line, |setting| setting.line);
        anyhow!("{}, line {line} (experiment '{}'): {message}", self.file, self.name)
    }
}

struct Settings {
    command: String,
    list: Vec<Setting>,
}

impl Settings {
    fn word(&self, key: &str) -> Option<&str> {
        self.list.iter().find(|setting| setting.key == key).map(|setting| setting.words[0].as_str())
    }

    fn has_any(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.word(key).is_some())
    }

    fn is_measured(&self) -> bool {
        self.command == "sim" || self.has_any(&SIZES) || self.has_any(&["input"])
    }

    fn can_be_split(&self) -> bool {
        self.is_measured() && !self.has_any(&["input", "rng", "save-decks"])
    }

    /// Whether a default or an override for `key` makes sense here.
    fn has_use_for(&self, key: &str) -> bool {
        let is_idle = match key {
            "games" | "precision" | "time" => self.has_any(&["input"]),
            "seed" if self.command == "rng-test" => self.word("rng").is_none_or(|rng| rng == "os"),
            "seed" => {
                !self.is_measured() || self.has_any(&["input"]) || self.word("rng") == Some("os")
            }
            "confidence" => !self.is_measured() && !self.has_any(&["observed"]),
            "backend" | "shard" => !self.can_be_split(),
            _ => false,
        };
        keys::argument(&self.command, key).is_some() && !is_idle
    }

    fn inherit(&mut self, defaults: &[Setting]) {
        let is_set_aside = |key: &str| {
            [&SIZES[..], &SOURCES].iter().any(|group| group.contains(&key) && self.has_any(group))
        };
        let mut inherited: Vec<&Setting> = defaults
            .iter()
            .filter(|default| !self.has_any(&[&default.key]) && !is_set_aside(&default.key))
            .collect();
        // Whether these apply depends on the other settings, so they come last.
        inherited.sort_by_key(|default| {
            (
                ["seed", "confidence", "backend", "shard"].contains(&&*default.key),
                SIZES.contains(&&*default.key),
            )
        });
        for default in inherited {
            if self.has_use_for(&default.key) {
                self.list.push(default.clone());
            }
        }
    }

    fn set(&mut self, key: &str, value: Option<impl ToString>, line: usize) {
        if let Some(value) = value.filter(|_| self.has_use_for(key)) {
            let replaced: &[&str] = if key == "games" { &SIZES } else { &[key] };
            self.list.retain(|setting| !replaced.contains(&&*setting.key));
            self.list.push(Setting { key: key.into(), words: vec![value.to_string()], line });
        }
    }

    fn command_line(&self) -> Result<Vec<String>, String> {
        let (mut options, mut positionals) = (vec![self.command.clone()], vec!["--".to_string()]);
        for Setting { key, words, .. } in &self.list {
            let Some(argument) = keys::argument(&self.command, key) else { continue };
            match (argument.get_action(), &words[..]) {
                _ if argument.is_positional() => positionals.extend(words.iter().cloned()),
                (ArgAction::SetTrue, [flag]) if flag == "true" => options.push(format!("--{key}")),
                (ArgAction::SetTrue, [flag]) if flag == "false" => {}
                (ArgAction::SetTrue, _) => return Err(format!("--{key} is true or false")),
                (ArgAction::Append, _) => {
                    options.extend(words.iter().map(|word| format!("--{key}={word}")))
                }
                (_, [_]) => options.push(format!("--{key}={}", words[0])),
                _ if key == "deck" => options.push(format!("--{key}={}", words.join(","))),
                _ => return Err(format!("--{key} takes one value, not a list")),
            }
        }
        if !positionals[1..].iter().any(|word| word.starts_with('-')) {
            options.splice(1..1, positionals.drain(..).skip(1));
        }
        Ok([options, positionals].concat())
    }
}

fn file_stem(name: &str, number: usize) -> String {
    let name = name.to_lowercase().replace(['\'', '’'], "");
    let words: Vec<&str> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        format!("experiment-{number}")
    } else {
        words.join("-").chars().take(60).collect()
    }
}

impl Entry {
    pub(super) fn new(
        config: &Config,
        number: usize,
        line: usize,
        own: &[Setting],
        overrides: &Overrides,
    ) -> Result<Self> {
        let file = config.path.display().to_string();
        let chosen = own.iter().chain(&config.defaults).find(|setting| setting.key == "command");
        let command = chosen.map_or("sim".into(), |setting| setting.words.join(" ").to_lowercase());
        if let Some(setting) = chosen.filter(|_| !keys::COMMANDS.contains(&command.as_str())) {
            let nearest = keys::nearest(&command, keys::COMMANDS.map(String::from));
            bail!(
                "{file}, line {}: an experiment's command is one of {}; did you mean `{nearest}`?",
                setting.line,
                keys::COMMANDS.join(", ")
            );
        }
        let known = keys::of(&command);
        if let Some(Setting { key, line, .. }) =
            own.iter().find(|setting| !known.contains(&setting.key))
        {
            let is_anothers = keys::shared().contains(key);
            let problem = keys::unknown(key, known);
            bail!(
                "{file}, line {line}: {}{problem}",
                if is_anothers { format!("for `{command}`, ") } else { String::new() }
            );
        }

        let mut settings = Settings { command, list: own.to_vec() };
        settings.inherit(&config.defaults);
        let folder = config.path.parent().unwrap_or(Path::new(""));
        for setting in settings.list.iter_mut().filter(|setting| PATHS.contains(&&*setting.key)) {
            setting
                .words
                .iter_mut()
                .filter(|path| *path != "-")
                .for_each(|path| *path = folder.join(&path).display().to_string());
        }
        settings.set("games", overrides.games.filter(|_| settings.is_measured()), line);
        settings.set("seed", overrides.seed, line);
        settings.set("threads", overrides.threads, line);
        settings.set("shard", overrides.shard, line);
        let name =
            settings.word("name").map_or_else(|| format!("experiment {number}"), String::from);
        let places = Places { file, name: name.clone(), line, settings: settings.list.clone() };
        let typed = settings.command_line().map_err(|problem| places.blame(&problem))?;

        let (file_stem, can_be_split) = (file_stem(&name, number), settings.can_be_split());
        if let Some(folder) = &overrides.save {
            let shard = settings
                .word("shard")
                .map_or(String::new(), |shard| format!(".shard-{}", shard.replace('/', "-of-")));
            let path = folder.join(format!("{file_stem}{shard}.json")).display().to_string();
            if can_be_split {
                settings.set("save", Some(path), line);
            } else {
                settings.list.push(Setting { key: "output".into(), words: vec![path], line });
            }
        }
        let words = settings.command_line().map_err(|problem| places.blame(&problem))?;
        let question = match Cli::try_parse_from(["penney".into()].into_iter().chain(words))
            .map(|cli| cli.command)
        {
            Ok(Command::Question(question)) => question,
            Ok(_) => unreachable!("every command of a config has a result"),
            Err(error) => return Err(places.blame(&first_paragraph(&error))),
        };
        let is_ours = can_be_split || overrides.shard.is_none_or(|shard| shard.index() == 0);
        Ok(Self { name, file_stem, typed, question, is_ours, places })
    }
}

/// clap's message without its usage, which is of the command line.
fn first_paragraph(error: &clap::Error) -> String {
    let message = error.to_string();
    let lines = message.trim_start_matches("error: ").lines().take_while(|line| !line.is_empty());
    lines
        .map(str::trim)
        .collect::<Vec<_>>()
        .join(" ")
        .replace("<PATTERN>...", "patterns")
        .replace("<LENGTH>", "length")
}
