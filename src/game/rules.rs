//! A game's rules: its source, when it ends, and how it is scored.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Source, SourceKind, Weights};
use crate::{
    error::{Error, Fallible, Result, require},
    limits,
    numbers::fraction::Fraction,
    options::{DECK, FLIPS, HEADS, Key, SCORE, WEIGHTS},
};

/// How a game is won.
///
/// ```
/// use penney::Score;
///
/// assert_eq!("cards".parse::<Score>()?, Score::Cards);
/// assert_eq!(Score::Cards.in_words(), "most cards wins");
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Score {
    /// The first pattern to appear wins.
    First,
    /// A point for each appearance, after which the window starts empty.
    Tricks,
    /// As tricks, but a trick is worth every symbol since the last one.
    Cards,
    /// A point for every appearance, overlaps included.
    Matches,
}

impl Score {
    /// Who wins, such as "most tricks wins".
    pub fn in_words(self) -> String {
        match self {
            Self::First => "first to appear wins".into(),
            Self::Tricks | Self::Cards | Self::Matches => format!("most {self} wins"),
        }
    }

    /// Whether play goes on after the first appearance, which takes a game with an end.
    pub(crate) fn plays_on(self) -> bool {
        match self {
            Self::First => false,
            Self::Tricks | Self::Cards | Self::Matches => true,
        }
    }

    /// Whether an appearance ends a trick, so that the next one cannot overlap it.
    pub(crate) fn empties_window(self) -> bool {
        match self {
            Self::First | Self::Tricks | Self::Cards => true,
            Self::Matches => false,
        }
    }

