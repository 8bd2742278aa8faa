//! Writes options as the words of a command line.

use super::{Command, Key, Takes};

/// A command and its options' values, in the order that they are to be written.
pub(crate) struct CommandLine {
    command: Command,
    values: Vec<(Key, String)>,
}

/// What stands between an option and its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Joining {
    /// `--seed=1`
    Equals,
    /// `--seed 1`, unless the value would then look like an option.
    #[cfg_attr(not(feature = "reports"), expect(dead_code))]
    Space,
}

impl CommandLine {
    pub fn new(command: Command) -> Self {
        Self { command, values: Vec::new() }
    }

    /// Adds the option once for each value: so not at all for `None`.
    pub fn add(&mut self, key: Key, values: impl IntoIterator<Item = impl ToString>) {
        self.values.extend(values.into_iter().map(|value| (key, value.to_string())));
    }

    pub fn add_flag(&mut self, key: Key, is_set: bool) {
        self.add(key, is_set.then_some(""));
    }

    /// The words after `penney`.
    pub fn words(&self, joining: Joining) -> Vec<String> {
        let mut arguments = Vec::new();
        let mut options = Vec::new();
        for (key, value) in &self.values {
            if self.command.has_as_argument(*key) {
                arguments.push(value.clone());
            } else if key.takes == Takes::Flag {
                options.push(key.plain());
            } else if joining == Joining::Equals || value.starts_with('-') {
                options.push(format!("{}={value}", key.plain()));
            } else {
                options.extend([key.plain(), value.clone()]);
            }
        }
        let command = vec![self.command.name().to_string()];
        if arguments.iter().any(|word| word.starts_with('-')) {
            [command, options, vec!["--".into()], arguments].concat()
        } else {
            [command, arguments, options].concat()
        }
    }
}
