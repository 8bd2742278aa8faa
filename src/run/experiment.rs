//! [`Experiment`]: the choices that make up a simulation.

use std::path::PathBuf;

use super::Size;
use crate::{
    game::Game,
    input::Recording,
    record::{Judge, Shard},
    sim::{Backend, generators::Generator},
    system::stop::Stop,
};

/// A game to simulate, and how. Every choice has a default.
///
/// ```
/// use penney::{Experiment, Game};
///
/// let experiment = Experiment::new(Game::new(["BBB", "RBB"])?).games(10_000).seed(1);
/// assert_eq!(experiment.run()?.games(), Some(10_000));
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Experiment {
    pub(super) game: Game,
    pub(super) size: Option<Size>,
    pub(super) seed: Option<u64>,
    pub(super) judge: Judge,
    pub(super) lengths: bool,
    pub(super) threads: Option<usize>,
    pub(super) backend: Backend,
    pub(super) shard: Option<Shard>,
    pub(super) save: Option<PathBuf>,
    pub(super) save_decks: Option<PathBuf>,
    pub(super) save_points: Option<PathBuf>,
    pub(super) rng: Option<Generator>,
    pub(super) bit: Option<usize>,
    pub(super) input: Option<Recording>,
    pub(super) stop: Stop,
}

impl Experiment {
    /// Under a second's worth of games, from a fresh seed, on all cores.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            size: None,
            seed: None,
            judge: Judge::new(),
            lengths: false,
            threads: None,
            backend: Backend::Auto,
            shard: None,
            save: None,
            save_decks: None,
            save_points: None,
            rng: None,
            bit: None,
            input: None,
            stop: Stop::new(),
        }
    }

    /// Plays exactly this many games in each race.
    pub fn games(self, games: u64) -> Self {
        self.size(Size::Games(games))
    }

    /// Plays to a count, a precision or a time.
    pub fn size(self, size: impl Into<Option<Size>>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// One seed, below 2^53, gives the same counts on any threads and back end.
    pub fn seed(self, seed: impl Into<Option<u64>>) -> Self {
        Self { seed: seed.into(), ..self }
    }

    /// Sets the confidence of the intervals, and what the counts are tested against.
    pub fn judge(self, judge: Judge) -> Self {
        Self { judge, ..self }
    }

    /// Also measures the distribution of the game's length, or of its tricks.
    pub fn lengths(self, lengths: bool) -> Self {
        Self { lengths, ..self }
    }

    /// Uses this many threads.
    pub fn threads(self, threads: impl Into<Option<usize>>) -> Self {
        Self { threads: threads.into(), ..self }
    }

    /// Plays on this back end.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Plays only this share of the run. It needs a seed and a fixed size.
    pub fn shard(self, shard: impl Into<Option<Shard>>) -> Self {
        Self { shard: shard.into(), ..self }
    }

    /// Saves to this file as it goes, and resumes or tops up what the file already holds.
    ///
    /// ```
    /// use penney::{Experiment, Game};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let file = folder.path().join("run.json");
    /// let game = Game::new(["HH", "TH"])?;
    /// Experiment::new(game.clone()).games(1000).seed(1).save(file.clone()).run()?;
    ///
    /// // The file supplies the seed, and the counts are those of one run of 3000 games.
    /// let topped_up = Experiment::new(game.clone()).games(3000).save(file).run()?;
    /// let at_once = Experiment::new(game).games(3000).seed(1).run()?;
    /// let wins = |record: &penney::Record| record.race().players[0].measured.unwrap().count;
    /// assert_eq!(wins(&topped_up), wins(&at_once));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(self, path: impl Into<Option<PathBuf>>) -> Self {
        Self { save: path.into(), ..self }
    }

    /// Also writes the decks that were played to this `.npy` file, resumed ones included.
    pub fn save_decks(self, path: impl Into<Option<PathBuf>>) -> Self {
        Self { save_decks: path.into(), ..self }
    }

    /// Also writes each game's points to this `.npy` or `.csv` file, with a row for each game and a
    /// column for each player. The winner of an endless race has one point.
    ///
    /// ```
    /// use penney::{Experiment, Game};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let file = folder.path().join("points.csv");
    /// Experiment::new(Game::new(["BBB", "RBB"])?).games(100).save_points(file.clone()).run()?;
    /// assert_eq!(std::fs::read_to_string(file)?.lines().count(), 1 + 100);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save_points(self, path: impl Into<Option<PathBuf>>) -> Self {
        Self { save_points: path.into(), ..self }
    }

    /// Reads this generator in order, as one stream, instead of using the engine's own.
    pub fn rng(self, generator: impl Into<Option<Generator>>) -> Self {
        Self { rng: generator.into(), ..self }
    }

    /// Reads only this bit of each word of the generator, or of
    /// [a recording of words](Recording::words). Bit 0 is the lowest, as in `rand() % 2`.
    pub fn bit(self, bit: impl Into<Option<usize>>) -> Self {
        Self { bit: bit.into(), ..self }
    }

    /// Plays recorded flips or stored decks: all of them, unless a size is set.
    pub fn input(self, recording: impl Into<Option<Recording>>) -> Self {
        Self { input: recording.into(), ..self }
    }

    /// Ends early, with the whole units finished so far, when `stop` is set.
    pub fn stop_on(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// Whether the symbols are read in order, and not generated by the engine.
    pub(super) fn is_streamed(&self) -> bool {
        self.input.is_some() || self.rng.is_some()
    }

    /// Whether endless races follow one stream, which no back end plays.
    pub(super) fn is_one_stream(&self) -> bool {
        self.is_streamed() && self.game.rules().horizon().is_none()
    }
}
