//! The options that say how a user's files are read.

use super::{
    Access,
    Command::*,
    Takes,
    definition::{Definition, define_section, flag, named},
};

define_section! {
    INPUT_OPTIONS, heading: Some("Reading files");

    INPUT = Definition {
        name: "input",
        takes: Takes::Paths(Access::Read),
        usages: &[named(
            &[Sim, Table],
            "PATH",
            "Play recorded flips or stored decks: a file, a folder or -. Repeatable",
        )],
    };
    COLUMN = Definition {
        name: "column",
        takes: Takes::Words,
        usages: &[named(
            &[Sim, Table, RngTest],
            "NAME",
            "A sheet's column by heading, number from 1 or range (2-21); or an array of an .npz. \
             Repeatable",
        )],
    };
    BY_COLUMN = Definition {
        name: "by-column",
        takes: Takes::Flag,
        usages: &[flag(&[Sim, Table, RngTest], "Read a sheet downwards, one column after another")],
    };
    SKIP = Definition {
        name: "skip",
        takes: Takes::Words,
        usages: &[named(
            &[Sim, Table, RngTest],
            "MARK",
            "Drop this mark, such as x for a failed toss. Repeatable",
        )],
    };
    RED = Definition {
        name: "red",
        takes: Takes::Parts,
        usages: &[named(&[Sim, Table], "NUMBERS", "Which numbered cards are red: 0-25, or 0-12,26-38")],
    };
    INPUT_FORMAT = Definition {
        name: "input-format",
        takes: Takes::Word,
        usages: &[
            named(
                &[Sim, Table],
                "NAME",
                "--input is a generator's words: raw, hex, decimal, base2, float or dieharder",
            ),
            named(
                &[RngTest],
                "NAME",
                "raw, text (flips), hex, decimal, base2, float or dieharder [default: found from \
                 the file]",
            ),
        ],
    };
    WORD = Definition {
        name: "word",
        takes: Takes::Word,
        usages: &[
            named(
                &[Sim, Table],
                "BITS",
                "The bits in one of those words, for --bit: 8, 16, 32 or 64 [default: 32]",
            ),
            named(
                &[RngTest],
                "BITS",
                "The bits in a word: 8, 16, 32 or 64 [default: both 32 and 64]",
            ),
        ],
    };
    BITS = Definition {
        name: "bits",
        takes: Takes::Word,
        usages: &[named(&[Sim, Table, RngTest], "N", "Only the low N bits of each word count")],
    };
    BIG_ENDIAN = Definition {
        name: "big-endian",
        takes: Takes::Flag,
        usages: &[flag(&[RngTest], "A raw word's first byte is its highest")],
    };
}
