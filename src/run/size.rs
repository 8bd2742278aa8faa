use std::{str::FromStr, time::Duration};

use crate::{
    Fraction, Game, Result, error::require, exact::Theory, game::RaceSpec, sim::work_per_symbol,
    stats::normal_quantile,
};

/// The default size does at most this much work, where drawing and matching a fair flip is 1.
const DEFAULT_WORK: f64 = 3e10;
/// Past this mean length even one game takes seconds, for it keeps only one lane busy.
const LONGEST_DEFAULT_GAME: f64 = (1 << 27) as f64;

/// How many games to play. A deck is one game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Size {
    /// Exactly this many, in each race.
    Games(u64),
    /// As many, fixed beforehand, as give every rate's interval this half-width.
    Precision(f64),
    /// As many, fixed beforehand, as make the half-width this share of the rarest outcome's chance.
    RelativePrecision(f64),
    /// Units are started for this long, and those begun are finished.
    Time(Duration),
}

impl Size {
    /// Reads a half-width such as `0.001`, or one relative to the rarest outcome such as `1%`.
    pub fn precision(text: &str) -> Result<Self> {
        let width = Fraction::from_str(text)?.to_f64();
        Ok(if text.trim().ends_with('%') {
            Self::RelativePrecision(width)
        } else {
            Self::Precision(width)
        })
    }

    /// The number of games, as a float because it may be past every limit; `None` for a time.
    pub(super) fn games(self, theory: Option<&Theory>, confidence: f64) -> Result<Option<f64>> {
        let (width, is_relative) = match self {
            Self::Games(games) => {
                require!(games > 0, "--games is at least 1");
                return Ok(Some(games as f64));
            }
            Self::Time(time) => {
                require!(!time.is_zero(), "--time must be above 0, as in 90s");
                return Ok(None);
            }
            Self::Precision(width) => (width, false),
            Self::RelativePrecision(share) => (share, true),
        };
        require!(0.0 < width && width < 1.0, "--precision is between 0 and 1, as in 0.001 or 1%");
        let z_squared = normal_quantile(confidence).powi(2);
        let needed = |chance: f64| {
            let width = if is_relative { width * chance } else { width };
            // Even a sure outcome's interval has a width, of about z squared over the games.
            (z_squared * chance * (1.0 - chance) / width / width)
                .max(z_squared / 2.0 / width)
                .ceil()
        };
        let Some(theory) = theory else {
            require!(
                !is_relative,
                "--precision in percent needs the exact odds, which are out of reach; give a width such as 0.001"
            );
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

/// What it takes to play one game of each race, in the unit of [`DEFAULT_WORK`].
pub(super) struct Work {
    /// The mean symbols of the longest race, and of all races together.
    pub longest_game: f64,
    pub symbols: f64,
    pub per_game: f64,
}

impl Work {
    pub fn of(game: &Game, theory: Option<&Theory>, is_binned: bool, is_streamed: bool) -> Self {
        let race = game.race(&game.lineups().next().unwrap_or_default());
        let (longest_game, symbols) =
            match (game.rules().horizon(), theory.and_then(|theory| theory.moments.as_ref())) {
                (Some(horizon), _) => (horizon as f64, horizon as f64),
                (None, Some(moments)) => (moments.mean.to_f64(), moments.mean.to_f64()),
                (None, None) => crate::exact::table_lengths(game),
            };
        let drawing = if is_streamed { 300.0 } else { work_per_symbol(&race) };
        let races_a_symbol = if game.rules().horizon().is_some() { game.race_count() } else { 1 };
        let per_symbol = drawing + matching(&race) * races_a_symbol as f64;
        let binning = if is_binned { 200.0 + 10.0 * symbols } else { 0.0 };
        Self { longest_game, symbols, per_game: symbols * per_symbol + binning }
    }

    /// A power of ten, fixed by the game alone, that takes under a second.
    pub fn default_games(&self) -> Result<u64> {
        require!(
            self.longest_game * (self.per_game / self.symbols / 8.0).max(1.0)
                <= LONGEST_DEFAULT_GAME,
            "one game lasts about {:.0e} symbols, so there is no quick default size; \
             give --games or --time, or use `odds`",
            self.longest_game
        );
        // Few games leave most lanes idle.
        let games = DEFAULT_WORK / self.per_game;
        let games = if games < 1e5 { games / 8.0 } else { games };
        Ok(10u64.pow((games as u64).max(1).ilog10()))
    }
}

fn matching(race: &RaceSpec) -> f64 {
    race.total_length() as f64 / 8.0
        + if race.players() == 2 { 0.0 } else { race.players() as f64 / 2.0 }
}
