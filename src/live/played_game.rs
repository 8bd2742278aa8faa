//! The record of one game, turn by turn.

use crate::{
    game::{Game, Scorer},
    numbers::masks::set_bits,
};

/// One game, from its first symbol to its last.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedGame {
    /// Each symbol's first character, with the players whose pattern it completed.
    pub turns: Vec<(char, Vec<usize>)>,
    /// Each symbol in full, which differs only on a die with long faces.
    pub symbols: Vec<String>,
    /// Each player's points.
    pub points: Vec<u64>,
    /// The winner's number; `None` for a draw.
    pub winner: Option<usize>,
}

impl PlayedGame {
    /// Takes one game's symbols, and no more; `None` if they run out first.
    pub(super) fn of(game: &Game, symbols: &mut impl Iterator<Item = u8>) -> Option<Self> {
        let race = game.everyone();
        let mut scorer = Scorer::new(&race);
        let mut turns = Vec::new();
        let mut names = Vec::new();
        while !scorer.is_decided() && Some(turns.len()) != game.rules().horizon() {
            let symbol = symbols.next()?;
            let name = game.spelling().spell(&[symbol]);
            let initial = name.chars().next()?;
            let finishers = set_bits(scorer.push(symbol)).collect();
            turns.push((initial, finishers));
            names.push(name);
        }
        let winner = Some(scorer.outcome()).filter(|&outcome| outcome < race.players());
        Some(Self { turns, symbols: names, points: scorer.points().to_vec(), winner })
    }
}
