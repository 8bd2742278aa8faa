use anyhow::Result;
use clap::Args;

use crate::{
    args::{GameArgs, RunArgs},
    job::Job,
    output::OutputArgs,
    terminal::Terminal,
};

/// Simulate a race, and show each rate and its interval beside the exact value
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  penney sim HHH THH
  penney sim THH HTH HHT --heads 1/3 --precision 1e-5
  penney sim BBB RBB --games 1e8 --seed 1 -o funnel.svg
  penney sim HH HT --flips 100 --score matches --lengths
  penney sim HHT THH --input tosses.csv --column result"
)]
pub struct Sim {
    /// One for each player, spelled with H/T, 1/0, R/B, 正/反, 红/黑 or the die's faces
    #[arg(required = true, value_name = "PATTERN")]
    patterns: Vec<String>,

    /// Also show the distribution of the game's length, or of its tricks
    #[arg(long)]
    lengths: bool,

    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    run: RunArgs,

    #[command(flatten)]
    pub output: OutputArgs,
}

impl Sim {
    pub fn prepare(self, terminal: &Terminal) -> Result<Job> {
        let patterns: Vec<&str> = self.patterns.iter().map(String::as_str).collect();
        let experiment = self.run.experiment(
            self.game.setup()?,
            &patterns,
            |setup| setup.race(&patterns),
            &self.output,
            terminal,
        )?;
        Ok(Job::Simulate(Box::new(experiment.lengths(self.lengths).plan()?)))
    }
}
