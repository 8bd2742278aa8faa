//! The matcher for sources where lanes may stand still: shift-and, which keeps a row for each
//! prefix of each pattern, holding the lanes whose latest throws are that prefix.

use super::{
    Width,
    log::Log,
    rows::{Rows, Track},
};
use crate::{game::RaceSpec, sim::random::STAND_STILL_LENGTH as MOST};

/// As the number of players or their length: not known until run time.
const ANY: usize = MOST;

pub(super) struct Prefixes<'a, W: Width> {
    width: W,
    race: &'a RaceSpec<'a>,
    /// Each pattern's prefixes from the empty one up, one pattern after another.
    lanes: [W::Row; MOST],
}

impl<'a, W: Width> Prefixes<'a, W> {
    pub fn new(width: W, race: &'a RaceSpec<'a>) -> Self {
        Self { width, race, lanes: [width.none(); MOST] }
    }

    /// The log's rounds are as long as the shortest pattern.
    pub fn play(&mut self, rows: &Rows<W>, log: &mut Log<W>) {
        let width = self.width;
        let players = self.race.players();
        let lengths = (log.round, self.race.longest());
        // The usual races are compiled apart, so that their loops unroll and their prefixes stay in registers.
        macro_rules! first_that_fits {
            ($(($players:expr, $length:expr)),+) => {$(
                if [players, ANY].contains(&$players) && ($length == ANY || lengths == ($length, $length)) {
                    return width.run(#[inline(always)] || self.advance::<{ $players }, { $length }>(rows, log));
                }
            )+};
        }
        first_that_fits!((2, 2), (2, 3), (2, 4), (2, 5), (2, 6), (3, 3), (2, ANY), (ANY, ANY));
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
        // `goes_on[k]` is the track of the symbol that would lengthen prefix `k`.
        let mut prefixes = [width.none(); MOST];
        let mut goes_on = [thrown; MOST];
        let mut total = 0;
        for player in 0..players {
            if LENGTH == ANY {
                lengths[player] = patterns[player].len();
            }
            for &symbol in &patterns[player][..lengths[player]] {
                prefixes[total] = self.lanes[total];
                goes_on[total] = &rows.track(Track::Symbol(symbol))[..thrown.len()];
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
                let mut end = width.none();
                let mut first = 0;
                for player in 0..players {
                    let last = first + lengths[player] - 1;
                    let reached = if last == first { width.all() } else { prefixes[last] };
                    let complete = reached & goes_on[last][step];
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
                        let grown = shorter & goes_on[at - 1][step] & !end;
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
