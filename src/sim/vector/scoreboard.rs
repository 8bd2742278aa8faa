//! Scores games that end: one in every lane. Of tables it takes only those under `matches`.
//!
//! The referee logs who took each trick. The scoreboard counts those into each player's points, and
//! compares the points when the game is over. In one lane of RR v BR:
//!
//! ```text
//! cards            B B R  R R  B R  B
//! tricks taken by      BR   RR   BR         tricks: RR 1, BR 2
//! cards owned by   BR---  RR-  BR-  nobody  cards:  RR 2, BR 5
//! ```
//!
//! Under `matches` there is no referee, since every appearance is a point. A block is a whole game,
//! unless the game is longer than any deck; `carried` then adds the blocks up.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::{
    Width,
    carried::{Carried, first_only},
    counter::{Counter, GROUP, add_planes},
    finder::{AnySymbolPattern, FinderKind, Patterns, Search},
    finite::{Scorer, steps_in_a_block},
    histogram::{Histogram, mark_outcome},
    log::Log,
    referee::{GeneralReferee, Referee, Sizes},
    rows::{PLAIN_TILE, Rows, Track},
};
use crate::{
    game::{Game, RaceSpec, Score},
    limits,
    sim::{Bins, Tally},
};

/// Enough planes for the number of any outcome of a game that ends.
const OUTCOME_PLANES: usize = limits::FINITE_PLAYERS.ilog2() as usize + 1;

pub(super) struct Scoreboard<'a, W: Width> {
    width: W,
    game: &'a Game,
    /// The numbers of each race's patterns, one race after another.
    lineups: Vec<usize>,
    matcher: Matcher<W>,
    log: Log<W>,
    /// For a game of several blocks.
    carried: Option<Carried<W>>,
    /// For each step, the lanes that gave its card to the player being counted. Padded to whole groups.
    cards: Vec<W::Row>,
    /// The points of each player.
    points: Vec<Counter<W>>,
    tricks: Counter<W>,
    /// For each race: each player's wins and then the tricks, as a sum for each unit.
    sums: Vec<W::Row>,
    /// The games that each unit has finished.
    games: W::Row,
    trick_histogram: Option<TrickHistogram<W>>,
}

/// What finds the points in a block.
enum Matcher<W: Width> {
    /// Logs the tricks of plain players.
    Referee { referee: Box<Referee<W>>, patterns: Patterns<W> },
    /// Logs the tricks of any others.
    General(Box<GeneralReferee<W>>),
    /// Under `matches`, each player's patterns are found into a track of their own.
    Tracks(Vec<Vec<AnySymbolPattern>>),
}

impl<W: Width> Matcher<W> {
    /// The matcher that suits a game, with its rows and its log.
    fn new(width: W, game: &Game, first_race: &RaceSpec) -> (Self, Rows<W>, Log<W>) {
        let everyone = game.everyone();
        let block_for = |Sizes { round, tile, history }, tracks: usize| {
            let steps = steps_in_a_block(game.rules().horizon().unwrap_or(0), tile * PLAIN_TILE);
            let log = Log::new(width, first_race, round, steps.next_multiple_of(tile));
            (Rows::new(width, &everyone, tracks, history, steps), log)
        };
        if !game.rules().score().empties_window() {
            let sizes =
                Sizes { round: PLAIN_TILE, tile: PLAIN_TILE, history: everyone.longest() - 1 };
            let (rows, log) = block_for(sizes, everyone.players());
            (Self::Tracks(AnySymbolPattern::of_each_player(&everyone, &rows)), rows, log)
        } else if first_race.has_plain_players() {
            let finder = FinderKind::for_symbols_of(first_race);
            let referee = Box::new(Referee::new(width, first_race, finder));
            let (rows, log) = block_for(referee.sizes(), 0);
            let patterns = Patterns::new(width, finder, first_race, &rows);
            (Self::Referee { referee, patterns }, rows, log)
        } else {
            let (rows, log) = block_for(GeneralReferee::<W>::sizes(first_race), 0);
            (Self::General(Box::new(GeneralReferee::new(width, first_race, &rows))), rows, log)
        }
    }

    /// Starts a new game in every lane.
    #[inline(always)]
    fn restart(&mut self) {
        match self {
            Self::Referee { referee, .. } => referee.restart(),
            Self::General(referee) => referee.restart(),
            Self::Tracks(_) => {}
        }
    }
}

