//! A request whose exact work is done, with whatever is still to be measured.

use super::{Answer, Event, outputs::OutputFile};
use crate::{
    BitStream, RngTest, Stop,
    error::Fallible,
    keys::FILE,
    report::{Contents, Report},
    run::PlannedRun,
};

pub(super) enum Task {
    Done(Contents),
    Simulate(Box<PlannedRun>),
    TestGenerator(RngTest, Box<BitStream<'static>>),
    /// The experiments of a config, by name.
    #[cfg_attr(not(feature = "configs"), expect(dead_code))]
    Batch(Vec<(String, Prepared)>),
}

impl Task {
    pub fn has_picture(&self) -> bool {
        match self {
            Self::Done(contents) => contents.has_picture(),
            Self::Simulate(_) | Self::TestGenerator(..) => true,
            Self::Batch(_) => false,
        }
    }
}

pub(super) struct Prepared {
    pub task: Task,
    pub outputs: Vec<OutputFile>,
    pub threads: Option<usize>,
    pub command_line: Vec<String>,
}

impl Prepared {
    pub fn run(self, stop: &Stop, events: &mut dyn FnMut(Event)) -> Fallible<Answer> {
        let Self { task, outputs, threads, command_line } = self;
        let contents = match task {
            Task::Done(contents) => contents,
            Task::Simulate(planned) => {
                events(Event::Games(planned.progress()));
                planned.play(&mut |progress| events(Event::Games(progress)))?.into()
            }
            Task::TestGenerator(test, stream) => {
                events(Event::Bytes { done: 0, of: None, looks: &[] });
                let report =
                    test.test(*stream, |done, of, looks| events(Event::Bytes { done, of, looks }));
                Contents::Rng(report.map_err(|fault| fault.or_about(FILE))?)
            }
            Task::Batch(experiments) => Contents::Batch(run_each(experiments, stop, events)?),
        };
        contents.notes().iter().for_each(|note| events(Event::Note(note)));
        Ok(Answer { report: Report { contents, command_line, threads }, files: outputs })
    }
}

/// Each experiment's own files are written as soon as it ends.
fn run_each(
    experiments: Vec<(String, Prepared)>,
    stop: &Stop,
    events: &mut dyn FnMut(Event),
) -> Fallible<Vec<(String, Report)>> {
    let mut reports = Vec::new();
    for (name, prepared) in experiments {
        if stop.is_set() {
            events(Event::Note(&format!("stopped before the experiment '{name}'")));
            break;
        }
        let answer =
            prepared.run(stop, events).and_then(|answer| answer.write_files().map(|()| answer));
        let answer = answer.map_err(|fault| fault.within(format!("experiment '{name}'")))?;
        reports.push((name, answer.report));
    }
    Ok(reports)
}
