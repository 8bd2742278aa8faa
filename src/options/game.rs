//! The options that say what is played.

use super::{
    Command::{self, *},
    Takes,
    definition::{Definition, define_section, flag, named},
};

const WITH_A_GAME: &[Command] = &[Sim, Odds, Table, Best, Play];

pub(crate) const SCORE_MEANINGS: &[(&str, &str)] = &[
    ("first", "The first pattern to appear wins."),
    (
        "tricks",
        "Each appearance takes a trick, worth one point, and play starts afresh. Most points wins.",
    ),
    (
        "cards",
        "Each appearance takes a trick, worth all the cards or flips since the last one. Most points wins.",
    ),
    ("matches", "Every appearance is a point, even where they overlap. Most points wins."),
];

define_section! {
    GAME_OPTIONS, heading: Some("The game");

    SHUFFLES = Definition {
        name: "shuffles",
        takes: Takes::Flag,
        usages: &[flag(&[RngTest], "Test shuffles: each row is an ordering of the same cards")],
    };
    RANGE = Definition {
        name: "range",
        takes: Takes::Parts,
        usages: &[named(
            &[RngTest],
            "LOW..HIGH",
            "Test whole numbers that are equally likely in this range, with both ends included",
        ).allowing_hyphen()],
    };
    HEADS = Definition {
        name: "heads",
        takes: Takes::Word,
        usages: &[named(
            WITH_A_GAME,
            "P",
            "A biased coin: 0.6, 3/5 or 60%. `sim` and `odds` sweep a range: 0.05..0.95. `odds` \
             and `table` give formulas for p",
        )],
    };
    DIE = Definition {
        name: "die",
        takes: Takes::Parts,
        usages: &[
            named(
                WITH_A_GAME,
                "FACES",
                "A die: d20, 2d6, 2-12, A-Z, red,black,green, or one character a face, as in ACGT",
            ).allowing_hyphen(),
            named(&[RngTest], "FACES", "Test throws of this die, whose faces are equally likely")
                .allowing_hyphen(),
        ],
    };
    WEIGHTS = Definition {
        name: "weights",
        takes: Takes::List,
        usages: &[named(WITH_A_GAME, "LIST", "The die's relative chances: 1,2,3")],
    };
    STAY = Definition {
        name: "stay",
        takes: Takes::Parts,
        usages: &[named(
            WITH_A_GAME,
            "P",
            "A coin with a memory, which repeats its last side with this chance: 3/4, or 0.9,0.6 \
             for heads and for tails",
        )],
    };
    TRANSITIONS = Definition {
        name: "transitions",
        takes: Takes::Rows,
        usages: &[named(
            WITH_A_GAME,
            "ROWS",
            "A die with a memory: a row of weights for each previous face, as in '1,1,0;1,1,2;2,0,1'",
        )],
    };
    OWN_COINS = Definition {
        name: "own-coins",
        takes: Takes::Flag,
        usages: &[flag(
            WITH_A_GAME,
            "Each player throws a coin or die of their own, at the same moments",
        )],
    };
    DECK = Definition {
        name: "deck",
        takes: Takes::Parts,
        usages: &[
            named(
                &[Sim, Odds, Table, Best, Play, Decks],
                "CARDS",
                "A shuffled deck: 52, or RED,BLACK. Patterns spelled R/B imply 52",
            ),
            named(&[RngTest], "N", "Cut the values into decks of this many, for --shuffles"),
        ],
    };
    FLIPS = Definition {
        name: "flips",
        takes: Takes::Word,
        usages: &[named(
            WITH_A_GAME,
            "N",
            "Throw the coin or die exactly this many times a game. `odds` sweeps a range: 1..200",
        )],
    };
    SCORE = Definition {
        name: "score",
        takes: Takes::Word,
        usages: &[named(
            WITH_A_GAME,
            "SCORE",
            "How a game is won [default: first, but tricks with a deck or --flips]",
        ).with_choices(SCORE_MEANINGS)],
    };
    SYMBOLS = Definition {
        name: "symbols",
        takes: Takes::Word,
        usages: &[named(
            WITH_A_GAME,
            "PAIR",
            "The spelling where no pattern is typed: HT, 10, RB, 正反 or 红黑",
        )],
    };
}
