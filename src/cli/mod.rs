//! The `penney` command. Arguments fill in a [`Request`](crate::Request), and its answer is printed.

mod arguments;
mod ctrl_c;
mod help;
mod play;
mod producer;
mod progress;
mod signals;

use std::{
    ffi::OsString,
    io::{self, Write},
};

use clap::ArgMatches;
use clap_complete::Shell;
use producer::Producer;
use progress::ProgressDisplay;
use signals::Signals;

use crate::{
    error::{Fallible, Fault, FaultKind},
    options::{Command, FILE},
    report::{Format, TextStyle},
    request::Event,
    stats::Verdict,
};

const DONE: u8 = 0;
const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;

/// Runs the command on these arguments, of which the first is the program's name, and returns its
/// exit code. It takes over the process's SIGINT and SIGTERM, so call it only as a program's `main`.
/// After a Ctrl-C that was typed at a terminal, it ends the process by that signal.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let matches = match help::penney().try_get_matches_from(&arguments) {
        Ok(matches) => matches,
        Err(usage) => {
            _ = usage.print();
            return if usage.use_stderr() { BAD_INPUT } else { DONE };
        }
    };
    let signals = Signals::listen();
    let code = match matches.subcommand().expect("a command is required") {
        ("completions", matches) => completions(matches).map(|()| DONE),
        ("play", matches) => play::run(&arguments::request(Command::Play, matches)).map(|()| DONE),
        (name, matches) => {
            let mut commands = help::SUMMARIES.iter().map(|summary| summary.command);
            let command = commands.find(|command| command.name() == name).expect("clap knows it");
            answer(command, matches, &arguments[1..], &signals)
        }
    };
    let code = code.unwrap_or_else(|fault| match fault.kind() {
        FaultKind::Stopped => DONE,
        FaultKind::Io(cause) if cause.kind() == io::ErrorKind::BrokenPipe => DONE,
        _ => {
            _ = writeln!(
                io::stderr(),
                "{} {fault}",
                console::style("error:").red().bold().for_stderr()
            );
            BAD_INPUT
        }
    });
    signals.finish().unwrap_or(code)
}

/// Runs one request and prints its answer. Returns the exit code.
fn answer(
    command: Command,
    matches: &ArgMatches,
    typed: &[OsString],
    signals: &Signals,
) -> Fallible<u8> {
    let format: Format =
        matches.get_one::<String>("format").map_or(Ok(Format::Text), |name| name.parse())?;
    let mut request = arguments::request(command, matches);
    if matches!(matches.try_get_one("dry-run"), Ok(Some(true))) {
        for path in request.dry_run()? {
            writeln!(io::stdout(), "{}", path.display()).map_err(Fault::writing("the list"))?;
        }
        return Ok(DONE);
    }
    let text_of = |name| matches.try_get_one::<String>(name).ok().flatten();
    let mut producer = text_of("exec").map(|line| Producer::start(line)).transpose()?;
    if let Some(producer) = &producer {
        request = request.set(FILE.name, producer.output());
    }
    let mut progress = ProgressDisplay::new(matches.get_flag("quiet"));
    let mut salvaged = None;
    let answered = request.run_with_progress(&signals.stop, |event| {
        signals.hold_for(event);
        progress.show(event);
        if let Event::Salvaged(answer) = event {
            salvaged = Some(answer.clone());
        }
    });
    drop(progress);
    signals.release_unless_measured();
    // A `fail` stands whatever the producer did next. Any other ending is likelier its fault.
    let has_failed = answered.as_ref().is_ok_and(|answer| answer.has_failed());
    let produced = producer
        .take()
        .filter(|_| !has_failed)
        .map_or(Ok(()), |mut producer| producer.check(&signals.stop));
    let (mut answer, ending) = match (answered, salvaged) {
        (Ok(answer), _) => (answer, produced),
        (Err(fault), Some(answer)) => (answer, produced.and(Err(fault))),
        (Err(fault), None) => return produced.and(Err(fault)),
    };
    answer.report.command_line =
        typed.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    // A file that cannot be written must not cost the user the result.
    let written = answer.write_files();
    let printed = answer.write_styled(format, terminal_style(), &mut io::stdout().lock());
    ending.and(written).and(printed)?;
    let is_strict =
        text_of("fail-on").is_some_and(|level| level.eq_ignore_ascii_case("suspicious"));
    let failing = if is_strict { Verdict::Suspicious } else { Verdict::Fail };
    Ok(if answer.report.findings.reaches(failing) { FAILED } else { DONE })
}

fn terminal_style() -> TextStyle {
    let from_variable = || std::env::var("COLUMNS").ok()?.parse().ok();
    let width = console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
    TextStyle { width: width.or_else(from_variable), is_coloured: console::colors_enabled() }
}

fn completions(matches: &ArgMatches) -> Fallible<()> {
    let shell = *matches.get_one::<Shell>("shell").expect("the shell is required");
    // clap_complete panics on a closed pipe, so it writes to memory first.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut help::penney(), "penney", &mut script);
    let mut out = io::stdout();
    out.write_all(&script).and_then(|()| out.flush()).map_err(Fault::writing("the completions"))
}
