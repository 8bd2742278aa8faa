//! The command line as clap sees it: each command's purpose and examples, around its options.

use clap::{Arg, ArgAction, builder::PossibleValue, value_parser};

use super::arguments;
use crate::options::{Command, OUTPUT_OPTIONS, RUN_OPTIONS};

const ABOUT: &str =
    "Penney's game: players name patterns of heads and tails, and the first to appear wins";
const EXAMPLES: &str = "\
Examples:
  penney sim HHH THH                  a billion games beside the exact odds
  penney odds BRB RRB --score cards   the card game, exactly
  penney table 3                      who beats whom
  penney best HTH                     the best replies
  penney rng-test --rng randu         catch a weak generator";

/// What the help says of one command, besides its options.
pub(super) struct Summary {
    pub command: Command,
    purpose: &'static str,
    examples: &'static [&'static str],
}

pub(super) const SUMMARIES: [Summary; 8] = [
    Summary {
        command: Command::Sim,
        purpose: "Simulate a race, and show each rate and its interval beside the exact value",
        examples: &[
            "penney sim HHH THH",
            "penney sim THH HTH HHT --heads 1/3 --precision 1e-5",
            "penney sim BBB RBB --games 1e8 --seed 1 -o funnel.svg",
            "penney sim HH HT --flips 100 --score matches --lengths",
            "penney sim HHH THH --heads 0.1..0.9 --steps 9 --expect 'p^3' -o sweep.svg",
            "penney sim HHT THH --input tosses.csv --column result",
        ],
    },
    Summary {
        command: Command::Odds,
        purpose: "Show a race's exact values",
        examples: &[
            "penney odds HHH THH --explain",
            "penney odds BRB RRB --score cards --best-of 7",
            "penney odds ABRACADABRA --die ABCDEFGHIJKLMNOPQRSTUVWXYZ",
            "penney odds HHH HTH --heads 0.05..0.95 -o sweep.svg",
            "penney odds THH HTH HHT --heads p --expect 'q(1+pq)/(1+q)'",
            "penney odds HHHHH --flips 100",
            "penney odds RBB BBB --observed 995,1,4",
            "penney odds HHT THH -o race.svg",
        ],
    },
    Summary {
        command: Command::Table,
        purpose: "Race every pair of patterns of one length: exact, and with a size or --input, \
                  measured too",
        examples: &[
            "penney table 3",
            "penney table 3 --deck 52 --score cards --games 1e7 -o heat-map.png",
            "penney table 3 --symbols RB --input decks/",
            "penney table 8 --format csv",
            "penney table 3 --heads p --format latex",
        ],
    },
    Summary {
        command: Command::Best,
        purpose: "Find the best replies to a pattern, or the best patterns to open with",
        examples: &[
            "penney best HTH",
            "penney best BRB --score cards --top 5",
            "penney best --length 10",
            "penney best --length 3 --all --deck 52",
        ],
    },
    Summary {
        command: Command::RngTest,
        purpose: "Test a random number generator, a shuffle, or whole numbers in a range",
        examples: &[
            "my_generator | penney rng-test -",
            "./deal | penney rng-test - --shuffles",
            "penney rng-test rolls.csv --column roll --range 1..100",
            "penney rng-test --rng randu",
            "penney rng-test --rng pcg32 --streams 16",
            "penney rng-test worker-1.bin worker-2.bin",
            "penney rng-test words.bin --bits 31 --bytes 64M -o evidence.svg",
            "penney rng-test tosses.csv --column result",
        ],
    },
    Summary {
        command: Command::Run,
        purpose: "Run the experiments in a TOML file",
        examples: &[
            "penney run configs/paradoxes.toml -o paradoxes.html",
            "penney run configs/tables.toml --games 1e10 --seed 1 --shard 0/8 --save results/

A config:
  [defaults]
  games = 1e8

  [[experiment]]
  name = \"Gardner's paradox\"
  command = \"sim\"
  patterns = [\"THTH\", \"HTHH\"]",
        ],
    },
    Summary {
        command: Command::Merge,
        purpose: "Add up saved results of one game; with one file, show it",
        examples: &[
            "penney merge shard-*.json -o total.json",
            "penney merge run.json --confidence 99% -o report.html",
        ],
    },
    Summary {
        command: Command::Play,
        purpose: "Play against the program, which answers your pattern with its best reply",
        examples: &[
            "penney play",
            "penney play --deck 52 --score cards",
            "printf 'HHH\\nHTH\\n' | penney play --seed 1",
        ],
    },
];

pub(super) fn penney() -> clap::Command {
    let quiet = Arg::new("quiet")
        .short('q')
        .long("quiet")
        .action(ArgAction::SetTrue)
        .global(true)
        .help("No progress bar and no notes")
        .help_heading(OUTPUT_OPTIONS.heading)
        .display_order(999);
    let speed = "Simulates billions of games a second, and shows each rate beside its exact value.";
    clap::Command::new("penney")
        .version(env!("CARGO_PKG_VERSION"))
        .about(ABOUT)
        .long_about(format!("{ABOUT}.\n\n{speed}"))
        .after_help(EXAMPLES)
        .max_term_width(120)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .arg(quiet)
        .subcommands(SUMMARIES.iter().map(with_options))
        .subcommand(completions())
}

fn subcommand(name: &'static str, purpose: &'static str, examples: &[&str]) -> clap::Command {
    clap::Command::new(name)
        .about(purpose)
        .allow_negative_numbers(true)
        .after_help(format!("Examples:\n  {}", examples.join("\n  ")))
}

fn with_options(&Summary { command, purpose, examples }: &Summary) -> clap::Command {
    let mut arguments = arguments::of(command);
    if [Command::Sim, Command::Table, Command::Run].contains(&command) {
        arguments.push(dry_run());
    }
    if command == Command::RngTest {
        arguments.push(exec());
    }
    if ![Command::Play, Command::Best].contains(&command) {
        arguments.push(fail_on());
    }
    if command != Command::Play {
        arguments.push(format());
    }
    subcommand(command.name(), purpose, examples).args(arguments)
}

fn dry_run() -> Arg {
    Arg::new("dry-run")
        .long("dry-run")
        .action(ArgAction::SetTrue)
        .help("Only check everything, and list the files that would be written")
        .help_heading(RUN_OPTIONS.heading)
}

fn exec() -> Arg {
    Arg::new("exec")
        .long("exec")
        .value_name("'PROGRAM ARGS'")
        .conflicts_with_all(["file", "rng", "list"])
        .help("Start this program, with no shell, and test its output. If it fails, exit 2")
        .help_heading(RUN_OPTIONS.heading)
}

fn fail_on() -> Arg {
    Arg::new("fail-on")
        .long("fail-on")
        .value_name("VERDICT")
        .value_parser(["fail", "suspicious"])
        .default_value("fail")
        .ignore_case(true)
        .help("Exit 1 on this verdict, or a worse one")
        .help_heading(OUTPUT_OPTIONS.heading)
}

fn format() -> Arg {
    let formats = [
        "text".into(),
        "json".into(),
        "csv".into(),
        PossibleValue::new("markdown").alias("md"),
        PossibleValue::new("latex").alias("tex"),
    ];
    Arg::new("format")
        .long("format")
        .value_name("FORMAT")
        .value_parser(formats)
        .default_value("text")
        .ignore_case(true)
        .help("What to print")
        .help_heading(OUTPUT_OPTIONS.heading)
}

fn completions() -> clap::Command {
    let examples = [
        "penney completions bash > ~/.local/share/bash-completion/completions/penney",
        "penney completions fish > ~/.config/fish/completions/penney.fish",
    ];
    let shell = Arg::new("shell")
        .value_name("SHELL")
        .value_parser(value_parser!(clap_complete::Shell))
        .ignore_case(true)
        .required(true)
        .help("The shell to write them for");
    subcommand("completions", "Print a shell's completions", &examples).arg(shell)
}

#[test]
fn clap_finds_no_fault_in_the_definitions() {
    penney().debug_assert();
}