/// Counts games by outcome and by their number of tricks.
struct TrickHistogram<W: Width> {
    histogram: Histogram<W>,
    /// Room for the games of one deal, in the form that the histogram takes.
    item: Vec<W::Row>,
    /// The planes that hold the most tricks that a game can have.
    trick_planes: usize,
}

impl<'a, W: Width> Scoreboard<'a, W> {
    /// The scoreboard, and empty rows of the layout that it scores.
    pub fn new(width: W, game: &'a Game, bins: Option<Bins>) -> (Self, Rows<W>) {
        let everyone = game.everyone();
        let players = game.players_in_a_race();
        let horizon = game.rules().horizon().unwrap_or(0);
        let score = game.rules().score();
        let lineups: Vec<usize> = game.lineups().flatten().collect();
        let first_race = game.race(&lineups[..players]);

        let (matcher, rows, mut log) = Matcher::new(width, game, &first_race);
        let carried = (rows.steps < horizon).then(|| Carried::new(width, everyone.players()));
        log.wants_ends = score.counts_piles();

        let zero = Counter::constant(width, 0);
        let scoreboard = Self {
            width,
            game,
            lineups,
            matcher,
            carried,
            cards: vec![width.none(); log.ends.len().next_multiple_of(GROUP)],
            trick_histogram: bins.map(|bins| TrickHistogram::new(width, &first_race, &log, bins)),
            log,
            points: vec![zero; everyone.players()],
            tricks: zero,
            sums: vec![width.none(); game.race_count() * (players + 1)],
            games: width.none(),
        };
        (scoreboard, rows)
    }

    /// Scores a block of one race. If that ends its games, appends the `points` of each, a number
    /// for each player.
    pub fn score_and_list(
        &mut self,
        rows: &mut Rows<W>,
        steps: Range<usize>,
        live: W::Row,
        points: &mut Vec<u32>,
    ) {
        let is_last = Some(steps.end) == self.game.rules().horizon();
        self.score(rows, steps, live);
        for unit in (0..W::UNITS).filter(|_| is_last) {
            for lane in 0..live[unit].trailing_ones() as usize {
                points.extend(self.points.iter().map(|counter| counter.value(unit, lane) as u32));
            }
        }
    }

    /// Turns the log into `points` and `tricks`.
    #[inline(always)]
    fn count_points(&mut self, score: Score) {
        let width = self.width;
        let log = &self.log;
        for (player, points) in self.points[..log.players()].iter_mut().enumerate() {
            let scoring_rows = match score {
                Score::First => {
                    let won = first_only(width, &log.won[player], &log.ended);
                    *points = Counter::one_in(width, won);
                    continue;
                }
                Score::Tricks => &log.won[player],
                Score::Cards => {
                    // With a constant round, the usual lengths' inner loop unrolls.
                    match log.round {
                        3 => give_cards(width, log, player, 3, &mut self.cards),
                        4 => give_cards(width, log, player, 4, &mut self.cards),
                        round => give_cards(width, log, player, round, &mut self.cards),
                    }
                    &self.cards
                }
                Score::Matches => unreachable!("matches are counted without tricks"),
            };
            points.count(width, scoring_rows);
        }
        if !score.plays_on() {
            self.tricks = Counter::one_in(width, width.union(&log.ended));
        } else {
            self.tricks.count(width, &log.ended);
        }
    }

    /// Makes the block's `points` and `tricks` those of the game so far.
    #[inline(always)]
    fn add_earlier_blocks(&mut self, score: Score) {
        let Some(carried) = &mut self.carried else { return };
        carried.add(self.width, score, &self.points, &self.tricks);
        if score.counts_piles() {
            carried.pass_on_pile(self.width, &self.log, &mut self.cards);
        }
        self.points.copy_from_slice(&carried.points);
        self.tricks = carried.tricks;
    }

    /// A player wins with more points than every other or, alone, with any points at all.
    #[inline(always)]
    fn count_winners(&mut self, score: Score, race: usize, live: W::Row) {
        let width = self.width;
        let players = self.log.players();
        let lineup = &self.lineups[race * players..][..players];
        let points = |player: usize| &self.points[lineup[player]];
        // Under `matches`, a game's "tricks" are all its players' points.
        let tricks = if score.empties_window() {
            std::slice::from_ref(&self.tricks)
        } else {
            &self.points[..]
        };
        let sums = &mut self.sums[race * (players + 1)..][..players + 1];

        let planes = self.trick_histogram.as_ref().map_or(0, |kept| kept.histogram.outcome_planes);
        let outcome = &mut [width.none(); OUTCOME_PLANES][..planes];
        let mut drawn = live;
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
        if let Some(histogram) = &mut self.trick_histogram {
            mark_outcome::<W>(outcome, players, drawn);
            histogram.add(width, live, outcome, tricks);
        }
    }
}

