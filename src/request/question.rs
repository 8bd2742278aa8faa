//! A request that has been checked.

use super::{
    Event,
    outputs::OutputFile,
    prepared::{Prepared, Task},
};
use crate::{Stop, error::Fallible, report::Contents, workers::Workers};

/// One command's options, read and held to its rules.
pub(super) trait Ask {
    /// Does what takes no simulation, and claims the files that are written as it goes.
    fn prepare(self: Box<Self>, context: Context) -> Fallible<Task>;
}

pub(super) struct Context<'a> {
    pub stop: &'a Stop,
    pub events: &'a mut dyn FnMut(Event),
    pub outputs: &'a [OutputFile],
    pub threads: Option<usize>,
}

impl<'a> Context<'a> {
    /// Reports the progress of exact work.
    pub fn reporter(self) -> impl FnMut(u64, u64) + 'a {
        |done, of| (self.events)(Event::Exact { done, of })
    }

    pub fn workers(self) -> Fallible<Workers<'a>> {
        Workers::new(self.threads, self.stop, self.reporter())
    }
}

pub(super) struct Question {
    pub ask: Box<dyn Ask>,
    pub outputs: Vec<OutputFile>,
    pub threads: Option<usize>,
    pub command_line: Vec<String>,
}

impl Question {
    pub fn prepare(self, stop: &Stop, events: &mut dyn FnMut(Event)) -> Fallible<Prepared> {
        let Self { ask, outputs, threads, command_line } = self;
        outputs.iter().try_for_each(OutputFile::check_path)?;
        let task = ask.prepare(Context { stop, events, outputs: &outputs, threads })?;
        let has_graph =
            matches!(&task, Task::Done(Contents::Record(_, extras)) if extras.graph.is_some());
        outputs.iter().try_for_each(|file| file.check_fit(|| task.has_picture(), has_graph))?;
        Ok(Prepared { task, outputs, threads, command_line })
    }
}
