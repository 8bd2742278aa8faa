use super::{
    Block, Table, numbers,
    race::{draw_name, measured_columns, shown_outcomes},
};
use crate::{
    exact::Evenness,
    record::{Outcome, Race, Record},
};

/// The names of the players, and of the draw if there is one at any bias.
pub fn outcomes(record: &Record, races: &[Race]) -> Vec<String> {
    let mut names = record.game().patterns();
    let can_draw = races.iter().any(|race| shown_outcomes(race).len() > race.players.len());
    names.extend(can_draw.then(|| draw_name(&races[0]).into()));
    names
}

pub fn blocks(record: &Record) -> Vec<Block> {
    let races: Vec<Race> = record.races().collect();
    let biases = Vec::from_iter(record.game().biases().into_iter().flatten().map(numbers::decimal));
    let names = outcomes(record, &races);
    let chance = |chance: Option<f64>| chance.map(|chance| format!("{chance:.6}"));
    let table = if record.games().is_some() {
        let rows: Vec<&Outcome> =
            races.iter().flat_map(|race| race.outcomes().take(names.len())).collect();
        let heads =
            |row: usize| row.is_multiple_of(names.len()).then(|| biases[row / names.len()].clone());
        let named = Table::default()
            .left("Heads", (0..rows.len()).map(heads))
            .left("Pattern", names.iter().cycle().take(rows.len()).cloned());
        measured_columns(named, record, &rows)
            .right("Exact", rows.iter().map(|outcome| chance(outcome.probability)))
            .right(
                "Expected",
                rows.iter().map(|outcome| chance(outcome.expect.as_ref().map(|own| own.to_f64()))),
            )
    } else {
        names.iter().enumerate().fold(
            Table::default().left("Heads", biases),
            |table, (number, name)| {
                table.right(
                    name,
                    races.iter().map(|race| chance(race.outcomes().nth(number)?.probability)),
                )
            },
        )
    };
    let evenness =
        record.curves().filter(|_| !record.game().is_solitaire()).map(|curves| &curves.evenness);
    let even = evenness.into_iter().flat_map(|evenness| even_lines(evenness, "in this range"));
    let worst = record.worst_cell().and_then(|worst| {
        let [rate, chance] =
            [worst.rate, worst.probability].map(|share| numbers::significant(share, 6));
        let name = worst.winner.as_deref().unwrap_or("the draw");
        let heads = numbers::decimal(worst.heads.as_ref()?);
        Some(Block::Line(format!(
            "Furthest off: {name} at heads = {heads}, at {rate} against {chance}"
        )))
    });
    [Block::Table(table)].into_iter().chain(even).chain(worst).collect()
}

/// `scope` says where they were looked for.
pub fn even_lines(Evenness { even, always_even }: &Evenness, scope: &str) -> Vec<Block> {
    let at = even.iter().map(|point| (&point.patterns, format!("at heads = {:.6}", point.heads)));
    let always = always_even.iter().map(|pair| (pair, "at every bias".into()));
    let mut lines: Vec<Block> = at
        .chain(always)
        .map(|([a, b], when)| Block::Line(format!("{a} and {b} are even {when}")))
        .collect();
    if lines.is_empty() {
        lines.push(Block::Line(format!("No two players are even {scope}.")));
    }
    lines
}
