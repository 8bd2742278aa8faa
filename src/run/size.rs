use std::{str::FromStr, time::Duration};

use crate::{
    error::{Fallible, Result, require},
    exact::Theory,
    game::{Game, RaceSpec},
    numbers::fraction::Fraction,
    options::{GAMES, PRECISION, TIME},
    sim::work_per_symbol,
    stats::normal_quantile,
    system::workers::Workers,
};

// Work is counted in fair flips generated and matched, of which one core does about 5e10 a second.
// The costs below are rough upper bounds. They fix the default size, which is the same
// on every machine, so changing one changes what a command without a size plays.

/// The most work in the default size: under a second on one core.
const DEFAULT_WORK: f64 = 3e10;
/// A symbol that is read in order may have to be parsed, or decoded a bit at a time.
const STREAMED_SYMBOL: f64 = 300.0;
/// What a histogram adds at the most, for each game and each step.
const BINNED_GAME: f64 = 200.0;
const BINNED_SYMBOL: f64 = 10.0;
/// Matching this many symbols of the patterns costs as much as generating a fair flip.
const PATTERN_SYMBOLS_A_FLIP: f64 = 8.0;
/// Picking out the winner among other than two players costs this much a player.
const GENERAL_PLAYER: f64 = 0.5;
/// Fewer games than this leave most lanes idle, and so cost about this many times more.
const FEW_GAMES: f64 = 1e5;
const IDLE_LANES: f64 = 8.0;
/// Past this mean length even one game takes seconds, for it keeps only one lane busy. That holds up
/// to this much work a symbol; costlier symbols lower the limit in proportion.
const LONGEST_DEFAULT_GAME: f64 = (1 << 27) as f64;
const CHEAP_SYMBOL: f64 = 8.0;

// For `--time`, which must know how long the units that it starts will take.

/// A step of a vector of units takes this many nanoseconds for each unit of work that a symbol costs.
const STEP_NANOSECONDS: f64 = 5.0;
/// While a unit's last games end, its steps are counted lane by lane, which takes about this long,
/// and a nanosecond for each unit of work.
const LAST_STEPS_NANOSECONDS: f64 = 12.0;
/// The longest of a vector's 256 games lasts about this many mean lengths more than one does.
const LONGEST_OF_A_VECTOR: f64 = 5.5;
/// The reference back end is about this many times slower.
const REFERENCE_SLOWNESS: f64 = 250.0;

/// How many games to play. A deck is one game.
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
    pub fn precision(text: &str) -> Result<Self> {
        let width = Fraction::from_str(text)?.to_f64();
        Ok(if text.trim().ends_with('%') {
            Self::RelativePrecision(width)
        } else {
            Self::Precision(width)
        })
    }

    /// The option that asks for this kind of size.
    pub(super) fn key(self) -> crate::options::Key {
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

/// What it takes to play one game of each race, in fair flips.
pub(super) struct Work {
    /// The mean symbols of the longest race, and of all races together.
    pub longest_game: f64,
    pub symbols: f64,
    pub per_game: f64,
    is_endless: bool,
}

impl Work {
    pub fn of(
        game: &Game,
        theory: Option<&Theory>,
        is_binned: bool,
        is_streamed: bool,
        workers: &Workers,
    ) -> Fallible<Self> {
        let lengths =
            match (game.rules().horizon(), theory.and_then(|theory| theory.moments.as_ref())) {
                // A deck or a fixed number of flips is generated once for all of a table's races.
                (Some(horizon), _) => {
                    vec![horizon as f64; if game.is_sweep() { game.race_count() } else { 1 }]
                }
                (None, Some(moments)) => vec![moments.mean.to_f64()],
                (None, None) => crate::exact::mean_lengths(game, workers)?,
            };
        let longest_game = lengths.iter().copied().fold(0.0, f64::max);
        let symbols = lengths.iter().sum::<f64>();
        // A table's races cost the same, and a sweep's costliest coin stands for all.
        let distinct = game.races().take(if game.is_table() { 1 } else { usize::MAX });
        let (race, throwing) = (
            game.race(&game.lineups().next().unwrap_or_default()),
            distinct.map(|race| work_per_symbol(&race)).fold(0.0, f64::max),
        );
        let generating = if is_streamed { STREAMED_SYMBOL } else { throwing };
        let shares_symbols = game.is_table() && game.rules().horizon().is_some();
        let races_a_symbol = if shares_symbols { game.race_count() } else { 1 };
        let per_symbol = generating + matching(&race) * races_a_symbol as f64;
        let binning = if is_binned { BINNED_GAME + BINNED_SYMBOL * symbols } else { 0.0 };
        Ok(Self {
            longest_game,
            symbols,
            per_game: symbols * per_symbol + binning,
            is_endless: game.rules().horizon().is_none(),
        })
    }

    /// Roughly how long one thread takes over a vector of units of `games` each.
    pub fn seconds(&self, games: u64, backend: crate::sim::Backend) -> f64 {
        let games_a_lane = games.div_ceil(64) as f64;
        let nanoseconds = if self.is_endless {
            (games_a_lane + LONGEST_OF_A_VECTOR)
                * (self.symbols * LAST_STEPS_NANOSECONDS + self.per_game)
        } else {
            games_a_lane * self.per_game * STEP_NANOSECONDS
        };
        nanoseconds / 1e9
            * if backend == crate::sim::Backend::Reference { REFERENCE_SLOWNESS } else { 1.0 }
    }

    /// A power of ten, fixed by the game alone, that takes under a second.
    pub fn default_games(&self) -> Fallible<u64> {
        require!(
            self.longest_game * (self.per_game / self.symbols / CHEAP_SYMBOL).max(1.0)
                <= LONGEST_DEFAULT_GAME,
            about = GAMES,
            [
                "one game lasts about ",
                format!("{:.0e}", self.longest_game),
                " symbols, so there is no quick default size; give ",
                GAMES,
                " or ",
                TIME,
                ", or use `odds`"
            ]
        );

        let games = DEFAULT_WORK / self.per_game;
        let games = if games < FEW_GAMES { games / IDLE_LANES } else { games };
        Ok(10u64.pow((games as u64).max(1).ilog10()))
    }
}

fn matching(race: &RaceSpec) -> f64 {
    race.total_length() as f64 / PATTERN_SYMBOLS_A_FLIP
        + if race.players() == 2 { 0.0 } else { race.players() as f64 * GENERAL_PLAYER }
}
