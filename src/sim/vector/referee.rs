//! The matcher for sources that throw in every lane at every step.
//!
//! An appearance counts unless a game or trick ended inside it, for that emptied the window. Which
//! pattern it was makes no difference to that, so all those of one length are refereed as one, and
//! the winners are picked out afterwards.

use super::{
    Width,
    finder::Finder,
    log::Log,
    rows::{LONGEST_TILE, Rows},
    unit_generators::UnitGenerators,
};
use crate::{game::RaceSpec, limits::PATTERN_SYMBOLS};

/// Calls `$then!` with the round, the tile, and whether every pattern is one round long, for the
/// shape that suits patterns of these lengths. A kernel is compiled for each, but never for a pattern.
macro_rules! with_shape {
    ($shortest:expr, $longest:expr, $then:ident) => {
        match ($shortest, $longest) {
            (2, 2) => $then!(2, 8, true),
            (3, 3) => $then!(3, 6, true),
            (4, 4) => $then!(4, 8, true),
            (5, 5) => $then!(5, 5, true),
            (6, 6) => $then!(6, 6, true),
            (..=1, _) => $then!(1, 4, false),
            (2, _) => $then!(2, 8, false),
            (3, _) => $then!(3, 6, false),
            (4..=7, _) => $then!(4, 8, false),
            (8.., _) => $then!(8, 8, false),
        }
    };
}

type Tile<W> = [<W as Width>::Row; LONGEST_TILE];

/// The players whose patterns have one length, and either can all win or can all only tie.
struct Class<W: Width> {
    length: usize,
    only_ties: bool,
    players: Vec<usize>,
    appeared: Tile<W>,
}

pub(super) struct Referee<W: Width> {
    width: W,
    shortest: usize,
    longest: usize,
    classes: Vec<Class<W>>,
    /// The players who can win. The last has won whatever the others have not.
    winners: Vec<usize>,
    appeared: Vec<Tile<W>>,
    /// Entry `k` has the lanes that ended a game or trick within the last `k` steps. At the start,
    /// that is all of them.
    recent: [W::Row; PATTERN_SYMBOLS + 1],
    /// The steps since any pattern appeared in any lane.
    quiet: usize,
}

/// A block, and how to find each player's pattern in it.
pub(super) struct Block<'a, W: Width> {
    pub rows: &'a mut Rows<W>,
    pub finder: &'a Finder,
    pub lineup: &'a [usize],
    /// If given, the rows are still to be filled with these generators' fair flips. Each step of a
    /// generator waits on the one before, and the matching is done in those gaps.
    pub generators: Option<&'a mut UnitGenerators<W>>,
}

impl<W: Width> Referee<W> {
    pub fn new(width: W, race: &RaceSpec) -> Self {
        let (mut classes, empty): (Vec<Class<W>>, _) = (Vec::new(), [width.none(); LONGEST_TILE]);
        for (player, length) in race.lengths().into_iter().enumerate() {
            let only_ties = race.only_ties(player);
            match classes
                .iter_mut()
                .find(|class| (class.length, class.only_ties) == (length, only_ties))
            {
                Some(class) => class.players.push(player),
                None => classes.push(Class {
                    length,
                    only_ties,
                    players: vec![player],
                    appeared: empty,
                }),
            }
        }
        let mut referee = Self {
            width,
            shortest: race.shortest(),
            longest: race.longest(),
            classes,
            winners: (0..race.players()).filter(|&player| !race.only_ties(player)).collect(),
            appeared: vec![empty; race.players()],
            recent: [width.none(); PATTERN_SYMBOLS + 1],
            quiet: 0,
        };
        referee.restart();
        referee
    }

    /// Empties every lane's window.
    #[inline(always)]
    pub fn restart(&mut self) {
        self.recent[1..self.longest].fill(self.width.all());
        self.quiet = 0;
    }

    /// The steps in a round and in a tile. A log has whole tiles.
    pub fn round_and_tile(&self) -> (usize, usize) {
        macro_rules! sizes {
            ($round:literal, $tile:literal, $is_even:literal) => {
                ($round, $tile)
            };
        }
        with_shape!(self.shortest, self.longest, sizes)
    }

