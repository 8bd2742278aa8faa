use super::{Block, Phrase, Table, blackboard, lengths, numbers};
use crate::{
    exact::{Margins, Series},
    game::{Game, Score, Source, SourceKind},
    numbers::fraction::Fraction,
    record::{Outcome, Quantity, Race, Record},
    report::Extras,
};

/// A lone pattern has nobody to draw with.
pub fn draw_name(race: &Race) -> &'static str {
    if race.players.len() == 1 { "never appears" } else { "draw" }
}

pub fn name(race: &Race, outcome: &Outcome) -> String {
    outcome.pattern.clone().unwrap_or(draw_name(race).into())
}

/// What is counted in each game.
pub fn quantity_noun(game: &Game) -> &'static str {
    match game.rules().score() {
        _ if game.rules().horizon().is_none() => "Length",
        Score::Matches => "Matches",
        _ if game.is_solitaire() => "Appearances",
        Score::First | Score::Tricks | Score::Cards => "Tricks",
    }
}

pub fn margin_summary(record: &Record, margins: &Margins, player: usize) -> String {
    let name = &record.game().patterns()[player];
    let (chance, mean) = margins.wins_of(player);
    let by = mean.is_finite().then(|| format!(", by {} on average", numbers::significant(mean, 4)));
    format!("{name} wins {}%{}", numbers::significant(100.0 * chance, 4), by.unwrap_or_default())
}

/// The fraction or, where that is out of reach, the float.
fn exact_or_near(exact: Option<&Fraction>, near: Option<f64>) -> Option<Phrase> {
    exact.map(Phrase::exact).or(near.map(|near| Phrase::number(numbers::near(near))))
}

/// Adds the wins, rates and intervals of a row for each of `outcomes`.
pub fn measured_columns(table: Table, record: &Record, outcomes: &[&Outcome]) -> Table {
    let measured = || outcomes.iter().map(|outcome| outcome.measured);
    let estimates =
        || measured().map(|measured| Some(numbers::estimate(measured?.rate?, measured?.interval?)));
    let confidence = numbers::significant(100.0 * record.confidence(), 12);
    table
        .right("Wins", measured().map(|measured| Some(numbers::grouped(measured?.count))))
        .right("Rate", estimates().map(|shown| Some(shown?.0)))
        .right(format!("{confidence}% interval"), estimates().map(|shown| Some(shown?.1)))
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
    let cells = |cell: &dyn Fn(&Outcome) -> Option<Phrase>| {
        outcomes.iter().map(|outcome| cell(outcome)).collect::<Vec<_>>()
    };
    let named =
        || Table::default().left("Pattern", outcomes.iter().map(|outcome| name(&race, outcome)));
    let are_readable = outcomes.iter().flat_map(|outcome| &outcome.exact).all(numbers::is_readable);
    let fractions =
        cells(&|outcome| outcome.exact.as_ref().filter(|_| are_readable).map(Phrase::fraction));
    // Who appears first says nothing of who appears most often.
    let is_like_a_race = record.game().rules().score().empties_window();
    let endless =
        cells(&|outcome| outcome.conway.as_ref().filter(|_| is_like_a_race).map(Phrase::exact));
    let endless_heading =
        if symbol_noun(record) == "flips" { "On an endless coin" } else { "On an endless die" };
    let are_short = outcomes.iter().flat_map(|outcome| &outcome.exact).all(numbers::is_short);

    let mut blocks = Vec::new();
    if race.games.is_some() {
        let measured = measured_columns(named(), record, &outcomes).left(
            "Exact",
            cells(&|outcome| exact_or_near(outcome.exact.as_ref(), outcome.probability)),
        );
        let details = named()
            .left("Exact fraction", fractions.into_iter().filter(|_| !are_short))
            .left(endless_heading, endless)
            .left("Expected", cells(&|outcome| outcome.expect.as_ref().map(Phrase::exact)));
        blocks.extend(
            [measured, details]
                .into_iter()
                .filter(|table| table.columns.len() > 1)
                .map(Block::Table),
        );
    } else {
        let odds = |outcome: &Outcome| {
            outcome.odds.clone().filter(|_| are_short && outcomes.len() > 1).map(Phrase::from)
        };
        let decimal = |outcome: &Outcome| {
            outcome
                .exact
                .as_ref()
                .map(numbers::decimal)
                .or(outcome.probability.map(numbers::near))
                .map(Phrase::number)
        };
        let table = named()
            .left("Exact", fractions)
            .left("Chance", cells(&decimal))
            .left("Odds", cells(&odds))
            .left(
                "Waiting time",
                cells(&|outcome| outcome.waiting_time.as_ref().map(Phrase::exact)),
            )
            .left(endless_heading, endless);
        blocks.push(Block::Table(table));
    }

    blocks.extend(extras.series.as_ref().map(|series| series_table(series, &race, record.game())));
    blocks.extend(
        extras
            .blackboard
            .iter()
            .flat_map(|board| blackboard::blocks(board, &race, record.game().rules().source())),
    );
    if let Some(quantity) = race.quantity() {
        let noun = quantity_noun(record.game());
        let (label, unit) = match race.players.len() {
            _ if race.tricks.is_some() => (format!("Mean {}", noun.to_lowercase()), "a game"),
            1 => ("Mean waiting time".into(), symbol_noun(record)),
            _ => ("Mean length".into(), symbol_noun(record)),
        };
        blocks.extend(
            quantity.distribution.iter().flat_map(|found| lengths::blocks(found, &race, noun)),
        );
        blocks.extend(mean_line(&label, unit, quantity).map(Block::Equation));
        if let Some(margins) = record.margins().filter(|_| quantity.distribution.is_some()) {
            let [first, second] = [0, 1].map(|player| margin_summary(record, margins, player));
            blocks.push(Block::Line(format!(
                "Margin in {}: {first}; {second}",
                record.game().rules().score()
            )));
        }
    }
    blocks
}

