//! Writes a [`Log`] a tile at a time.

use super::{ends::Ends, roster::Roster};
use crate::sim::vector::{Width, log::Log};

/// The log's lists, looked up once for the whole block and cut into tiles. A list that nobody will
/// read is empty here, and so is not written.
pub(super) struct LogWriter<'a, W: Width, const TILE: usize, const ROUNDS: usize> {
    ended: &'a mut [[W::Row; ROUNDS]],
    ends: &'a mut [[W::Row; TILE]],
    first_won: &'a mut [[W::Row; ROUNDS]],
    last_won: &'a mut [[W::Row; ROUNDS]],
    /// The wins of the players between those two, and the number of the first of them.
    middle_won: &'a mut [Vec<W::Row>],
    first_middle: usize,
}

impl<'a, W: Width, const TILE: usize, const ROUNDS: usize> LogWriter<'a, W, TILE, ROUNDS> {
    #[inline(always)]
    pub fn new(log: &'a mut Log<W>, roster: &Roster) -> Self {
        let first = roster.first.number;
        let first_middle = first + 1;
        let (through_first, after_first) = log.won.split_at_mut(first_middle);
        let middle_players = roster.last.map_or(after_first.len(), |last| last - first_middle);
        let (middle_won, from_last) = after_first.split_at_mut(middle_players);
        let last_won: &mut [W::Row] = match from_last {
            [last, ..] if log.wants_last_player => last,
            _ => &mut [],
        };
        let ends: &mut [W::Row] = if log.wants_ends { &mut log.ends } else { &mut [] };
        Self {
            ended: log.ended[..log.rounds].as_chunks_mut().0,
            ends: ends.as_chunks_mut().0,
            first_won: through_first[first][..log.rounds].as_chunks_mut().0,
            last_won: last_won.as_chunks_mut().0,
            middle_won,
            first_middle,
        }
    }

    /// The tiles in the block.
    #[inline(always)]
    pub fn tiles(&self) -> usize {
        self.ended.len()
    }

    #[inline(always)]
    pub fn write_ends(&mut self, tile: usize, ends: &Ends<W, TILE, ROUNDS>) {
        self.ended[tile] = ends.by_round;
        if let Some(by_step) = self.ends.get_mut(tile) {
            *by_step = ends.by_step;
        }
    }

    #[inline(always)]
    pub fn write_middle(&mut self, tile: usize, player: usize, won: [W::Row; ROUNDS]) {
        let rounds = &mut self.middle_won[player - self.first_middle];
        rounds[tile * ROUNDS..][..ROUNDS].copy_from_slice(&won);
    }

    /// The last player gets whatever the first did not of the lanes that `either_won`.
    #[inline(always)]
    pub fn write_first_and_last(
        &mut self,
        tile: usize,
        first_won: [W::Row; ROUNDS],
        either_won: [W::Row; ROUNDS],
    ) {
        self.first_won[tile] = first_won;
        if let Some(last_won) = self.last_won.get_mut(tile) {
            for round in 0..ROUNDS {
                last_won[round] = either_won[round] ^ first_won[round];
            }
        }
    }
}
