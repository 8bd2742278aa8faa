//! One race at each of a range of biases, or of numbers of flips.

use crate::{
    record::{Outcome, Race, Record},
    report::{
        document::{
            model::{Block, Table},
            parts::{
                evenness::even_lines,
                outcomes::{sweep_outcome_names, with_measured_columns},
                wording::rate_against_chance,
            },
        },
        numbers,
        shares::Share,
    },
};

pub fn blocks(record: &Record) -> Vec<Block> {
    let races: Vec<Race> = record.races().collect();
    let biases = Vec::from_iter(record.game().biases().into_iter().flatten().map(numbers::decimal));
    let names = sweep_outcome_names(record, &races);
    let table = if let Some(flips) = record.game().swept_flips() {
        exact_table(
            Table::default().right("Flips", flips.iter().map(usize::to_string)),
            &races,
            &names,
        )
    } else if record.games().is_some() {
        measured_table(record, &races, &biases, &names)
    } else {
        exact_table(Table::default().left("Heads", biases), &races, &names)
    };
    let mut blocks = vec![Block::Table(table)];
    if let Some(curves) = record.curves()
        && !record.game().is_solitaire()
    {
        blocks.extend(even_lines(&curves.evenness, "in this range"));
    }
    blocks.extend(furthest_off_line(record));
    blocks
}

/// Adds a column for each outcome to a `table` that has a row for each race.
fn exact_table(mut table: Table, races: &[Race], names: &[String]) -> Table {
    for (outcome, name) in names.iter().enumerate() {
        let chance = |race: &Race| Share::chance_of(race.outcomes().nth(outcome)?).map(six_places);
        table = table.right(name, races.iter().map(chance));
    }
    table
}

/// A row for each outcome at each bias. A bias is named only in the first of its rows.
fn measured_table(record: &Record, races: &[Race], biases: &[String], names: &[String]) -> Table {
    let rows: Vec<&Outcome> =
        races.iter().flat_map(|race| race.outcomes().take(names.len())).collect();
    let bias =
        |row: usize| row.is_multiple_of(names.len()).then(|| biases[row / names.len()].clone());
    let expected = rows.iter().map(|outcome| outcome.expect.as_ref().map(Share::exact));
    let named = Table { naming_columns: 2, ..Table::default() }
        .left("Heads", (0..rows.len()).map(bias))
        .left("Pattern", names.iter().cycle().take(rows.len()).cloned());
    with_measured_columns(named, record, &rows)
        .right("Exact", rows.iter().map(|outcome| Share::chance_of(outcome).map(six_places)))
        .right("Expected", expected.map(|chance| chance.map(six_places)))
}

fn six_places(chance: Share) -> String {
    chance.to_places(6)
}

fn furthest_off_line(record: &Record) -> Option<Block> {
    let worst = record.worst_cell()?;
    let name = worst.winner.as_deref().unwrap_or("the draw");
    let heads = numbers::decimal(worst.heads.as_ref()?);
    let line =
        format!("Furthest off: {name} at heads = {heads}, {}", rate_against_chance(record, worst));
    Some(Block::Line(line))
}
