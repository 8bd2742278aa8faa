//! Which outcomes of a race are shown, what they are called, and their measured columns.

use crate::{
    game::brief_name,
    numbers::fraction::Fraction,
    record::{Outcome, Race, Record},
    report::{document::model::Table, numbers},
};

/// What a game that nobody wins is called. A lone pattern has nobody to draw with.
pub fn draw_name(race: &Race) -> &'static str {
    if race.players.len() == 1 { "never appears" } else { "draw" }
}

pub fn outcome_name(race: &Race, outcome: &Outcome) -> String {
    outcome.pattern.as_deref().map_or(draw_name(race).into(), brief_name)
}

/// Whether a draw is possible, was seen, or was expected by the user.
fn shows_draw(race: &Race) -> bool {
    let draw = &race.draw;
    !draw.exact.as_ref().is_some_and(Fraction::is_zero)
        || draw.measured.is_some_and(|measured| measured.count > 0)
        || draw.expect.as_ref().is_some_and(|chance| !chance.is_zero())
}

/// The players, and the draw if there can be one.
pub fn shown_outcomes(race: &Race) -> Vec<&Outcome> {
    let mut outcomes: Vec<&Outcome> = race.players.iter().collect();
    if shows_draw(race) {
        outcomes.push(&race.draw);
    }
    outcomes
}

/// The names of a sweep's players, and of the draw if there is one at any bias.
pub fn sweep_outcome_names(record: &Record, races: &[Race]) -> Vec<String> {
    let mut names = record.game().brief_names();
    if races.iter().any(shows_draw) {
        names.push(draw_name(&races[0]).into());
    }
    names
}

/// Adds the wins, rates and intervals to a table that has a row for each of `outcomes`.
pub fn with_measured_columns(table: Table, record: &Record, outcomes: &[&Outcome]) -> Table {
    let measured = || outcomes.iter().map(|outcome| outcome.measured);
    let estimates =
        || measured().map(|measured| Some(numbers::estimate(measured?.rate?, measured?.interval?)));
    let interval_heading = format!("{} interval", numbers::confidence(record.confidence()));
    table
        .right("Wins", measured().map(|measured| Some(numbers::grouped(measured?.count))))
        .right("Rate", estimates().map(|estimate| Some(estimate?.value)))
        .right(&interval_heading, estimates().map(|estimate| Some(estimate?.interval)))
}
