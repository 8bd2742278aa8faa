use super::{Width, counter::GROUP};
use crate::game::RaceSpec;

/// What a matcher found in a block. No lane ends two games or tricks in one round.
pub(super) struct Log<W: Width> {
    /// The steps in a round, and the rounds in the block.
    pub round: usize,
    pub rounds: usize,
    pub players: usize,
    /// Whether anything can end without a winner.
    pub can_tie: bool,
    /// For each player the lanes won in each round, and then those ended. Each list is padded with
    /// empty rows to whole groups.
    pub lanes: Vec<W::Row>,
    pub stride: usize,
    /// The lanes that ended at each step, if they are wanted.
    pub ends: Vec<W::Row>,
    pub wants_ends: bool,
}

impl<W: Width> Log<W> {
    /// `steps` is a whole number of rounds.
    pub fn new(width: W, race: &RaceSpec, round: usize, steps: usize) -> Self {
        let (rounds, players) = (steps / round, race.players());
        let stride = rounds.next_multiple_of(GROUP);
        let can_tie = (0..players).any(|player| race.only_ties(player));
        let (lanes, ends) = (vec![width.none(); (players + 1) * stride], vec![width.none(); steps]);
        Self { round, rounds, players, can_tie, lanes, stride, ends, wants_ends: false }
    }

    #[inline(always)]
    pub fn won(&self, player: usize) -> &[W::Row] {
        &self.lanes[player * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn ended(&self) -> &[W::Row] {
        self.won(self.players)
    }
}
