//! The options that say where an answer is written, and under what title.

use super::{
    Access,
    Command::*,
    Takes,
    definition::{Definition, define_section, named},
};

define_section! {
    OUTPUT_OPTIONS, heading: Some("Output");

    OUTPUT = Definition {
        name: "output",
        takes: Takes::Paths(Access::Written),
        usages: &[named(
            &[Sim, Odds, Table, Best, RngTest, Run, Merge],
            "FILE",
            "Also write a .txt, .json, .csv, .md, .tex, .html, .svg, .png or .dot file. \
             Repeatable",
        ).with_short('o')],
    };
    TITLE = Definition {
        name: "title",
        takes: Takes::Word,
        usages: &[named(
            &[Sim, Odds, Table, Best, RngTest, Run, Merge],
            "TEXT",
            "Your own title, for the pictures and the report",
        )],
    };
}
