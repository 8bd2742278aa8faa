use std::path::PathBuf;

use super::Size;
use crate::{
    Backend, Game, Generator, Judge, Recording, Result, Shard, Stop, error::require, limits,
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
    pub(super) rng: Option<Generator>,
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
            rng: None,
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
    pub fn save(self, path: impl Into<Option<PathBuf>>) -> Self {
        Self { save: path.into(), ..self }
    }

    /// Also writes the decks that were played to this `.npy` file.
    pub fn save_decks(self, path: impl Into<Option<PathBuf>>) -> Self {
        Self { save_decks: path.into(), ..self }
    }

    /// Reads this generator in order, as one stream, instead of using the engine's own.
    pub fn rng(self, generator: impl Into<Option<Generator>>) -> Self {
        Self { rng: generator.into(), ..self }
    }

    /// Plays recorded flips or stored decks: all of them, unless a size is set.
    pub fn input(self, recording: impl Into<Option<Recording>>) -> Self {
        Self { input: recording.into(), ..self }
    }

    /// Ends early, with the whole units finished so far, when `stop` is set.
    pub fn stop_on(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// Refuses options that make no sense together.
    pub(super) fn check_options(&self) -> Result<()> {
        let Self { game, input, rng, shard, save_decks, .. } = self;
        let (patterns, limit) = (game.encoded_patterns().len(), limits::SIMULATED_TABLE_PATTERNS);
        require!(
            patterns <= limit,
            "a table of {patterns} patterns is past the limit of {limit} for simulation; leave out the size for exact odds"
        );
        require!(
            input.is_none() || rng.is_none(),
            "--input and --rng are two sources of flips; choose one"
        );
        require!(input.is_none() || self.seed.is_none(), "--input has no use for --seed; drop it");
        require!(
            save_decks.is_none() || game.rules().deck().is_some(),
            "--save-decks needs a deck; add --deck 52"
        );
        let in_order = [
            (input.is_some(), "--input"),
            (rng.is_some(), "--rng"),
            (save_decks.is_some(), "--save-decks"),
        ];
        if let Some((_, option)) = in_order.into_iter().find(|(given, _)| *given) {
            require!(
                shard.is_none(),
                "a run with {option} goes in order and cannot be split; drop --shard"
            );
            require!(
                self.save.as_ref().is_none_or(|path| !path.exists()),
                "a run with {option} cannot be resumed, and the --save file exists; remove it or name another"
            );
            let backend = self.backend;
            let is_unused = backend == Backend::Gpu
                || (option != "--save-decks" && backend == Backend::Reference);
            require!(!is_unused, "--backend {backend} does not play a run with {option}; drop it");
        }
        let is_one_stream = (input.is_some() || rng.is_some()) && game.rules().horizon().is_none();
        require!(
            !is_one_stream || self.backend == Backend::Auto,
            "--backend does not apply to flips that are read in order; drop it"
        );
        if shard.is_some() {
            require!(
                self.seed.is_some(),
                "--shard needs --seed, so that all shards are of one run"
            );
            let is_timed = matches!(self.size, Some(Size::Time(_)));
            require!(!is_timed, "--shard needs a fixed size; give --games instead of --time");
        }
        Ok(())
    }
}
