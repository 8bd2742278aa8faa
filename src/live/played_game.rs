//! The record of one game, turn by turn.

use crate::game::{Game, Scorer};

/// One game, from its first symbol to its last.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedGame {
    /// Each symbol's first character, with the players whose pattern it completed.
    pub turns: Vec<(char, Vec<usize>)>,
    /// Each symbol in full, which differs only on a die with long faces. With own coins, it is each
    /// player's symbol, with a bar between them.
    pub symbols: Vec<String>,
    /// For each symbol, the length of the pattern that it completed for each of those players.
    pub completed_lengths: Vec<Vec<usize>>,
    /// Each player's points.
    pub points: Vec<u64>,
    /// The winner's number; `None` for a draw.
    pub winner: Option<usize>,
}

impl PlayedGame {
    /// Takes one game's steps, each a symbol of every coin, and no more; `None` if they run out first.
    pub(super) fn of(game: &Game, steps: &mut impl Iterator<Item = Vec<u8>>) -> Option<Self> {
        let race = game.everyone();
        let mut scorer = Scorer::new(&race);
        let coins = race.coin_of_each_player();
        let mut turns = Vec::new();
        let mut names = Vec::new();
        let mut completed_lengths = Vec::new();
        while !scorer.is_decided() && Some(turns.len()) != game.rules().horizon() {
            let symbols = steps.next()?;
            let name_on = |&coin: &usize| game.spelling().spell(&[symbols[coin]]);
            let name = Vec::from_iter(coins[..race.coins()].iter().map(name_on)).join("|");
            let initial = name.chars().next()?;
            let (finishers, lengths) = scorer.push_and_measure(&symbols).into_iter().unzip();
            completed_lengths.push(lengths);
            turns.push((initial, finishers));
            names.push(name);
        }
        let winner = Some(scorer.outcome()).filter(|&outcome| outcome < race.players());
        Some(Self {
            turns,
            symbols: names,
            completed_lengths,
            points: scorer.points().to_vec(),
            winner,
        })
    }
}
