//! Each command as `--help` shows it.

use clap::{Arg, ArgAction, Command, builder::PossibleValue, value_parser};

use super::arguments::{argument, flag, option};
use crate::{game::Score, options::*};

const ABOUT: &str =
    "Penney's game: players name patterns of heads and tails, and the first to appear wins";
const LENGTHS_HELP: &str =
    "Also show the distribution of the game's length, or of its tricks or matches";
const INPUT_FORMAT_HELP: &str =
    "raw, text (flips), hex, decimal, float or dieharder [default: found from the file]";
const STEPS_HELP: &str = "The biases in a sweep of --heads [default: 19]";
const THREADS_HELP: &str = "[default: the CPUs that the process may use]";

pub(super) fn penney() -> Command {
    let quiet = Arg::new("quiet").short('q').long("quiet").action(ArgAction::SetTrue).global(true);
    let examples = [
        "sim HHH THH                  a billion games beside the exact odds",
        "odds BRB RRB --score cards   the card game, exactly",
        "table 3                      who beats whom",
        "best HTH                     the best replies",
        "rng-test --rng randu         catch a weak generator",
    ];
    Command::new("penney")
        .version(env!("CARGO_PKG_VERSION"))
        .about(ABOUT)
        .long_about(format!("{ABOUT}.\n\nSimulates billions of games a second, and shows each rate beside its exact value."))
        .after_help(examples_of("penney ", &examples))
        .max_term_width(120)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .arg(quiet.help("No progress bar and no notes").help_heading("Output").display_order(999))
        .subcommands([sim(), odds(), table(), best(), rng_test(), run(), merge()].map(with_output))
        .subcommands([play(), completions()])
}

fn examples_of(start: &str, examples: &[&str]) -> String {
    examples.iter().fold("Examples:".into(), |text, example| format!("{text}\n  {start}{example}"))
}

/// Each example is what follows the command's name.
fn command(name: &'static str, about: &'static str, examples: &[&str]) -> Command {
    Command::new(name)
        .about(about)
        .allow_negative_numbers(true)
        .after_help(examples_of(&format!("penney {name} "), examples))
}

fn sim() -> Command {
    let examples = [
        "HHH THH",
        "THH HTH HHT --heads 1/3 --precision 1e-5",
        "BBB RBB --games 1e8 --seed 1 -o funnel.svg",
        "HH HT --flips 100 --score matches --lengths",
        "HHH THH --heads 0.1..0.9 --steps 9 --expect 'p^3' -o sweep.svg",
        "HHT THH --input tosses.csv --column result",
    ];
    let patterns =
        "One for each player, spelled with H/T, 1/0, R/B, 正/反, 红/黑 or the die's faces";
    let sim = command(
        "sim",
        "Simulate a race, and show each rate and its interval beside the exact value",
        &examples,
    )
    .arg(argument(PATTERNS, "PATTERN", patterns).required(true))
    .args([flag(LENGTHS, LENGTHS_HELP), option(STEPS, "N", STEPS_HELP)]);
    with_run(with_game(sim))
}

fn odds() -> Command {
    let examples = [
        "HHH THH --explain",
        "BRB RRB --score cards --best-of 7",
        "ABRACADABRA --die ABCDEFGHIJKLMNOPQRSTUVWXYZ",
        "HHH HTH --heads 0.05..0.95 -o sweep.svg",
        "THH HTH HHT --heads p --expect 'q(1+pq)/(1+q)'",
        "HHHHH --flips 100",
        "RBB BBB --observed 995,1,4",
        "HHT THH -o race.svg",
    ];
    let patterns = "One for each player; a single pattern gives its waiting time or, with --flips or a deck, the chance that it appears";
    let odds = command("odds", "Show a race's exact values", &examples).args([
        argument(PATTERNS, "PATTERN", patterns).required(true),
        flag(EXPLAIN, "Say why the favourite wins, and work through Conway's method. A page also draws the states"),
        option(BEST_OF, "N", "Also show the chance of taking a match of this many games; with a deck, each game is a whole deck"),
        flag(LENGTHS, LENGTHS_HELP),
        option(STEPS, "N", STEPS_HELP),
        option(OBSERVED, "LIST", "Judge counts from elsewhere: each player's wins, then the draws"),
    ]);
    with_game(odds.args(judge_options()))
}

fn table() -> Command {
    let about = "Race every pair of patterns of one length: exact, and with a size or --input, measured too";
    let examples = [
        "3",
        "3 --deck 52 --score cards --games 1e7 -o heat-map.png",
        "3 --symbols RB --input decks/",
        "8 --format csv",
        "3 --heads p --format latex",
    ];
    let length = argument(LENGTH, "LENGTH", "The symbols in each pattern").required(true);
    with_run(with_game(command("table", about, &examples).arg(length)))
}

