//! Scores every pair of patterns on the same games: a deck, or a fixed number of throws.
//!
//! Each pattern is found once, into a track of its own. Only who wins is wanted, so all that is
//! counted of a pair is the first player's `lead`. `tricks` finds and counts the tricks in one straight
//! pass over the pair's two tracks. To score by `cards`, or by the first trick, a second pass goes back.

mod cards;
mod lead;
mod tricks;

use std::ops::Range;

use fearless_simd::prelude::*;

use self::{
    lead::Lead,
    tricks::{Block, LONGEST, Pair, TrickKernels},
};
use super::{
    Width,
    finder::AnySymbolPattern,
    finite::{Scorer, steps_in_a_block},
    rows::{PLAIN_TILE, Rows, Track},
};
use crate::{
    game::{Game, Score},
    sim::Tally,
};

/// How one race stands, in every lane.
#[derive(Clone)]
struct Standing<W: Width> {
    /// Entry `k` has the lanes that took a trick within the last `k` steps.
    ended_within: [W::Row; LONGEST],
    lead: Lead<W>,
    /// The points that wait for the next trick, as a lead that either player may get. They are the
    /// unclaimed cards of earlier blocks or, under `Score::First`, the game's one point.
    pile: Lead<W>,
}

pub(super) struct TableScorer<'a, W: Width> {
    width: W,
    game: &'a Game,
    length: usize,
    patterns: Vec<AnySymbolPattern>,
    kernels: TrickKernels<W>,
    /// One for each race if a game has several blocks, and otherwise one that they all reuse.
    standings: Vec<Standing<W>>,
    /// For each step, the lanes that took a trick there in the present race. A block's skipped
    /// steps are never written, and so stay empty.
    ends: Vec<W::Row>,
    /// For each race, each player's wins, as a sum for each unit.
    wins: Vec<[W::Row; 2]>,
    /// The games that each unit has finished.
    games: W::Row,
}

impl<'a, W: Width> TableScorer<'a, W> {
    /// The scorer, and empty rows of the layout that it scores.
    pub fn new(width: W, game: &'a Game) -> (Self, Rows<W>) {
        let everyone = game.everyone();
        let length = everyone.longest();
        let horizon = game.rules().horizon().expect("its games end");
        let steps = steps_in_a_block(horizon, length * PLAIN_TILE);
        let rows = Rows::new(width, &everyone, everyone.players(), length - 1, steps);
        let lead = Lead::zero(width, horizon);
        let standing = Standing { ended_within: [width.none(); LONGEST], pile: lead.clone(), lead };
        let scorer = Self {
            width,
            game,
            length,
            patterns: AnySymbolPattern::all_of(&everyone, &rows),
            kernels: TrickKernels::of_length(length),
            standings: vec![standing; if steps < horizon { game.race_count() } else { 1 }],
            ends: vec![width.none(); steps.next_multiple_of(length)],
            wins: vec![[width.none(); 2]; game.race_count()],
            games: width.none(),
        };
        (scorer, rows)
    }

    /// Scores a block of every race, and adds up the wins if it is the last.
    #[inline(always)]
    fn score_races(&mut self, rows: &Rows<W>, block: Block, live: W::Row) {
        let width = self.width;
        let score = self.game.rules().score();
        let track = |number| rows.first_steps(Track::Pattern(number), block.steps);
        let ends = &mut self.ends[..block.steps];
        let mut race = 0;
        for first in 0..self.patterns.len() {
            let first_track = track(first);
            for second in first + 1..self.patterns.len() {
                let standing = if self.standings.len() == 1 { 0 } else { race };
                let standing = &mut self.standings[standing];
                let pair = Pair { first: first_track, second: track(second), block };
                standing.play(width, &self.kernels, score, pair, ends);
                if block.is_last {
                    let winners = standing.lead.winners(width);
                    for (wins, won) in self.wins[race].iter_mut().zip(winners) {
                        *wins += (won & live).count_ones();
                    }
                }
                race += 1;
            }
        }
    }
}

impl<W: Width> Standing<W> {
    /// Brings it up to the end of the `pair`'s block. `ends` is room for a row at each step.
    #[inline(always)]
    fn play(
        &mut self,
        width: W,
        kernels: &TrickKernels<W>,
        score: Score,
        pair: Pair<W>,
        ends: &mut [W::Row],
    ) {
        let Self { ended_within, lead, pile } = self;
        if pair.block.is_first {
            lead.clear();
            pile.clear();
        }
        if score == Score::Tricks {
            return (kernels.count)(width, &pair, ended_within, lead);
        }

        (kernels.write_ends)(width, &pair, ended_within, ends);
        if score == Score::First {
            if pair.block.is_first {
                pile.set_to_one(width);
            }
            lead.take(width, pile, cards::first_owner(width, ends, pair.first));
        } else {
            let first_owner = cards::hand_out(width, ends, pair.first, lead);
            lead.take(width, pile, first_owner);
            if !pair.block.is_last {
                cards::count_unclaimed(width, ends, pile);
            }
        }
    }
}

impl<W: Width> Scorer<W> for TableScorer<'_, W> {
    fn score(&mut self, rows: &mut Rows<W>, steps: Range<usize>, live: W::Row) {
        let width = self.width;
        let is_first = steps.start == 0;
        let is_last = Some(steps.end) == self.game.rules().horizon();
        // A game of one block can skip its first steps, where no pattern fits yet, and so be whole
        // rounds. Otherwise the last round runs on into the empty rows after the game.
        let skipped = if is_first && is_last { steps.len() % self.length } else { 0 };
        let padded = skipped + (steps.len() - skipped).next_multiple_of(self.length);
        width.run(
            #[inline(always)]
            || {
                for (number, pattern) in self.patterns.iter().enumerate() {
                    pattern.fill_track(width, Track::Pattern(number), rows);
                }
                self.score_races(rows, Block { steps: padded, skipped, is_first, is_last }, live);
                if is_last {
                    self.games += live.count_ones();
                }
            },
        );
    }

    fn tallies(&self) -> Vec<Tally> {
        let mut tallies = vec![Tally::empty(self.game, None); W::UNITS];
        for (unit, tally) in tallies.iter_mut().enumerate() {
            for (race, wins) in tally.races.iter_mut().zip(&self.wins) {
                let [first, second] = wins.map(|wins| wins[unit]);
                race.counts.copy_from_slice(&[first, second, self.games[unit] - first - second]);
            }
        }
        tallies
    }
}
