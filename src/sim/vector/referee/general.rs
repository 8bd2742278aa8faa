//! Referees the races that are not plain: several patterns for a player, wildcards, own coins, and an
//! endless race on a source with a memory.
//!
//! An appearance is *unspoilt* if no game ended inside it. Here two players may appear at one step,
//! one of them unspoilt and the other not. So each player's unspoilt appearances are kept apart, where
//! a plain race's are pooled. One
//! lane of H?H v TH+HH, in a round of 2 whose lane has had no end for a while:
//!
//! ```text
//!                     earlier | this round
//! flips                   H T | H H
//! first player finishes       | x .
//! second player finishes      | x x
//! any finishes                | x x
//! several finish              | x .
//! ends: the lane's first      | x .      several finish there, so nobody wins
//! ```
//!
//! A memory starts afresh with each game, so a lane's throws after an end depend on that end. But its
//! first end in a round depends only on the throws up to there, and it has no second, since no pattern
//! is shorter than a round. So a round is thrown as if no game ended, and refereed. It is then thrown
//! again from the same numbers with its ends, to leave the right throws for later rounds to look back on.

use super::{Sizes, ends::Ends, recent_ends::RecentEnds, ties};
use crate::{
    game::RaceSpec,
    sim::vector::{
        Width,
        finder::{AnySymbolPattern, add_lanes, both_by_round},
        log::Log,
        rows::{LONGEST_TILE, Rows},
        throws::Throws,
    },
};

pub(in crate::sim::vector) struct GeneralReferee<W: Width> {
    width: W,
    players: Vec<Contestant<W>>,
    recent_ends: RecentEnds<W>,
}

struct Contestant<W: Width> {
    patterns: Vec<AnySymbolPattern>,
    /// At each step of the present round, the lanes where one appears with no earlier round's end in it.
    finishes: [W::Row; LONGEST_TILE],
}

impl<W: Width> GeneralReferee<W> {
    /// What the rows and the log must be laid out for. A tile is one round.
    pub fn sizes(race: &RaceSpec) -> Sizes {
        // `play` has a compiled copy for each length of round, so only a few lengths are used.
        let round = match race.shortest() {
            short @ ..=5 => short,
            6..8 => 5,
            8.. => 8,
        };
        Sizes { round, tile: round, history: race.longest() - 1 }
    }

    pub fn new(width: W, race: &RaceSpec, rows: &Rows<W>) -> Self {
        let contestant = |patterns| Contestant { patterns, finishes: [width.none(); LONGEST_TILE] };
        Self {
            width,
            players: AnySymbolPattern::of_each_player(race, rows)
                .into_iter()
                .map(contestant)
                .collect(),
            recent_ends: RecentEnds::new(width, race.longest()),
        }
    }

    /// Starts a new game in every lane.
    #[inline(always)]
    pub fn restart(&mut self) {
        self.recent_ends.restart(self.width);
    }

    /// Plays one block. The rows must be filled, but for those of the coins `with_memory`, which are
    /// thrown here and restart at each end.
    pub fn play(&mut self, rows: &mut Rows<W>, with_memory: &mut [Throws<W>], log: &mut Log<W>) {
        let width = self.width;
        with_memory.iter_mut().for_each(|coin| coin.start_block(rows.steps));
        macro_rules! in_rounds_of {
            ($round:literal) => {
                width.run(
                    #[inline(always)]
                    || self.play_rounds::<$round>(rows, with_memory, log),
                )
            };
        }
        match log.round {
            1 => in_rounds_of!(1),
            2 => in_rounds_of!(2),
            3 => in_rounds_of!(3),
            4 => in_rounds_of!(4),
            5 => in_rounds_of!(5),
            _ => in_rounds_of!(8),
        }
    }

    #[inline(always)]
    fn play_rounds<const ROUND: usize>(
        &mut self,
        rows: &mut Rows<W>,
        with_memory: &mut [Throws<W>],
        log: &mut Log<W>,
    ) {
        let width = self.width;
        for round in 0..log.rounds {
            let start = round * ROUND;
            for coin in with_memory.iter_mut() {
                coin.start_span(ROUND);
                coin.follow_memory(rows, start, [width.none(); ROUND], ROUND);
            }

            let [any, several] = self.find_finishes::<ROUND>(&rows.tracks[start..], log.can_tie);
            let mut ends = Ends::<W, ROUND, 1>::none(width);
            let ended_within_round = ends.settle_round(width, 0, any);
            self.recent_ends.add_round(ends.by_round[0], ended_within_round);
            ends.drop_beyond(width, start, rows.steps);
            self.log_round(round, &ends, several, log);

            for coin in with_memory.iter_mut() {
                coin.follow_memory(rows, start, ends.by_step, ROUND);
            }
        }
    }

    /// Sets each player's `finishes`. Returns the lanes where any player has one at each step, and
    /// those where several do. `tracks` have been moved on to the round's first step.
    #[inline(always)]
    fn find_finishes<const ROUND: usize>(
        &mut self,
        tracks: &[W::Row],
        can_tie: bool,
    ) -> [[W::Row; ROUND]; 2] {
        let width = self.width;
        let mut any = [width.none(); ROUND];
        let mut several = [width.none(); ROUND];
        for player in &mut self.players {
            let mut finishes = [width.none(); ROUND];
            for pattern in &player.patterns {
                let appears = pattern.find::<W, ROUND>(width, tracks);
                let unspoilt = self.recent_ends.unspoilt::<ROUND>(width, pattern.length, &appears);
                add_lanes::<W, ROUND>(&mut finishes, &unspoilt);
            }
            if can_tie {
                for step in 0..ROUND {
                    several[step] |= any[step] & finishes[step];
                }
            }
            add_lanes::<W, ROUND>(&mut any, &finishes);
            player.finishes[..ROUND].copy_from_slice(&finishes);
        }
        [any, several]
    }

    #[inline(always)]
    fn log_round<const ROUND: usize>(
        &self,
        round: usize,
        ends: &Ends<W, ROUND, 1>,
        several: [W::Row; ROUND],
        log: &mut Log<W>,
    ) {
        let width = self.width;
        log.ended[round] = ends.by_round[0];
        if log.wants_ends {
            log.ends[round * ROUND..][..ROUND].copy_from_slice(&ends.by_step);
        }
        let decisive =
            if log.can_tie { ties::decisive(width, ends, &several).by_step } else { ends.by_step };
        let logged = log.players() - usize::from(!log.wants_last_player);
        for (won, player) in log.won[..logged].iter_mut().zip(&self.players) {
            let mut finishes = [width.none(); ROUND];
            finishes.copy_from_slice(&player.finishes[..ROUND]);
            [won[round]] = both_by_round::<W, ROUND, 1>(width, &finishes, &decisive);
        }
    }
}
