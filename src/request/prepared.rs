//! A request whose exact work is done, with whatever is still to be measured.

use super::{Answer, Event, event::Host, outputs::OutputFile};
use crate::{
    battery::{Look, RngReport, RngTest},
    error::{Fallible, Salvageable},
    input::{BitStream, Domain, ValueStream},
    options::FILE,
    report::{Findings, Report},
    run::{News, PlannedRun},
};

/// Runs the experiments of a config.
pub(super) type BatchRunner = dyn FnOnce(&mut Host) -> Fallible<Salvageable<Findings>>;

/// What is left to do.
pub(super) enum Task {
    Done(Findings),
    Simulate(Box<PlannedRun>),
    TestGenerator(RngTest, Vec<BitStream<'static>>),
    /// With the most decks or numbers to read.
    TestValues(RngTest, Box<ValueStream>, Option<u64>),
    #[cfg_attr(not(feature = "configs"), expect(dead_code))]
    Batch(Box<BatchRunner>),
}

impl Task {
    pub fn has_picture(&self) -> bool {
        match self {
            Self::Done(findings) => findings.has_picture(),
            Self::Simulate(_) | Self::TestGenerator(..) | Self::TestValues(..) => true,
            Self::Batch(_) => false,
        }
    }
}

pub(super) struct Prepared {
    pub task: Task,
    pub outputs: Vec<OutputFile>,
    pub threads: Option<usize>,
    pub title: Option<String>,
    pub command_line: Vec<String>,
}

fn tested(test: &RngTest, report: Fallible<RngReport>) -> Fallible<Salvageable<Findings>> {
    let report = report.map_err(|fault| fault.or_about(FILE))?;
    Ok(Salvageable { fault: test.shortfall(&report), result: Findings::Rng(Box::new(report)) })
}

impl Prepared {
    pub fn run(self, host: &mut Host) -> Fallible<Salvageable<Answer>> {
        let Self { task, outputs, threads, title, command_line } = self;
        let Salvageable { result: mut findings, fault } = match task {
            Task::Done(findings) => findings.into(),
            Task::Simulate(planned) => {
                host.tell(Event::Games(planned.progress()));
                let Salvageable { result, fault } = planned.play(&mut |news| match news {
                    News::Progress(progress) => host.tell(Event::Games(progress)),
                    News::Snapshot(record) => host.tell(Event::Snapshot(super::Snapshot(record))),
                    News::Note(note) => host.tell(Event::Note(note)),
                })?;
                Salvageable { result: result.into(), fault }
            }
            Task::TestGenerator(test, streams) => {
                host.tell(Event::Bytes { done: 0, of: None, looks: &[] });
                let report = test.test(streams, &mut |done, of, looks| {
                    host.tell(Event::Bytes { done, of, looks })
                });
                tested(&test, report)?
            }
            Task::TestValues(test, stream, count) => {
                let things = match stream.domain {
                    Domain::Range(_) => "values",
                    Domain::Shuffles(_) => "decks",
                };
                let mut tell =
                    |done, of, looks: &[Look]| host.tell(Event::Values { things, done, of, looks });
                tell(0, None, &[]);
                let report = test.test_values(*stream, count, &mut tell);
                tested(&test, report)?
            }
            Task::Batch(run) => run(host)?,
        };
        for note in findings.notes() {
            host.tell(Event::Note(&note));
        }
        if let (Findings::Batch(batch), Some(_)) = (&mut findings, &title) {
            batch.title.clone_from(&title);
        }
        let report = Report { findings, command_line, threads, title, text: None };
        Ok(Salvageable { result: Answer { report, files: outputs }, fault })
    }
}
