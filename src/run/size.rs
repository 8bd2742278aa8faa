//! How many games a run is asked to play: a count, a precision or a time.

use std::{str::FromStr, time::Duration};

use crate::{
    error::{Fallible, Result, require},
    exact::Theory,
    numbers::fraction::Fraction,
    options::{GAMES, Key, PRECISION, TIME},
    stats::normal_quantile,
};

/// How many games to play. A deck is one game.
///
/// ```
/// use penney::{Experiment, Game, Size};
///
/// let size = Size::precision("0.01")?;
/// assert_eq!(size, Size::Precision(0.01));
/// let record = Experiment::new(Game::new(["HH", "TH"])?).size(size).run()?;
/// assert_eq!(record.games(), Some(7203));
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Size {
    /// Exactly this many, in each race.
    Games(u64),
    /// As many, fixed beforehand, as give every rate's interval about this half-width.
    Precision(f64),
    /// As many, fixed beforehand, as make the half-width this share of the rarest outcome's chance.
    RelativePrecision(f64),
    /// Units are started for this long, and those begun are finished.
    Time(Duration),
}

impl Size {
    /// Reads a half-width such as `0.001`, or one relative to the rarest outcome such as `1%`.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`](crate::Error::Invalid) if `text` is not a number. Its range is checked
    /// only when the run is planned.
    pub fn precision(text: &str) -> Result<Self> {
        let width = Fraction::from_str(text)?.to_f64();
        Ok(if text.trim().ends_with('%') {
            Self::RelativePrecision(width)
        } else {
            Self::Precision(width)
        })
    }

    /// The option that asks for this kind of size.
    pub(super) fn key(self) -> Key {
        match self {
            Self::Games(_) => GAMES,
            Self::Precision(_) | Self::RelativePrecision(_) => PRECISION,
            Self::Time(_) => TIME,
        }
    }

    /// The number of games, as a float because it may be past every limit; `None` for a time.
    pub(super) fn games(self, theory: Option<&Theory>, confidence: f64) -> Fallible<Option<f64>> {
        let (width, is_relative) = match self {
            Self::Games(games) => {
                require!(games > 0, about = GAMES, [GAMES, " is at least 1"]);
                return Ok(Some(games as f64));
            }
            Self::Time(time) => {
                require!(!time.is_zero(), about = TIME, [TIME, " must be above 0, as in 90s"]);
                return Ok(None);
            }
            Self::Precision(width) => (width, false),
            Self::RelativePrecision(share) => (share, true),
        };
        require!(
            0.0 < width && width < 1.0,
            about = PRECISION,
            [PRECISION, " is between 0 and 1, as in 0.001 or 1%"]
        );
        let z_squared = normal_quantile(confidence).powi(2);
        let needed = |chance: f64| {
            let width = if is_relative { width * chance } else { width };
            // The half-width is z √(p(1 - p)/n), but even for a sure outcome about z²/2n.
            (z_squared * chance * (1.0 - chance) / width / width)
                .max(z_squared / 2.0 / width)
                .ceil()
        };
        let Some(theory) = theory else {
            require!(
                !is_relative,
                about = PRECISION,
                [
                    PRECISION,
                    " in percent needs the exact odds, which are out of reach; give a width such as 0.001"
                ]
            );
            // An even chance needs the most games.
            return Ok(Some(needed(0.5)));
        };
        let chances = theory.chances.iter().flatten().filter(|chance| !chance.is_zero());
        Ok(Some(
            chances
                .map(|chance| needed(chance.to_f64().max(f64::MIN_POSITIVE)))
                .fold(1.0, f64::max),
        ))
    }
}
