//! The user's side of a long run: notes, a progress bar, and signals.

use std::{
    io::{self, Write},
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    time::Duration,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use penney::Stop;
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

pub struct Terminal {
    quiet: bool,
    pub stop: Stop,
    /// While nothing is being measured there is nothing to report, and a signal ends the process.
    is_idle: Arc<AtomicBool>,
    signal_code: Arc<AtomicUsize>,
}

impl Terminal {
    pub fn new(quiet: bool) -> Self {
        let (stop, is_idle) = (Arc::<AtomicBool>::default(), Arc::new(AtomicBool::new(true)));
        let signal_code = Arc::<AtomicUsize>::default();
        for signal in [SIGINT, SIGTERM] {
            let code = 128 + signal;
            // Where a handler cannot be installed, the signal keeps its usual effect.
            _ = flag::register_conditional_shutdown(signal, code, is_idle.clone())
                .and_then(|_| flag::register_usize(signal, signal_code.clone(), code as usize))
                .and_then(|_| flag::register(signal, stop.clone()));
        }
        Self { quiet, stop: stop.into(), is_idle, signal_code }
    }

    /// From now on a signal sets `stop`, so that what has been measured is reported and saved.
    pub fn catch_signals(&self) {
        self.is_idle.store(false, Ordering::SeqCst);
    }

    /// The exit code for the signal that was caught, if any.
    pub fn signal_code(&self) -> Option<u8> {
        Some(self.signal_code.load(Ordering::SeqCst) as u8).filter(|&code| code > 0)
    }

    pub fn note(&self, note: &str) {
        if !self.quiet {
            _ = writeln!(io::stderr(), "{} {note}", console::style("note:").cyan().for_stderr());
        }
    }

    /// A bar on standard error, if that is a terminal, for a count of `things`.
    pub fn progress(&self, things: &'static str) -> Progress {
        Progress { bar: None, things, quiet: self.quiet }
    }
}

pub struct Progress {
    bar: Option<ProgressBar>,
    things: &'static str,
    quiet: bool,
}

impl Progress {
    pub fn show(&mut self, done: u64, of: Option<u64>, message: String) {
        if self.quiet {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| new_bar(self.things, done, of));
        bar.set_position(done);
        bar.set_message(message);
    }
}

fn new_bar(things: &'static str, done: u64, of: Option<u64>) -> ProgressBar {
    let template = match of {
        // Short of the full width, so that an echoed ^C does not wrap the line and strand it.
        Some(_) => "{bar:20} {percent:>3}%  {rate}, {eta} left {msg}",
        None => "{spinner} {done}  {rate} {msg}",
    };
    let style = ProgressStyle::with_template(template)
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .with_key("rate", move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            _ = write!(out, "{:.2e} {things}/s", state.per_sec());
        })
        .with_key("done", move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            _ = write!(out, "{:.3e} {things}", state.pos());
        });
    let bar = of.map_or_else(ProgressBar::no_length, ProgressBar::new);
    let bar = bar.with_style(style).with_position(done).with_finish(ProgressFinish::AndClear);
    // Games that were resumed must not count towards the rate.
    bar.reset_eta();
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