fn best() -> Command {
    let about = "Find the best replies to a pattern, or the best patterns to open with";
    let examples =
        ["HTH", "BRB --score cards --top 5", "--length 10", "--length 3 --all --deck 52"];
    with_game(command("best", about, &examples).args([
        argument(PATTERN, "PATTERN", "The pattern to reply to"),
        option(
            LENGTH,
            "N",
            "Instead: every optimal first pick of this length, with its best reply",
        ),
        flag(ALL, "With --length: every pattern, with its top replies"),
        option(TOP, "K", "The replies to show [default: 3]"),
    ]))
}

fn rng_test() -> Command {
    let examples = [
        "my_generator | penney rng-test -",
        "penney rng-test --rng randu",
        "penney rng-test --rng pcg32 --streams 16",
        "penney rng-test worker-1.bin worker-2.bin",
        "penney rng-test words.bin --bits 31 --bytes 64M -o evidence.svg",
        "penney rng-test tosses.csv --column result",
    ];
    let file = "Raw words, a NumPy array, numbers as text, or recorded flips; - is standard input. Several are tested together";
    command("rng-test", "Test a random number generator with pattern races", &[])
        .after_help(examples_of("", &examples))
        .args([
            argument(FILE, "FILE", file),
            option(RNG, "NAME", "Instead: a built-in generator"),
            flag(LIST, "List the built-in generators"),
            option(SEED, "N", "The built-in generator's seed [default: fresh]"),
            option(STREAMS, "N", "Test this many neighbouring seeds of it together"),
            option(
                BYTES,
                "SIZE",
                "Read at most this much: 64M, 4G, unlimited [default: 256M, but all of a file]",
            ),
            option(WORD, "BITS", "The bits in a word: 8, 16, 32 or 64 [default: both 32 and 64]"),
            option(BITS, "N", "Only the low N bits of each word count"),
            flag(BIG_ENDIAN, "A raw word's first byte is its highest"),
            option(INPUT_FORMAT, "NAME", INPUT_FORMAT_HELP),
            option(THREADS, "N", THREADS_HELP),
        ])
        .args(selection_options())
}

fn run() -> Command {
    let examples = [
        "configs/paradoxes.toml -o paradoxes.html",
        "configs/tables.toml --games 1e10 --seed 1 --shard 0/8 --save results/

A config:
  [defaults]
  games = 1e8

  [[experiment]]
  name = \"Gardner's paradox\"
  command = \"sim\"
  patterns = [\"THTH\", \"HTHH\"]",
    ];
    command("run", "Run the experiments in a TOML file", &examples).args([
        argument(CONFIG, "CONFIG.toml", "Its keys are the options' names").required(true),
        option(GAMES, "N", "Play this many games in every simulation"),
        option(SEED, "N", "Use this seed throughout"),
        option(THREADS, "N", "Use this many threads throughout"),
        option(
            SHARD,
            "I/N",
            "Play one share of every simulation; shard 0 also does what cannot be split",
        ),
        option(SAVE, "DIR", "Keep a file for each experiment here; the same command resumes them"),
        dry_run(),
    ])
}

fn merge() -> Command {
    let examples = ["shard-*.json -o total.json", "run.json --confidence 99% -o report.html"];
    command("merge", "Add up saved results of one game; with one file, show it", &examples)
        .arg(
            argument(FILES, "FILE", "Files from --save, -o FILE.json or --format json")
                .required(true),
        )
        .args(judge_options())
}

fn play() -> Command {
    let about = "Play against the program, which answers your pattern with its best reply";
    let examples = [
        "penney play",
        "penney play --deck 52 --score cards",
        "printf 'HHH\\nHTH\\n' | penney play --seed 1",
    ];
    let seed = option(SEED, "N", "Plays the same flips or decks again [default: fresh]");
    with_game(command("play", about, &[]).after_help(examples_of("", &examples)).arg(seed))
}

fn completions() -> Command {
    let examples = [
        "bash > ~/.local/share/bash-completion/completions/penney",
        "fish > ~/.config/fish/completions/penney.fish",
    ];
    let shell =
        Arg::new("shell").value_name("SHELL").help("The shell to write them for").required(true);
    command("completions", "Print a shell's completions", &examples)
        .arg(shell.value_parser(value_parser!(clap_complete::Shell)).ignore_case(true))
}

pub(super) fn meaning(score: Score) -> &'static str {
    match score {
        Score::First => "The first pattern to appear wins.",
        Score::Tricks => {
            "Each appearance takes a trick, worth one point, and play starts afresh. Most points wins."
        }
        Score::Cards => {
            "Each appearance takes a trick, worth all the cards or flips since the last one. Most points wins."
        }
        Score::Matches => "Every appearance is a point, even where they overlap. Most points wins.",
    }
}

