//! Scores a game in every lane, for every race. A block is a whole game, unless that is very long.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::{
    Width,
    carried::{Carried, first_only},
    counter::{Counter, GROUP, add_planes},
    flips::Sides,
    histogram::{Histogram, mark_outcome},
    log::Log,
    referee::{Referee, Search},
    rows::{Rows, TILE, Track},
    shape::Way,
    terms::Terms,
};
use crate::{
    game::{Game, Score},
    limits,
    sim::{Bins, Tally},
};

/// About the steps in each block of a game that is longer than any deck.
const LONG_GAMES_BLOCK: usize = 1000;

pub(super) struct Scoreboard<'a, W: Width> {
    width: W,
    game: &'a Game,
    /// The patterns of each race, one race after another.
    lineups: Vec<usize>,
    /// The patterns that get tracks of their own: all, if they are in many races or their appearances are counted.
    tracked: Vec<Terms>,
    /// How the referee finds each pattern, unless it can go by `sides`.
    terms: Vec<Terms>,
    sides: Option<Sides<W>>,
    /// These serve every race in turn, since a table's patterns have one length.
    referee: Referee<W>,
    /// For a game of several blocks: one for each race or, under `matches`, one for all.
    carried: Vec<Carried<W>>,
    log: Log<W>,
    /// The lanes that gave each card to a player, padded to whole groups.
    cards: Vec<W::Row>,
    /// The points of each player in the present race or, under `matches`, of each pattern.
    points: Vec<Counter<W>>,
    tricks: Counter<W>,
    /// For each race: each player's wins and then the tricks, as a sum for each unit.
    sums: Vec<W::Row>,
    games: W::Row,
    /// With the item that it is next given, and the planes of the tricks in that.
    histogram: Option<(Histogram<W>, Vec<W::Row>, usize)>,
}

impl<'a, W: Width> Scoreboard<'a, W> {
    /// With the rows that it scores.
    pub fn new(width: W, game: &'a Game, bins: Option<Bins>) -> (Self, Rows<W>) {
        let lineups: Vec<usize> = game.lineups().flatten().collect();
        let everyone: _ = game.everyone();
        let players = game.players_in_a_race();
        let horizon = game.rules().horizon().unwrap_or(0);
        let score = game.rules().score();
        let race = game.race(&lineups[..players]);
        let has_tracks = game.is_table() || !score.empties_window();
        let way = match race.rules.symbol_count() {
            _ if has_tracks => Way::Tracks,
            2 => Way::Sides,
            _ => Way::Terms,
        };
        let referee = Referee::new(width, &race, way);
        let (round, tile, history) = referee.sizes();
        let zero = Counter::constant(width, 0);
        let is_long = horizon > limits::CARDS;
        let steps = if is_long { LONG_GAMES_BLOCK.next_multiple_of(tile * TILE) } else { horizon };
        let (apart, counted) = if score.empties_window() {
            (game.race_count(), players)
        } else {
            (1, everyone.players())
        };
        let carried = std::iter::repeat_with(|| {
            Carried::new(width, Referee::new(width, &race, way), counted)
        });
        let carried = carried.take(if is_long { apart } else { 0 }).collect();
        let rows = Rows::new(
            width,
            &everyone,
            if has_tracks { everyone.players() } else { 0 },
            history,
            steps,
        );
        let by_symbols =
            everyone.patterns.iter().map(|pattern| Terms::of_symbols(pattern, &rows)).collect();
        let by_tracks = || {
            (0..everyone.players())
                .map(|pattern| Terms::of_track(Track::Pattern(pattern), &rows))
                .collect()
        };
        let (tracked, terms) =
            if has_tracks { (by_symbols, by_tracks()) } else { (Vec::new(), by_symbols) };
        let sides = matches!(way, Way::Sides).then(|| Sides::new(width, &race));
        let log = Log {
            wants_ends: score.counts_piles(),
            ..Log::new(width, &race, round, steps.next_multiple_of(tile))
        };
        let histogram = bins.map(|bins| {
            let histogram = Histogram::new(width, &log, true, bins, 0);
            let planes = race.most_tricks(horizon).max(1).ilog2() as usize + 1;
            let item = vec![width.none(); histogram.item_size(planes)];
            (histogram, item, planes)
        });
        let scoreboard = Self {
            width,
            game,
            lineups,
            tracked,
            terms,
            sides,
            referee,
            carried,
            cards: vec![width.none(); log.ends.len().next_multiple_of(GROUP)],
            log,
            points: vec![zero; everyone.players()],
            tricks: zero,
            sums: vec![width.none(); game.race_count() * (players + 1)],
            games: width.none(),
            histogram,
        };
        (scoreboard, rows)
    }

