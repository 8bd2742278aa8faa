//! One file for each command: its options, the rules between them, and the work that they stand for.

mod best;
mod command;
mod game_options;
mod merge;
mod odds;
mod rng_test;
#[cfg(feature = "configs")]
mod run;
mod run_options;
mod sim;
mod table;

pub(crate) use command::Command;
#[cfg(feature = "configs")]
pub(super) use command::nearest;
#[cfg(feature = "configs")]
pub(super) use command::unknown_key;

use super::{Request, question::Question};
use crate::error::{Fallible, Fault, quoted};

/// The commands that a config's experiment can have.
pub(super) const EXPERIMENTS: [&Command; 5] =
    [&sim::SIM, &odds::ODDS, &table::TABLE, &best::BEST, &rng_test::RNG_TEST];

pub(crate) const COMMANDS: &[&Command] = &[
    EXPERIMENTS[0],
    EXPERIMENTS[1],
    EXPERIMENTS[2],
    EXPERIMENTS[3],
    EXPERIMENTS[4],
    #[cfg(feature = "configs")]
    &run::RUN,
    &merge::MERGE,
];

pub(super) fn check(request: &Request) -> Fallible<Question> {
    let Some(command) = COMMANDS.iter().find(|command| command.name == request.command) else {
        let names: Vec<&str> = COMMANDS.iter().map(|command| command.name).collect();
        let message =
            format!("{} is not a command; they are {}", quoted(&request.command), names.join(", "));
        return Err(Fault::invalid(message).about_name("command"));
    };
    let question = command.check(request)?;
    super::file_uses::check_apart(&question.file_uses).map(|()| question)
}

/// The game and the seed of `play`, which is a dialogue and has no answer.
#[cfg(feature = "cli")]
pub(crate) fn read_play(request: &Request) -> Fallible<(crate::game::Setup, Option<u64>)> {
    let options = super::options::Options { request, argument: None };
    Ok((game_options::setup(options)?, options.value(crate::options::SEED, super::readers::seed)?))
}
