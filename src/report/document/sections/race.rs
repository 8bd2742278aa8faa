//! One race: each outcome's chance and rate, then whatever was asked for besides.

use super::{blackboard, lengths, whole_game};
use crate::{
    exact::Series,
    game::{Game, SourceKind},
    numbers::fraction::Fraction,
    record::{Outcome, Quantity, Race, Record},
    report::{
        Extras,
        document::{
            model::{Block, Medium, Phrase, Table},
            parts::{
                mean_lengths::mean_lengths_block,
                outcomes::{outcome_name, shown_outcomes, with_measured_columns},
                wording::{margin_summary, quantity_noun, shows_mean, symbol_noun},
            },
        },
        numbers,
        shares::{Share, within_error},
    },
};

pub fn blocks(record: &Record, extras: &Extras, medium: Medium) -> Vec<Block> {
    let game = record.game();
    let race = record.race();
    let rows = OutcomeRows { record, race: &race, outcomes: shown_outcomes(&race) };
    let mut blocks = Vec::new();
    if race.games.is_some() {
        for table in [rows.measured_table(), rows.details_table()] {
            if table.has_values() {
                blocks.push(Block::Table(table));
            }
        }
    } else {
        blocks.push(Block::Table(rows.exact_table(medium)));
    }
    if let Some(series) = &extras.series {
        blocks.push(Block::Table(series_table(series, &race, game)));
    }
    if let Some(board) = &extras.blackboard {
        blocks.extend(blackboard::blocks(board, game, whole_game::block(board, &race, game)));
    }
    if let Some(quantity) = race.quantity() {
        blocks.extend(quantity_blocks(record, &race, quantity));
    }
    let functions = extras.generating_functions.iter().flatten();
    for (outcome, function) in rows.outcomes.iter().zip(functions) {
        let label = format!("Generating function of {}: ", outcome_name(&race, outcome));
        blocks.push(Block::Equation(Phrase::from(label) + Phrase::formula(function)));
    }
    blocks
}

/// Makes the tables that have a row for each outcome.
struct OutcomeRows<'a> {
    record: &'a Record,
    race: &'a Race,
    outcomes: Vec<&'a Outcome>,
}

impl OutcomeRows<'_> {
    /// The table of a race that was not played.
    fn exact_table(&self, medium: Medium) -> Table {
        let shows_odds = self.are_fractions_short() && self.outcomes.len() > 1;
        let odds =
            |outcome: &Outcome| outcome.odds.clone().filter(|_| shows_odds).map(Phrase::from);
        let waiting_time = |outcome: &Outcome| outcome.waiting_time.as_ref().map(Phrase::exact);
        let mut chances = [("Exact", self.fractions()), ("Chance", self.cells(&decimal_chance))];
        if medium.may_be_narrow && !self.are_fractions_short() {
            chances.reverse();
        }
        let table = chances
            .into_iter()
            .fold(self.names(), |table, (heading, cells)| table.left(heading, cells))
            .left("Odds", self.cells(&odds))
            .left("Waiting time", self.cells(&waiting_time));
        self.with_endless_column(table)
    }

    /// The rates of a race that was played, beside the exact chances.
    fn measured_table(&self) -> Table {
        let exact = |outcome: &Outcome| {
            outcome.exact.as_ref().map(Phrase::exact).or_else(|| decimal_chance(outcome))
        };
        with_measured_columns(self.names(), self.record, &self.outcomes)
            .left("Exact", self.cells(&exact))
    }

    /// What there is no room for in the measured table.
    fn details_table(&self) -> Table {
        let mut table = self.names();
        if !self.are_fractions_short() {
            table = table.left("Exact fraction", self.fractions());
        }
        let expected = |outcome: &Outcome| outcome.expect.as_ref().map(Phrase::exact);
        self.with_endless_column(table).left("Expected", self.cells(&expected))
    }

    /// For a game that ends, adds the chances that the same patterns have in an endless race.
    fn with_endless_column(&self, table: Table) -> Table {
        let rules = self.record.game().rules();
        // Who appears first says nothing of who appears most often.
        if !rules.score().empties_window() {
            return table;
        }
        let heading = if rules.source().faces().is_some() {
            "On an endless die"
        } else {
            "On an endless coin"
        };
        table.left(heading, self.cells(&|outcome| outcome.conway.as_ref().map(Phrase::exact)))
    }

    fn names(&self) -> Table {
        let names = self.outcomes.iter().map(|outcome| outcome_name(self.race, outcome));
        Table::default().left("Pattern", names)
    }

    fn cells(&self, cell: &dyn Fn(&Outcome) -> Option<Phrase>) -> Vec<Option<Phrase>> {
        self.outcomes.iter().map(|outcome| cell(outcome)).collect()
    }

    /// The exact chances as fractions, or empty cells if any is too long to read.
    fn fractions(&self) -> Vec<Option<Phrase>> {
        let are_readable = self.exact_chances().all(numbers::is_readable);
        self.cells(&|outcome| outcome.exact.as_ref().filter(|_| are_readable).map(Phrase::fraction))
    }

    fn are_fractions_short(&self) -> bool {
        self.exact_chances().all(numbers::is_short)
    }

    fn exact_chances(&self) -> impl Iterator<Item = &Fraction> {
        self.outcomes.iter().filter_map(|outcome| outcome.exact.as_ref())
    }
}

