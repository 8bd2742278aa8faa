//! The command line. A config file is turned into these same arguments.

mod game;
mod run;
pub mod values;

use anyhow::Result;
use clap::{Parser, Subcommand};
pub use game::{GameArgs, Heads};
pub use run::{JudgeArgs, RunArgs};

use crate::{commands::*, job::Job, output::OutputArgs, terminal::Terminal};

/// Penney's game: players name patterns of heads and tails, and the first to appear wins.
///
/// Simulates billions of games a second, and shows each rate beside its exact value.
#[derive(Parser)]
#[command(
    name = "penney",
    version,
    after_help = "\
Examples:
  penney sim HHH THH                  a billion games beside the exact odds
  penney odds BRB RRB --score cards   the card game, exactly
  penney table 3                      who beats whom
  penney best HTH                     the best replies
  penney rng-test --rng randu         catch a weak generator"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,

    /// No progress bar and no notes
    #[arg(short, long, global = true, help_heading = "Output")]
    pub quiet: bool,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Question(Box<Question>),
    Play(Box<Play>),
    Completions(Completions),
}

/// A command with a result that can be written in any format.
#[derive(Subcommand)]
pub enum Question {
    Sim(Sim),
    Odds(Odds),
    Table(Table),
    Best(Best),
    RngTest(RngTest),
    Run(Run),
    Merge(Merge),
}

impl Question {
    pub fn output(&self) -> &OutputArgs {
        match self {
            Self::Sim(Sim { output, .. })
            | Self::Odds(Odds { output, .. })
            | Self::Table(Table { output, .. })
            | Self::Best(Best { output, .. })
            | Self::RngTest(RngTest { output, .. })
            | Self::Run(Run { output, .. })
            | Self::Merge(Merge { output, .. }) => output,
        }
    }

    /// Checks everything, and does what takes no simulation.
    pub fn prepare(self, terminal: &Terminal) -> Result<Job> {
        match self {
            Self::Sim(sim) => sim.prepare(terminal),
            Self::Odds(odds) => odds.answer().map(Job::Done),
            Self::Table(table) => table.prepare(terminal),
            Self::Best(best) => best.answer().map(Job::Done),
            Self::RngTest(test) => test.prepare(terminal),
            Self::Run(run) => run.prepare(terminal),
            Self::Merge(merge) => merge.answer().map(Job::Done),
        }
    }
}
