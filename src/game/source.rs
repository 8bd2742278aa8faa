//! The coins, dice and decks that a game can be played with.

use serde::{Deserialize, Serialize};

use super::{SourceKind, Weights, faces};
use crate::{
    error::{Fallible, Result, require},
    limits,
    numbers::fraction::Fraction,
    options::{DECK, HEADS, WEIGHTS},
};

/// Where the symbols come from. A source is checked when a game is made with it.
///
/// ```
/// use penney::{Setup, Source};
///
/// let coin = Source::Coin { heads: "0.6".parse()? };
/// let game = Setup::new().source(coin).race(["HH", "TH"])?;
/// assert_eq!(game.rules().to_string(), "a coin with heads at 3/5; first to appear wins");
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "source", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Source {
    /// A coin, fair or biased.
    Coin {
        /// The chance of heads, strictly between 0 and 1.
        heads: Fraction,
    },
    /// A die with one character on each face.
    Die {
        /// The faces, in order.
        faces: String,
        /// Each face's relative chance.
        weights: Vec<Fraction>,
    },
    /// A die on which some face has several characters, such as `20` or `red`. Its patterns have
    /// commas between their symbols.
    #[serde(rename = "named-die")]
    NamedDie {
        /// The faces, in order.
        names: Vec<String>,
        /// Each face's relative chance.
        weights: Vec<Fraction>,
    },
    /// A shuffled deck of two colours.
    Deck {
        /// How many cards are red.
        red: usize,
        /// How many cards are black.
        black: usize,
    },
}

impl Source {
    /// A coin that lands heads half of the time.
    pub fn fair_coin() -> Self {
        Self::Coin { heads: Fraction::new(1u8, 2u8) }
    }

    /// A die whose faces are equally likely.
    pub fn fair_die(faces: &str) -> Self {
        Self::Die { faces: faces.into(), weights: faces.chars().map(|_| Fraction::ONE).collect() }
    }

    /// A die as `--die` takes it: `d20`, `2-12`, `red,black,green` or `ACGT`. It is fair without
    /// `weights`.
    ///
    /// ```
    /// use penney::Source;
    ///
    /// assert_eq!(Source::die("d6", None)?, Source::fair_die("123456"));
    /// # Ok::<(), penney::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`](crate::Error::Invalid) if a numbered die, such as `d65`, does not have 2
    /// to 64 faces. Other faces, and the weights, are checked when a game is made.
    pub fn die(faces: &str, weights: Option<Vec<Fraction>>) -> Result<Self> {
        Ok(Self::typed_die(faces, weights)?)
    }

    /// [`Self::die`], with a fault that names its option.
    pub(crate) fn typed_die(faces: &str, weights: Option<Vec<Fraction>>) -> Fallible<Self> {
        let names = faces::read(faces)?;
        let of_a_sum = faces::weights_of_a_sum(faces);
        require!(
            of_a_sum.is_none() || weights.is_none(),
            about = WEIGHTS,
            ["a sum of dice has weights of its own; drop ", WEIGHTS]
        );
        let of_a_sum =
            of_a_sum.map(|ways| ways.into_iter().map(|ways| Fraction::new(ways, 1u8)).collect());
        let weights = weights.or(of_a_sum).unwrap_or_else(|| vec![Fraction::ONE; names.len()]);
        Ok(Self::NamedDie { names, weights }.canonical())
    }

    /// Turns a `NamedDie` of one-character faces into a `Die`, so that equal dice compare equal.
    pub(super) fn canonical(self) -> Self {
        match self {
            Self::NamedDie { names, weights }
                if names.iter().all(|name| name.chars().count() == 1) =>
            {
                Self::Die { faces: names.concat(), weights }
            }
            other => other,
        }
    }

    pub(crate) fn kind(&self) -> SourceKind<'_> {
        match self {
            Self::Coin { heads } => SourceKind::Independent(Weights::Coin { heads }),
            Self::Die { weights, .. } | Self::NamedDie { weights, .. } => {
                SourceKind::Independent(Weights::Die(weights))
            }
            &Self::Deck { red, black } => SourceKind::Deck { red, black },
        }
    }

    /// A die's faces. The other sources have two sides, which can be spelled in several ways.
    pub(crate) fn faces(&self) -> Option<Vec<String>> {
        match self {
            Self::Die { faces, .. } => Some(faces::side_by_side(faces)),
            Self::NamedDie { names, .. } => Some(names.clone()),
            Self::Coin { .. } | Self::Deck { .. } => None,
        }
    }

    /// A die's faces, as `--die` takes them.
    pub(crate) fn typed_faces(&self) -> Option<String> {
        self.faces().map(|names| faces::typed(&names))
    }

    /// What stands between the symbols of a spelled pattern.
    pub(crate) fn separator(&self) -> &'static str {
        match self {
            Self::NamedDie { .. } => ",",
            Self::Coin { .. } | Self::Die { .. } | Self::Deck { .. } => "",
        }
    }

    /// The symbols of a pattern that penney has spelled.
    pub(crate) fn split<'a>(&self, pattern: &'a str) -> Vec<&'a str> {
        pattern.split(self.separator()).filter(|symbol| !symbol.is_empty()).collect()
    }

    /// A warning for a die that is probably not the one that was meant, such as `20` for `d20`.
    pub(crate) fn note(&self) -> Option<String> {
        faces::note(&self.faces()?)
    }

    /// Refuses a source that cannot be played, or that is past a limit.
    pub(super) fn check(&self) -> Fallible<()> {
        match self {
            Self::Coin { heads } => {
                require!(
                    !heads.is_zero() && *heads < Fraction::ONE,
                    about = HEADS,
                    [HEADS, " {heads} is not between 0 and 1; try 0.6, 3/5 or 60%"]
                );
            }
            Self::Die { faces, weights } => check_die(&faces::side_by_side(faces), weights)?,
            Self::NamedDie { names, weights } => check_die(names, weights)?,
            &Self::Deck { red, black } => {
                require!(
                    red > 0 && black > 0,
                    about = DECK,
                    [DECK, " needs cards of both colours, as in 26,26"]
                );
                let cards = red.saturating_add(black);
                let limit = limits::CARDS;
                require!(
                    cards <= limit,
                    about = DECK,
                    [DECK, " has {cards} cards; the limit is {limit}"]
                );
            }
        }
        Ok(())
    }
}

fn check_die(names: &[String], weights: &[Fraction]) -> Fallible<()> {
    faces::check(names)?;
    let given = weights.len();
    let count = names.len();
    require!(
        given == count,
        about = WEIGHTS,
        [WEIGHTS, " has {given} values for {count} faces; give one for each"]
    );
    require!(
        !weights.iter().any(Fraction::is_zero),
        about = WEIGHTS,
        [WEIGHTS, " has a weight of 0; leave that face off the die instead"]
    );
    Ok(())
}
