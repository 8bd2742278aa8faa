//! Runs the documentation's examples.
//!
//! In a `console` block, each line that starts with `$ penney` is run, in one folder for each page,
//! and the lines under it must be in what it prints. A `toml` block is saved as `experiments.toml`,
//! and a `csv` block as `class.csv`.

use std::fs;

use crate::{Sandbox, in_project};

/// The README and the pages in `docs/`, each with its file's name.
fn pages() -> Vec<(String, String)> {
    fs::read_dir(in_project("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([in_project("README.md")])
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .map(|path| {
            let name = path.file_name().unwrap().display().to_string();
            (name, fs::read_to_string(&path).unwrap().replace('\r', ""))
        })
        .collect()
}

/// The exit code that goes with what an example shows.
fn exit_code(example: &str) -> i32 {
    if example.contains("\nerror: ") { 2 } else { i32::from(example.contains("Verdict: fail")) }
}

fn run_page(page: &str) -> usize {
    let sandbox = Sandbox::new();
    sandbox.copy("configs", "configs");
    sandbox.copy("tests/fixtures/decks", "decks");
    sandbox.copy("tests/fixtures", ".");
    let mut commands = 0;
    for block in page.split("```").skip(1).step_by(2) {
        if let Some(config) =
            block.strip_prefix("toml\n").filter(|config| config.contains("[[experiment]]"))
        {
            sandbox.write("experiments.toml", config);
        }
        if let Some(sheet) = block.strip_prefix("csv\n") {
            sandbox.write("class.csv", sheet);
        }
        for example in block.strip_prefix("console").unwrap_or("").split("\n$ penney ").skip(1) {
            let mut lines = example.lines();
            let ran = sandbox.run(lines.next().unwrap());
            let printed = ran.stderr + &ran.stdout;
            assert_eq!(ran.code, exit_code(example), "{example}\n{printed}");
            for line in lines.filter(|line| *line != "...") {
                assert!(printed.lines().any(|shown| shown == line), "{line}\nis not in\n{printed}");
            }
            commands += 1;
        }
    }
    commands
}

#[test]
fn the_examples_in_the_docs_print_what_they_show() {
    let commands: usize = pages().iter().map(|(_, page)| run_page(page)).sum();
    assert!(commands >= 60);
}

#[test]
fn every_command_has_examples_and_every_option_is_in_the_manual() {
    let sandbox = Sandbox::new();
    // `options.md` lists every option anyway, so an option must be explained on another page.
    let manual: String = pages()
        .into_iter()
        .filter(|(name, _)| name != "options.md")
        .map(|(_, page)| page)
        .collect();
    for command in
        ["sim", "odds", "table", "best", "rng-test", "run", "merge", "play", "completions"]
    {
        let help = sandbox.text(&format!("{command} --help"));
        assert!(help.contains(&format!("penney {command} ")) && help.contains("Examples:"));
        let options =
            help.split_whitespace().filter(|word| word.starts_with("--") && *word != "--help");
        for option in
            options.map(|word| word.trim_end_matches(|letter: char| !letter.is_alphabetic()))
        {
            assert!(manual.contains(option), "{option} of {command}");
        }
    }
}
