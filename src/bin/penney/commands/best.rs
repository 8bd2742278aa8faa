use anyhow::{Result, bail};
use clap::Args;
use penney::{Openings, Replies};

use crate::{
    answer::Answer,
    args::{GameArgs, values},
    output::OutputArgs,
};

const DEFAULT_TOP: usize = 3;

/// Find the best replies to a pattern, or the best patterns to open with
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  penney best HTH
  penney best BRB --score cards --top 5
  penney best --length 10
  penney best --length 3 --all --deck 52"
)]
pub struct Best {
    /// The pattern to reply to
    #[arg(conflicts_with_all = ["length", "all"])]
    pattern: Option<String>,

    /// Instead: every optimal first pick of this length, with its best reply
    #[arg(long, value_name = "N", value_parser = values::small)]
    length: Option<usize>,

    /// With --length: every pattern, with its top replies
    #[arg(long)]
    all: bool,

    /// The replies to show [default: 3]
    #[arg(long, value_name = "K", value_parser = values::small)]
    top: Option<usize>,

    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    pub output: OutputArgs,
}

impl Best {
    pub fn answer(self) -> Result<Answer> {
        let (setup, top) = (self.game.setup()?, self.top.unwrap_or(DEFAULT_TOP));
        let openings = match (self.pattern, self.length) {
            (Some(pattern), _) => return Ok(Answer::Replies(Replies::to(&setup, &pattern, top)?)),
            (None, None) => bail!(
                "give a pattern to reply to, as in `best HTH`, or --length for the best openings"
            ),
            (None, Some(length)) if self.all => Openings::all(&setup, length, top)?,
            (None, Some(_)) if self.top.is_some() => bail!("--top with --length needs --all"),
            (None, Some(length)) => Openings::optimal(&setup, length)?,
        };
        Ok(Answer::Openings { openings, lists_all: self.all })
    }
}
