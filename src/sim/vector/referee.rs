//! The matcher for sources that throw in every lane at every step.
//!
//! An appearance counts unless a game or trick ended inside it, for that emptied the window. Which
//! pattern it was makes no difference to that, so all those of one length are refereed as one, and
//! the winners are picked out afterwards.

use super::{
    Width,
    finder::{Finder, by_round},
    flips::Sides,
    log::Log,
    rows::{LONGEST_TILE, Rows, Track},
    shape::{Way, with_shape},
    sides::BySides,
    terms::{ByTerms, ByTracks, Terms},
    unit_generators::UnitGenerators,
};
use crate::{game::RaceSpec, limits::PATTERN_SYMBOLS};

/// What the referee needs to know of a pattern.
#[derive(Clone, Copy, PartialEq)]
struct Class {
    length: usize,
    only_ties: bool,
}

pub(super) struct Referee<W: Width> {
    width: W,
    way: Way,
    lengths: (usize, usize),
    /// The first of the players who can win, and the first of all the others. Their appearances stay
    /// in registers, and any more of the second's class join those.
    first: (usize, Class),
    second: Option<(usize, Class)>,
    /// The rest, each with its place in `classes` unless it is of the second's.
    more: Vec<(usize, Option<usize>)>,
    classes: Vec<(Class, [W::Row; LONGEST_TILE])>,
    /// The other players who can win. The last has won whatever the rest have not.
    middle: Vec<usize>,
    last: Option<usize>,
    /// Entry `k` has the lanes that ended a game or trick within the last `k` steps. At the start,
    /// that is all of them.
    recent: [W::Row; PATTERN_SYMBOLS],
    /// The steps since any pattern appeared in any lane.
    quiet: usize,
}

/// What the referee's way needs to find the players' patterns in a block.
pub(super) enum Search<'a, W: Width> {
    /// With generators, the rows are still to be filled with their fair flips.
    Sides(&'a mut Sides<W>, Option<&'a mut UnitGenerators<W>>),
    /// With each player's place among them.
    Terms(&'a [Terms], &'a [usize]),
}

impl<W: Width> Referee<W> {
    pub fn new(width: W, race: &RaceSpec, way: Way) -> Self {
        let class = |player: usize| Class {
            length: race.patterns[player].len(),
            only_ties: race.only_ties(player),
        };
        let mut winners: Vec<usize> =
            (0..race.players()).filter(|&player| !race.only_ties(player)).collect();
        let first = winners.remove(0);
        let mut others = (0..race.players())
            .filter(|&player| player != first)
            .map(|player| (player, class(player)));
        let second = others.next();
        let mut classes = Vec::new();
        let place = |(player, class): (usize, Class)| {
            let is_second = second.is_some_and(|(_, second)| second == class);
            if !is_second && classes.iter().all(|(known, _)| *known != class) {
                classes.push((class, [width.none(); LONGEST_TILE]));
            }
            (player, classes.iter().position(|(known, _)| *known == class))
        };
        let mut recent = [width.all(); PATTERN_SYMBOLS];
        recent[0] = width.none();
        Self {
            width,
            way,
            lengths: (race.shortest(), race.longest()),
            first: (first, class(first)),
            second,
            more: others.map(place).collect(),
            classes,
            last: winners.pop(),
            middle: winners,
            recent,
            quiet: 0,
        }
    }

    /// Empties every lane's window.
    #[inline(always)]
    pub fn restart(&mut self) {
        self.recent[1..self.lengths.1].fill(self.width.all());
        self.quiet = 0;
    }

    /// The steps in a round and in a tile, and the rows before a block that are looked at.
    pub fn sizes(&self) -> (usize, usize, usize) {
        macro_rules! sizes {
            ($way:ident, $round:literal, $tile:literal, $window:literal, $is_even:literal) => {
                ($round, $tile, self.lengths.1.max($window) - 1)
            };
        }
        with_shape!(self.way, self.lengths, sizes)
    }

