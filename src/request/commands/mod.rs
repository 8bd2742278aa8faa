//! One file for each command: the rules between its options, and the work that they stand for.

mod best;
mod game_options;
mod merge;
mod odds;
mod rng_test;
#[cfg(feature = "configs")]
mod run;
mod run_options;
mod sim;
mod table;
mod value_test;

use super::{Request, checked::CheckedCommand, option_values::OptionValues, readers};
use crate::{
    error::{Fallible, Fault, quoted},
    game::Game,
    options::{Command, LENGTH, PATTERNS},
};

/// Reads a command's options, and holds them to its rules.
pub(super) type Reader = fn(OptionValues) -> Fallible<Box<dyn CheckedCommand>>;

/// The game of a request that has one.
pub(super) fn game_of(request: &Request) -> Fallible<Game> {
    let (command, _) = find(request)?;
    let options = OptionValues { request, command };
    options.refuse_unknown()?;
    match command {
        Command::Sim | Command::Odds => {
            let (setup, variable) = game_options::setup_and_variable(options)?;
            variable.refuse_any_bias()?;
            variable.make_game(&setup, &options.words(PATTERNS)?)
        }
        Command::Table => {
            options.require(LENGTH)?;
            let length = options.value(LENGTH, readers::small)?.unwrap_or_default();
            game_options::setup(options)?.make_table(length)
        }
        _ => Err(Fault::invalid("only `sim`, `odds` and `table` name a game")),
    }
}

/// The commands that a request can have.
const READERS: &[(Command, Reader)] = &[
    (Command::Sim, sim::read),
    (Command::Odds, odds::read),
    (Command::Table, table::read),
    (Command::Best, best::read),
    (Command::RngTest, rng_test::read),
    #[cfg(feature = "configs")]
    (Command::Run, run::read),
    (Command::Merge, merge::read),
];

/// The request's command, and its reader.
pub(super) fn find(request: &Request) -> Fallible<(Command, Reader)> {
    let found = READERS.iter().find(|(command, _)| command.name() == request.command);
    found.copied().ok_or_else(|| {
        let names: Vec<&str> = READERS.iter().map(|(command, _)| command.name()).collect();
        let problem =
            format!("{} is not a command; they are {}", quoted(&request.command), names.join(", "));
        Fault::invalid(problem).about_name("command")
    })
}

/// The game and the seed of `play`, which is a dialogue and has no answer.
#[cfg(feature = "cli")]
pub(crate) fn read_play(request: &Request) -> Fallible<(crate::game::Setup, Option<u64>)> {
    let options = OptionValues { request, command: Command::Play };
    Ok((game_options::setup(options)?, options.value(crate::options::SEED, super::readers::seed)?))
}
