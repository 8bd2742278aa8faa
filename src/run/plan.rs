use std::time::{Duration, Instant};

use super::{
    Experiment, Size, deck_writer::DeckWriter, driver, resume::resume, size::Work,
    streamed::StreamedRun,
};
use crate::{
    Record, Result, RunInfo, Shard,
    error::require,
    exact::Detail,
    generators::GeneratedSymbols,
    limits,
    record::{ExactValues, Origin, Part, SaveFile, Units},
    seed,
    sim::{Engine, Job, RANDOM_VERSION, Schedule, Tally},
    symbols::Symbols,
    threads,
};

/// A run is long enough to repay a GPU's start from about this many seconds on the CPU, where a
/// thread does this much work in a second.
const LONG_RUN_SECONDS: f64 = 5.0;
const WORK_A_SECOND: f64 = 5e10;

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The games finished, with any that were resumed.
    pub games: u64,
    /// The games that there will be, if that is known.
    pub of: Option<u64>,
}

/// An [`Experiment`] that has been checked and is ready to run. It holds the lock on its save file.
#[derive(Debug)]
pub struct Plan {
    experiment: Experiment,
    exact_values: ExactValues,
    engine: Engine,
    /// `None` for a run that is ended by the clock or by its input.
    games: Option<u64>,
    /// What has been played so far.
    part: Part,
    save_file: Option<SaveFile>,
    deck_writer: Option<DeckWriter>,
    notes: Vec<String>,
}

impl Experiment {
    /// Checks everything and works out the exact values, but plays nothing yet.
    pub fn plan(self) -> Result<Plan> {
        Plan::new(self)
    }

    /// Plans and plays.
    pub fn run(self) -> Result<Record> {
        self.plan()?.run(|_| {})
    }
}

impl Plan {
    pub(super) fn new(experiment: Experiment) -> Result<Self> {
        experiment.check_options()?;
        let (game, pool) = (&experiment.game, threads::pool(experiment.threads)?);
        experiment.judge.check(game)?;
        let detail = if experiment.lengths { Detail::LawsByOutcome } else { Detail::Law };
        let exact_values = pool.install(|| ExactValues::new(game.clone(), detail))?;
        let is_streamed = experiment.input.is_some() || experiment.rng.is_some();
        let work = Work::of(game, exact_values.theory(), experiment.lengths, is_streamed);

        let games = match experiment.size {
            Some(size) => {
                size.games(exact_values.theory(), experiment.judge.confidence_or_default())?
            }
            None if experiment.input.is_some() => None,
            None => Some(work.default_games()? as f64),
        };
        let symbols = games.unwrap_or(1.0) * work.symbols;
        require!(
            symbols <= limits::RUN_SYMBOLS || (experiment.input.is_some() && games.is_none()),
            "this run would take about {symbols:.1e} symbols, past the limit of 2^63; \
             ask for fewer --games or less --precision, or use `odds`"
        );
        let games = match experiment.size {
            Some(Size::Games(games)) => Some(games),
            _ => games.map(|games| games as u64),
        };

        let seconds = match (experiment.size, games) {
            (Some(Size::Time(time)), _) => time.as_secs_f64(),
            (_, games) => {
                games.unwrap_or(0) as f64 * work.per_game
                    / WORK_A_SECOND
                    / pool.current_num_threads() as f64
            }
        };
        let shard = experiment.shard.unwrap_or(Shard::WHOLE);
        let is_long = !is_streamed
            && experiment.save_decks.is_none()
            && seconds / shard.count as f64 >= LONG_RUN_SECONDS;
        let engine = Engine::new(experiment.backend, game, exact_values.bins, is_long)?;

        let origin = match (&experiment.input, experiment.rng) {
            (Some(recording), _) => {
                let (input, column) = recording.origin();
                Origin::Input { input, column }
            }
            (_, Some(rng)) => Origin::Rng {
                rng: rng.to_string(),
                seed: rng.settle_seed(experiment.seed)?,
                stream: RANDOM_VERSION,
            },
            _ => {
                let schedule = Schedule::for_games_of(work.longest_game);
                Origin::Units(Units::new(
                    seed::settle(experiment.seed)?,
                    schedule,
                    shard,
                    games.unwrap_or(0),
                ))
            }
        };
        let part = Part::new(origin, Tally::empty(game, exact_values.bins));
        let save_file = experiment.save.as_deref().map(SaveFile::lock).transpose()?;
        let cards = game.rules().horizon().unwrap_or(0);
        let deck_writer = experiment
            .save_decks
            .as_deref()
            .map(|path| DeckWriter::create(path, cards))
            .transpose()?;
        let mut plan = Self {
            experiment,
            exact_values,
            engine,
            games,
            part,
            save_file,
            deck_writer,
            notes: Vec::new(),
        };
        if let Some(saved) = plan.save_file.as_ref().map(SaveFile::contents).transpose()?.flatten()
        {
            let name = saved.name.clone();
            plan.part =
                resume(saved, &plan.experiment, &plan.part, plan.games, plan.exact_values.bins)?;
            plan.notes.push(format!("resumed {name}, which held {} games", plan.part.games()));
        }
        Ok(plan)
    }

