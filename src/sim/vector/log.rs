//! What a matcher hands to the counting: who ended a game or trick in each round, and who won it.

use super::{Width, counter::GROUP};
use crate::game::RaceSpec;

/// The log of one block. No lane ends two games or tricks in one round.
pub(super) struct Log<W: Width> {
    /// The steps in a round, and the rounds in the block.
    pub round: usize,
    pub rounds: usize,
    /// Whether anything can end without a winner.
    pub can_tie: bool,
    /// The lanes that ended in each round, and that each player won. Each list is padded with empty
    /// rows to whole groups.
    pub ended: Vec<W::Row>,
    pub won: Vec<Vec<W::Row>>,
    /// `false` lets a matcher leave out the last player, whose wins are whatever is left over.
    pub wants_last_player: bool,
    /// The lanes that ended at each step. It is filled only if `wants_ends`.
    pub ends: Vec<W::Row>,
    pub wants_ends: bool,
}

impl<W: Width> Log<W> {
    /// `steps` is a whole number of rounds.
    pub fn new(width: W, race: &RaceSpec, round: usize, steps: usize) -> Self {
        let rounds = steps / round;
        let ended = vec![width.none(); rounds.next_multiple_of(GROUP)];
        let ends = vec![width.none(); steps];
        Self {
            round,
            rounds,
            can_tie: race.can_tie(),
            won: vec![ended.clone(); race.players()],
            ended,
            wants_last_player: true,
            ends,
            wants_ends: false,
        }
    }

    #[inline(always)]
    pub fn players(&self) -> usize {
        self.won.len()
    }
}
