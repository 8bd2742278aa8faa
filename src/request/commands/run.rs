use std::path::PathBuf;

use super::Command;
use crate::{
    error::{Fallible, Fault},
    options::{CONFIG, GAMES, SAVE, SEED, SHARD, THREADS},
    request::{
        batch::Experiments,
        config::{Config, Entry, Overrides},
        file_uses::FileUse,
        options::Options,
        prepared::Task,
        question::{CheckedCommand, Context},
        readers,
    },
    system::location::Location,
};

pub(super) const RUN: Command = Command {
    name: "run",
    argument: CONFIG,
    options: &[&[GAMES, SEED, THREADS, SHARD, SAVE]],
    read,
};

struct Run {
    config: Location,
    /// Its title and its text.
    preface: [Option<String>; 2],
    entries: Vec<Entry>,
    folder: Option<PathBuf>,
}

fn read(options: Options) -> Fallible<Box<dyn CheckedCommand>> {
    options.require(CONFIG)?;
    let overrides = Overrides {
        games: options.value(GAMES, readers::count)?,
        seed: options.value(SEED, readers::seed)?,
        threads: options.value(THREADS, readers::small)?,
        shard: options.value(SHARD, str::parse)?,
        save: options.path(SAVE)?,
    };
    let config = options.locations(CONFIG)?.remove(0);
    let read = Config::read(&config)
        .and_then(|read| Ok((Entry::all_in(&read, &overrides)?, [read.title, read.text])));
    let (entries, preface) = read.map_err(|fault| fault.or_about(CONFIG))?;
    Ok(Box::new(Run { config, preface, entries, folder: overrides.save }))
}

impl CheckedCommand for Run {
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
