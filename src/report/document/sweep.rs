use super::{Block, Table, numbers};
use crate::Sweep;

pub fn title(sweep: &Sweep) -> String {
    let thrown =
        sweep.rules.horizon().map_or(String::new(), |flips| format!(" thrown {flips} times"));
    format!(
        "{} on a coin of varying bias{thrown}; {}",
        sweep.patterns.join(" v "),
        sweep.rules.score().in_words()
    )
}

/// The players, and the draw if there is one at any bias.
pub fn outcomes(sweep: &Sweep) -> impl Iterator<Item = &str> {
    let can_draw = sweep.rows.iter().any(|row| !row.chances[sweep.patterns.len()].is_zero());
    sweep.patterns.iter().map(String::as_str).chain(can_draw.then_some("draw"))
}

pub fn blocks(sweep: &Sweep) -> Vec<Block> {
    let mut table =
        Table::default().left("Heads", sweep.rows.iter().map(|row| numbers::decimal(&row.heads)));
    for (number, name) in outcomes(sweep).enumerate() {
        table = table.right(
            name,
            sweep.rows.iter().map(|row| format!("{:.6}", row.chances[number].to_f64())),
        );
    }
    let at =
        sweep.even.iter().map(|point| (&point.patterns, format!("at heads = {:.6}", point.heads)));
    let always = sweep.always_even.iter().map(|pair| (pair, "all over this range".into()));
    let mut lines: Vec<Block> = at
        .chain(always)
        .map(|([a, b], when)| Block::Line(format!("{a} and {b} are even {when}")))
        .collect();
    if lines.is_empty() {
        lines.push(Block::Line("No two players are even in this range.".into()));
    }
    [Block::Title(title(sweep)), Block::Table(table)].into_iter().chain(lines).collect()
}
