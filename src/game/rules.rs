//! A game's rules: its source, when it ends, and how it is scored.

use std::{fmt, str::FromStr, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Source, SourceKind, ThrowWeights, Weights, wording};
use crate::{
    error::{Error, Fallible, Result, require},
    limits,
    numbers::fraction::Fraction,
    options::{DECK, FLIPS, HEADS, Key, OWN_COINS, SCORE, STAY, TRANSITIONS, WEIGHTS},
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
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    own_coins: bool,
    /// For a source with a memory. Its long-run shares are costly, and so are worked out once.
    #[serde(skip)]
    memory: Option<Arc<ThrowWeights>>,
}

impl Rules {
    /// Checks that the choices go together. The default score is `Tricks` in a game that ends, and
    /// otherwise `First`.
    pub(crate) fn new(
        source: Source,
        flips: Option<usize>,
        score: Option<Score>,
        own_coins: bool,
    ) -> Fallible<Self> {
        let source = source.canonical();
        source.check()?;
        let memory = source.memory()?.map(Arc::new);
        let is_deck = source.is_deck();
        require!(
            !(is_deck && own_coins),
            about = OWN_COINS,
            [OWN_COINS, " is for a coin or a die; all players are dealt one deck"]
        );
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
        Ok(Self { source, flips, score, own_coins, memory })
    }

    /// Where the symbols come from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// How a game is won.
    pub fn score(&self) -> Score {
        self.score
    }

    /// Whether each player throws a coin or die of their own.
    pub fn own_coins(&self) -> bool {
        self.own_coins
    }

    /// Whether all players watch one source, which has no memory.
    pub(crate) fn is_plain(&self) -> bool {
        self.option_that_is_not_plain().is_none()
    }

    /// An option that makes these rules other than [plain](Self::is_plain).
    pub(crate) fn option_that_is_not_plain(&self) -> Option<Key> {
        match self.source {
            Source::Markov { names: None, .. } => Some(STAY),
            Source::Markov { .. } => Some(TRANSITIONS),
            Source::Coin { .. }
            | Source::Die { .. }
            | Source::NamedDie { .. }
            | Source::Deck { .. } => self.own_coins.then_some(OWN_COINS),
        }
    }

    /// The number of cards or flips in a game; `None` on an endless source.
    pub fn horizon(&self) -> Option<usize> {
        match self.source_kind() {
            SourceKind::Independent(_) | SourceKind::Markov(_) => self.flips,
            SourceKind::Deck { red, black } => Some(red + black),
        }
    }

    pub(crate) fn source_kind(&self) -> SourceKind<'_> {
        match &self.source {
            Source::Coin { heads } => SourceKind::Independent(Weights::Coin { heads }),
            Source::Die { weights, .. } | Source::NamedDie { weights, .. } => {
                SourceKind::Independent(Weights::Die(weights))
            }
            Source::Markov { .. } => {
                SourceKind::Markov(self.memory.as_deref().expect("`new` has worked it out"))
            }
            &Source::Deck { red, black } => SourceKind::Deck { red, black },
        }
    }

    /// The weights of a coin or die, with or without a memory. `None` for a deck.
    pub(crate) fn throw_weights(&self) -> Option<ThrowWeights> {
        match self.source_kind() {
            SourceKind::Independent(weights) => {
                Some(ThrowWeights { rows: vec![weights.whole_numbers()] })
            }
            SourceKind::Markov(weights) => Some(weights.clone()),
            SourceKind::Deck { .. } => None,
        }
    }

    /// The throws in a game, if they were set. A deck's size is its source's.
    pub(crate) fn flips(&self) -> Option<usize> {
        self.flips
    }

    /// The chance of heads, if the source is a coin without a memory.
    pub(crate) fn heads(&self) -> Option<&Fraction> {
        match &self.source {
            Source::Coin { heads } => Some(heads),
            Source::Die { .. }
            | Source::NamedDie { .. }
            | Source::Deck { .. }
            | Source::Markov { .. } => None,
        }
    }

    /// The same game on a coin of this bias.
    pub(crate) fn with_heads(&self, heads: Fraction) -> Self {
        Self { source: Source::Coin { heads }, memory: None, ..self.clone() }
    }

    /// The same throws, with no end but the first appearance. A fair coin stands in for a deck.
    pub(crate) fn made_endless(&self) -> Self {
        let source = if self.source.is_deck() { Source::fair_coin() } else { self.source.clone() };
        Self { source, flips: None, score: Score::First, ..self.clone() }
    }

    /// The same game of throws, with this many of them.
    pub(super) fn with_flips(&self, flips: usize) -> Self {
        Self { flips: Some(flips), ..self.clone() }
    }

    /// The number of different symbols.
    pub(crate) fn symbol_count(&self) -> usize {
        match &self.source {
            Source::Die { weights, .. } | Source::NamedDie { weights, .. } => weights.len(),
            Source::Markov { transitions, .. } => transitions.len(),
            Source::Coin { .. } | Source::Deck { .. } => 2,
        }
    }

    /// The option to blame when exact values would cost too much.
    pub(crate) fn option_to_blame_for_cost(&self) -> Key {
        match self.source {
            Source::Deck { .. } => DECK,
            Source::Coin { .. } => self.flips.map_or(HEADS, |_| FLIPS),
            Source::Die { .. } | Source::NamedDie { .. } => self.flips.map_or(WEIGHTS, |_| FLIPS),
            Source::Markov { names: None, .. } => self.flips.map_or(STAY, |_| FLIPS),
            Source::Markov { .. } => self.flips.map_or(TRANSITIONS, |_| FLIPS),
        }
    }

    /// Whether all players watch one fair coin, with no end.
    pub(crate) fn is_endless_fair_coin(&self) -> bool {
        self.flips.is_none() && !self.own_coins && self.source == Source::fair_coin()
    }

    /// Whether the two differ at most in how their weights are scaled.
    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        let same_source = match self.throw_weights() {
            None => self.source == other.source,
            weights => {
                self.source.faces() == other.source.faces() && weights == other.throw_weights()
            }
        };
        same_source
            && self.flips == other.flips
            && self.score == other.score
            && self.own_coins == other.own_coins
    }
}

impl fmt::Display for Rules {
    /// The rules in words, such as "a fair coin; first to appear wins".
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let throws = wording::throws(self, &wording::source(self), self.flips.map(wording::times));
        write!(out, "{throws}; {}", self.score.in_words())
    }
}