fn mean_line(label: &str, unit: &str, quantity: &Quantity) -> Option<Phrase> {
    let exact = exact_or_near(quantity.exact.as_ref(), quantity.expected);
    let label = Phrase::from(label);
    Some(match (quantity.mean, quantity.interval) {
        (Some(mean), Some(interval)) => {
            let (mean, interval) = numbers::estimate(mean, interval);
            label + format!(": {mean} {unit} ({interval}), exact ") + exact?
        }
        (Some(mean), None) => label + format!(": {} {unit}", numbers::significant(mean, 5)),
        (None, _) => {
            let variance = quantity
                .variance
                .as_ref()
                .map(|variance| Phrase::from(", variance ") + Phrase::exact(variance));
            label + ": " + exact? + format!(" {unit}") + variance.unwrap_or_default()
        }
    })
}

fn series_table(series: &Series, race: &Race, game: &Game) -> Block {
    let chances = series.players.iter().chain((!series.draw.is_zero()).then_some(&series.draw));
    let (names, chances): (Vec<String>, Vec<&Fraction>) =
        race.outcomes().map(|outcome| name(race, outcome)).zip(chances).unzip();
    let caption = match game.rules().source_kind() {
        SourceKind::Deck { .. } => format!(
            "Best of {} whole decks, not tricks: whoever wins more decks takes the match.",
            series.games
        ),
        SourceKind::Independent(_) => {
            format!("Best of {}: whoever wins more games takes the match.", series.games)
        }
    };
    let are_readable = chances.iter().all(|chance| numbers::is_readable(chance));
    let table = Table::captioned(caption)
        .left("Pattern", names)
        .left("Exact", chances.iter().map(|chance| are_readable.then(|| Phrase::fraction(chance))))
        .left("Chance", chances.iter().map(|chance| numbers::decimal(chance)));
    Block::Table(table)
}
