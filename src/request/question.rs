//! A request that has been checked.

use super::{
    Event,
    event::Host,
    file_uses::FileUse,
    outputs::OutputFile,
    prepared::{Prepared, Task},
};
use crate::{error::Fallible, report::Contents, system::workers::Workers};

/// One command's options, read and held to its rules.
pub(super) trait CheckedCommand {
    /// Does what takes no simulation, and claims the files that are written as it goes.
    fn prepare(self: Box<Self>, context: Context) -> Fallible<Task>;

    /// Changes the files that its options name to all that it really uses.
    fn complete_file_uses(&self, _uses: &mut Vec<FileUse>) {}
}

pub(super) struct Context<'a> {
    pub host: Host<'a>,
    pub outputs: &'a [OutputFile],
    pub threads: Option<usize>,
}

impl<'a> Context<'a> {
    /// Reports the progress of exact work.
    pub fn reporter(self) -> impl FnMut(u64, u64) + 'a {
        |done, of| (self.host.events)(Event::Exact { done, of })
    }

    pub fn workers(self) -> Fallible<Workers<'a>> {
        Workers::new(self.threads, self.host.stop, self.reporter())
    }
}

pub(super) struct Question {
    pub ask: Box<dyn CheckedCommand>,
    pub outputs: Vec<OutputFile>,
    pub threads: Option<usize>,
    pub command_line: Vec<String>,
    pub file_uses: Vec<FileUse>,
}

impl Question {
    pub fn prepare(self, host: &mut Host) -> Fallible<Prepared> {
        let Self { ask, outputs, threads, command_line, .. } = self;
        outputs.iter().try_for_each(OutputFile::check_path)?;
        let task = ask.prepare(Context { host: host.lend(), outputs: &outputs, threads })?;
        let has_graph =
            matches!(&task, Task::Done(Contents::Record(_, extras)) if extras.graph.is_some());
        outputs.iter().try_for_each(|file| file.check_fit(|| task.has_picture(), has_graph))?;
        Ok(Prepared { task, outputs, threads, command_line })
    }
}