    /// The log has whole tiles, though the rows may end within the last.
    pub fn play(&mut self, rows: &mut Rows<W>, search: Search<W>, log: &mut Log<W>) {
        let width = self.width;
        macro_rules! play {
            (Sides, $round:literal, $tile:literal, $window:literal, $is_even:literal) => {{
                let Search::Sides(sides, generators) = search else {
                    unreachable!("the way is fixed")
                };
                width.run(
                    #[inline(always)]
                    || {
                        let steps = rows.steps;
                        let start = rows.start_of(Track::Symbol(1));
                        let copy = generators.as_deref().copied();
                        let mut finder = BySides::<W, $round, $window, $is_even>::new(
                            width,
                            sides,
                            &mut rows.tracks,
                            start,
                            copy,
                        );
                        self.play_tiles::<$round, $tile, { $tile / $round }, $is_even>(
                            &mut finder,
                            steps,
                            log,
                        );
                        finder.finish(steps);
                        generators
                            .into_iter()
                            .for_each(|generators| *generators = finder.generators);
                    },
                )
            }};
            ($way:ident, $round:literal, $tile:literal, $window:literal, $is_even:literal) => {{
                let Search::Terms(patterns, lineup) = search else {
                    unreachable!("the way is fixed")
                };
                width.run(
                    #[inline(always)]
                    || {
                        let finder = ByTerms { width, tracks: &rows.tracks, patterns, lineup };
                        self.play_tiles::<$round, $tile, { $tile / $round }, $is_even>(
                            &mut play!($way, finder),
                            rows.steps,
                            log,
                        );
                    },
                )
            }};
            (Tracks, $finder:ident) => {
                ByTracks($finder)
            };
            (Terms, $finder:ident) => {{ $finder }};
        }
        with_shape!(self.way, self.lengths, play);
    }

    #[inline(always)]
    fn play_tiles<
        const ROUND: usize,
        const TILE: usize,
        const ROUNDS: usize,
        const IS_EVEN: bool,
    >(
        &mut self,
        finder: &mut impl Finder<W, TILE>,
        steps: usize,
        log: &mut Log<W>,
    ) {
        let width = self.width;
        let mut near = [self.width.none(); ROUND];
        near.copy_from_slice(&self.recent[..ROUND]);
        let patterns =
            (finder.pattern(self.first.0), self.second.map(|(player, _)| finder.pattern(player)));
        let wants_ends = log.wants_ends;
        let can_tie = !IS_EVEN && log.can_tie;
        let has_more = !self.more.is_empty();
        let last = self.last.filter(|_| log.wants_last_player);
        // The lists that every tile writes to are taken out, so that they are looked up only once.
        let mut first_won = std::mem::take(&mut log.won[self.first.0]);
        let mut last_won = last.map(|last| std::mem::take(&mut log.won[last])).unwrap_or_default();
        let last_rounds = last_won.as_chunks_mut::<ROUNDS>().0;
        let all_ends =
            log.ends[..if wants_ends { log.rounds * ROUND } else { 0 }].as_chunks_mut::<TILE>().0;
        let lists = log.ended[..log.rounds]
            .as_chunks_mut::<ROUNDS>()
            .0
            .iter_mut()
            .zip(first_won.as_chunks_mut::<ROUNDS>().0);
        for (tile, (ended, won)) in lists.enumerate() {
            let start = tile * TILE;
            finder.begin_tile(start);
            let [first, mut second] = finder.both_appear(width, patterns, start);
            if has_more {
                self.find_more::<TILE, IS_EVEN>(finder, start, &mut second);
            }
            let mut ends = [width.none(); TILE];
            let mut decisive = [width.none(); TILE];
            let mut decided = [width.none(); ROUNDS];
            if IS_EVEN {
                for round in 0..ROUNDS {
                    let mut candidates = [width.none(); ROUND];
                    for step in 0..ROUND {
                        candidates[step] = (first[round * ROUND + step]
                            | second[round * ROUND + step])
                            & !near[ROUND - 1 - step];
                    }
                    decided[round] = first_of_each_lane::<W, ROUND>(
                        width,
                        candidates,
                        &mut ends[round * ROUND..],
                        &mut near,
                    );
                }
                decisive = ends;
            } else if ROUND < 8 || self.is_astir([&first, &second]) {
                for (round, ended) in decided.iter_mut().enumerate() {
                    *ended = self.play_round::<ROUND>(
                        round * ROUND,
                        [&first, &second],
                        &mut ends,
                        &mut decisive,
                    );
                }
            }
            if start + TILE > steps {
                for step in 0..TILE {
                    ends[step] &= width.all_if(start + step < steps);
                    decisive[step] &= ends[step];
                }
                decided = by_round::<W, TILE, ROUNDS>(width, &ends, &ends);
            }
            *ended = decided;
            if let Some(wanted) = all_ends.get_mut(tile) {
                *wanted = ends;
            }
            if can_tie {
                decided = by_round::<W, TILE, ROUNDS>(width, &decisive, &decisive);
            }
            *won = by_round::<W, TILE, ROUNDS>(width, &first, &decisive);
            let mut unclaimed = decided;
            if has_more {
                finder.winners(
                    width,
                    &self.middle,
                    start,
                    &decisive,
                    #[inline(always)]
                    |player, won: [W::Row; ROUNDS]| {
                        log.won[player][tile * ROUNDS..][..ROUNDS].copy_from_slice(&won);
                        for round in 0..ROUNDS {
                            unclaimed[round] ^= won[round];
                        }
                    },
                );
            }
            if let Some(rest) = last_rounds.get_mut(tile) {
                for (round, lanes) in rest.iter_mut().enumerate() {
                    *lanes = unclaimed[round] ^ won[round];
                }
            }
            finder.end_tile();
        }
        log.won[self.first.0] = first_won;
        if let Some(last) = last {
            log.won[last] = last_won;
        }
        if IS_EVEN {
            self.recent[..ROUND].copy_from_slice(&near);
        }
    }

