//! Estimates what a game costs to play, for the default size, `--time` and the choice of a GPU.
//!
//! Work is counted in fair flips generated and matched, of which one core does about 5e10 a second.
//! The costs below are rough upper bounds. They fix the default size, which is the same on every
//! machine, so changing one changes what a command without a size plays.

use crate::{
    error::{Fallible, require},
    exact::{Theory, mean_lengths},
    game::{Game, RaceSpec},
    options::{GAMES, TIME},
    sim::{Backend, work_per_symbol},
    system::workers::Workers,
};

/// The most work in the default size: under a second on one core.
const DEFAULT_WORK: f64 = 3e10;
/// A symbol that is read in order may have to be parsed, or decoded a bit at a time.
const STREAMED_SYMBOL: f64 = 300.0;
/// What a histogram adds at the most, for each game and each step.
const BINNED_GAME: f64 = 200.0;
const BINNED_SYMBOL: f64 = 10.0;
/// Matching this many symbols of the patterns costs as much as generating a fair flip.
const PATTERN_SYMBOLS_PER_FLIP: f64 = 8.0;
/// Picking out the winner in any but a plain race of two costs this much a pattern.
const GENERAL_PLAYER: f64 = 0.5;
/// Fewer games than this leave most lanes idle, and so cost about this many times more.
const FEW_GAMES: f64 = 1e5;
const IDLE_LANES: f64 = 8.0;
/// Past this mean length even one game takes seconds, for it keeps only one lane busy. That holds
/// up to `CHEAP_SYMBOL` work a symbol; costlier symbols lower the limit in proportion.
const LONGEST_DEFAULT_GAME: f64 = (1 << 27) as f64;
const CHEAP_SYMBOL: f64 = 8.0;

// For `--time`, which must know how long the units that it starts will take.

const LANES_PER_UNIT: u64 = 64;
/// A step of a vector of units takes this many nanoseconds for each flip's work in a symbol.
const STEP_NANOSECONDS: f64 = 5.0;
/// While a unit's last games end, its steps are counted lane by lane, which takes about this long,
/// and a nanosecond for each flip's work.
const LAST_STEPS_NANOSECONDS: f64 = 12.0;
/// The longest of a vector's 256 games lasts about this many mean lengths more than one does.
const LONGEST_OF_A_VECTOR: f64 = 5.5;
/// The reference back end is about this many times slower.
const REFERENCE_SLOWNESS: f64 = 250.0;

/// What it takes to play one game of each race, in fair flips.
pub(super) struct Work {
    /// The mean symbols in a game of the longest race.
    pub longest_game: f64,
    /// The mean symbols in one game of each race, together.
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
        let rules = game.rules();
        let shares_symbols = game.is_table() && rules.horizon().is_some() && !rules.own_coins();
        let lengths =
            match (game.rules().horizon(), theory.and_then(|theory| theory.moments.as_ref())) {
                // A deck or a fixed number of flips is generated once for all of a table's races.
                (Some(horizon), _) => {
                    vec![horizon as f64; if shares_symbols { 1 } else { game.race_count() }]
                }
                (None, Some(moments)) => vec![moments.mean.to_f64()],
                (None, None) => mean_lengths(game, workers)?,
            };
        let longest_game = lengths.iter().copied().fold(0.0, f64::max);
        let symbols = lengths.iter().sum::<f64>();
        // A table's races cost the same, and a sweep's costliest coin stands for all.
        let distinct = game.races().take(if game.is_table() { 1 } else { usize::MAX });
        let throwing = distinct.map(|race| work_per_symbol(&race)).fold(0.0, f64::max);
        let race = game.race(&game.lineups().next().unwrap_or_default());
        let generating = if is_streamed { STREAMED_SYMBOL } else { throwing };
        let races_per_symbol = if shares_symbols { game.race_count() } else { 1 };
        let per_symbol = generating + matching(&race) * races_per_symbol as f64;
        let binning = if is_binned { BINNED_GAME + BINNED_SYMBOL * symbols } else { 0.0 };
        Ok(Self {
            longest_game,
            symbols,
            per_game: symbols * per_symbol + binning,
            is_endless: game.rules().horizon().is_none(),
        })
    }

    /// Roughly how long one thread takes over a vector of units of `games` each.
    pub fn seconds(&self, games: u64, backend: Backend) -> f64 {
        let games_per_lane = games.div_ceil(LANES_PER_UNIT) as f64;
        let nanoseconds = if self.is_endless {
            (games_per_lane + LONGEST_OF_A_VECTOR)
                * (self.symbols * LAST_STEPS_NANOSECONDS + self.per_game)
        } else {
            games_per_lane * self.per_game * STEP_NANOSECONDS
        };
        let slowness = if backend == Backend::Reference { REFERENCE_SLOWNESS } else { 1.0 };
        nanoseconds / 1e9 * slowness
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

/// The work of looking for the race's patterns at one symbol.
fn matching(race: &RaceSpec) -> f64 {
    race.total_length() as f64 / PATTERN_SYMBOLS_PER_FLIP
        + if race.players() == 2 && race.is_plain() {
            0.0
        } else {
            race.patterns.len() as f64 * GENERAL_PLAYER
        }
}
