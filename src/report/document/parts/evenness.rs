//! The biases at which two players have the same chance.

use crate::{exact::Evenness, report::document::model::Block};

/// `scope` says where even points were looked for, such as "in this range".
pub fn even_lines(evenness: &Evenness, scope: &str) -> Vec<Block> {
    let mut lines = Vec::new();
    for point in &evenness.even {
        let [a, b] = &point.patterns;
        lines.push(Block::Line(format!("{a} and {b} are even at heads = {:.6}", point.heads)));
    }
    for [a, b] in &evenness.always_even {
        lines.push(Block::Line(format!("{a} and {b} are even at every bias")));
    }
    if lines.is_empty() {
        lines.push(Block::Line(format!("No two players are even {scope}.")));
    }
    lines
}
