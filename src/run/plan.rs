//! Checks an experiment and settles everything about it before any game is played.

use super::{Experiment, Size, game_files::GameFiles, resume::resume, work::Work};
use crate::{
    error::{Fallible, Fault, Result, message, require},
    exact::Detail,
    game::Game,
    limits,
    numbers::digits::counted_plainly,
    options::{GAMES, PRECISION, TIME},
    record::{
        CheckedJudge, ExactValues, Judge, Origin, Part, Record, RunInfo, SaveFile, Shard, Units,
    },
    sim::{Engine, Outlook, RANDOM_VERSION, Schedule, Tally},
    system::{seed, threads::Threads, workers::Workers},
};

/// One thread does about this much work in a second.
const WORK_PER_SECOND: f64 = 5e10;
/// A timed run starts no unit that would take longer than its time twice over, and this much more.
const OVERRUN_SECONDS: f64 = 1.0;
/// Without a size, the points of no more games than this are written.
const DEFAULT_POINTS: u64 = 1_000_000;

/// An [`Experiment`] that is checked and ready to run. It holds the lock on its save file.
///
/// ```
/// use penney::{Experiment, Game};
///
/// let game = Game::new(["HH", "TH"])?;
/// assert!(Experiment::new(game.clone()).games(0).plan().is_err());
///
/// let plan = Experiment::new(game).games(1000).plan()?;
/// let record = plan.run(|progress| eprintln!("{} games so far", progress.games))?;
/// assert_eq!(record.games(), Some(1000));
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Debug)]
pub struct Plan(pub(super) Stage);

#[derive(Debug)]
pub(super) enum Stage {
    Ready(Box<PlannedRun>),
    /// The stop came during the exact values, so there is only this record of no games.
    Stopped(Box<Record>),
}

/// An experiment with its size, seed, back end and files settled.
#[derive(Debug)]
pub(crate) struct PlannedRun {
    pub(super) experiment: Experiment,
    pub(super) exact_values: ExactValues,
    pub(super) judge: CheckedJudge,
    pub(super) threads: Threads,
    pub(super) engine: Engine,
    /// `None` for a run that is ended by the clock or by its input.
    pub(super) games: Option<u64>,
    /// The most games in a unit that a timed run may start.
    pub(super) largest_unit: u64,
    /// What has been played so far.
    pub(super) part: Part,
    pub(super) save_file: Option<SaveFile>,
    pub(super) game_files: GameFiles,
    pub(super) notes: Vec<String>,
}

impl Experiment {
    /// Checks everything and works out the exact values, but plays nothing yet.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`](crate::Error::Invalid) if options conflict or are past a limit, and
    /// [`Error::Backend`](crate::Error::Backend) if the back end is missing.
    /// [`Error::Input`](crate::Error::Input) if the save file is in use, is damaged or holds
    /// another run, and [`Error::Io`](crate::Error::Io) if a file cannot be opened. A stop is not
    /// an error: it gives a plan of no games.
    pub fn plan(self) -> Result<Plan> {
        let game = self.game.clone();
        let judge = self.judge.clone();
        match PlannedRun::new(self, |_, _| {}) {
            Err(fault) if fault.is_stop() => {
                Ok(Plan(Stage::Stopped(Box::new(no_games(game, &judge)))))
            }
            planned => Ok(Plan(Stage::Ready(Box::new(planned?)))),
        }
    }
}

fn no_games(game: Game, judge: &Judge) -> Record {
    let run = RunInfo { interrupted: true, ..RunInfo::new("none".into(), None, 0) };
    Record::measured(
        ExactValues::stopped(game),
        Vec::new(),
        &CheckedJudge::of_nothing(judge),
        Some(run),
    )
}

impl PlannedRun {
    /// `report` is told how far the exact values have come.
    pub fn new(experiment: Experiment, report: impl FnMut(u64, u64)) -> Fallible<Self> {
        experiment.check_options()?;
        let game = &experiment.game;
        let threads = Threads::new(experiment.threads)?;
        let workers = Workers::new(Some(threads.count()), &experiment.stop, report)?;
        let judge = experiment.judge.check(game, &workers)?;
        let detail = if experiment.lengths { Detail::LawsByOutcome } else { Detail::Law };
        let exact_values = ExactValues::new(game.clone(), detail, &workers)?;
        let theory = exact_values.theory();
        let bins = exact_values.bins;
        let work = Work::of(game, theory, experiment.lengths, experiment.is_streamed(), &workers)?;

        let games = games_to_play(&experiment, &exact_values, &work)?;
        let part = Part::new(origin(&experiment, &work, games)?, Tally::empty(game, bins));
        let engine = Engine::new(
            experiment.backend,
            game,
            bins,
            outlook(&experiment, &part, &work, &threads),
        )?;
        let notes = threads.note().into_iter().chain(engine.note()).collect();
        let mut planned = Self {
            experiment,
            exact_values,
            judge,
            threads,
            engine,
            games,
            part,
            save_file: None,
            game_files: GameFiles::default(),
            notes,
            largest_unit: u64::MAX,
        };
        planned.open_files(&workers)?;
        planned.limit_units(&work)?;
        Ok(planned)
    }

