use std::path::PathBuf;

use super::Command;
use crate::{
    Fault,
    error::Fallible,
    keys::{CONFIG, GAMES, SAVE, SEED, SHARD, THREADS},
    request::{
        config::{Config, Entry, Overrides},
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
    let entries = Config::read(&options.locations(CONFIG)?[0])
        .and_then(|config| Entry::all_in(&config, &overrides));
    Ok(Box::new(Run {
        entries: entries.map_err(|fault| fault.or_about(CONFIG))?,
        folder: overrides.save,
    }))
}

impl Ask for Run {
    fn prepare(self: Box<Self>, context: Context) -> Fallible<Task> {
        if let Some(folder) = &self.folder {
            let cannot_make = Fault::writing(format!("the folder {}", folder.display()));
            std::fs::create_dir_all(folder).map_err(|cause| cannot_make(cause).about(SAVE))?;
        }
        let mut experiments = Vec::new();
        for Entry { name, question, is_ours, places, .. } in self.entries {
            let prepared = question
                .prepare(context.stop, context.events)
                .map_err(|fault| places.blame(fault))?;
            experiments.extend(is_ours.then_some((name, prepared)));
        }
        Ok(Task::Batch(experiments))
    }
}
