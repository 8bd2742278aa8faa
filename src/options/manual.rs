//! Holds the manual's tables of options to the definitions.

use std::{env, fmt::Write, fs};

use super::{Command, Form, Key, SECTIONS, Usage};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/options.md");
/// The page's own text ends with this line, and the tables follow it.
const MARKER: &str = "<!-- The rest is written from src/options/ by: PENNEY_UPDATE_DOCS=1 cargo test --lib manual -->\n";

/// `None` for an option that the command line does not have.
fn row(key: Key, usage: &Usage) -> Option<String> {
    let commands: Vec<String> = (usage.commands.iter())
        .filter(|&&command| command != Command::Decks)
        .map(|command| format!("`{}`", command.name()))
        .collect();
    let short = usage.short.map_or(String::new(), |letter| format!("`-{letter}`, "));
    let option = match usage.form {
        Form::Named => {
            format!("{short}`{}`", format!("{} {}", key.plain(), usage.placeholder).trim_end())
        }
        Form::Argument | Form::OptionalArgument => {
            format!("`{}`, named `{}`", usage.placeholder, key.name)
        }
    };
    let mut help = usage.help.to_string();
    for (choice, meaning) in usage.choices {
        write!(help, "<br>`{choice}`: {meaning}").unwrap();
    }
    (!commands.is_empty()).then(|| format!("| {option} | {} | {help} |\n", commands.join(", ")))
}

fn tables() -> String {
    let mut text = String::new();
    for section in SECTIONS {
        let heading = section.heading.unwrap_or("What is asked");
        write!(text, "\n## {heading}\n\n| Option | Commands | Meaning |\n|---|---|---|\n").unwrap();
        for &key in section.keys {
            text.extend(key.usages.iter().filter_map(|usage| row(key, usage)));
        }
    }
    text
}

#[test]
fn the_manual_lists_each_option_as_it_is_defined() {
    let page = fs::read_to_string(PAGE).unwrap().replace('\r', "");
    let (introduction, listed) = page.split_once(MARKER).unwrap();
    if env::var_os("PENNEY_UPDATE_DOCS").is_some() {
        fs::write(PAGE, format!("{introduction}{MARKER}{}", tables())).unwrap();
    } else {
        assert!(listed == tables(), "docs/options.md is out of date:\n{MARKER}");
    }
}