    /// The game, and where its games will come from.
    #[cfg(feature = "configs")]
    pub fn game_and_origin(&self) -> (&Game, &Origin) {
        (&self.experiment.game, &self.part.origin)
    }

    /// Units are never abandoned for time, since that would favour short games. So a timed run
    /// starts only those that it can finish in about its time, and is refused if there are none.
    fn limit_units(&mut self, work: &Work) -> Fallible<()> {
        let (Some(Size::Time(time)), Some(units)) = (self.experiment.size, self.part.units())
        else {
            return Ok(());
        };
        let seconds = |games: u64| work.seconds(games, self.engine.backend());
        let fits = |games: &u64| seconds(*games) <= 2.0 * time.as_secs_f64() + OVERRUN_SECONDS;
        let first = units.schedule().size(units.number(units.done));
        let sizes = std::iter::successors(Some(first), |games| games.checked_mul(2));
        self.largest_unit = sizes.take_while(fits).last().ok_or_else(|| {
            Fault::invalid(message![
                TIME,
                " is too short for these games: even the first {first} would take about ",
                format!("{:.0}", seconds(first)),
                " s; give more time, or ",
                GAMES
            ])
            .about(TIME)
        })?;
        Ok(())
    }

    /// Claims the files that the run writes, and takes up what the save file already holds.
    fn open_files(&mut self, workers: &Workers) -> Fallible<()> {
        if let Some(path) = &self.experiment.save {
            self.save_file = Some(SaveFile::lock(path)?);
        }
        self.game_files = GameFiles::create(&self.experiment)?;
        let Some(file) = &self.save_file else { return Ok(()) };
        let Some(mut saved) = file.contents()? else { return Ok(()) };
        self.part =
            resume(&mut saved, &self.experiment, &self.part, self.games, self.exact_values.bins)?;
        self.notes.push(format!(
            "resumed {}, which held {}",
            saved.name,
            counted_plainly(self.part.games(), "game")
        ));
        let Experiment { game, judge, .. } = &mut self.experiment;
        if judge.hypothesis.is_none() {
            judge.hypothesis = Some(saved.hypothesis);
            self.judge = judge.check(game, workers)?;
        }
        Ok(())
    }
}

/// `None` for a run that is ended by the clock or by its input.
fn games_to_play(
    experiment: &Experiment,
    exact_values: &ExactValues,
    work: &Work,
) -> Fallible<Option<u64>> {
    let games = match experiment.size {
        Some(size) => {
            size.games(exact_values.theory(), experiment.judge.confidence_or_default())?
        }
        None if experiment.input.is_some() => None,
        None if experiment.save_points.is_some() => {
            Some(work.default_games()?.min(DEFAULT_POINTS) as f64)
        }
        None => Some(work.default_games()? as f64),
    };
    let symbols = games.unwrap_or(1.0) * work.symbols;
    require!(
        symbols <= limits::RUN_SYMBOLS || (experiment.input.is_some() && games.is_none()),
        about = experiment.size.map_or(GAMES, Size::key),
        [
            "this run would take about {symbols:.1e} symbols, past the limit of 2^63; ask for fewer ",
            GAMES,
            " or less ",
            PRECISION,
            ", or use `odds`"
        ]
    );
    Ok(match experiment.size {
        // A float would round a count past 2^53.
        Some(Size::Games(games)) => Some(games),
        _ => games.map(|games| games as u64),
    })
}

/// `None` for a run that only the processor can play.
fn outlook(
    experiment: &Experiment,
    part: &Part,
    work: &Work,
    threads: &Threads,
) -> Option<Outlook> {
    let units = part.units().filter(|_| experiment.option_that_goes_in_order().is_none())?;
    let threads = threads.count() as f64;
    let games_per_second = WORK_PER_SECOND * threads / work.per_game;
    let games = match experiment.size {
        Some(Size::Time(time)) => time.as_secs_f64() * games_per_second,
        _ => units.games() as f64,
    };
    Some(Outlook {
        seconds: games / games_per_second,
        units_per_thread: games / units.unit_size as f64 / threads,
    })
}

/// Where the games will come from, with the seed settled.
fn origin(experiment: &Experiment, work: &Work, games: Option<u64>) -> Fallible<Origin> {
    Ok(match (&experiment.input, experiment.rng) {
        (Some(recording), _) => {
            let (input, selection) = recording.origin();
            Origin::Input { input, selection, bit: experiment.bit }
        }
        (None, Some(rng)) => Origin::Rng {
            rng: rng.to_string(),
            seed: rng.settle_seed(experiment.seed)?,
            random_version: RANDOM_VERSION,
            bit: experiment.bit,
        },
        (None, None) => Origin::Units(Units::new(
            seed::settle(experiment.seed)?,
            Schedule::for_games_of(work.longest_game),
            experiment.shard.unwrap_or(Shard::WHOLE),
            games.unwrap_or(0),
        )),
    })
}
