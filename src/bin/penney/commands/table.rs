use anyhow::{Result, bail, ensure};
use clap::Args;
use penney::Record;

use crate::{
    args::{GameArgs, RunArgs, values},
    job::Job,
    output::OutputArgs,
    terminal::Terminal,
};

/// Race every pair of patterns of one length: exact, and with a size or --input, measured too
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  penney table 3
  penney table 3 --deck 52 --score cards --games 1e7 -o heat-map.png
  penney table 3 --symbols RB --input decks/
  penney table 8 --format csv"
)]
pub struct Table {
    /// The symbols in each pattern
    #[arg(value_parser = values::small)]
    length: usize,

    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    run: RunArgs,

    #[command(flatten)]
    pub output: OutputArgs,
}

impl Table {
    pub fn prepare(self, terminal: &Terminal) -> Result<Job> {
        let setup = self.game.setup()?;
        if self.run.asks_for_games() {
            let experiment = self.run.experiment(
                setup,
                &[],
                |setup| setup.table(self.length),
                &self.output,
                terminal,
            )?;
            return Ok(Job::Simulate(Box::new(experiment.plan()?)));
        } else if let Some(option) = self.run.given() {
            bail!("{option} is for a measured table; add --games, or drop it for the exact one");
        }
        let (table, threads) = (setup.table(self.length)?, self.run.threads());
        ensure!(
            threads.is_none_or(|threads| (1..=4096).contains(&threads)),
            "--threads is from 1 to 4096"
        );
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build()?;
        Ok(Job::Done(pool.install(|| Record::exact(table))?.into()))
    }
}
