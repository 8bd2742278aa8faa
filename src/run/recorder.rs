//! Makes and saves a run's records, and passes on its news.

use std::cell::RefCell;

use web_time::Instant;

use super::News;
use crate::{
    error::Fallible,
    record::{CheckedJudge, ExactValues, Part, Record, RunInfo, SaveFile},
};

/// All that is needed to turn the part played so far into a record, and where records go.
pub(super) struct Recorder<'a> {
    pub exact_values: ExactValues,
    pub judge: CheckedJudge,
    pub info: RunInfo,
    pub started: Instant,
    pub resumed_games: u64,
    pub save_file: Option<SaveFile>,
    pub listener: RefCell<&'a mut dyn FnMut(News)>,
}

impl Recorder<'_> {
    pub fn tell(&self, news: News) {
        self.listener.borrow_mut()(news);
    }

    pub fn record(&self, part: Part) -> Record {
        let seconds = self.started.elapsed().as_secs_f64();
        let games = part.games() - self.resumed_games;
        let info = RunInfo { seconds, games, ..self.info.clone() };
        Record::measured(self.exact_values.clone(), vec![part], &self.judge, Some(info))
    }

    /// Offers the listener the record of `part`, which is made only if the listener asks.
    pub fn offer(&self, part: impl Fn() -> Part) {
        self.tell(News::Snapshot(&|| self.record(part())));
    }

    /// Each note is told once, however often it comes.
    pub fn note(&mut self, note: String) {
        if !self.info.notes.contains(&note) {
            self.tell(News::Note(&note));
            self.info.notes.push(note);
        }
    }

    pub fn save(&mut self, record: impl FnOnce(&Self) -> Record) -> Fallible<()> {
        // The file is taken out meanwhile, so that `record` can borrow the whole recorder.
        let Some(mut file) = self.save_file.take() else { return Ok(()) };
        let saved = file.write(|| record(self));
        for note in file.notes() {
            self.note(note);
        }
        self.save_file = Some(file);
        saved
    }

    /// A save on the way that fails is only noted, since the next may well succeed.
    pub fn save_if_due(&mut self, part: impl FnOnce() -> Part) {
        if self.save_file.as_ref().is_some_and(SaveFile::is_due)
            && let Err(fault) = self.save(|recorder| recorder.record(part()))
        {
            self.note(format!("{fault}; the run goes on, and will try again"));
        }
    }
}
