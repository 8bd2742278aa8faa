//! The options that say how a game is played and judged.

use std::path::PathBuf;

use crate::{
    Backend, Experiment, Game, Generator, Judge, Recording, Setup, Shard, Size,
    error::{Fallible, require},
    keys::{
        BACKEND, COLUMN, CONFIDENCE, EXPECT, GAMES, INPUT, Key, LENGTHS, PRECISION, RNG, SAVE,
        SAVE_DECKS, SEED, SHARD, TIME,
    },
    location::Location,
    request::{options::Options, outputs::check_apart, prepared::Task, question::Context, readers},
    run::PlannedRun,
};

pub(super) const JUDGE: &[Key] = &[CONFIDENCE, EXPECT];
pub(super) const SIZES: &[Key] = &[GAMES, PRECISION, TIME];
/// Those that only a simulation has a use for, besides the above and `input`.
pub(super) const SIMULATION: &[Key] = &[SEED, BACKEND, RNG, COLUMN, SAVE_DECKS, SAVE, SHARD];

pub(super) fn judge(options: Options) -> Fallible<Judge> {
    Ok(Judge::new()
        .confidence(options.value(CONFIDENCE, readers::share)?)
        .expect(options.list(EXPECT, str::parse)?))
}

pub(super) struct RunOptions {
    size: Option<Size>,
    seed: Option<u64>,
    judge: Judge,
    lengths: bool,
    backend: Option<Backend>,
    rng: Option<Generator>,
    input: Vec<Location>,
    column: Option<String>,
    save_decks: Option<PathBuf>,
    save: Option<PathBuf>,
    shard: Option<Shard>,
}

impl RunOptions {
    pub fn read(options: Options) -> Fallible<Self> {
        options.exclude(GAMES, &[PRECISION, TIME])?;
        options.exclude(PRECISION, &[TIME])?;
        require!(
            !options.has(COLUMN) || options.has(INPUT),
            "{COLUMN} picks a column of {INPUT}; give that too"
        );
        let games = options.value(GAMES, readers::count)?.map(Size::Games);
        let time = options.value(TIME, readers::duration)?.map(Size::Time);
        Ok(Self {
            size: games.or(time).or(options.value(PRECISION, Size::precision)?),
            seed: options.value(SEED, readers::seed)?,
            judge: judge(options)?,
            lengths: options.flag(LENGTHS)?,
            backend: options.value(BACKEND, str::parse)?,
            rng: options.value(RNG, str::parse)?,
            input: options.locations(INPUT)?,
            column: options.text(COLUMN)?,
            save_decks: options.path(SAVE_DECKS)?,
            save: options.path(SAVE)?,
            shard: options.value(SHARD, str::parse)?,
        })
    }

    /// Plans the game that `make_game` makes of `setup`, once any stored decks have said what the
    /// deck is.
    pub fn plan(
        self,
        mut setup: Setup,
        patterns: &[&str],
        make_game: impl FnOnce(&Setup) -> Fallible<Game>,
        context: Context,
    ) -> Fallible<Task> {
        check_apart(&self.input, context.outputs, self.save_decks.as_deref())?;
        let mut recording = None;
        if !self.input.is_empty() {
            let opened = Recording::at(self.input).map_err(|fault| fault.or_about(INPUT))?;
            let opened =
                recording.insert(opened.column(self.column.as_deref()).stop_on(context.stop));
            setup = opened.supply_deck(setup, patterns).map_err(|fault| fault.or_about(INPUT))?;
        }
        let experiment = Experiment::new(make_game(&setup)?)
            .size(self.size)
            .seed(self.seed)
            .judge(self.judge)
            .lengths(self.lengths)
            .threads(context.threads)
            .backend(self.backend.unwrap_or_default())
            .rng(self.rng)
            .input(recording)
            .save_decks(self.save_decks)
            .save(self.save)
            .shard(self.shard)
            .stop_on(context.stop);
        Ok(Task::Simulate(Box::new(PlannedRun::new(experiment, context.reporter())?)))
    }
}
