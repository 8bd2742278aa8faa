//! Follows a request that runs without the GIL, taking the GIL only for a moment at each tick.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use penney::{Answer, Event, Stop, keywords};
use pyo3::prelude::*;

const TICK: Duration = Duration::from_millis(40);

/// Stops the work for a Python exception, and keeps the first to be raised afterwards.
#[derive(Clone, Default)]
pub struct Alarm {
    pub stop: Stop,
    raised: Arc<Mutex<Option<PyErr>>>,
}

impl Alarm {
    pub fn raise(&self, exception: PyErr) {
        self.raised.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(exception);
        self.stop.set();
    }

    pub fn take(&self) -> Option<PyErr> {
        self.raised.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

pub struct Watcher {
    /// Called with what is counted, how many are done, and of how many.
    progress: Py<PyAny>,
    last_tick: Instant,
    alarm: Alarm,
    pub notes: Vec<String>,
    pub answer: Option<Answer>,
}

impl Watcher {
    pub fn new(progress: Py<PyAny>) -> Self {
        Self {
            progress,
            last_tick: Instant::now(),
            alarm: Alarm::default(),
            notes: Vec::new(),
            answer: None,
        }
    }

    pub fn alarm(&self) -> Alarm {
        self.alarm.clone()
    }

    pub fn take(&mut self, event: Event) {
        let position = match event {
            Event::Exact { done, of, .. } => ("steps", done, Some(of)),
            Event::Games(progress) => ("games", progress.games, progress.of),
            Event::Bytes { done, of, .. } => ("bytes", done, of),
            Event::Values { things, done, of, .. } => (things, done, of),
            Event::Note(note) => return self.notes.push(keywords::in_note(note)),
            Event::Salvaged(answer) => return self.answer = Some(answer.clone()),
            _ => return,
        };
        if self.last_tick.elapsed() >= TICK {
            let shown = Python::attach(|py| {
                py.check_signals().and_then(|()| self.progress.call1(py, position).map(drop))
            });
            shown.unwrap_or_else(|exception| self.alarm.raise(exception));
            self.last_tick = Instant::now();
        }
    }
}
