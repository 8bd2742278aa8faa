use std::path::PathBuf;

use super::Command;
use crate::{
    Fault,
    error::Fallible,
    keys::{CONFIG, GAMES, SAVE, SEED, SHARD, THREADS},
    location::Location,
    request::{
        batch::Experiments,
        config::{Config, Entry, Overrides},
        file_uses::FileUse,
        options::Options,
        prepared::Task,
        question::{Ask, Context},
        readers,
    },
};

pub(super) const RUN: Command = Command {
    name: "run",
    argument: CONFIG,
    options: &[&[GAMES, SEED, THREADS, SHARD, SAVE]],
    read,
};

struct Run {
    config: Location,
    entries: Vec<Entry>,
    folder: Option<PathBuf>,
}

fn read(options: Options) -> Fallible<Box<dyn Ask>> {
    options.require(CONFIG)?;
    let overrides = Overrides {
        games: options.value(GAMES, readers::count)?,
        seed: options.value(SEED, readers::seed)?,
        threads: options.value(THREADS, readers::small)?,
        shard: options.value(SHARD, str::parse)?,
        save: options.path(SAVE)?,
    };
    let config = options.locations(CONFIG)?.remove(0);
    let entries = Config::read(&config).and_then(|config| Entry::all_in(&config, &overrides));
    Ok(Box::new(Run {
        config,
        entries: entries.map_err(|fault| fault.or_about(CONFIG))?,
        folder: overrides.save,
    }))
}

impl Ask for Run {
    fn prepare(self: Box<Self>, mut context: Context) -> Fallible<Task> {
        if let Some(folder) = &self.folder {
            let cannot_make = Fault::writing(format!("the folder {}", folder.display()));
            std::fs::create_dir_all(folder).map_err(|cause| cannot_make(cause).about(SAVE))?;
        }
        let experiments = Experiments::prepare(self.entries, &mut context.host)?;
        Ok(Task::Batch(Box::new(|host| experiments.run(host))))
    }

    fn complete_file_uses(&self, uses: &mut Vec<FileUse>) {
        // Here it is a folder.
        uses.retain(|file| file.key != SAVE);
        uses.extend(self.config.path().map(|path| FileUse {
            path: path.clone(),
            key: CONFIG,
            experiment: None,
        }));
        uses.extend(self.entries.iter().flat_map(|entry| entry.file_uses.clone()));
    }
}
