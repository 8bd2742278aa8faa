use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use penney::{Record, RngReport};

use crate::{answer::Answer, args::JudgeArgs, output::OutputArgs};

/// Add up saved results of one game; with one file, show it
#[derive(Args)]
#[command(after_help = "\
Examples:
  penney merge shard-*.json -o total.json
  penney merge run.json --confidence 99% -o report.html")]
pub struct Merge {
    /// Files from --save, -o FILE.json or --format json
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    judge: JudgeArgs,

    #[command(flatten)]
    pub output: OutputArgs,
}

impl Merge {
    pub fn answer(self) -> Result<Answer> {
        // A pipe can be read only once, so it is taken to hold games.
        let generator_test = match &self.files[..] {
            [file] if file.is_file() => RngReport::open(file)?,
            _ => None,
        };
        let answer = match generator_test {
            Some(report) => Answer::Rng(report),
            None => Record::merge(&self.files, &self.judge.judge())?.into(),
        };
        let has_counts = matches!(&answer, Answer::Record(record, _) if record.games().is_some());
        if let (Some(option), false) = (self.judge.given(), has_counts) {
            bail!("{option} judges the counts of games, and this result has none; drop it");
        }
        Ok(answer)
    }
}
