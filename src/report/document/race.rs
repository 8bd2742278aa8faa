use super::{Block, Table, blackboard, lengths, numbers};
use crate::{Fraction, Outcome, Quantity, Race, Record, Series, Source, report::Extras};

pub fn name(outcome: &Outcome) -> String {
    outcome.pattern.clone().unwrap_or("draw".into())
}

/// The players, and the draw if there can be one.
pub fn shown_outcomes(race: &Race) -> Vec<&Outcome> {
    let draw = &race.draw;
    let can_draw = !draw.exact.as_ref().is_some_and(Fraction::is_zero)
        || draw.measured.is_some_and(|measured| measured.count > 0)
        || draw.expect.as_ref().is_some_and(|chance| !chance.is_zero());
    race.players.iter().chain(can_draw.then_some(draw)).collect()
}

/// What one symbol of the record's source is called.
pub fn symbol_noun(record: &Record) -> &'static str {
    match record.game().rules().source() {
        Source::Die { .. } | Source::NamedDie { .. } => "throws",
        Source::Coin { .. } | Source::Deck { .. } => "flips",
    }
}

pub fn blocks(record: &Record, extras: &Extras) -> Vec<Block> {
    let race = record.race();
    let outcomes = shown_outcomes(&race);
    let cells = |cell: &dyn Fn(&Outcome) -> Option<String>| {
        outcomes.iter().map(|outcome| cell(outcome)).collect::<Vec<_>>()
    };
    let named = || Table::default().left("Pattern", outcomes.iter().map(|outcome| name(outcome)));
    let fractions = cells(&|outcome| outcome.exact.as_ref().map(numbers::fraction));
    let endless = cells(&|outcome| outcome.conway.as_ref().map(numbers::exact));
    let endless_heading =
        if symbol_noun(record) == "flips" { "On an endless coin" } else { "On an endless die" };
    let are_short = outcomes.iter().flat_map(|outcome| &outcome.exact).all(numbers::is_short);

    let mut blocks = Vec::new();
    if race.games.is_some() {
        let estimate = |outcome: &Outcome| {
            outcome
                .measured
                .and_then(|measured| Some(numbers::estimate(measured.rate?, measured.interval?)))
        };
        let confidence = numbers::significant(100.0 * record.confidence(), 12);
        let measured = named()
            .right(
                "Wins",
                cells(&|outcome| outcome.measured.map(|measured| numbers::grouped(measured.count))),
            )
            .right("Rate", cells(&|outcome| estimate(outcome).map(|shown| shown.0)))
            .right(
                format!("{confidence}% interval"),
                cells(&|outcome| estimate(outcome).map(|shown| shown.1)),
            )
            .left("Exact", cells(&|outcome| outcome.exact.as_ref().map(numbers::exact)));
        let details = named()
            .left("Exact fraction", fractions.into_iter().filter(|_| !are_short))
            .left(endless_heading, endless)
            .left("Expected", cells(&|outcome| outcome.expect.as_ref().map(numbers::exact)));
        blocks.extend(
            [measured, details]
                .into_iter()
                .filter(|table| table.columns.len() > 1)
                .map(Block::Table),
        );
    } else {
        let odds =
            |outcome: &Outcome| outcome.odds.clone().filter(|_| are_short && outcomes.len() > 1);
        let table = named()
            .left("Exact", fractions)
            .left("Chance", cells(&|outcome| outcome.exact.as_ref().map(numbers::decimal)))
            .left("Odds", cells(&odds))
            .left(
                "Waiting time",
                cells(&|outcome| outcome.waiting_time.as_ref().map(numbers::exact)),
            )
            .left(endless_heading, endless);
        blocks.push(Block::Table(table));
    }

    blocks.extend(extras.series.as_ref().map(|series| series_table(series, &race)));
    blocks.extend(
        extras
            .blackboard
            .iter()
            .flat_map(|board| blackboard::blocks(board, &race, record.game().rules().source())),
    );
    if let Some(quantity) = race.quantity() {
        let (label, unit) = match race.players.len() {
            _ if race.tricks.is_some() => ("Mean tricks", "a game"),
            1 => ("Mean waiting time", symbol_noun(record)),
            _ => ("Mean length", symbol_noun(record)),
        };
        blocks.extend(quantity.distribution.iter().flat_map(|found| lengths::blocks(found, &race)));
        blocks.extend(mean_line(label, unit, quantity).map(Block::Line));
    }
    blocks
}

fn mean_line(label: &str, unit: &str, quantity: &Quantity) -> Option<String> {
    let exact = quantity.exact.as_ref().map(numbers::exact);
    Some(match (quantity.mean, quantity.interval) {
        (Some(mean), Some(interval)) => {
            let (mean, interval) = numbers::estimate(mean, interval);
            format!("{label}: {mean} {unit} ({interval}), exact {}", exact?)
        }
        (Some(mean), None) => format!("{label}: {} {unit}", numbers::significant(mean, 5)),
        (None, _) => format!(
            "{label}: {} {unit}, variance {}",
            exact?,
            numbers::exact(quantity.variance.as_ref()?)
        ),
    })
}

fn series_table(series: &Series, race: &Race) -> Block {
    let chances = series.players.iter().chain((!series.draw.is_zero()).then_some(&series.draw));
    let (names, chances): (Vec<String>, Vec<&Fraction>) =
        race.outcomes().map(name).zip(chances).unzip();
    let table = Table::captioned(format!(
        "Best of {}: whoever wins more games takes the match.",
        series.games
    ))
    .left("Pattern", names)
    .left("Exact", chances.iter().map(|chance| numbers::fraction(chance)))
    .left("Chance", chances.iter().map(|chance| numbers::decimal(chance)));
    Block::Table(table)
}
