//! The rule of a game that ends, in words.

use crate::{
    game::{Game, Score, SourceKind, times},
    numbers::fraction::Fraction,
};

/// The rule, and then which endless race stands for one trick. `None` for an endless race.
pub(super) fn rule(game: &Game) -> Option<String> {
    let rules = game.rules();
    let horizon = rules.horizon()?;
    let thing = if rules.source().faces().is_some() { "die" } else { "coin" };
    let (dealing, symbols, stand_in) = match rules.source_kind() {
        SourceKind::Deck { red, black } => {
            let coin = match Fraction::new(red, red + black) {
                _ if red == black => "a fair coin".into(),
                share => format!("a coin with red at {share}"),
            };
            ("The cards are turned over one by one".into(), "cards", coin)
        }
        SourceKind::Independent(_) | SourceKind::Markov(_) => (
            format!("The {thing} is thrown {}", times(horizon)),
            "throws",
            format!("an endless {thing}"),
        ),
    };
    let winning = match rules.score() {
        _ if game.is_solitaire() => "the pattern wins if it appears".into(),
        Score::First => "the first pattern to appear wins; if none does, it is a draw".into(),
        score @ (Score::Tricks | Score::Cards | Score::Matches) => {
            let goal = if score.counts_piles() { symbols } else { "tricks" };
            format!(
                "whoever's pattern appears takes the {symbols} since the last trick as a new \
                 trick, matching starts afresh, and the most {goal} wins"
            )
        }
    };
    let subject =
        if game.is_solitaire() || !rules.score().plays_on() { "That" } else { "Each trick" };
    Some(format!("{dealing}: {winning}. {subject} is much like one race on {stand_in}."))
}
