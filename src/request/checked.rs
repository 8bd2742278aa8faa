//! A request that has been checked, and how it is prepared.

use super::{
    Event, Request, commands,
    event::Host,
    file_uses::FileUse,
    option_values::OptionValues,
    outputs::OutputFile,
    prepared::{Prepared, Task},
    readers,
};
use crate::{
    error::Fallible,
    options::{THREADS, TITLE},
    report::Findings,
    system::workers::Workers,
};

pub(super) struct CheckedRequest {
    command: Box<dyn CheckedCommand>,
    outputs: Vec<OutputFile>,
    threads: Option<usize>,
    title: Option<String>,
    /// The words after `penney` that ask the same.
    pub command_line: Vec<String>,
    pub file_uses: Vec<FileUse>,
}

/// One command's own options, read and held to its rules.
pub(super) trait CheckedCommand {
    /// Does what takes no simulation, and claims the files that the run writes as it goes.
    fn prepare(self: Box<Self>, context: Context) -> Fallible<Task>;

    /// Given the files that the options name, adds any others that the command uses.
    fn complete_file_uses(&self, _uses: &mut Vec<FileUse>) {}
}

/// What every command is prepared with.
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

impl CheckedRequest {
    /// Checks the options. Whether their files clash is left to the caller, which may be holding
    /// several requests against one another.
    pub fn new(request: &Request) -> Fallible<Self> {
        let (command, read) = commands::find(request)?;
        let options = OptionValues { request, command };
        options.refuse_unknown()?;
        let outputs = OutputFile::all_in(options)?;
        let command = read(options)?;
        let mut file_uses = FileUse::all_in(options)?;
        command.complete_file_uses(&mut file_uses);
        let threads = options.value(THREADS, readers::small)?;
        let title = options.text(TITLE)?;
        Ok(Self {
            command,
            outputs,
            threads,
            title,
            command_line: options.command_line(),
            file_uses,
        })
    }

    /// Does the exact work, and refuses an output file that cannot be written or filled.
    pub fn prepare(self, host: &mut Host) -> Fallible<Prepared> {
        let Self { command, outputs, threads, title, command_line, .. } = self;
        outputs.iter().try_for_each(OutputFile::check_path)?;
        let task = command.prepare(Context { host: host.lend(), outputs: &outputs, threads })?;
        let has_graph =
            matches!(&task, Task::Done(Findings::Record(_, extras)) if extras.graph.is_some());
        outputs.iter().try_for_each(|file| file.check_fit(|| task.has_picture(), has_graph))?;
        Ok(Prepared { task, outputs, threads, title, command_line })
    }
}
