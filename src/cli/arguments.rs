//! Between the options' definitions, clap and a request. clap only splits the words up; the request
//! reads and checks them.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, value_parser};

use crate::{
    options::{Command, Form, Key, SECTIONS, Takes, Usage},
    request::{Request, Value},
};

/// All the command's options, each under its section's heading.
pub(super) fn of(command: Command) -> Vec<Arg> {
    let mut arguments = Vec::new();
    for section in SECTIONS {
        for &key in section.keys {
            if let Some(usage) = key.usage_in(command) {
                arguments.push(argument(key, usage).help_heading(section.heading));
            }
        }
    }
    arguments
}

fn argument(key: Key, usage: &Usage) -> Arg {
    let mut help = usage.help.to_string();
    for (choice, meaning) in usage.choices {
        help += &format!("\n{choice}: {meaning}");
    }
    let arg = Arg::new(key.name)
        .help(help)
        .value_name(usage.placeholder)
        .short(usage.short)
        .allow_hyphen_values(usage.allows_hyphen);
    let arg = match usage.form {
        Form::Named => arg.long(key.name),
        Form::Argument => arg.required(true),
        Form::OptionalArgument => arg,
    };
    match key.takes {
        Takes::Flag => arg.action(ArgAction::SetTrue).value_name(None),
        Takes::Word | Takes::Parts | Takes::Rows => arg,
        Takes::Words | Takes::List => arg.action(ArgAction::Append),
        Takes::Path(_) => arg.value_parser(value_parser!(PathBuf)),
        Takes::Paths(_) => arg.value_parser(value_parser!(PathBuf)).action(ArgAction::Append),
    }
}

/// The request that was typed. The options of the command line alone are not part of it.
pub(super) fn request(command: Command, matches: &ArgMatches) -> Request {
    let mut request = Request::new(command.name());
    for key in matches.ids().filter_map(|id| command.key(id.as_str())) {
        let words = matches.get_raw(key.name).into_iter().flatten();
        let value: Value = match key.takes.access() {
            Some(_) => words.map(PathBuf::from).collect(),
            None => words.map(|word| word.to_string_lossy().into_owned()).collect(),
        };
        request = request.set(key.name, value);
    }
    request
}
