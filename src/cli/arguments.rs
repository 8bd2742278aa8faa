//! Between clap and a request. clap only splits the words up; the request reads and checks them.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, value_parser};

use crate::{
    options::{Key, Takes},
    request::{Request, Value},
};

/// These say what the command does with the request, and are not part of it.
const NOT_OPTIONS: [&str; 3] = ["dry-run", "format", "quiet"];

/// An argument, which is given without its name.
pub(super) fn argument(key: Key, value_name: &'static str, help: &'static str) -> Arg {
    let arg = Arg::new(key.name).help(help).value_name(value_name);
    match key.takes {
        Takes::Flag => arg.action(ArgAction::SetTrue).value_name(None),
        Takes::Word => arg,
        Takes::Words | Takes::List => arg.action(ArgAction::Append),
        Takes::Path => arg.value_parser(value_parser!(PathBuf)),
        Takes::Paths => arg.value_parser(value_parser!(PathBuf)).action(ArgAction::Append),
    }
}

pub(super) fn option(key: Key, value_name: &'static str, help: &'static str) -> Arg {
    argument(key, value_name, help).long(key.name)
}

pub(super) fn flag(key: Key, help: &'static str) -> Arg {
    option(key, "", help)
}

pub(super) fn request(command: &str, matches: &ArgMatches) -> Request {
    let value = |name: &str| -> Value {
        if let Ok(Some(paths)) = matches.try_get_many::<PathBuf>(name) {
            paths.cloned().collect()
        } else {
            matches
                .get_raw(name)
                .into_iter()
                .flatten()
                .map(|word| word.to_string_lossy().into_owned())
                .collect()
        }
    };
    let names = matches.ids().map(|id| id.as_str()).filter(|name| !NOT_OPTIONS.contains(name));
    names.fold(Request::new(command), |request, name| request.set(name, value(name)))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::{cli::help, request::COMMANDS};

    #[test]
    fn the_command_line_offers_exactly_the_options_of_each_request() {
        let penney = help::penney();
        penney.clone().debug_assert();
        for command in COMMANDS {
            let arguments = penney.find_subcommand(command.name).unwrap().get_arguments();
            let offered = arguments
                .map(|arg| arg.get_id().as_str())
                .filter(|name| !NOT_OPTIONS.contains(name));
            assert_eq!(BTreeSet::from_iter(offered), command.keys().map(|key| key.name).collect());
        }
    }
}
