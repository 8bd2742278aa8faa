//! The `penney` command: arguments become a job, the job gives an answer, and that is written out.

mod answer;
mod args;
mod commands;
mod config;
mod job;
mod output;
mod reproduce;
mod terminal;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use anyhow::Result;
use args::{Cli, Command};
use clap::Parser;
use terminal::Terminal;

const DONE: u8 = 0;
const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;

/// Returns the exit code.
fn execute(command: Command, terminal: &Terminal) -> Result<u8> {
    let question = match command {
        Command::Question(question) => question,
        Command::Play(play) => return play.run().map(|()| DONE),
        Command::Completions(completions) => return completions.run().map(|()| DONE),
    };
    let outputs = question.output().clone();
    outputs.check_paths()?;
    let typed = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let job = question.prepare(terminal)?;
    outputs.check_fit(&job)?;
    let answered = job.run(typed.collect(), terminal)?;
    // A file that cannot be written must not cost the user the result.
    let written = outputs.write_files(&answered);
    let printed = outputs.print(&answered);
    written.and(printed)?;
    Ok(if answered.answer.has_failed() { FAILED } else { DONE })
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn main() -> ExitCode {
    let Cli { command, quiet } = Cli::parse();
    let terminal = Terminal::new(quiet);
    let code = match execute(command, &terminal) {
        Ok(code) => code,
        Err(error) if is_closed_pipe(&error) => DONE,
        Err(error) => {
            _ = writeln!(
                io::stderr(),
                "{} {error:#}",
                console::style("error:").red().bold().for_stderr()
            );
            BAD_INPUT
        }
    };
    ExitCode::from(terminal.signal_code().unwrap_or(code))
}