fn decimal_chance(outcome: &Outcome) -> Option<Phrase> {
    let decimal = outcome.exact.as_ref().map(numbers::decimal);
    decimal.or_else(|| Share::chance_of(outcome).map(Share::decimal)).map(Phrase::number)
}

/// The length of a game, or its tricks: their distribution, their mean, and the winner's margin.
fn quantity_blocks(record: &Record, race: &Race, quantity: &Quantity) -> Vec<Block> {
    let game = record.game();
    let noun = quantity_noun(game);
    let mut blocks = Vec::new();
    if let Some(distribution) = &quantity.distribution {
        blocks.extend(lengths::blocks(distribution, race, noun));
    }
    let plural = if quantity.exact == Some(Fraction::ONE) { "" } else { "s" };
    let symbols = format!("{}{plural}", symbol_noun(game));
    let mean = if race.tricks.is_some() {
        mean_line(&format!("Mean {}", noun.to_lowercase()), "a game", quantity)
    } else if race.players.len() == 1 {
        mean_line("Mean waiting time", &symbols, quantity)
    } else {
        mean_line("Mean length", &symbols, quantity)
    };
    blocks.extend(mean.filter(|_| shows_mean(game)).map(Block::Equation));
    blocks.extend(mean_lengths_block(race));
    if let Some(margins) = record.margins()
        && quantity.distribution.is_some()
    {
        let [first, second] = [0, 1].map(|player| margin_summary(record, margins, player));
        blocks.push(Block::Line(format!("Margin in {}: {first}; {second}", game.rules().score())));
    }
    blocks
}

fn mean_line(label: &str, unit: &str, quantity: &Quantity) -> Option<Phrase> {
    let float = quantity.expected.map(|mean| Phrase::number(within_error(mean, quantity.error, 6)));
    let exact = quantity.exact.as_ref().map(Phrase::exact).or(float);
    let label = Phrase::from(label);
    Some(match (quantity.mean, quantity.interval) {
        (Some(mean), Some(interval)) => {
            let mean = numbers::estimate(mean, interval);
            label + format!(": {} {unit} ({}), exact ", mean.value, mean.interval) + exact?
        }
        (Some(mean), None) => label + format!(": {} {unit}", numbers::significant(mean, 5)),
        (None, _) => {
            let line = label + ": " + exact? + format!(" {unit}");
            match &quantity.variance {
                Some(variance) => line + ", variance " + Phrase::exact(variance),
                None => line,
            }
        }
    })
}

/// Each outcome's chance in a best-of-N match.
fn series_table(series: &Series, race: &Race, game: &Game) -> Table {
    let mut chances: Vec<&Fraction> = series.players.iter().collect();
    if !series.draw.is_zero() {
        chances.push(&series.draw);
    }
    let names = race.outcomes().take(chances.len()).map(|outcome| outcome_name(race, outcome));
    let caption = match game.rules().source_kind() {
        SourceKind::Deck { .. } => format!(
            "Best of {} whole decks, not tricks: whoever wins more decks takes the match.",
            series.games
        ),
        SourceKind::Independent(_) | SourceKind::Markov(_) => {
            format!("Best of {}: whoever wins more games takes the match.", series.games)
        }
    };
    let are_readable = chances.iter().all(|chance| numbers::is_readable(chance));
    Table::captioned(caption)
        .left("Pattern", names)
        .left("Exact", chances.iter().map(|chance| are_readable.then(|| Phrase::fraction(chance))))
        .left("Chance", chances.iter().map(|chance| numbers::decimal(chance)))
}