impl<W: Width> Scorer<W> for Scoreboard<'_, W> {
    fn score(&mut self, rows: &mut Rows<W>, steps: Range<usize>, live: W::Row) {
        let width = self.width;
        let score = self.game.rules().score();
        width.run(
            #[inline(always)]
            || {
                if steps.start == 0 {
                    self.matcher.restart();
                    if let Some(carried) = &mut self.carried {
                        carried.restart(width);
                    }
                }
                match &mut self.matcher {
                    Matcher::Referee { referee, patterns } => {
                        referee.play(rows, Search { patterns, fair_flips: None }, &mut self.log);
                    }
                    Matcher::General(referee) => referee.play(rows, &mut [], &mut self.log),
                    Matcher::Tracks(players) => {
                        for (player, patterns) in players.iter().enumerate() {
                            let track = Track::Pattern(player);
                            AnySymbolPattern::fill_track_with_any(
                                width,
                                patterns,
                                track,
                                steps.start,
                                rows,
                            );
                            self.points[player].count(width, rows.track(track));
                        }
                    }
                }
                if score.empties_window() {
                    self.count_points(score);
                }
                self.add_earlier_blocks(score);
                if Some(steps.end) == self.game.rules().horizon() {
                    self.games += live.count_ones();
                    for race in 0..self.game.race_count() {
                        self.count_winners(score, race, live);
                    }
                }
            },
        );
    }

    fn tallies(&self) -> Vec<Tally> {
        let players = self.log.players();
        let mut tallies = vec![Tally::empty(self.game, None); W::UNITS];
        for (unit, tally) in tallies.iter_mut().enumerate() {
            for (race, sums) in tally.races.iter_mut().zip(self.sums.chunks(players + 1)) {
                for (count, wins) in race.counts.iter_mut().zip(&sums[..players]) {
                    *count = wins[unit];
                }
                // The draws are the games that nobody has been given.
                race.counts[players] = self.games[unit] - race.games();
                race.total = sums[players][unit];
            }
            if let Some(kept) = &self.trick_histogram {
                kept.histogram.finish(unit, &mut tally.races[0]);
            }
        }
        tallies
    }
}

impl<W: Width> TrickHistogram<W> {
    fn new(width: W, race: &RaceSpec, log: &Log<W>, bins: Bins) -> Self {
        let histogram = Histogram::new(width, log, true, bins, 0);
        let most_tricks = race.most_tricks(race.rules.horizon().unwrap_or(0));
        let trick_planes = most_tricks.max(1).ilog2() as usize + 1;
        let item = vec![width.none(); histogram.item_size(trick_planes)];
        Self { histogram, item, trick_planes }
    }

    /// Counts the games in the `live` lanes, whose tricks are the sum of `tricks`.
    #[inline(always)]
    fn add(&mut self, width: W, live: W::Row, outcome: &[W::Row], tricks: &[Counter<W>]) {
        self.item.fill(width.none());
        self.item[0] = live;
        self.item[1..][..outcome.len()].copy_from_slice(outcome);
        let value = &mut self.item[1 + outcome.len()..][..self.trick_planes];
        for counter in tricks {
            add_planes(width, value, counter.used_planes());
        }
        self.histogram.add(&self.item, self.trick_planes);
    }
}

/// For each step, writes the lanes in which its card goes to `player`. A card belongs to whoever takes
/// the next trick, so the steps are taken from the last back. `round` is the log's.
#[inline(always)]
fn give_cards<W: Width>(width: W, log: &Log<W>, player: usize, round: usize, cards: &mut [W::Row]) {
    let mut owned = width.none();
    for (number, &won) in log.won[player][..log.rounds].iter().enumerate().rev() {
        let ends = &log.ends[number * round..][..round];
        let cards = &mut cards[number * round..][..round];
        for step in (0..round).rev() {
            // Where a trick ends, `owned` becomes `won`; elsewhere it stays.
            owned ^= (owned ^ won) & ends[step];
            cards[step] = owned;
        }
    }
}
