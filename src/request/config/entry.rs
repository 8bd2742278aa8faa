//! One experiment of a config, as a checked request that knows its lines.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use super::{
    Config, keys,
    settings::{Setting, Settings},
};
use crate::{
    Fault, Request, Shard,
    error::Fallible,
    keys::{GAMES, OUTPUT, SAVE, SEED, SHARD, THREADS},
    request::{
        commands::{Command, EXPERIMENTS, nearest},
        question::Question,
        value::{Item, Value},
    },
};

/// What `run`'s own options set for every experiment that has a use for it.
pub(in crate::request) struct Overrides {
    pub games: Option<u64>,
    pub seed: Option<u64>,
    pub threads: Option<usize>,
    pub shard: Option<Shard>,
    pub save: Option<PathBuf>,
}

pub(in crate::request) struct Entry {
    pub name: String,
    /// The name, as it is used for files.
    file_stem: String,
    pub question: Question,
    /// What cannot be split is done by the first shard alone.
    pub is_ours: bool,
    pub places: Places,
}

/// Where an experiment and its settings stand in the file.
pub(in crate::request) struct Places {
    file: String,
    name: String,
    line: usize,
    settings: Vec<Setting>,
}

impl Places {
    /// Puts a fault at the line of its option, or else at the experiment's.
    pub fn blame(&self, fault: Fault) -> Fault {
        let setting = |option: &String| self.settings.iter().find(|setting| setting.key == *option);
        let line =
            fault.options().iter().find_map(setting).map_or(self.line, |setting| setting.line);
        fault.within(format!("{}, line {line} (experiment '{}')", self.file, self.name))
    }
}

impl Entry {
    pub fn all_in(config: &Config, overrides: &Overrides) -> Fallible<Vec<Self>> {
        let (mut entries, mut names) = (Vec::new(), HashMap::new());
        for (number, (line, settings)) in (1..).zip(&config.experiments) {
            let entry = Self::new(config, number, *line, settings, overrides)?;
            if let Some(twin) = names.insert(entry.file_stem.clone(), entry.name.clone()) {
                let problem =
                    format!("its name is too like '{twin}'; give each experiment its own");
                return Err(entry.places.blame(Fault::invalid(problem)));
            }
            entries.push(entry);
        }
        Ok(entries)
    }

    fn new(
        config: &Config,
        number: usize,
        line: usize,
        own: &[Setting],
        overrides: &Overrides,
    ) -> Fallible<Self> {
        let command = command_of(config, own)?;
        let mut settings = Settings { command, list: own.to_vec() };
        settings.inherit(&config.defaults);
        settings.set(GAMES, overrides.games.filter(|_| settings.is_measured()), line);
        settings.set(SEED, overrides.seed, line);
        settings.set(THREADS, overrides.threads, line);
        settings.set(SHARD, overrides.shard, line);
        let name =
            settings.word("name").map_or_else(|| format!("experiment {number}"), String::from);
        let file_stem = file_stem(&name, number);

        let mut request = settings.request(config.folder());
        let command_line = command.command_line(&request);
        if let Some(folder) = &overrides.save {
            request = keeping_a_file(request, &settings, folder, &file_stem);
        }
        let is_ours =
            settings.can_be_split() || overrides.shard.is_none_or(|shard| shard.index() == 0);
        let places = Places {
            file: config.location.to_string(),
            name: name.clone(),
            line,
            settings: settings.list,
        };
        let question = Question {
            command_line,
            ..command.check(&request).map_err(|fault| places.blame(fault))?
        };
        Ok(Self { name, file_stem, question, is_ours, places })
    }
}

/// The experiment's command, which must know each of its keys.
fn command_of(config: &Config, own: &[Setting]) -> Fallible<&'static Command> {
    let chosen = own.iter().chain(&config.defaults).find(|setting| setting.key == "command");
    let name = chosen.map_or("sim".into(), |setting| setting.words.join(" ").to_lowercase());
    let Some(command) = EXPERIMENTS.into_iter().find(|command| command.name == name) else {
        let names = EXPERIMENTS.map(|command| command.name);
        let problem = format!(
            "an experiment's command is one of {}; did you mean `{}`?",
            names.join(", "),
            nearest(&name, names)
        );
        return Err(config
            .fault(chosen.map_or(0, |setting| setting.line), problem)
            .about_name("command"));
    };
    let known = keys::of(command);
    let Some(Setting { key, line, .. }) =
        own.iter().find(|setting| !known.contains(&&*setting.key))
    else {
        return Ok(command);
    };
    let scope =
        if keys::shared().contains(&&**key) { format!("for `{name}`, ") } else { String::new() };
    Err(config.fault(*line, scope + &keys::unknown(key, known)).about_name(key))
}

/// Has the request keep its result in `folder`: as it goes if it can be resumed, else at its end.
fn keeping_a_file(
    request: Request,
    settings: &Settings,
    folder: &Path,
    file_stem: &str,
) -> Request {
    let shard =
        settings.word(SHARD.name).map(|shard| format!(".shard-{}", shard.replace('/', "-of-")));
    let path = folder.join(format!("{file_stem}{}.json", shard.unwrap_or_default()));
    if settings.can_be_split() {
        return request.set(SAVE.name, path);
    }
    let outputs = Value([request.items(OUTPUT), &[Item::Path(path)]].concat());
    request.set(OUTPUT.name, outputs)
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