    /// Takes these `steps` of the games in the `live` lanes, and counts them if they are the last.
    pub fn score(&mut self, rows: &mut Rows<W>, steps: Range<usize>, live: W::Row) {
        let width = self.width;
        let score = self.game.rules().score();
        let players = self.log.players();
        let is_last = Some(steps.end) == self.game.rules().horizon();
        if steps.start == 0 {
            self.carried.iter_mut().for_each(|carried| carried.restart(width));
        }
        width.run(
            #[inline(always)]
            || {
                for (pattern, terms) in self.tracked.iter().enumerate() {
                    terms.fill_track(width, Track::Pattern(pattern), rows);
                }
                if is_last {
                    self.games += live.count_ones();
                }
                if !score.empties_window() {
                    for (pattern, points) in self.points.iter_mut().enumerate() {
                        points.count(width, rows.track(Track::Pattern(pattern)));
                    }
                }
                for race in 0..self.game.race_count() {
                    if score.empties_window() {
                        self.referee.restart();
                        let lineup = &self.lineups[race * players..][..players];
                        let search = self
                            .sides
                            .as_mut()
                            .map_or(Search::Terms(&self.terms, lineup), |sides| {
                                Search::Sides(sides, None)
                            });
                        let referee = self
                            .carried
                            .get_mut(race)
                            .map_or(&mut self.referee, |carried| &mut carried.referee);
                        referee.play(rows, search, &mut self.log);
                        self.count_points(score);
                    }
                    if race < self.carried.len() {
                        self.carry(score, race);
                    }
                    if is_last {
                        self.count_winners(score, race, live);
                    }
                }
            },
        );
    }

    /// Makes the block's points and tricks those of the game so far.
    #[inline(never)]
    fn carry(&mut self, score: Score, race: usize) {
        let width = self.width;
        let carried = &mut self.carried[race];
        width.run(
            #[inline(always)]
            || {
                carried.add(width, score, &self.points, &self.tricks);
                if score.counts_piles() {
                    carried.pass_on_pile(width, &self.log, &mut self.cards);
                }
            },
        );
        self.points[..carried.points.len()].copy_from_slice(&carried.points);
        self.tricks = carried.tricks;
    }

    #[inline(always)]
    fn count_points(&mut self, score: Score) {
        let width = self.width;
        let log = &self.log;
        for (player, points) in self.points[..log.players()].iter_mut().enumerate() {
            let counted = match score {
                Score::First => {
                    *points =
                        Counter::one_in(width, first_only(width, &log.won[player], &log.ended));
                    continue;
                }
                Score::Tricks => &log.won[player],
                Score::Cards => {
                    match log.round {
                        3 => give_cards(width, log, player, 3, &mut self.cards),
                        4 => give_cards(width, log, player, 4, &mut self.cards),
                        round => give_cards(width, log, player, round, &mut self.cards),
                    }
                    &self.cards
                }
                Score::Matches => unreachable!("matches are counted without tricks"),
            };
            points.count(width, counted);
        }
        if !score.plays_on() {
            self.tricks = Counter::one_in(width, width.union(&log.ended));
        } else if !self.game.is_table() {
            self.tricks.count(width, &log.ended);
        }
    }

    #[inline(always)]
    fn count_winners(&mut self, score: Score, race: usize, live: W::Row) {
        let width = self.width;
        let players = self.log.players();
        let by_pattern = !score.empties_window();
        let lineup = &self.lineups[race * players..][..players];
        let points = |player: usize| &self.points[if by_pattern { lineup[player] } else { player }];
        let tricks = if by_pattern { &self.points[..] } else { std::slice::from_ref(&self.tricks) };
        let sums = &mut self.sums[race * (players + 1)..][..players + 1];
        let mut drawn = live;
        let mut outcome = [width.none(); 4];
        let outcome = &mut outcome
            [..self.histogram.as_ref().map_or(0, |(histogram, ..)| histogram.outcome_planes)];
        for (player, wins) in sums[..players].iter_mut().enumerate() {
            let mut won =
                if players == 1 { live & width.union(points(0).used_planes()) } else { live };
            for other in 0..players {
                if other != player {
                    won &= points(player).exceeds(width, points(other));
                }
            }
            *wins += won.count_ones();
            drawn ^= won;
            mark_outcome::<W>(outcome, player, won);
        }
        if !self.game.is_table() {
            for counter in tricks {
                sums[players] += counter.sum(width, live);
            }
        }
        if let Some((histogram, item, planes)) = &mut self.histogram {
            mark_outcome::<W>(outcome, players, drawn);
            item.fill(width.none());
            item[0] = live;
            item[1..][..outcome.len()].copy_from_slice(outcome);
            for counter in tricks {
                add_planes(width, &mut item[1 + outcome.len()..][..*planes], counter.used_planes());
            }
            histogram.add(item, *planes);
        }
    }

    /// The tally of each unit in the vector.
    pub fn finish(self) -> Vec<Tally> {
        let players = self.log.players();
        let mut tallies = vec![Tally::empty(self.game, None); W::UNITS];
        for (unit, tally) in tallies.iter_mut().enumerate() {
            for (race, sums) in tally.races.iter_mut().zip(self.sums.chunks(players + 1)) {
                race.counts
                    .iter_mut()
                    .zip(&sums[..players])
                    .for_each(|(count, wins)| *count = wins[unit]);
                race.counts[players] = self.games[unit] - race.games();
                race.total = sums[players][unit];
            }
            if let Some((histogram, ..)) = &self.histogram {
                histogram.finish(unit, &mut tally.races[0]);
            }
        }
        tallies
    }
}

/// Writes the lanes in which each card is a player's: going backwards, it is the next trick's.
/// `round` is the log's, and a constant where it can be.
#[inline(always)]
fn give_cards<W: Width>(width: W, log: &Log<W>, player: usize, round: usize, cards: &mut [W::Row]) {
    let mut owned = width.none();
    for (number, &won) in log.won[player][..log.rounds].iter().enumerate().rev() {
        let ends = &log.ends[number * round..][..round];
        let cards = &mut cards[number * round..][..round];
        for step in (0..round).rev() {
            owned ^= (owned ^ won) & ends[step];
            cards[step] = owned;
        }
    }
}
