//! Words that depend on the game or on the run.

use crate::{
    exact::Margins,
    game::{Game, Score},
    record::{Record, WorstCell},
    report::{
        numbers,
        shares::{Share, within_error},
    },
};

/// What is counted in each game.
pub fn quantity_noun(game: &Game) -> &'static str {
    if game.rules().horizon().is_none() {
        return "Length";
    }
    match game.rules().score() {
        Score::Matches => "Matches",
        Score::First | Score::Tricks | Score::Cards if game.is_solitaire() => "Appearances",
        Score::First | Score::Tricks | Score::Cards => "Tricks",
    }
}

/// A game that ends at its first trick has at most one, and their mean would only repeat its chances.
pub fn shows_mean(game: &Game) -> bool {
    game.rules().horizon().is_none() || game.rules().score().plays_on()
}

/// What one symbol of a coin or die is called.
pub fn symbol_noun(game: &Game) -> &'static str {
    if game.rules().source().faces().is_some() { "throw" } else { "flip" }
}

/// How often a player wins, and by how much: `RRB wins 62.5%, by 2.1 on average`.
pub fn margin_summary(record: &Record, margins: &Margins, player: usize) -> String {
    let name = &record.game().brief_names()[player];
    let (chance, mean) = margins.wins_of(player);
    let chance = Share::chance_of(&record.race().players[player]).unwrap_or(Share::rate(chance));
    let mut summary = format!("{name} wins {}", chance.percent());
    if mean.is_finite() && !chance.is_lost_in_error() {
        summary += &format!(", by {} on average", numbers::significant(mean, 4));
    }
    summary
}

/// `Took 1.2 s`, or `Interrupted after 1.2 s`.
pub fn time_taken(seconds: f64, was_interrupted: bool) -> String {
    let ending = if was_interrupted { "Interrupted after" } else { "Took" };
    format!("{ending} {} s", numbers::significant(seconds, 2))
}

/// `at 0.13 against 0.125`.
pub fn rate_against_chance(record: &Record, worst: &WorstCell) -> String {
    let chance = match worst.probability {
        near_one @ 0.5.. => numbers::approximate(near_one),
        // The user's own chances have no error.
        chance if record.own_hypothesis().is_some() => numbers::significant(chance, 6),
        chance => within_error(chance, record.race().draw.error, 6),
    };
    format!("at {} against {chance}", Share::rate(worst.rate).decimal())
}