    #[inline(always)]
    fn find_more<const TILE: usize, const IS_EVEN: bool>(
        &mut self,
        finder: &mut impl Finder<W, TILE>,
        start: usize,
        second: &mut [W::Row; TILE],
    ) {
        for (_, appeared) in self.classes.iter_mut().filter(|_| !IS_EVEN) {
            appeared[..TILE].fill(self.width.none());
        }
        finder.each_appears(
            &self.more,
            start,
            #[inline(always)]
            |class, lanes| match class.filter(|_| !IS_EVEN) {
                None => widen::<W, TILE>(second, &lanes),
                Some(class) => widen::<W, TILE>(&mut self.classes[class].1, &lanes),
            },
        );
    }

    /// `false` if nothing has appeared for so long that there is nothing to referee or to remember.
    #[inline(always)]
    fn is_astir(&mut self, [first, second]: [&[W::Row]; 2]) -> bool {
        let width = self.width;
        let mut any = width.union(first) | width.union(second);
        for (_, appeared) in &self.classes {
            any |= width.union(&appeared[..first.len()]);
        }
        self.quiet = if width.any(any) { 0 } else { self.quiet + first.len() };
        self.quiet < self.lengths.1 + first.len()
    }

    /// Plays the round that begins at step `start` of the tile, and returns the lanes that ended.
    /// The `decisive` ends are those that are not ties.
    #[inline(always)]
    fn play_round<const ROUND: usize>(
        &mut self,
        start: usize,
        [first, second]: [&[W::Row]; 2],
        ends: &mut [W::Row],
        decisive: &mut [W::Row],
    ) -> W::Row {
        let width = self.width;
        let recent = &mut self.recent;
        let mut candidates = [width.none(); ROUND];
        let mut tied = [width.none(); ROUND];
        add_candidates::<W, ROUND>(
            Class { only_ties: false, ..self.first.1 },
            &first[start..],
            recent,
            &mut candidates,
            &mut tied,
        );
        if let Some((_, class)) = self.second {
            add_candidates::<W, ROUND>(class, &second[start..], recent, &mut candidates, &mut tied);
        }
        for (class, appeared) in &self.classes {
            add_candidates::<W, ROUND>(
                *class,
                &appeared[start..],
                recent,
                &mut candidates,
                &mut tied,
            );
        }
        let mut near = [width.none(); ROUND];
        let ended =
            first_of_each_lane::<W, ROUND>(width, candidates, &mut ends[start..], &mut near);
        for step in 0..ROUND {
            decisive[start + step] = ends[start + step] & !tied[step];
        }
        for back in (ROUND..self.lengths.1.min(PATTERN_SYMBOLS)).rev() {
            recent[back] = ended | recent[back - ROUND];
        }
        recent[..ROUND].copy_from_slice(&near);
        ended
    }
}

#[inline(always)]
fn widen<W: Width, const STEPS: usize>(lanes: &mut [W::Row], more: &[W::Row; STEPS]) {
    for step in 0..STEPS {
        lanes[step] |= more[step];
    }
}

/// Adds those of a round's appearances that no end before the round lies within.
#[inline(always)]
fn add_candidates<W: Width, const ROUND: usize>(
    class: Class,
    appeared: &[W::Row],
    recent: &[W::Row],
    candidates: &mut [W::Row; ROUND],
    tied: &mut [W::Row; ROUND],
) {
    let emptied = &recent[class.length - ROUND..][..ROUND];
    let mut counting = *candidates;
    for step in 0..ROUND {
        counting[step] = appeared[step] & !emptied[ROUND - 1 - step];
    }
    // A pattern that only ties ends nothing that its ending would not.
    if class.only_ties {
        widen::<W, ROUND>(tied, &counting);
    } else {
        widen::<W, ROUND>(candidates, &counting);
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
    let mut ended = width.none();
    let mut lately = width.none();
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
