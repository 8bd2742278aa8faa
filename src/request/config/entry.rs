//! One experiment of a config, as a checked request that knows its lines.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use super::{
    Config,
    kept_file::KeptFile,
    keys,
    settings::{Setting, Settings},
};
use crate::{
    error::{Fallible, Fault},
    options::{Command, GAMES, OUTPUT, SAVE, SEED, SHARD, THREADS, nearest},
    record::Shard,
    request::{
        Request, checked::CheckedRequest, file_uses::FileUse, option_values::OptionValues, readers,
        value::Value,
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

pub(in crate::request) struct ConfigEntry {
    pub name: String,
    /// The name, as it is used for files.
    file_stem: String,
    command: Command,
    request: Request,
    /// The words that ask the same, without the files that `run` adds.
    command_line: Vec<String>,
    pub file_uses: Vec<FileUse>,
    pub kept_file: Option<KeptFile>,
    /// Whether this shard runs the experiment. What cannot be split is left to the first shard.
    pub is_ours: bool,
    /// The config's name, and the line that the experiment starts on, for messages.
    config: String,
    line: usize,
    settings: Vec<Setting>,
}

impl ConfigEntry {
    /// Puts a fault at the line of its option, or else of one that it names, or else of the experiment.
    pub fn blame(&self, fault: Fault) -> Fault {
        let setting = |option: &str| self.settings.iter().find(|setting| setting.key == option);
        let mentioned = || fault.problem().options().find_map(|key| setting(key.name));
        let line = fault
            .option()
            .and_then(setting)
            .or_else(mentioned)
            .map_or(self.line, |setting| setting.line);
        fault.within(format!("{}, line {line} (experiment '{}')", self.config, self.name))
    }

    /// What the config says of the experiment. A list is a paragraph for each item.
    pub fn text(&self) -> Option<String> {
        self.settings
            .iter()
            .find(|setting| setting.key == "text")
            .map(|setting| setting.words.join("\n\n"))
    }

    pub fn checked(&self) -> Fallible<CheckedRequest> {
        let mut checked = CheckedRequest::new(&self.request)?;
        checked.command_line.clone_from(&self.command_line);
        Ok(checked)
    }

    pub fn all_in(config: &Config, overrides: &Overrides) -> Fallible<Vec<Self>> {
        let mut entries = Vec::new();
        let mut names = HashMap::new();
        for (number, (line, settings)) in (1..).zip(&config.experiments) {
            let entry = Self::new(config, number, *line, settings, overrides)?;
            if let Some(twin) = names.insert(entry.file_stem.clone(), entry.name.clone()) {
                let problem =
                    format!("its name is too like '{twin}'; give each experiment its own");
                return Err(entry.blame(Fault::invalid(problem)));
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

        let request = settings.request(config.folder());
        let is_split = settings.can_be_split();
        let mut entry = Self {
            name,
            file_stem,
            command,
            command_line: OptionValues { request: &request, command }.command_line(),
            request,
            file_uses: Vec::new(),
            kept_file: None,
            is_ours: is_split || overrides.shard.is_none_or(|shard| shard.index() == 0),
            config: config.location.to_string(),
            line,
            settings: settings.list,
        };
        entry.name_files(is_split, overrides).map_err(|fault| entry.blame(fault))?;
        Ok(entry)
    }

    /// Gives each shard its own files, adds those of `run`'s folder, and checks the request.
    fn name_files(&mut self, is_split: bool, overrides: &Overrides) -> Fallible<()> {
        let options = OptionValues { request: &self.request, command: self.command };
        let shard = options.value(SHARD, str::parse::<Shard>)?;
        let seed = options.value(SEED, readers::seed)?;
        let outputs = options.paths(OUTPUT)?;
        let mut request = self.request.clone();
        if is_split && overrides.shard.is_some_and(|shard| shard != Shard::WHOLE) {
            request = request
                .set(OUTPUT.name, Vec::from_iter(outputs.iter().map(|path| of_shard(path, shard))));
        }
        if let Some(folder) = &overrides.save {
            let path = of_shard(&folder.join(format!("{}.json", self.file_stem)), shard);
            if is_split {
                request = request.set(SAVE.name, path);
            } else if self.is_ours {
                self.kept_file = Some(KeptFile { path, has_page: overrides.shard.is_some(), seed });
            }
        }
        if !self.is_ours && options.has(SAVE) {
            // The first shard may hold this file's lock at this moment.
            request = request.set(SAVE.name, Value::default());
        }
        self.request = request;
        let kept = self.kept_file.iter().flat_map(KeptFile::outputs);
        let kept = kept.map(|file| FileUse { path: file.path, key: OUTPUT, experiment: None });
        let uses = self.checked()?.file_uses.into_iter().chain(kept);
        self.file_uses =
            uses.map(|file| FileUse { experiment: Some(self.name.clone()), ..file }).collect();
        Ok(())
    }
}

/// The experiment's command, which must know each of its keys.
fn command_of(config: &Config, own: &[Setting]) -> Fallible<Command> {
    let chosen = own.iter().chain(&config.defaults).find(|setting| setting.key == "command");
    let name = chosen.map_or("sim".into(), |setting| setting.words.join(" ").to_lowercase());
    let Some(command) = keys::COMMANDS.into_iter().find(|command| command.name() == name) else {
        let names = keys::COMMANDS.map(Command::name);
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

/// `a.json` becomes `a.shard-0-of-4.json`.
fn of_shard(path: &Path, shard: Option<Shard>) -> PathBuf {
    let Some(Shard { index, count }) = shard else { return path.into() };
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    path.with_extension(format!("shard-{index}-of-{count}.{extension}"))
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
