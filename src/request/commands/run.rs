//! `run`: the experiments of a config.

use std::path::PathBuf;

use crate::{
    error::{Fallible, Fault},
    options::{CONFIG, GAMES, SAVE, SEED, SHARD, THREADS},
    request::{
        batch::Experiments,
        checked::{CheckedCommand, Context},
        config::{Config, ConfigEntry, Overrides, Preface},
        file_uses::FileUse,
        option_values::OptionValues,
        prepared::Task,
        readers,
    },
};

struct ConfigRun {
    preface: Preface,
    entries: Vec<ConfigEntry>,
    folder: Option<PathBuf>,
}

pub(super) fn read(options: OptionValues) -> Fallible<Box<dyn CheckedCommand>> {
    options.require(CONFIG)?;
    let overrides = Overrides {
        games: options.value(GAMES, readers::count)?,
        seed: options.value(SEED, readers::seed)?,
        threads: options.value(THREADS, readers::small)?,
        shard: options.value(SHARD, str::parse)?,
        save: options.path(SAVE)?,
    };
    let location = options.locations(CONFIG)?.remove(0);
    let config = Config::read(&location).map_err(|fault| fault.or_about(CONFIG))?;
    let entries =
        ConfigEntry::all_in(&config, &overrides).map_err(|fault| fault.or_about(CONFIG))?;
    Ok(Box::new(ConfigRun { preface: config.preface, entries, folder: overrides.save }))
}

impl CheckedCommand for ConfigRun {
    fn prepare(self: Box<Self>, mut context: Context) -> Fallible<Task> {
        if let Some(folder) = &self.folder {
            let cannot_make = Fault::writing(format!("the folder {}", folder.display()));
            std::fs::create_dir_all(folder).map_err(|cause| cannot_make(cause).about(SAVE))?;
        }
        let Self { entries, preface, .. } = *self;
        let experiments = Experiments::prepare(entries, &mut context.host)?;
        Ok(Task::Batch(Box::new(|host| experiments.run(preface, host))))
    }

    fn complete_file_uses(&self, uses: &mut Vec<FileUse>) {
        // `save` names a folder here, and the experiments list the files in it.
        uses.retain(|file| file.key != SAVE);

        uses.extend(self.entries.iter().flat_map(|entry| entry.file_uses.clone()));
    }
}
