//! The coins, dice and decks that a game can be played with.

use serde::{Deserialize, Serialize};

use super::{ThrowWeights, faces, markov};
use crate::{
    error::{Fallible, Result, require},
    limits,
    numbers::{digits::counted_plainly, fraction::Fraction},
    options::{DECK, HEADS, STAY, WEIGHTS},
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
    /// A coin or die with a memory: each throw's chances depend on the throw before.
    Markov {
        /// A die's faces, in order. Without them it is a coin, whose sides are heads and then tails.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        names: Option<Vec<String>>,
        /// For each previous face, the relative chance of each next one.
        transitions: Vec<Vec<Fraction>>,
        /// The relative chances of each game's first throw; `None` for the long-run shares.
        first_weights: Option<Vec<Fraction>>,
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

    /// A coin that repeats heads with the first of these chances, and tails with the second. Its
    /// first flip is heads with the chance `first_heads`, or else as often as in the long run.
    ///
    /// ```
    /// use penney::{Record, Setup, Source};
    ///
    /// let sticky = Source::coin_that_stays(["3/4".parse()?, "3/4".parse()?], None)?;
    /// let race = Record::exact(Setup::new().source(sticky).race(["HHH", "THH"])?)?.race();
    /// assert_eq!(race.players[0].exact.as_ref().unwrap().to_string(), "9/32");
    /// # Ok::<(), penney::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`](crate::Error::Invalid) if a chance is above 1.
    pub fn coin_that_stays(chances: [Fraction; 2], first_heads: Option<Fraction>) -> Result<Self> {
        let transitions = Self::transitions_of_staying(chances)?;
        Ok(Self::markov_coin(transitions, first_heads)?)
    }

    /// The rows of a coin that repeats heads with the first chance, and tails with the second.
    pub(crate) fn transitions_of_staying(chances: [Fraction; 2]) -> Fallible<Vec<Vec<Fraction>>> {
        for chance in &chances {
            require!(
                *chance <= Fraction::ONE,
                about = STAY,
                [STAY, " {chance} is not from 0 to 1; try 0.75, 3/4 or 75%"]
            );
        }
        let [heads, tails] = chances;
        Ok(vec![vec![heads.clone(), heads.complement()], vec![tails.complement(), tails]])
    }

    /// A coin with a memory, and with any given chance of heads at its first flip.
    pub(crate) fn markov_coin(
        transitions: Vec<Vec<Fraction>>,
        first_heads: Option<Fraction>,
    ) -> Fallible<Self> {
        if let Some(heads) = &first_heads {
            require!(
                *heads <= Fraction::ONE,
                about = HEADS,
                [HEADS, " {heads} is not from 0 to 1; try 0.6, 3/5 or 60%"]
            );
        }
        let first_weights = first_heads.map(|heads| vec![heads.clone(), heads.complement()]);
        Ok(Self::Markov { names: None, transitions, first_weights })
    }

    /// A die with a memory, whose `faces` are as [`Self::die`] takes them.
    pub(crate) fn markov_die(
        faces: &str,
        transitions: Vec<Vec<Fraction>>,
        first_weights: Option<Vec<Fraction>>,
    ) -> Fallible<Self> {
        Ok(Self::Markov { names: Some(faces::read(faces)?), transitions, first_weights })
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

    pub(crate) fn is_deck(&self) -> bool {
        match self {
            Self::Deck { .. } => true,
            Self::Coin { .. } | Self::Die { .. } | Self::NamedDie { .. } | Self::Markov { .. } => {
                false
            }
        }
    }

    /// The weights of a source with a memory, once they are checked. `None` for any other.
    pub(super) fn memory(&self) -> Fallible<Option<ThrowWeights>> {
        let Self::Markov { names, transitions, first_weights } = self else { return Ok(None) };
        let faces = names.as_ref().map(Vec::len);
        markov::throw_weights(faces, transitions, first_weights.as_deref()).map(Some)
    }

    /// A die's faces. The other sources have two sides, which can be spelled in several ways.
    pub(crate) fn faces(&self) -> Option<Vec<String>> {
        match self {
            Self::Die { faces, .. } => Some(faces::side_by_side(faces)),
            Self::NamedDie { names, .. } => Some(names.clone()),
            Self::Markov { names, .. } => names.clone(),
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
            Self::Markov { names: Some(names), .. } if faces::are_long(names) => ",",
            Self::Coin { .. } | Self::Die { .. } | Self::Deck { .. } | Self::Markov { .. } => "",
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
            Self::Markov { names, .. } => names.as_deref().map_or(Ok(()), faces::check)?,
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

pub(super) fn check_one_weight_each(weights: &[Fraction], faces: usize) -> Fallible<()> {
    let given = counted_plainly(weights.len(), "value");
    require!(
        weights.len() == faces,
        about = WEIGHTS,
        [WEIGHTS, " has {given} for {faces} faces; give one for each"]
    );
    Ok(())
}

fn check_die(names: &[String], weights: &[Fraction]) -> Fallible<()> {
    faces::check(names)?;
    check_one_weight_each(weights, names.len())?;
    require!(
        !weights.iter().any(Fraction::is_zero),
        about = WEIGHTS,
        [WEIGHTS, " has a weight of 0; leave that face off the die instead"]
    );
    Ok(())
}
