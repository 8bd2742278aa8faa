use std::str::FromStr;

use anyhow::{Result, bail};
use clap::Args;
use penney::{Fraction, Score, Setup, Source};

use super::values;

#[derive(Clone)]
pub enum Heads {
    One(Fraction),
    Range([Fraction; 2]),
}

impl FromStr for Heads {
    type Err = penney::Error;

    fn from_str(text: &str) -> penney::Result<Self> {
        Ok(match text.split_once("..") {
            Some((from, to)) => Self::Range([from.parse()?, to.parse()?]),
            None => Self::One(text.parse()?),
        })
    }
}

#[derive(Args)]
#[command(next_help_heading = "The game")]
pub struct GameArgs {
    /// A biased coin: 0.6, 3/5 or 60%. `odds` also sweeps a range: 0.05..0.95
    #[arg(long, value_name = "P", conflicts_with_all = ["die", "deck"])]
    pub heads: Option<Heads>,

    /// A die, one character a face: 123456, ACGT
    #[arg(long, value_name = "FACES", conflicts_with = "deck", allow_hyphen_values = true)]
    die: Option<String>,

    /// The die's relative chances: 1,2,3
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    weights: Option<Vec<Fraction>>,

    /// A shuffled deck: 52, or RED,BLACK. Patterns spelled R/B imply 52
    #[arg(long, value_name = "CARDS", value_parser = values::deck)]
    deck: Option<Source>,

    /// Throw the coin or die exactly this many times a game
    #[arg(long, value_name = "N", value_parser = values::small)]
    flips: Option<usize>,

    /// first, tricks, cards or matches [default: tricks with a deck or --flips]
    #[arg(long)]
    score: Option<Score>,

    /// The spelling where no pattern is typed: HT, 10, RB, 正反 or 红黑
    #[arg(long, value_name = "PAIR")]
    symbols: Option<String>,
}

impl GameArgs {
    pub fn setup(&self) -> Result<Setup> {
        let source = match (&self.heads, &self.die, &self.weights) {
            (Some(Heads::Range(_)), ..) => {
                bail!("a range of --heads is swept only by `odds`; give one value")
            }
            (_, None, Some(_)) => bail!("--weights needs --die"),
            (Some(Heads::One(heads)), ..) => Some(Source::Coin { heads: heads.clone() }),
            (_, Some(faces), Some(weights)) => {
                Some(Source::Die { faces: faces.clone(), weights: weights.clone() })
            }
            (_, Some(faces), None) => Some(Source::fair_die(faces)),
            (None, None, None) => self.deck.clone(),
        };
        Ok(self.setup_without_source().source(source))
    }

    pub fn setup_without_source(&self) -> Setup {
        Setup::new().flips(self.flips).score(self.score).symbols(self.symbols.as_deref())
    }
}
