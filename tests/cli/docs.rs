//! Runs the documentation's examples.
//!
//! In a `console` block, each line that starts with `$ penney` is run, in one folder for each page,
//! and the lines under it must be in what it prints. A `toml` block is saved as `experiments.toml`.

use std::fs;

use crate::{Sandbox, in_project};

fn run_page(page: &str) -> usize {
    let sandbox = Sandbox::new();
    sandbox.copy("configs", "configs");
    sandbox.copy("tests/fixtures/decks", "decks");
    sandbox.write("tosses.csv", fs::read(in_project("tests/fixtures/tosses.csv")).unwrap());
    let mut commands = 0;
    for block in page.split("```").skip(1).step_by(2) {
        if let Some(config) =
            block.strip_prefix("toml\n").filter(|config| config.contains("[[experiment]]"))
        {
            sandbox.write("experiments.toml", config);
        }
        for example in block.strip_prefix("console").unwrap_or("").split("\n$ penney ").skip(1) {
            let mut lines = example.lines();
            let ran = sandbox.run(lines.next().unwrap());
            let printed = ran.stderr + &ran.stdout;
            assert_eq!(
                ran.code,
                i32::from(example.contains("Verdict: fail")),
                "{example}\n{printed}"
            );
            // Speed is the one thing that a seed does not fix.
            for line in lines.filter(|line| !line.starts_with("Took ") && *line != "...") {
                assert!(printed.lines().any(|shown| shown == line), "{line}\nis not in\n{printed}");
            }
            commands += 1;
        }
    }
    commands
}

#[test]
fn the_examples_in_the_docs_print_what_they_show() {
    let pages = fs::read_dir(in_project("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([in_project("README.md")]);
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let commands: usize =
        pages.map(|path| run_page(&fs::read_to_string(path).unwrap().replace('\r', ""))).sum();
    assert!(commands >= 20);
}

#[test]
fn every_command_has_examples_and_every_option_is_in_the_manual() {
    let sandbox = Sandbox::new();
    let manual = fs::read_to_string(in_project("docs/commands.md")).unwrap();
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