    /// Plays the games, calling `progress` several times a second.
    pub fn run(mut self, mut progress: impl FnMut(Progress)) -> Result<Record> {
        let (pool, started) = (threads::pool(self.experiment.threads)?, Instant::now());
        let Experiment { game, judge, size, stop, rng, input, .. } = &mut self.experiment;
        let time: Option<Duration> =
            if let Some(Size::Time(time)) = size { Some(*time) } else { None };
        let deadline = time.and_then(|time| started.checked_add(time));
        let (exact_values, resumed) = (&self.exact_values, self.part.games());
        let mut info = RunInfo {
            backend: self.engine.backend().to_string(),
            adapter: self.engine.adapter(),
            threads: pool.current_num_threads(),
            seconds: 0.0,
            games: 0,
            interrupted: false,
        };
        let record_of = |part: Part, info: &mut RunInfo| {
            (info.seconds, info.games) = (started.elapsed().as_secs_f64(), part.games() - resumed);
            Record::measured(exact_values.clone(), vec![part], judge, Some(info.clone()))
        };

        let (mut part, mut ending) = (self.part, Ok(()));
        if let Some(units) = part.units() {
            let job = Job { game, seed: units.seed, bins: exact_values.bins, stop };
            let of = self.games.map(|_| units.games());
            if let Some(file) = &mut self.save_file {
                file.write(|| record_of(part.clone(), &mut info))?;
            }
            let pace = driver::Pace { is_timed: self.games.is_none(), deadline };
            (part, ending) = driver::play(
                &pool,
                &self.engine,
                &job,
                part,
                pace,
                self.deck_writer.as_mut(),
                |run| {
                    progress(Progress { games: run.games(), of });
                    match &mut self.save_file {
                        Some(file) if file.is_due() => {
                            file.write(|| record_of(run.snapshot(), &mut info))
                        }
                        _ => Ok(()),
                    }
                },
            );
        } else {
            let mut drawn = rng.map(|rng| GeneratedSymbols::new(rng, part.seed(), game.rules()));
            let symbols: &mut dyn Symbols = match (&mut drawn, input.as_mut()) {
                (Some(drawn), _) => drawn,
                (None, Some(recording)) => recording.begin(game.rules()),
                (None, None) => unreachable!("a part that is not of units has a stream"),
            };
            let run = StreamedRun {
                game,
                engine: &self.engine,
                bins: exact_values.bins,
                games: self.games,
                deadline,
                stop,
            };
            run.play(&pool, symbols, &mut part, self.deck_writer.as_mut(), &mut progress)?;
            self.notes.extend(input.iter_mut().flat_map(|recording| recording.take_notes()));
            if game.rules().horizon().is_none() {
                info.backend = "stream".into();
            }
        }

        info.interrupted = stop.is_set();
        let mut record = pool.install(|| record_of(part, &mut info));
        if let Some(file) = &mut self.save_file {
            file.write(|| record.clone())?;
        }
        ending?;
        self.deck_writer.map(DeckWriter::finish).transpose()?;
        record.notes.splice(0..0, self.notes);
        Ok(record)
    }
}
