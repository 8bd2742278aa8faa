//! Plays a plan, and makes its record.

use web_time::Instant;

use super::{
    Experiment, News, Plan, Progress, Size,
    driver::UnitRun,
    plan::{PlannedRun, Stage},
    recorder::Recorder,
    streamed::StreamedRun,
};
use crate::{
    error::{Fallible, Fault, FaultKind, Result, Salvageable, message, require},
    input::{Notes, RandomBits},
    numbers::digits::counted_plainly,
    options::{INPUT, RNG},
    record::{Record, RunInfo},
    sim::{
        Backend, Engine,
        stream::{
            decode::{BitSource, DecodedSymbols, ThrowDecoder},
            symbols::Symbols,
        },
    },
    stats::Verdict,
};

impl Experiment {
    /// Plans and plays.
    ///
    /// # Errors
    ///
    /// Those of [`Experiment::plan`] and of [`Plan::run`].
    pub fn run(self) -> Result<Record> {
        self.plan()?.run(|_| {})
    }
}

impl Plan {
    /// Plays the games, calling `progress` several times a second.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if a recording is malformed, and
    /// [`Error::Invalid`](crate::Error::Invalid) if it is too short.
    /// [`Error::Io`](crate::Error::Io) if a file cannot be read or written, and
    /// [`Error::Backend`](crate::Error::Backend) if a GPU that was asked for fails. A stop is not
    /// an error: the record has the games until then.
    pub fn run(self, mut progress: impl FnMut(Progress)) -> Result<Record> {
        let planned = match self.0 {
            Stage::Ready(planned) => planned,
            Stage::Stopped(record) => return Ok(*record),
        };
        let played = planned.play(&mut |news| {
            if let News::Progress(now) = news {
                progress(now);
            }
        })?;
        played.fault.map_or(Ok(played.result), |fault| Err(fault.into()))
    }
}

impl PlannedRun {
    /// Plays, and writes the run's files. If the engine or a file fails after some games, their
    /// record comes back with the first fault.
    pub fn play(mut self, tell: &mut dyn FnMut(News)) -> Fallible<Salvageable<Record>> {
        let recorder = &mut self.recorder(tell);
        let deadline = match self.experiment.size {
            Some(Size::Time(time)) => recorder.started.checked_add(time),
            _ => None,
        };
        let mut faults = Vec::new();
        if self.experiment.is_streamed() {
            self.play_stream(recorder, deadline).map_err(|fault| fault.or_about(INPUT))?;
        } else {
            recorder.save(|recorder| recorder.record(self.part.clone()))?;
            if let Err(fault) = self.play_units(recorder, deadline) {
                faults.push(fault);
            }
        }
        recorder.info.interrupted = self.experiment.stop.is_set();
        let mut record = recorder.record(self.part.clone());
        self.check_enough_was_read(&record)?;

        let notes_in_record = recorder.info.notes.len();
        if let Err(fault) = recorder.save(|_| record.clone()) {
            faults.push(fault);
        }
        for finished in self.game_files.finish(self.part.games()) {
            match finished {
                Ok(Some(note)) if faults.is_empty() => recorder.note(note),
                Ok(_) => {}
                Err(fault) => faults.push(fault),
            }
        }
        record.add_run_notes(&recorder.info.notes[notes_in_record..]);
        if record.games() == Some(0) && !faults.is_empty() {
            return Err(faults.remove(0));
        }
        Ok(Salvageable { result: record, fault: faults.into_iter().next() })
    }

    /// How far the run has come before it plays, which is past 0 if it was resumed.
    pub fn progress(&self) -> Progress {
        let of = self.games.map(|games| self.part.units().map_or(games, |units| units.games()));
        Progress { games: self.part.games(), of }
    }

