//! How long the games of each outcome last.

use super::outcomes::outcome_name;
use crate::{
    record::{Outcome, Race},
    report::document::model::{Block, Phrase, Table},
};

/// More outcomes than this get a table in place of a line.
const MOST_IN_A_LINE: usize = 4;

/// With only one possible outcome, its mean length is the race's own, and is not shown again.
pub fn mean_lengths_block(race: &Race) -> Option<Block> {
    let mean_of = |outcome: &Outcome| Some(Phrase::exact(outcome.mean_length.as_ref()?.as_ref()?));
    let (outcomes, means): (Vec<&Outcome>, Vec<Phrase>) =
        race.outcomes().filter_map(|outcome| Some((outcome, mean_of(outcome)?))).unzip();
    // Beside measured numbers, these must not be taken for more of them.
    let is_measured = race.draw.measured.is_some();
    let label =
        if is_measured { "Exact mean length by outcome:" } else { "Mean length by outcome:" };
    match outcomes.len() {
        ..=1 => None,
        2..=MOST_IN_A_LINE => {
            let mut line = Phrase::from(label);
            for (place, (outcome, mean)) in outcomes.into_iter().zip(means).enumerate() {
                let when = match outcome.pattern {
                    Some(_) => format!(" when {} wins", outcome_name(race, outcome)),
                    None => " in a draw".into(),
                };
                line = line + String::from(if place == 0 { " " } else { ", " }) + mean + when;
            }
            Some(Block::Equation(line))
        }
        _ => {
            let names = Vec::from_iter(outcomes.iter().map(|outcome| outcome_name(race, outcome)));
            let table = Table::captioned(label.to_owned());
            Some(Block::Table(table.left("Pattern", names).left("Mean length", means)))
        }
    }
}
