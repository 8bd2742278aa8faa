//! The options that say how a game is played and judged.

use std::path::PathBuf;

use web_time::Instant;

use crate::{
    error::{Fallible, require},
    game::{Game, Setup},
    input::{Recording, RedCards, Selection},
    limits,
    options::{
        BACKEND, BIT, BITS, BY_COLUMN, COLUMN, CONFIDENCE, EXPECT, GAMES, INPUT, INPUT_FORMAT,
        INPUT_OPTIONS, LENGTHS, PRECISION, RED, RNG, SAVE, SAVE_DECKS, SAVE_POINTS, SEED, SHARD,
        SKIP, TIME, WORD,
    },
    record::{Hypothesis, Judge, Shard},
    request::{checked::Context, option_values::OptionValues, prepared::Task, readers},
    run::{Experiment, PlannedRun, Size},
    sim::{Backend, generators::Generator},
    system::location::Location,
};

pub(super) fn selection(options: OptionValues) -> Fallible<Selection> {
    let selection = Selection {
        by_column: options.flag(BY_COLUMN)?,
        skip: options.words(SKIP)?,
        input_format: options.value(INPUT_FORMAT, str::parse)?,
        word: options.value(WORD, readers::small)?,
        bits: options.value(BITS, readers::small)?,
        red: options.text(RED)?,
        ..Selection::default()
    };
    selection.red.as_deref().map(str::parse::<RedCards>).transpose()?;
    Ok(selection.with_columns(options.words(COLUMN)?))
}

pub(super) fn judge(options: OptionValues) -> Fallible<Judge> {
    let judge = Judge::new().confidence(options.value(CONFIDENCE, readers::share)?);
    let Some(text) = options.text(EXPECT)? else { return Ok(judge) };
    // Plain numbers, even those like 1e-3, are chances. Anything else is read as formulas.
    let is_in_a_number = |letter: char| letter.is_ascii_digit() || ",./%eE ".contains(letter);
    let hypothesis = if text.eq_ignore_ascii_case("exact") {
        Some(Hypothesis::Exact)
    } else if text.replace("e-", "").replace("E-", "").chars().all(is_in_a_number) {
        options.list(EXPECT, str::parse)?.map(Hypothesis::Chances)
    } else {
        let listed = text.split(',').count();
        require!(
            listed <= limits::PLAYERS + 1,
            about = EXPECT,
            [EXPECT, " has {listed} chances, more than any race has outcomes"]
        );
        options.list(EXPECT, readers::formula)?.map(Hypothesis::Formulas)
    };
    Ok(Judge { hypothesis, ..judge })
}

pub(super) struct RunOptions {
    size: Option<Size>,
    seed: Option<u64>,
    judge: Judge,
    lengths: bool,
    backend: Option<Backend>,
    rng: Option<Generator>,
    bit: Option<usize>,
    input: Vec<Location>,
    selection: Selection,
    save_decks: Option<PathBuf>,
    save_points: Option<PathBuf>,
    save: Option<PathBuf>,
    shard: Option<Shard>,
}

impl RunOptions {
    pub fn read(options: OptionValues) -> Fallible<Self> {
        options.exclude(GAMES, &[PRECISION, TIME])?;
        options.exclude(PRECISION, &[TIME])?;
        if let Some(idle) = options.first_given(INPUT_OPTIONS.keys) {
            require!(
                options.has(INPUT),
                about = idle,
                [idle, " says how to read ", INPUT, "; give that too"]
            );
        }
        let games = options.value(GAMES, readers::count)?.map(Size::Games);
        let time = options.value(TIME, readers::duration)?.map(Size::Time);
        Ok(Self {
            size: games.or(time).or(options.value(PRECISION, Size::precision)?),
            seed: options.value(SEED, readers::seed)?,
            judge: judge(options)?,
            lengths: options.flag(LENGTHS)?,
            backend: options.value(BACKEND, str::parse)?,
            rng: options.value(RNG, str::parse)?,
            bit: options.value(BIT, readers::small)?,
            input: options.locations(INPUT)?,
            selection: selection(options)?,
            save_decks: options.path(SAVE_DECKS)?,
            save_points: options.path(SAVE_POINTS)?,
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
        let mut recording = None;
        if !self.input.is_empty() {
            let opened = Recording::at(self.input).map_err(|fault| fault.or_about(INPUT))?;
            let opened = recording.insert(opened.select(self.selection).stop_on(context.host.stop));
            if let Some(Size::Time(time)) = self.size {
                opened.set_deadline(Instant::now().checked_add(time));
            }
            setup = opened.supply_deck(setup, patterns).map_err(|fault| fault.or_about(INPUT))?;
        }
        // A dry run may be for another machine, which has a back end that this one lacks.
        let backend = match self.backend.unwrap_or_default() {
            Backend::Avx2 | Backend::Avx512 | Backend::Neon | Backend::Gpu
                if context.host.is_dry_run =>
            {
                Backend::Portable
            }
            backend => backend,
        };
        let experiment = Experiment::new(make_game(&setup)?)
            .size(self.size)
            .seed(self.seed)
            .judge(self.judge)
            .lengths(self.lengths)
            .threads(context.threads)
            .backend(backend)
            .rng(self.rng)
            .bit(self.bit)
            .input(recording)
            .save_decks(self.save_decks)
            .save_points(self.save_points)
            .save(self.save)
            .shard(self.shard)
            .stop_on(context.host.stop);
        Ok(Task::Simulate(Box::new(PlannedRun::new(experiment, context.reporter())?)))
    }
}
