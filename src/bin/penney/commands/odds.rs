use anyhow::{Result, bail, ensure};
use clap::Args;
use penney::{Blackboard, RaceGraph, Record, Series, Sweep};

use crate::{
    answer::{Answer, Extras},
    args::{GameArgs, Heads, JudgeArgs, values},
    output::OutputArgs,
};

const DEFAULT_STEPS: usize = 19;

/// Show a race's exact values
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  penney odds HHH THH --explain
  penney odds BRB RRB --score cards --best-of 7
  penney odds ABRACADABRA --die ABCDEFGHIJKLMNOPQRSTUVWXYZ
  penney odds HHH HTH --heads 0.05..0.95 -o sweep.svg
  penney odds RBB BBB --observed 995,1,4
  penney odds HHT THH -o race.dot"
)]
pub struct Odds {
    /// One for each player; a single pattern gives its waiting time
    #[arg(required = true, value_name = "PATTERN")]
    patterns: Vec<String>,

    /// Work through Conway's method, as on a blackboard
    #[arg(long)]
    explain: bool,

    /// Also show the chance of taking a match of this many games
    #[arg(long, value_name = "N", value_parser = values::small)]
    best_of: Option<usize>,

    /// Also show the distribution of the game's length, or of its tricks
    #[arg(long, conflicts_with = "observed")]
    lengths: bool,

    /// The rows in a sweep of --heads [default: 19]
    #[arg(long, value_name = "N", value_parser = values::small)]
    steps: Option<usize>,

    /// Judge counts from elsewhere: each player's wins, then the draws
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = values::count)]
    observed: Option<Vec<u64>>,

    #[command(flatten)]
    judge: JudgeArgs,

    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    pub output: OutputArgs,
}

impl Odds {
    pub fn answer(self) -> Result<Answer> {
        if let (Some(option), None) = (self.judge.given(), &self.observed) {
            bail!("{option} judges counts; add --observed, or use `sim`");
        }
        if let Some(Heads::Range(range)) = &self.game.heads {
            ensure!(
                !(self.explain
                    || self.lengths
                    || self.best_of.is_some()
                    || self.observed.is_some()),
                "--explain, --lengths, --best-of and --observed need one value of --heads, not a range"
            );
            let (setup, steps) =
                (self.game.setup_without_source(), self.steps.unwrap_or(DEFAULT_STEPS));
            return Ok(Answer::Sweep(Sweep::new(&setup, &self.patterns, range.clone(), steps)?));
        }
        ensure!(
            self.steps.is_none(),
            "--steps is for a sweep; add a range such as --heads 0.05..0.95"
        );
        let game = self.game.setup()?.race(&self.patterns)?;
        let blackboard = self.explain.then(|| Blackboard::new(&game)).transpose()?;
        let graph = self.output.wants_graph().then(|| RaceGraph::new(&game)).transpose()?;
        let record = match &self.observed {
            Some(counts) => Record::observed(game, counts, &self.judge.judge()),
            None if self.lengths => Record::exact_with_lengths(game),
            None => Record::exact(game),
        }?;
        let series = self.best_of.map(|games| Series::best_of(record.game(), games)).transpose()?;
        Ok(Answer::Record(Box::new(record), Box::new(Extras { blackboard, series, graph })))
    }
}
