//! Words that depend on the game or on the run.

use crate::{
    exact::Margins,
    game::{Game, Score},
    record::Record,
    report::numbers,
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

/// What the symbols of the game's source are called, in the plural.
pub fn symbols_noun(game: &Game) -> &'static str {
    if game.rules().source().faces().is_some() { "throws" } else { "flips" }
}

/// How often a player wins, and by how much: `RRB wins 62.5%, by 2.1 on average`.
pub fn margin_summary(record: &Record, margins: &Margins, player: usize) -> String {
    let name = &record.game().brief_names()[player];
    let (chance, mean) = margins.wins_of(player);
    let mut summary = format!("{name} wins {}%", numbers::significant(100.0 * chance, 4));
    if mean.is_finite() {
        summary += &format!(", by {} on average", numbers::significant(mean, 4));
    }
    summary
}

/// `Took 1.2 s`, or `Interrupted after 1.2 s`.
pub fn time_taken(seconds: f64, was_interrupted: bool) -> String {
    let ending = if was_interrupted { "Interrupted after" } else { "Took" };
    format!("{ending} {} s", numbers::significant(seconds, 2))
}
