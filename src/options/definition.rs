//! What the definition of an option is made of.

use std::ops::Deref;

use super::Command;

/// An option, as the rest of the code refers to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key(pub(super) &'static Definition);

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Definition {
    /// The name that every front end shares, such as `save-decks`.
    pub name: &'static str,
    pub takes: Takes,
    /// The commands that have the option. Those that share a help line share a usage.
    pub usages: &'static [Usage],
}

/// The kind of value that an option has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Takes {
    /// True or false.
    Flag,
    Word,
    Words,
    /// Several words, which may also be given as one with commas.
    List,
    /// One value with commas between its parts, such as `30,22`. A program may give the parts as a
    /// list, but a command line may not repeat the option.
    Parts,
    /// Rows with semicolons between them, such as `1,2;2,1`. A program may give the rows as a list.
    Rows,
    Path(Access),
    Paths(Access),
}

/// What is done with the files that an option names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Written,
}

/// How some commands offer an option on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Usage {
    pub commands: &'static [Command],
    pub form: Form,
    /// What stands for the value in the help, such as `N`.
    pub placeholder: &'static str,
    pub help: &'static str,
    /// The values that it takes, each with its meaning, where the help lists them.
    pub choices: &'static [(&'static str, &'static str)],
    pub short: Option<char>,
    /// Whether a value such as `-1,0,1` is taken, and not read as another option.
    pub allows_hyphen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// As `--name`.
    Named,
    /// Without its name. A command has at most one argument.
    Argument,
    OptionalArgument,
}

/// Options that the help shows together.
#[derive(Clone, Copy)]
pub(crate) struct Section {
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub heading: Option<&'static str>,
    pub keys: &'static [Key],
}

/// Makes a constant [`Key`] of each definition, and a [`Section`] that lists them all.
macro_rules! define_section {
    ($section:ident, heading: $heading:expr; $($key:ident = $definition:expr;)+) => {
        $(pub(crate) const $key: $crate::options::Key = $crate::options::Key(&$definition);)+
        pub(crate) const $section: $crate::options::Section =
            $crate::options::Section { heading: $heading, keys: &[$($key),+] };
    };
}
pub(super) use define_section;

/// The usage `--name PLACEHOLDER`.
pub(super) const fn named(
    commands: &'static [Command],
    placeholder: &'static str,
    help: &'static str,
) -> Usage {
    let form = Form::Named;
    Usage { commands, form, placeholder, help, choices: &[], short: None, allows_hyphen: false }
}

/// The usage `--name`, with no value.
pub(super) const fn flag(commands: &'static [Command], help: &'static str) -> Usage {
    named(commands, "", help)
}

/// The usage `PLACEHOLDER`, with no name.
pub(super) const fn argument(
    commands: &'static [Command],
    placeholder: &'static str,
    help: &'static str,
) -> Usage {
    Usage { form: Form::Argument, ..named(commands, placeholder, help) }
}

impl Usage {
    /// For an argument that can be left out.
    pub(super) const fn optional(self) -> Self {
        Self { form: Form::OptionalArgument, ..self }
    }

    pub(super) const fn with_choices(self, choices: &'static [(&str, &str)]) -> Self {
        Self { choices, ..self }
    }

    pub(super) const fn with_short(self, letter: char) -> Self {
        Self { short: Some(letter), ..self }
    }

    pub(super) const fn allowing_hyphen(self) -> Self {
        Self { allows_hyphen: true, ..self }
    }
}

impl Takes {
    pub fn is_several(self) -> bool {
        match self {
            Self::Words | Self::List | Self::Parts | Self::Rows | Self::Paths(_) => true,
            Self::Flag | Self::Word | Self::Path(_) => false,
        }
    }

    /// `None` unless the option names files.
    pub fn access(self) -> Option<Access> {
        match self {
            Self::Path(access) | Self::Paths(access) => Some(access),
            Self::Flag | Self::Word | Self::Words | Self::List | Self::Parts | Self::Rows => None,
        }
    }
}

impl Key {
    /// `None` if the command does not have this option.
    pub fn usage_in(self, command: Command) -> Option<&'static Usage> {
        self.0.usages.iter().find(|usage| usage.commands.contains(&command))
    }

    /// `--name`. For a note, which is saved as text; a fault's message takes the key itself.
    pub fn plain(self) -> String {
        format!("--{}", self.name)
    }
}

impl Deref for Key {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        self.0
    }
}