    /// Whether a trick's worth depends on the symbols since the last one.
    pub(crate) fn counts_piles(self) -> bool {
        match self {
            Self::Cards => true,
            Self::First | Self::Tricks | Self::Matches => false,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

impl FromStr for Score {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        [Self::First, Self::Tricks, Self::Cards, Self::Matches]
            .into_iter()
            .find(|score| score.to_string().eq_ignore_ascii_case(text))
            .ok_or_else(|| Error::Invalid("the scores are first, tricks, cards and matches".into()))
    }
}

/// A game without its players: the source, how long it is thrown, and the score.
///
/// ```
/// use penney::{Score, Setup};
///
/// let game = Setup::new().flips(100).race(["HH", "HT"])?;
/// assert_eq!(game.rules().horizon(), Some(100));
/// assert_eq!(game.rules().score(), Score::Tricks);
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Rules {
    #[serde(flatten)]
    source: Source,
    #[serde(skip_serializing_if = "Option::is_none")]
    flips: Option<usize>,
    score: Score,
}

impl Rules {
    /// Checks that the choices go together. The default score is `Tricks` in a game that ends, and
    /// otherwise `First`.
    pub(crate) fn new(
        source: Source,
        flips: Option<usize>,
        score: Option<Score>,
    ) -> Fallible<Self> {
        let source = source.canonical();
        source.check()?;
        let is_deck = match source.kind() {
            SourceKind::Deck { .. } => true,
            SourceKind::Independent(_) => false,
        };
        if let Some(flips) = flips {
            require!(
                !is_deck,
                about = FLIPS,
                [FLIPS, " throws a coin or a die; a deck's size is set by ", DECK]
            );
            let limit = limits::FLIPS;
            require!(
                (1..=limit).contains(&flips),
                about = FLIPS,
                [FLIPS, " {flips} is not from 1 to {limit}"]
            );
        }
        let ends = is_deck || flips.is_some();
        let score = score.unwrap_or(if ends { Score::Tricks } else { Score::First });
        require!(
            ends || !score.plays_on(),
            about = SCORE,
            [SCORE, " {score} needs a game that ends; add ", DECK, " 52 or ", FLIPS, " 100"]
        );
        Ok(Self { source, flips, score })
    }

    /// Where the symbols come from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// How a game is won.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The number of cards or flips in a game; `None` on an endless source.
    pub fn horizon(&self) -> Option<usize> {
        match self.source_kind() {
            SourceKind::Independent(_) => self.flips,
            SourceKind::Deck { red, black } => Some(red + black),
        }
    }

    pub(crate) fn source_kind(&self) -> SourceKind<'_> {
        self.source.kind()
    }

    /// The throws in a game, if they were set. A deck's size is its source's.
    #[cfg(feature = "reports")]
    pub(crate) fn flips(&self) -> Option<usize> {
        self.flips
    }

    /// The chance of heads, if the source is a coin.
    pub(crate) fn heads(&self) -> Option<&Fraction> {
        match &self.source {
            Source::Coin { heads } => Some(heads),
            Source::Die { .. } | Source::NamedDie { .. } | Source::Deck { .. } => None,
        }
    }

    /// The same game on a coin of this bias.
    pub(crate) fn with_heads(&self, heads: Fraction) -> Self {
        Self { source: Source::Coin { heads }, ..self.clone() }
    }

    /// The number of different symbols.
    pub(crate) fn symbol_count(&self) -> usize {
        match &self.source {
            Source::Die { weights, .. } | Source::NamedDie { weights, .. } => weights.len(),
            Source::Coin { .. } | Source::Deck { .. } => 2,
        }
    }

    /// The option to blame when exact values would cost too much.
    pub(crate) fn option_to_blame_for_cost(&self) -> Key {
        match self.source {
            Source::Deck { .. } => DECK,
            Source::Coin { .. } => self.flips.map_or(HEADS, |_| FLIPS),
            Source::Die { .. } | Source::NamedDie { .. } => self.flips.map_or(WEIGHTS, |_| FLIPS),
        }
    }

    pub(crate) fn is_endless_fair_coin(&self) -> bool {
        self.flips.is_none() && self.source == Source::fair_coin()
    }

    /// Whether the two differ at most in how a die's weights are scaled.
    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        let scaled_weights = |rules: &Self| match rules.source_kind() {
            SourceKind::Independent(die @ Weights::Die(_)) => Some(die.whole_numbers()),
            SourceKind::Independent(Weights::Coin { .. }) | SourceKind::Deck { .. } => None,
        };
        let same_source = match scaled_weights(self) {
            None => self.source == other.source,
            Some(weights) => {
                self.source.faces() == other.source.faces()
                    && Some(weights) == scaled_weights(other)
            }
        };
        same_source && (self.flips, self.score) == (other.flips, other.score)
    }

    /// Such as "a fair coin" or "a die with faces 1-6".
    pub(crate) fn source_in_words(&self) -> String {
        match &self.source {
            source if *source == Source::fair_coin() => "a fair coin".into(),
            Source::Coin { heads } => format!("a coin with heads at {heads}"),
            Source::Die { weights, .. } | Source::NamedDie { weights, .. } => {
                let typed = self.source.typed_faces().unwrap_or_default();
                let faces = match typed.strip_prefix('d') {
                    Some(sides) if sides == weights.len().to_string() => format!("1-{sides}"),
                    _ => typed,
                };
                if weights.iter().all(|weight| *weight == weights[0]) {
                    return format!("a die with faces {faces}");
                }
                let weights: Vec<String> = weights.iter().map(Fraction::to_string).collect();
                format!("a die with faces {faces} weighted {}", weights.join(","))
            }
            Source::Deck { red, black } => format!("a deck of {red} red and {black} black"),
        }
    }

    /// Such as " thrown 100 times", to follow the source's words. Empty if no flips were set.
    pub(super) fn flips_in_words(&self) -> String {
        self.flips.map_or(String::new(), |flips| format!(" thrown {flips} times"))
    }
}

impl fmt::Display for Rules {
    /// The rules in words, such as "a fair coin; first to appear wins".
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{}{}; {}",
            self.source_in_words(),
            self.flips_in_words(),
            self.score.in_words()
        )
    }
}