    pub fn play(&mut self, block: Block<W>, log: &mut Log<W>) {
        let width = self.width;
        macro_rules! play {
            ($round:literal, $tile:literal, $is_even:literal) => {
                width.run(
                    #[inline(always)]
                    || self.play_tiles::<$round, $tile, { $tile / $round }, $is_even>(block, log),
                )
            };
        }
        with_shape!(self.shortest, self.longest, play);
    }

    #[inline(always)]
    fn play_tiles<
        const ROUND: usize,
        const TILE: usize,
        const ROUNDS: usize,
        const IS_EVEN: bool,
    >(
        &mut self,
        block: Block<W>,
        log: &mut Log<W>,
    ) {
        let (Block { rows, finder, lineup, generators: fair }, width) = (block, self.width);
        // These copies stay in registers.
        let mut generators = fair.as_deref().copied().unwrap_or(UnitGenerators::idle(width));
        let mut near = [width.none(); ROUND];
        near.copy_from_slice(&self.recent[..ROUND]);
        for tile in 0..log.rounds / ROUNDS {
            let first = tile * TILE;
            if fair.is_some() {
                let (tails, heads) = rows.sides_mut();
                for (tail, head) in
                    tails[first..first + TILE].iter_mut().zip(&mut heads[first..first + TILE])
                {
                    let row = generators.next();
                    (*tail, *head) = (!row, row);
                }
                finder.fill_tile::<W, TILE>(width, &mut rows.tracks[first..]);
            }
            let appeared = self.find::<TILE, IS_EVEN>(finder, lineup, &rows.tracks[first..]);
            let (mut ends, mut ended) = ([width.none(); TILE], [width.none(); ROUNDS]);
            let mut decisive = ends;
            if IS_EVEN {
                for round in 0..ROUNDS {
                    let mut candidates = [width.none(); ROUND];
                    for step in 0..ROUND {
                        candidates[step] = appeared[round * ROUND + step] & !near[ROUND - 1 - step];
                    }
                    ended[round] = first_of_each_lane::<W, ROUND>(
                        width,
                        candidates,
                        &mut ends[round * ROUND..],
                        &mut near,
                    );
                }
                decisive = ends;
            } else if ROUND < TILE || self.is_astir(&appeared) {
                for (round, ended) in ended.iter_mut().enumerate() {
                    *ended = self.play_round::<ROUND>(round * ROUND, &mut ends, &mut decisive);
                }
            }
            if log.wants_ends {
                log.ends[first..first + TILE].copy_from_slice(&ends);
            }
            log.lanes[log.players * log.stride + tile * ROUNDS..][..ROUNDS].copy_from_slice(&ended);
            if !IS_EVEN && log.can_tie {
                for round in 0..ROUNDS {
                    ended[round] = width.union(&decisive[round * ROUND..][..ROUND]);
                }
            }
            self.log_winners::<ROUND, ROUNDS>(&decisive, ended, tile * ROUNDS, log);
        }
        if IS_EVEN {
            self.recent[..ROUND].copy_from_slice(&near);
        }
        if let Some(kept) = fair {
            *kept = generators;
        }
    }

    /// Notes where each player's and each class's patterns appear in a tile, and returns where any does.
    #[inline(always)]
    fn find<const TILE: usize, const IS_EVEN: bool>(
        &mut self,
        finder: &Finder,
        lineup: &[usize],
        tracks: &[W::Row],
    ) -> [W::Row; TILE] {
        let mut any = [self.width.none(); TILE];
        if IS_EVEN {
            for (&pattern, appeared) in lineup.iter().zip(&mut self.appeared) {
                let lanes = finder.patterns[pattern].lanes::<W, TILE>(self.width, tracks);
                appeared[..TILE].copy_from_slice(&lanes);
                widen::<W, TILE>(&mut any, &lanes);
            }
            return any;
        }
        for class in &mut self.classes {
            let mut own = [self.width.none(); TILE];
            for &player in &class.players {
                let lanes = finder.patterns[lineup[player]].lanes::<W, TILE>(self.width, tracks);
                self.appeared[player][..TILE].copy_from_slice(&lanes);
                widen::<W, TILE>(&mut own, &lanes);
            }
            class.appeared[..TILE].copy_from_slice(&own);
            widen::<W, TILE>(&mut any, &own);
        }
        any
    }

