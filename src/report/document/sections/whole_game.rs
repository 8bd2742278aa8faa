//! How the odds of one trick become those of a whole game that ends.

use crate::{
    exact::Blackboard,
    game::{Game, Score},
    record::Race,
    report::{
        document::{
            model::Block,
            parts::{outcomes::outcome_name, wording::symbol_noun},
        },
        numbers,
        shares::Share,
    },
};

/// `None` for an endless race, and where the game's chances are out of reach.
pub fn block(board: &Blackboard, race: &Race, game: &Game) -> Option<Block> {
    let horizon = game.rules().horizon()?;
    let is_deck = game.rules().source().is_deck();
    let whole = if is_deck { "deck" } else { "game" };
    let chances: Vec<Share> = race.outcomes().map(Share::chance_of).collect::<Option<_>>()?;
    let name = |player: usize| outcome_name(race, &race.players[player]);
    let length = numbers::counted(horizon as u64, if is_deck { "card" } else { symbol_noun(game) });
    if race.players.len() == 1 {
        let appears = chances[0].percent();
        let name = name(0);
        let line = format!("A {whole} has {length}, and {name} appears in {appears} of {whole}s.");
        return Some(Block::Prose(line));
    }

    let leader = usize::from(chances[1].value > chances[0].value);
    let other = 1 - leader;
    let mut sentences = Vec::new();
    if let Some(tricks) = race.tricks.as_ref().and_then(|tricks| tricks.expected)
        && game.rules().score().plays_on()
    {
        let tricks = numbers::significant(tricks, 3);
        sentences.push(format!("The mean number of tricks in a {whole} of {length} is {tricks}."));
    }
    let edge_that_grows = board.chance_in_one_race(leader).filter(|chance| {
        let chance = chance.to_f64();
        game.rules().score().plays_on() && 0.5 < chance && chance < chances[leader].value
    });
    sentences.push(match &edge_that_grows {
        Some(chance) => format!(
            "{} can take a trick by luck, but has to outscore {} over all of them, so the edge of {} a trick grows.",
            name(other),
            name(leader),
            numbers::brief(chance),
        ),
        None => why_a_game_differs(game, is_deck),
    });
    sentences.push(format!(
        "Counting every way that a {whole} can go, {} wins {}, {} wins {}, and {} are drawn.",
        name(leader),
        chances[leader].percent(),
        name(other),
        chances[other].percent(),
        chances[2].percent(),
    ));
    let is_even =
        (chances[0].value - chances[1].value).abs() <= 2.0 * race.draw.error.unwrap_or(0.0);
    let led_the_race = board.chance_in_one_race(leader).is_none_or(|chance| chance.to_f64() > 0.5);
    if !is_even && !led_the_race {
        sentences.push(format!("So over a whole {whole}, {} is the favourite.", name(leader)));
    }
    Some(Block::Prose(sentences.join(" ")))
}

/// What sets a game apart from one endless race, where many tricks do not simply widen the edge.
fn why_a_game_differs(game: &Game, is_deck: bool) -> String {
    let mut causes = vec!["it can end before a pattern does"];
    if is_deck {
        causes.push("each card that is dealt changes the chances of the rest");
    }
    match game.rules().score() {
        Score::Cards => causes.push("a trick that took longer is worth more"),
        Score::Tricks => causes.push("the tricks can be shared equally"),
        Score::First | Score::Matches => {}
    }
    format!("A whole game differs from that one race: {}.", causes.join("; "))
}
