//! The options that say how counts are judged.

use super::{
    Command::*,
    Takes,
    definition::{Definition, define_section, named},
};

define_section! {
    JUDGING_OPTIONS, heading: Some("Judging");

    CONFIDENCE = Definition {
        name: "confidence",
        takes: Takes::Word,
        usages: &[named(
            &[Sim, Odds, Table, Merge],
            "C",
            "The confidence of each interval: 0.99 or 99% [default: 0.95]",
        )],
    };
    EXPECT = Definition {
        name: "expect",
        takes: Takes::List,
        usages: &[named(
            &[Sim, Odds, Table, Merge],
            "LIST",
            "Test these chances instead of the exact ones: 1/4,3/4; formulas such as \
             q(1+pq)/(1+q) for the first players; or `exact` again",
        ).allowing_hyphen()],
    };
}
