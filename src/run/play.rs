//! Plays a plan, and makes its record.

use std::time::Instant;

use super::{
    Experiment, Plan, Progress, Size,
    driver::UnitRun,
    plan::{PlannedRun, Stage},
    streamed::StreamedRun,
};
use crate::{
    Judge, Record, Result, RunInfo,
    error::Fallible,
    generators::GeneratedSymbols,
    keys::INPUT,
    record::{ExactValues, Part},
    symbols::Symbols,
};

impl Experiment {
    /// Plans and plays.
    pub fn run(self) -> Result<Record> {
        self.plan()?.run(|_| {})
    }
}

impl Plan {
    /// Plays the games, calling `progress` several times a second.
    pub fn run(self, mut progress: impl FnMut(Progress)) -> Result<Record> {
        match self.0 {
            Stage::Ready(planned) => Ok(planned.play(&mut progress)?),
            Stage::Stopped(record) => Ok(*record),
        }
    }
}

/// Makes the records of a run as it goes.
struct Recorder {
    exact_values: ExactValues,
    judge: Judge,
    info: RunInfo,
    started: Instant,
    resumed_games: u64,
}

impl Recorder {
    fn record(&self, part: Part) -> Record {
        let (seconds, games) =
            (self.started.elapsed().as_secs_f64(), part.games() - self.resumed_games);
        let info = RunInfo { seconds, games, ..self.info.clone() };
        Record::measured(self.exact_values.clone(), vec![part], &self.judge, Some(info))
    }
}

impl PlannedRun {
    pub fn play(mut self, progress: &mut dyn FnMut(Progress)) -> Fallible<Record> {
        let mut recorder = self.recorder();
        let deadline = match self.experiment.size {
            Some(Size::Time(time)) => recorder.started.checked_add(time),
            _ => None,
        };
        // A failure part of the way through units leaves those before it, which are still saved.
        let mut ending = Ok(());
        if self.experiment.is_streamed() {
            self.play_stream(deadline, progress).map_err(|fault| fault.or_about(INPUT))?;
        } else {
            self.save(&recorder)?;
            ending = self.play_units(&recorder, deadline, progress);
        }
        recorder.info.interrupted = self.experiment.stop.is_set();
        let mut record = recorder.record(self.part);
        self.save_file.as_mut().map(|file| file.write(|| record.clone())).transpose()?;
        ending?;
        self.deck_writer.map(|decks| decks.finish()).transpose()?;
        record.notes.splice(0..0, self.notes);
        Ok(record)
    }

    /// How far it is before it plays.
    pub fn progress(&self) -> Progress {
        let of = self.games.map(|games| self.part.units().map_or(games, |units| units.games()));
        Progress { games: self.part.games(), of }
    }

    fn recorder(&self) -> Recorder {
        let is_one_stream =
            self.experiment.is_streamed() && self.experiment.game.rules().horizon().is_none();
        let backend =
            if is_one_stream { "stream".into() } else { self.engine.backend().to_string() };
        Recorder {
            exact_values: self.exact_values.clone(),
            judge: self.experiment.judge.clone(),
            info: RunInfo::new(backend, self.engine.adapter(), self.threads.count()),
            started: Instant::now(),
            resumed_games: self.part.games(),
        }
    }

    fn save(&mut self, recorder: &Recorder) -> Fallible<()> {
        self.save_file
            .as_mut()
            .map_or(Ok(()), |file| file.write(|| recorder.record(self.part.clone())))
    }

    fn play_units(
        &mut self,
        recorder: &Recorder,
        deadline: Option<Instant>,
        progress: &mut dyn FnMut(Progress),
    ) -> Fallible<()> {
        let of = self.progress().of;
        let run = UnitRun {
            game: &self.experiment.game,
            engine: &self.engine,
            bins: self.exact_values.bins,
            is_timed: self.games.is_none(),
            deadline,
            stop: &self.experiment.stop,
        };
        run.play(&self.threads, &mut self.part, self.deck_writer.as_mut(), |shared| {
            progress(Progress { games: shared.games(), of });
            match &mut self.save_file {
                Some(file) if file.is_due() => file.write(|| recorder.record(shared.snapshot())),
                _ => Ok(()),
            }
        })
    }

    fn play_stream(
        &mut self,
        deadline: Option<Instant>,
        progress: &mut dyn FnMut(Progress),
    ) -> Fallible<()> {
        let Experiment { game, stop, rng, input, .. } = &mut self.experiment;
        let mut generated =
            rng.map(|rng| GeneratedSymbols::new(rng, self.part.seed(), game.rules()));
        let symbols: &mut dyn Symbols = match (&mut generated, input.as_mut()) {
            (Some(generated), _) => generated,
            (None, Some(recording)) => recording.begin(game.rules()),
            (None, None) => unreachable!("a streamed run has a generator or a recording"),
        };
        let run = StreamedRun {
            game,
            engine: &self.engine,
            bins: self.exact_values.bins,
            games: self.games,
            deadline,
            stop,
        };
        run.play(&self.threads, symbols, &mut self.part, self.deck_writer.as_mut(), progress)?;
        self.notes.extend(input.iter_mut().flat_map(|recording| recording.take_notes()));
        Ok(())
    }
}
