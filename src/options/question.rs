//! Each command's argument, and the options that say what is asked about it. The arguments come
//! first, since a command lists its options in this order.

use super::{
    Access,
    Command::*,
    Takes,
    definition::{Definition, argument, define_section, flag, named},
};

define_section! {
    QUESTION_OPTIONS, heading: None;

    PATTERNS = Definition {
        name: "patterns",
        takes: Takes::Words,
        usages: &[
            argument(
                &[Sim],
                "PATTERN",
                "One for each player, spelled with H/T, 1/0, R/B, 正/反, 红/黑 or the die's faces. \
                 HH+TT is either pattern, and ? is any symbol",
            ),
            argument(
                &[Odds],
                "PATTERN",
                "One for each player; a single pattern gives its waiting time or, with --flips or \
                 a deck, the chance that it appears",
            ),
        ],
    };
    PATTERN = Definition {
        name: "pattern",
        takes: Takes::Word,
        usages: &[argument(&[Best], "PATTERN", "The pattern to reply to").optional()],
    };
    LENGTH = Definition {
        name: "length",
        takes: Takes::Word,
        usages: &[
            argument(&[Table], "LENGTH", "The symbols in each pattern"),
            named(
                &[Best],
                "N",
                "Instead: every optimal first pick of this length, with its best reply",
            ),
        ],
    };
    FILE = Definition {
        name: "file",
        takes: Takes::Paths(Access::Read),
        usages: &[argument(
            &[RngTest],
            "FILE",
            "Raw words, a NumPy array, numbers as text, or recorded flips; - is standard input. \
             Several are tested together",
        ).optional()],
    };
    FILES = Definition {
        name: "files",
        takes: Takes::Paths(Access::Read),
        usages: &[argument(&[Merge], "FILE", "Files from --save, -o FILE.json or --format json")],
    };
    CONFIG = Definition {
        name: "config",
        takes: Takes::Path(Access::Read),
        usages: &[argument(&[Run], "CONFIG.toml", "Its keys are the options' names")],
    };
    EXPLAIN = Definition {
        name: "explain",
        takes: Takes::Flag,
        usages: &[flag(
            &[Odds],
            "Say why the favourite wins, and work through Conway's method. A page also draws the \
             states",
        )],
    };
    BEST_OF = Definition {
        name: "best-of",
        takes: Takes::Word,
        usages: &[named(
            &[Odds],
            "N",
            "Also show the chance of taking a match of this many games; with a deck, each game is \
             a whole deck",
        )],
    };
    LENGTHS = Definition {
        name: "lengths",
        takes: Takes::Flag,
        usages: &[flag(
            &[Sim, Odds],
            "Also show the distribution of the game's length, or of its tricks or matches",
        )],
    };
    GENERATING_FUNCTION = Definition {
        name: "generating-function",
        takes: Takes::Flag,
        usages: &[flag(
            &[Odds],
            "Also show each outcome's generating function: its chance at each length n, times z^n",
        )],
    };
    STEPS = Definition {
        name: "steps",
        takes: Takes::Word,
        usages: &[named(&[Sim, Odds], "N", "The biases in a sweep of --heads [default: 19]")],
    };
    OBSERVED = Definition {
        name: "observed",
        takes: Takes::List,
        usages: &[named(
            &[Odds],
            "LIST",
            "Judge counts from elsewhere: each player's wins, then the draws",
        )],
    };
    ALL = Definition {
        name: "all",
        takes: Takes::Flag,
        usages: &[flag(&[Best], "With --length: every pattern, with its top replies")],
    };
    TOP = Definition {
        name: "top",
        takes: Takes::Word,
        usages: &[named(&[Best], "K", "The replies to show [default: 3]")],
    };
    LIST = Definition {
        name: "list",
        takes: Takes::Flag,
        usages: &[flag(&[RngTest], "List the built-in generators")],
    };
    START = Definition {
        name: "start",
        takes: Takes::Word,
        usages: &[named(&[Decks], "N", "The decks to pass over")],
    };
}
