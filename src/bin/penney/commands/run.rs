use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use penney::Shard;

use crate::{
    args::values,
    config::{Config, Overrides},
    job::{Job, Step},
    output::OutputArgs,
    terminal::Terminal,
};

/// Run the experiments in a TOML file
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  penney run configs/paradoxes.toml -o paradoxes.html
  penney run configs/tables.toml --games 1e10 --seed 1 --shard 0/8 --save results/

A config:
  [defaults]
  games = 1e8

  [[experiment]]
  name = \"Gardner's paradox\"
  command = \"sim\"
  patterns = [\"THTH\", \"HTHH\"]"
)]
pub struct Run {
    /// Its keys are the options' names
    #[arg(value_name = "CONFIG.toml")]
    config: PathBuf,

    /// Play this many games in every simulation
    #[arg(long, value_name = "N", value_parser = values::count)]
    games: Option<u64>,

    /// Use this seed throughout
    #[arg(long, value_name = "N", value_parser = values::seed)]
    seed: Option<u64>,

    /// Use this many threads throughout
    #[arg(long, value_name = "N", value_parser = values::small)]
    threads: Option<usize>,

    /// Play one share of every simulation; shard 0 also does what cannot be split
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Keep a file for each experiment here; the same command resumes them
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,

    #[command(flatten)]
    pub output: OutputArgs,
}

impl Run {
    pub fn prepare(self, terminal: &Terminal) -> Result<Job> {
        let Self { config, games, seed, threads, shard, save, .. } = self;
        let config = Config::read(&config)?;
        let overrides = Overrides { games, seed, threads, shard, save };
        let entries = config.entries(&overrides)?;
        if let Some(folder) = &overrides.save {
            std::fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        }
        let mut steps = Vec::new();
        for entry in entries {
            let outputs = entry.question.output().clone();
            let prepare = || {
                outputs.check_paths()?;
                let job = entry.question.prepare(terminal)?;
                outputs.check_fit(&job).map(|()| job)
            };
            let job = prepare().map_err(|error| entry.places.blame(&format!("{error:#}")))?;
            if entry.is_ours {
                steps.push(Step { name: entry.name, typed: entry.typed, job, outputs });
            }
        }
        Ok(Job::Batch(steps))
    }
}
