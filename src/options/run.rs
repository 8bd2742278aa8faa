//! The options that say how much is played or tested, on what, and what is kept as it goes.

use super::{
    Access,
    Command::*,
    Key, Takes,
    definition::{Definition, define_section, named},
};

/// The ways to say how many games to play. At most one is given.
pub(crate) const SIZES: &[Key] = &[GAMES, PRECISION, TIME];

define_section! {
    RUN_OPTIONS, heading: Some("The run");

    GAMES = Definition {
        name: "games",
        takes: Takes::Word,
        usages: &[
            named(
                &[Sim, Table],
                "N",
                "Play exactly this many games: 1000000, 1e6, 10M, 1B [default: under a second's \
                 worth]",
            ),
            named(&[Run], "N", "Play this many games in every simulation"),
            named(&[Decks], "N", "The decks to deal"),
        ],
    };
    PRECISION = Definition {
        name: "precision",
        takes: Takes::Word,
        usages: &[named(
            &[Sim, Table],
            "W",
            "Play enough for intervals of about this half-width; 1% is relative to the rarest \
             outcome",
        )],
    };
    TIME = Definition {
        name: "time",
        takes: Takes::Word,
        usages: &[named(&[Sim, Table], "TIME", "Play for this long: 90s, 5m, 2h")],
    };
    BYTES = Definition {
        name: "bytes",
        takes: Takes::Word,
        usages: &[named(
            &[RngTest],
            "SIZE",
            "Read at most this much: 64M, 4G, unlimited [default: 256M, but all of a file]",
        )],
    };
    COUNT = Definition {
        name: "count",
        takes: Takes::Word,
        usages: &[named(
            &[RngTest],
            "N",
            "Read at most this many decks or values: 1e6, unlimited [default: a few seconds' worth, \
             but all of a file]",
        )],
    };
    AT_LEAST = Definition {
        name: "at-least",
        takes: Takes::Word,
        usages: &[named(
            &[RngTest],
            "SIZE",
            "It is an error if the input ends sooner with no fail: 64M, or a count of decks or values",
        )],
    };
    SEED = Definition {
        name: "seed",
        takes: Takes::Word,
        usages: &[
            named(
                &[Sim, Table, Decks],
                "N",
                "Below 2^53. One seed gives the same counts everywhere [default: fresh]",
            ),
            named(&[RngTest], "N", "The built-in generator's seed [default: fresh]"),
            named(&[Run], "N", "Use this seed throughout"),
            named(&[Play], "N", "Plays the same flips or decks again [default: fresh]"),
        ],
    };
    THREADS = Definition {
        name: "threads",
        takes: Takes::Word,
        usages: &[
            named(
                &[Sim, Table, RngTest, Decks],
                "N",
                "The threads to use [default: the CPUs that the process may use]",
            ),
            named(&[Run], "N", "Use this many threads throughout"),
        ],
    };
    BACKEND = Definition {
        name: "backend",
        takes: Takes::Word,
        usages: &[named(
            &[Sim, Table],
            "NAME",
            "auto, portable, avx2, avx512, neon, gpu or reference [default: auto]",
        )],
    };
    RNG = Definition {
        name: "rng",
        takes: Takes::Word,
        usages: &[
            named(
                &[Sim, Table],
                "NAME",
                "Read this generator in order instead; `penney rng-test --list` names them",
            ),
            named(&[RngTest], "NAME", "Test a built-in generator instead of a file"),
        ],
    };
    STREAMS = Definition {
        name: "streams",
        takes: Takes::Word,
        usages: &[named(&[RngTest], "N", "Test this many neighbouring seeds of --rng together")],
    };
    BIT = Definition {
        name: "bit",
        takes: Takes::Word,
        usages: &[named(
            &[Sim, Table],
            "N",
            "Read only bit N of each word of --rng or --input-format; 0 is the lowest",
        )],
    };
    SAVE = Definition {
        name: "save",
        takes: Takes::Path(Access::Written),
        usages: &[
            named(
                &[Sim, Table],
                "FILE",
                "Save as it goes; the same command resumes it, and a larger --games tops it up",
            ),
            named(
                &[Run],
                "DIR",
                "Keep a file for each experiment here; the same command resumes them",
            ),
        ],
    };
    SAVE_DECKS = Definition {
        name: "save-decks",
        takes: Takes::Path(Access::Written),
        usages: &[named(&[Sim, Table], "FILE.npy", "Also write the decks that were played")],
    };
    SAVE_POINTS = Definition {
        name: "save-points",
        takes: Takes::Path(Access::Written),
        usages: &[named(
            &[Sim],
            "FILE",
            "Also write each game's points, a column for each player, to a .npy or .csv file",
        )],
    };
    SHARD = Definition {
        name: "shard",
        takes: Takes::Word,
        usages: &[
            named(
                &[Sim, Table],
                "I/N",
                "Play one share of the run, I from 0; `penney merge` adds the shares up",
            ),
            named(
                &[Run],
                "I/N",
                "Play one share of every simulation; shard 0 also does what cannot be split",
            ),
        ],
    };
}
