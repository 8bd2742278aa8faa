use std::{path::PathBuf, time::Duration};

use anyhow::{Result, ensure};
use clap::Args;
use penney::{
    Backend, Experiment, Fraction, Game, Generator, Judge, Recording, Setup, Shard, Size,
};

use super::values;
use crate::{output::OutputArgs, terminal::Terminal};

#[derive(Args)]
pub struct JudgeArgs {
    /// The confidence of each interval: 0.99 or 99% [default: 0.95]
    #[arg(long, value_name = "C", value_parser = values::share)]
    confidence: Option<f64>,

    /// Test the counts against these chances instead of the exact ones: 1/4,3/4
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    expect: Option<Vec<Fraction>>,
}

impl JudgeArgs {
    pub fn judge(&self) -> Judge {
        Judge::new().confidence(self.confidence).expect(self.expect.clone())
    }

    /// The first of these options that was given.
    pub fn given(&self) -> Option<&'static str> {
        self.confidence.map(|_| "--confidence").or(self.expect.as_ref().map(|_| "--expect"))
    }
}

#[derive(Args)]
#[command(next_help_heading = "The run")]
pub struct RunArgs {
    /// Play exactly this many games: 1000000, 1e6, 10M, 1B [default: under a second's worth]
    #[arg(long, value_name = "N", value_parser = values::count, conflicts_with_all = ["precision", "time"])]
    games: Option<u64>,

    /// Play enough for intervals of this half-width; 1% is relative to the rarest outcome
    #[arg(long, value_name = "W", value_parser = Size::precision, conflicts_with = "time")]
    precision: Option<Size>,

    /// Play for this long: 90s, 5m, 2h
    #[arg(long, value_parser = values::duration)]
    time: Option<Duration>,

    /// Below 2^53. One seed gives the same counts everywhere [default: fresh]
    #[arg(long, value_name = "N", value_parser = values::seed)]
    seed: Option<u64>,

    #[command(flatten)]
    judge: JudgeArgs,

    /// [default: the CPUs that the process may use]
    #[arg(long, value_name = "N", value_parser = values::small)]
    threads: Option<usize>,

    /// auto, portable, avx2, avx512, neon, gpu or reference [default: auto]
    #[arg(long, value_name = "NAME")]
    backend: Option<Backend>,

    /// Read this generator in order instead; `penney rng-test --list` names them
    #[arg(long, value_name = "NAME")]
    rng: Option<Generator>,

    /// Play recorded flips or stored decks: a file, a folder or -. Repeatable
    #[arg(long, value_name = "PATH")]
    input: Vec<PathBuf>,

    /// The spreadsheet column of --input: its heading, or its number from 1
    #[arg(long, value_name = "NAME")]
    column: Option<String>,

    /// Also write the decks that were played
    #[arg(long, value_name = "FILE.npy")]
    save_decks: Option<PathBuf>,

    /// Save as it goes; the same command resumes it, and a larger --games tops it up
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Play one share of the run, I from 0; `penney merge` adds the shares up
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl RunArgs {
    fn size(&self) -> Option<Size> {
        self.games.map(Size::Games).or(self.precision).or(self.time.map(Size::Time))
    }

    pub fn asks_for_games(&self) -> bool {
        self.size().is_some() || !self.input.is_empty()
    }

    /// The first option given that only a simulation has a use for.
    pub fn given(&self) -> Option<&'static str> {
        let options = [
            (self.seed.is_some(), "--seed"),
            (self.backend.is_some(), "--backend"),
            (self.rng.is_some(), "--rng"),
            (self.column.is_some(), "--column"),
            (self.save_decks.is_some(), "--save-decks"),
            (self.save.is_some(), "--save"),
            (self.shard.is_some(), "--shard"),
        ];
        options.into_iter().find(|(given, _)| *given).map(|(_, name)| name).or(self.judge.given())
    }

    pub fn threads(&self) -> Option<usize> {
        self.threads
    }

    /// The experiment on the game that `make_game` makes of `setup`, once any stored decks have
    /// said what the deck is.
    pub fn experiment(
        self,
        mut setup: Setup,
        patterns: &[&str],
        make_game: impl FnOnce(&Setup) -> penney::Result<Game>,
        output: &OutputArgs,
        terminal: &Terminal,
    ) -> Result<Experiment> {
        ensure!(
            self.column.is_none() || !self.input.is_empty(),
            "--column picks a column of --input; give that too"
        );
        output.check_apart_from(&self.input, self.save_decks.as_ref())?;
        let mut recording = None;
        if !self.input.is_empty() {
            let opened =
                Recording::new(&self.input)?.column(self.column.as_deref()).stop_on(&terminal.stop);
            setup = recording.insert(opened).complete(setup, patterns)?;
        }
        Ok(Experiment::new(make_game(&setup)?)
            .size(self.size())
            .seed(self.seed)
            .judge(self.judge.judge())
            .threads(self.threads)
            .backend(self.backend.unwrap_or_default())
            .rng(self.rng)
            .input(recording)
            .save_decks(self.save_decks)
            .save(self.save)
            .shard(self.shard)
            .stop_on(&terminal.stop))
    }
}