    fn recorder<'a>(&mut self, tell: &'a mut dyn FnMut(News)) -> Recorder<'a> {
        let backend = if self.experiment.is_one_stream() {
            "stream".into()
        } else {
            self.engine.backend().to_string()
        };
        let mut recorder = Recorder {
            exact_values: self.exact_values.clone(),
            judge: self.judge.clone(),
            info: RunInfo::new(backend, self.engine.adapter(), self.threads.count()),
            started: Instant::now(),
            resumed_games: self.part.games(),
            save_file: self.save_file.take(),
            listener: tell.into(),
        };
        for note in self.notes.drain(..) {
            recorder.note(note);
        }
        recorder
    }

    /// A failure part of the way leaves the units before it in the part. If a GPU fails that the
    /// user did not ask for, the CPU plays on from there.
    fn play_units(&mut self, recorder: &mut Recorder, deadline: Option<Instant>) -> Fallible<()> {
        let of = self.progress().of;
        let Experiment { game, stop, backend, .. } = &self.experiment;
        let run = UnitRun {
            game,
            engine: &self.engine,
            bins: self.exact_values.bins,
            is_timed: self.games.is_none(),
            deadline,
            largest_unit: self.largest_unit,
            stop,
        };
        let files = Some(&mut self.game_files).filter(|files| !files.is_empty());
        let played = run.play(&self.threads, &mut self.part, files, |shared| {
            recorder.tell(News::Progress(Progress { games: shared.games(), of }));
            recorder.offer(|| shared.snapshot());
            recorder.save_if_due(|| shared.snapshot());
        });
        let chose_gpu = *backend == Backend::Auto && self.engine.backend() == Backend::Gpu;
        match played {
            Err(fault) if chose_gpu && matches!(fault.kind(), FaultKind::Backend) => {
                self.engine = Engine::new(Backend::Auto, game, self.exact_values.bins, None)?;
                recorder.info.backend = self.engine.backend().to_string();
                recorder.info.adapter = None;
                recorder.note(format!("going on without the GPU: {fault}"));
                self.play_units(recorder, deadline)
            }
            played => played,
        }
    }

    /// Plays symbols in order. They are either decoded from random bits, a named generator's or a
    /// recording's words, or were recorded as symbols; and the games either end or are endless.
    fn play_stream(&mut self, recorder: &mut Recorder, deadline: Option<Instant>) -> Fallible<()> {
        let Experiment { game, stop, rng, input, bit, .. } = &mut self.experiment;
        let rules = game.rules();
        let part = &mut self.part;
        let files = &mut self.game_files;
        let mut recording = input.as_mut().map(|recording| recording.begin(rules, stop, deadline));
        let bits = match recording.as_mut() {
            Some(recording) => recording.has_words().then(|| recording.random_bits(*bit)),
            None => rng.map(|rng| RandomBits::of_generator(rng, part.seed(), *bit)),
        };
        let run = StreamedRun {
            exact_values: &self.exact_values,
            engine: &self.engine,
            games: self.games,
            deadline,
            stop,
        };
        let progress = &mut |progress| recorder.tell(News::Progress(progress));
        let mut notes_on_bits = Notes::default();
        let symbols_played = match (bits, recording.as_mut(), rules.horizon()) {
            (Some(bits), _, Some(horizon)) => {
                let mut symbols = DecodedSymbols::new(bits, rules);
                let played = run.play_finite(horizon, &mut symbols, part, files, progress)?;
                notes_on_bits = symbols.source.notes;
                played
            }
            (Some(mut bits), _, None) => {
                let decoder = ThrowDecoder::for_throws_of(rules);
                let played = run.play_endless(
                    &self.threads,
                    &decoder,
                    &mut || bits.read(),
                    part,
                    files,
                    progress,
                )?;
                notes_on_bits = bits.notes;
                played
            }
            (None, Some(recording), Some(horizon)) => {
                run.play_finite(horizon, *recording, part, files, progress)?
            }
            (None, Some(recording), None) => {
                let decoder = ThrowDecoder::of_encoded(rules.symbol_count());
                let read = &mut || {
                    let mut symbols = Vec::new();
                    recording.read(&mut symbols)?;
                    Ok((!symbols.is_empty()).then(|| decoder.encode(&symbols)))
                };
                run.play_endless(&self.threads, &decoder, read, part, files, progress)?
            }
            (None, None, _) => unreachable!("a streamed run has a generator or a recording"),
        };
        if let (Some(recording), Some(reading)) = (recording, &mut part.reading) {
            let (fingerprints, repeats) = recording.later_fingerprints(symbols_played);
            reading.fingerprints.extend(fingerprints);
            let mut notes = recording.take_notes();
            notes.absorb(notes_on_bits);
            part.read_as = notes.take_read_as();
            reading.notes.splice(0..0, notes.take().into_iter().chain(repeats));
        }
        Ok(())
    }

    /// Too few symbols are an error, unless they are enough for the verdict to be `fail`.
    fn check_enough_was_read(&self, record: &Record) -> Fallible<()> {
        let Some(reading) = self.part.reading.as_ref().filter(|reading| !reading.cut_short) else {
            return Ok(());
        };
        let source = if self.experiment.input.is_some() { INPUT } else { RNG };
        let played = self.part.games();
        let read = self.part.symbols_read();
        if self.part.tally.races.iter().all(|race| race.games() == 0)
            && record.verdict() != Some(Verdict::Fail)
        {
            require!(read > 0, about = source, [source, " holds no flips or decks"]);
            let problem = message![source, " gave too few symbols to finish one game: only {read}"];
            return Err(Fault::invalid(problem).about(source));
        }
        let unfinished = record.judgement().and_then(|judgement| judgement.unfinished?.p_value);
        let wanted = reading.planned.unwrap_or(played);
        let has_stalled = unfinished.map(Verdict::of) == Some(Verdict::Fail);
        require!(
            played == wanted || (has_stalled && record.verdict() == Some(Verdict::Fail)),
            about = INPUT,
            [
                INPUT,
                " holds only ",
                counted_plainly(played, "game"),
                ", fewer than the {wanted} asked for; leave out the size to play them all"
            ]
        );
        Ok(())
    }
}