fn with_game(command: Command) -> Command {
    let scores = [Score::First, Score::Tricks, Score::Cards, Score::Matches]
        .map(|score| format!("\n{score}: {}", meaning(score)));
    let scores = format!(
        "How a game is won [default: first, but tricks with a deck or --flips]{}",
        scores.concat()
    );
    command.next_help_heading("The game").args([
        option(
            HEADS,
            "P",
            "A biased coin: 0.6, 3/5 or 60%. `sim` and `odds` sweep a range: 0.05..0.95. `odds` and `table` give formulas for p",
        ),
        option(
            DIE,
            "FACES",
            "A die: d20, 2-12, red,black,green, or one character a face, as in ACGT",
        )
        .allow_hyphen_values(true)
        .action(ArgAction::Set),
        option(WEIGHTS, "LIST", "The die's relative chances: 1,2,3"),
        option(DECK, "CARDS", "A shuffled deck: 52, or RED,BLACK. Patterns spelled R/B imply 52")
            .action(ArgAction::Set),
        option(FLIPS, "N", "Throw the coin or die exactly this many times a game"),
        option(SCORE, "SCORE", "").help(scores),
        option(SYMBOLS, "PAIR", "The spelling where no pattern is typed: HT, 10, RB, 正反 or 红黑"),
    ])
}

fn selection_options() -> [Arg; 3] {
    [
        option(
            COLUMN,
            "NAME",
            "A sheet's column by heading, number from 1 or range (2-21); or an array of an .npz. Repeatable",
        ),
        flag(BY_COLUMN, "Read a sheet downwards, one column after another"),
        option(SKIP, "MARK", "Drop this mark, such as x for a failed toss. Repeatable"),
    ]
}

fn dry_run() -> Arg {
    let help = "Only check everything, and list the files that would be written";
    Arg::new("dry-run").long("dry-run").action(ArgAction::SetTrue).help(help)
}

fn judge_options() -> [Arg; 2] {
    [
        option(CONFIDENCE, "C", "The confidence of each interval: 0.99 or 99% [default: 0.95]"),
        option(
            EXPECT,
            "LIST",
            "Test these chances instead of the exact ones: 1/4,3/4; formulas such as q(1+pq)/(1+q) for the first players; or `exact` again",
        )
        .allow_hyphen_values(true),
    ]
}

fn with_run(command: Command) -> Command {
    let games =
        "Play exactly this many games: 1000000, 1e6, 10M, 1B [default: under a second's worth]";
    command
        .next_help_heading("The run")
        .args([
            option(GAMES, "N", games),
            option(PRECISION, "W", "Play enough for intervals of about this half-width; 1% is relative to the rarest outcome"),
            option(TIME, "TIME", "Play for this long: 90s, 5m, 2h"),
            option(SEED, "N", "Below 2^53. One seed gives the same counts everywhere [default: fresh]"),
        ])
        .args(judge_options())
        .args([
            option(THREADS, "N", THREADS_HELP),
            option(BACKEND, "NAME", "auto, portable, avx2, avx512, neon, gpu or reference [default: auto]"),
            option(RNG, "NAME", "Read this generator in order instead; `penney rng-test --list` names them"),
            option(INPUT, "PATH", "Play recorded flips or stored decks: a file, a folder or -. Repeatable"),
            option(INPUT_FORMAT, "NAME", "--input is a generator's words: raw, hex, decimal, float or dieharder"),
            option(WORD, "BITS", "The bits in one of those words, for --bit: 8, 16, 32 or 64 [default: 32]"),
            option(BIT, "N", "Read only bit N of each word of --rng or --input-format; 0 is the lowest"),
        ])
        .args(selection_options())
        .args([
            option(SAVE_DECKS, "FILE.npy", "Also write the decks that were played"),
            option(SAVE, "FILE", "Save as it goes; the same command resumes it, and a larger --games tops it up"),
            option(SHARD, "I/N", "Play one share of the run, I from 0; `penney merge` adds the shares up"),
            dry_run(),
        ])
}

fn with_output(command: Command) -> Command {
    let formats = [
        "text".into(),
        "json".into(),
        "csv".into(),
        PossibleValue::new("markdown").alias("md"),
        PossibleValue::new("latex").alias("tex"),
    ];
    let format = Arg::new("format").long("format").value_name("FORMAT").help("What to print");
    let output =
        "Also write a .txt, .json, .csv, .md, .tex, .html, .svg, .png or .dot file. Repeatable";
    command.next_help_heading("Output").args([
        format.value_parser(formats).default_value("text").ignore_case(true),
        option(OUTPUT, "FILE", output).short('o'),
    ])
}
