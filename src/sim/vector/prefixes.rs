//! The matcher for sources on which a lane may *stand still*, and throw nothing at some step.
//!
//! A pattern's symbols then no longer lie at fixed distances, so the referee cannot be used. Instead
//! each *prefix* of each pattern has a row, with the lanes whose latest throws are that prefix (the
//! shift-and method). One lane, looking for THH:
//!
//! ```text
//! throws    T  H  (still)  H
//! T         x  .  .        .
//! TH        .  x  x        .      a lane that stands still keeps its prefixes
//! THH       .  .  .        x      complete: the game ends, and the lane's prefixes are cleared
//! ```

use super::{
    Width,
    log::Log,
    rows::{Rows, Track},
};
use crate::{game::RaceSpec, sim::random::STAND_STILL_LENGTH as MOST_SYMBOLS};

/// In place of a number of players or a length, says that it is not known until run time.
const ANY: usize = MOST_SYMBOLS;

pub(super) struct Prefixes<'a, W: Width> {
    width: W,
    race: &'a RaceSpec<'a>,
    /// The lanes that have each prefix, kept from block to block. Each pattern's go from the empty one up
    /// to all but its last symbol, one pattern after another.
    lanes: [W::Row; MOST_SYMBOLS],
}

impl<'a, W: Width> Prefixes<'a, W> {
    pub fn new(width: W, race: &'a RaceSpec<'a>) -> Self {
        Self { width, race, lanes: [width.none(); MOST_SYMBOLS] }
    }

    /// Plays one block. The log's rounds are as long as the shortest pattern.
    pub fn play(&mut self, rows: &Rows<W>, log: &mut Log<W>) {
        let width = self.width;
        let players = self.race.players();
        let one_length = (log.round == self.race.longest()).then_some(log.round);
        macro_rules! shape {
            (players: $players:expr, length: $length:expr) => {
                width.run(
                    #[inline(always)]
                    || self.advance::<{ $players }, { $length }>(rows, log),
                )
            };
        }
        // The usual races are compiled apart, so that their loops unroll and their prefixes stay in
        // registers. Beyond 12 symbols in all, they would not fit there.
        match (players, one_length) {
            (2, Some(2)) => shape!(players: 2, length: 2),
            (2, Some(3)) => shape!(players: 2, length: 3),
            (2, Some(4)) => shape!(players: 2, length: 4),
            (2, Some(5)) => shape!(players: 2, length: 5),
            (2, Some(6)) => shape!(players: 2, length: 6),
            (3, Some(3)) => shape!(players: 3, length: 3),
            (2, _) => shape!(players: 2, length: ANY),
            _ => shape!(players: ANY, length: ANY),
        }
    }

    #[inline(always)]
    fn advance<const PLAYERS: usize, const LENGTH: usize>(
        &mut self,
        rows: &Rows<W>,
        log: &mut Log<W>,
    ) {
        let width = self.width;
        let patterns = &self.race.patterns;
        let players = if PLAYERS == ANY { patterns.len().min(ANY) } else { PLAYERS };
        let steps = if LENGTH == ANY { log.round } else { LENGTH };
        let thrown = &rows.thrown[..log.rounds * steps];
        let mut lengths = [LENGTH; PLAYERS];
        // `next_symbol[k]` is the track of the symbol that would lengthen prefix `k`.
        let mut prefixes = [width.none(); MOST_SYMBOLS];
        let mut next_symbol = [thrown; MOST_SYMBOLS];
        let mut total = 0;
        for player in 0..players {
            if LENGTH == ANY {
                lengths[player] = patterns[player].len();
            }
            for &symbol in &patterns[player][..lengths[player]] {
                prefixes[total] = self.lanes[total];
                next_symbol[total] = &rows.track(Track::Symbol(symbol))[..thrown.len()];
                total += 1;
            }
        }
        let mut finished = [width.none(); PLAYERS];
        for round in 0..log.rounds {
            let mut ended = width.none();
            let mut tied = width.none();
            finished[..players].fill(width.none());
            for offset in 0..steps {
                let step = round * steps + offset;
                let still = !thrown[step];
                // A pattern is complete where its longest prefix meets its last symbol.
                let mut end = width.none();
                let mut first = 0;
                for player in 0..players {
                    let last = first + lengths[player] - 1;
                    let reached = if last == first { width.all() } else { prefixes[last] };
                    let complete = reached & next_symbol[last][step];
                    // Only patterns of unequal length can finish together.
                    if LENGTH == ANY {
                        tied |= end & complete;
                    }
                    finished[player] |= complete;
                    end |= complete;
                    first = last + 1;
                }
                // Each prefix passes to the lanes that had the one before it and threw its last symbol,
                // unless their game has just ended. A lane that stood still keeps what it had.
                first = 0;
                for &length in &lengths[..players] {
                    let mut shorter = width.all();
                    for at in first + 1..first + length {
                        let grown = shorter & next_symbol[at - 1][step] & !end;
                        shorter = prefixes[at];
                        prefixes[at] = grown | (shorter & still);
                    }
                    first += length;
                }
                ended |= end;
                if log.wants_ends {
                    log.ends[step] = end;
                }
            }
            for (won, &finished) in log.won[..players].iter_mut().zip(&finished) {
                won[round] = finished & !tied;
            }
            log.ended[round] = ended;
        }
        self.lanes[..total].copy_from_slice(&prefixes[..total]);
    }
}