    /// `false` if nothing has appeared for so long that there is nothing to referee or to remember.
    #[inline(always)]
    fn is_astir(&mut self, appeared: &[W::Row]) -> bool {
        self.quiet = if self.width.any(self.width.union(appeared)) {
            0
        } else {
            self.quiet + appeared.len()
        };
        self.quiet < self.longest + appeared.len()
    }

    /// Plays the round that starts at step `first` of the tile, and returns the lanes that ended.
    /// The `decisive` ends are those that are not ties.
    #[inline(always)]
    fn play_round<const ROUND: usize>(
        &mut self,
        first: usize,
        ends: &mut [W::Row],
        decisive: &mut [W::Row],
    ) -> W::Row {
        let (width, recent) = (self.width, &mut self.recent);
        let (mut candidates, mut tied) = ([width.none(); ROUND], [width.none(); ROUND]);
        for class in &self.classes {
            let emptied = &recent[class.length - ROUND..][..ROUND];
            let mut counting = [width.none(); ROUND];
            for step in 0..ROUND {
                counting[step] = class.appeared[first + step] & !emptied[ROUND - 1 - step];
            }
            if class.only_ties {
                widen::<W, ROUND>(&mut tied, &counting);
            } else {
                widen::<W, ROUND>(&mut candidates, &counting);
            }
        }
        let mut near = [width.none(); ROUND];
        let ended =
            first_of_each_lane::<W, ROUND>(width, candidates, &mut ends[first..], &mut near);
        for step in 0..ROUND {
            decisive[first + step] = ends[first + step] & !tied[step];
        }
        for back in (ROUND..self.longest.min(PATTERN_SYMBOLS)).rev() {
            recent[back] = ended | recent[back - ROUND];
        }
        recent[..ROUND].copy_from_slice(&near);
        ended
    }

    /// Shares out the lanes that were `decided` in each round of a tile.
    #[inline(always)]
    fn log_winners<const ROUND: usize, const ROUNDS: usize>(
        &self,
        decisive: &[W::Row],
        mut decided: [W::Row; ROUNDS],
        first_round: usize,
        log: &mut Log<W>,
    ) {
        let Some((last, others)) = self.winners.split_last() else { return };
        for &player in others {
            let (appeared, mut won) = (&self.appeared[player], [self.width.none(); ROUNDS]);
            for round in 0..ROUNDS {
                for step in round * ROUND..(round + 1) * ROUND {
                    won[round] |= appeared[step] & decisive[step];
                }
                decided[round] ^= won[round];
            }
            log.lanes[player * log.stride + first_round..][..ROUNDS].copy_from_slice(&won);
        }
        log.lanes[last * log.stride + first_round..][..ROUNDS].copy_from_slice(&decided);
    }
}

#[inline(always)]
fn widen<W: Width, const STEPS: usize>(lanes: &mut [W::Row; STEPS], more: &[W::Row; STEPS]) {
    for step in 0..STEPS {
        lanes[step] |= more[step];
    }
}

/// Within a round, only a lane's first candidate ends anything. Writes those `ends`, and in entry `k`
/// of `near` those of the last `k` steps. Returns them all.
#[inline(always)]
fn first_of_each_lane<W: Width, const ROUND: usize>(
    width: W,
    candidates: [W::Row; ROUND],
    ends: &mut [W::Row],
    near: &mut [W::Row; ROUND],
) -> W::Row {
    let (mut ended, mut lately) = (width.none(), width.none());
    for step in 0..ROUND {
        ends[step] = candidates[step] & !ended;
        ended |= candidates[step];
    }
    for back in 0..ROUND {
        near[back] = lately;
        lately |= ends[ROUND - 1 - back];
    }
    ended
}
