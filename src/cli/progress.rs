//! Notes, and on a terminal a progress bar, on standard error.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::{report::numbers, request::Event};

pub(super) struct ProgressDisplay {
    quiet: bool,
    /// The bar, and the word for what it counts. Dropping the bar clears it.
    bar: Option<(ProgressBar, &'static str)>,
}

impl ProgressDisplay {
    pub fn new(quiet: bool) -> Self {
        Self { quiet, bar: None }
    }

    pub fn show(&mut self, event: Event) {
        match event {
            _ if self.quiet => {}
            Event::Snapshot(_) | Event::Salvaged(_) => {}
            Event::Exact { done, of } => self.count("steps", done, Some(of), String::new()),
            Event::Games(progress) => {
                self.count("games", progress.games, progress.of, String::new())
            }
            Event::Bytes { done, of, looks } => {
                let last = looks
                    .last()
                    .map(|look| format!("({} at {})", look.verdict, numbers::bytes(look.bytes)));
                self.count("bytes", done, of, last.unwrap_or_default());
            }
            Event::Values { things, done, of, looks } => {
                let last = looks.last().and_then(|look| Some((look.verdict, look.count?)));
                let last = last
                    .map(|(verdict, count)| format!("({verdict} at {})", numbers::grouped(count)));
                self.count(things, done, of, last.unwrap_or_default());
            }
            Event::Note(note) => {
                self.bar = None;
                _ = writeln!(
                    io::stderr(),
                    "{} {note}",
                    console::style("note:").cyan().for_stderr()
                );
            }
        }
    }

    fn count(&mut self, things: &'static str, done: u64, of: Option<u64>, message: String) {
        self.bar.take_if(|(bar, counted)| {
            *counted != things || bar.length() != of || bar.position() > done
        });
        match &self.bar {
            Some((bar, _)) => {
                bar.set_position(done);
                bar.set_message(message);
            }
            // A bar is not drawn until its second report, so quick work shows none.
            None => self.bar = Some((new_bar(things, done, of), things)),
        }
    }
}

fn new_bar(things: &'static str, done: u64, of: Option<u64>) -> ProgressBar {
    // Short of the full width, so that an echoed ^C does not wrap the line and strand it.
    let template = match of {
        Some(_) if things == "steps" => "{bar:20} {percent:>3}%  exact values, {eta} left",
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
    bar
}
