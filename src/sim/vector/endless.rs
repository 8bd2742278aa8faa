//! Plays units of an endless race: in bulk while no quota can run out, and then game by game.

use fearless_simd::prelude::*;

use super::{
    Width,
    appearances::{self, Finder},
    lanes_in, lowest_lanes,
    prefixes::{self, Prefixes},
    rows::{Rows, TILE},
    shape::{ANY, Kernel, LONG, Lengths, Round, Shape, Sink},
    throws::Throws,
    window::{self, Recent},
};
use crate::{
    game::Contest,
    sim::{
        Bins, Job, RaceTally, Unit,
        draw::{Method, STAND_STILL_LENGTH, Seeds, Thrower},
    },
};

/// About this many steps make a block, whose rows then fit the first-level cache.
const BLOCK_STEPS: usize = 160;
/// The stop flag is looked at after at most this many blocks.
const MOST_BLOCKS: u64 = 1024;

/// The tally of each unit, unless the job is stopped first.
pub(super) fn play<W: Width>(
    width: W,
    job: &Job,
    race: &Contest,
    units: &[Unit],
) -> Option<Vec<RaceTally>> {
    let thrower = Thrower::new(race);
    let stands_still = thrower.method == Method::StandStill;
    let mut throws = Throws::new(width, thrower, &Seeds::new(job.seed, race), units);
    let lengths = Lengths::of(race);
    let round = lengths.round();
    let whole = (1..).map(|rounds| rounds * round).find(|steps| steps % TILE == 0).unwrap_or(round);
    let mut rows = Rows::new(width, race, BLOCK_STEPS.next_multiple_of(whole));
    let mut matcher = Matcher::new(width, race, stands_still, rows.steps);

    let mut books: Vec<Book> =
        units.iter().map(|unit| Book::new(race, unit.games, job.bins)).collect();

    let most_games_a_block = (64 * rows.steps.div_ceil(race.shortest())) as u64;
    while let Some(unstarted) =
        books.iter().filter(|book| book.live != 0).map(|book| book.unstarted).min()
    {
        if job.stop.is_set() {
            return None;
        }
        let blocks = (unstarted / most_games_a_block).min(MOST_BLOCKS);
        if blocks == 0 || job.bins.is_some() {
            throws.fill(&mut rows);

            let thrown = stands_still.then_some(&rows.thrown[..]);
            let sink = &mut GameByGame { width, books: &mut books, thrown };
            lengths.run(width, Block { matcher: &mut matcher, rows: &rows, sink });
            rows.carry_over();
            continue;
        }
        let mut bulk = Bulk::<W> {
            won: [width.none(); ANY],
            ended: width.none(),
            can_tie: race.shortest() < race.longest(),
        };
        let mut symbols =
            width.splat(if stands_still { 0 } else { 64 * blocks * rows.steps as u64 });
        for _ in 0..blocks {
            throws.fill(&mut rows);
            lengths.run(width, Block { matcher: &mut matcher, rows: &rows, sink: &mut bulk });
            if stands_still {
                width.run(
                    #[inline(always)]
                    || {
                        let mut sum = symbols;
                        for thrown in &rows.thrown {
                            sum += thrown.count_ones();
                        }
                        symbols = sum;
                    },
                );
            } else {
                rows.carry_over();
            }
        }
        for (unit, book) in books.iter_mut().enumerate().filter(|(_, book)| book.live != 0) {
            book.add_bulk(&bulk, unit, symbols[unit]);
        }
    }
    Some(books.into_iter().map(|book| book.tally).collect())
}

/// A race's matcher, with the state that it carries from block to block.
struct Matcher<'a, W: Width> {
    width: W,
    patterns: &'a [&'a [u8]],
    stands_still: bool,
    prefixes: Prefixes<W>,
    recent: Recent<W>,
    finder: Finder<W>,
    /// For each pattern, where it appears in the block.
    appeared: Vec<Vec<W::Row>>,
}

impl<'a, W: Width> Matcher<'a, W> {
    fn new(width: W, race: &'a Contest, stands_still: bool, steps: usize) -> Self {
        Self {
            width,
            patterns: &race.patterns,
            stands_still,
            prefixes: [width.none(); STAND_STILL_LENGTH],
            recent: [width.all(); ANY],
            finder: Finder::new(width, &race.patterns, steps),
            appeared: vec![vec![width.none(); steps]; race.players()],
        }
    }
}

/// Matches one block of rows.
struct Block<'a, 'b, W: Width, S> {
    matcher: &'a mut Matcher<'b, W>,
    rows: &'a Rows<W>,
    sink: &'a mut S,
}

impl<W: Width, S: Sink<W>> Kernel for Block<'_, '_, W, S> {
    #[inline(always)]
    fn run<const PLAYERS: usize, const LENGTH: usize>(self, shape: Shape<PLAYERS, LENGTH>) {
        let Self { matcher, rows, sink } = self;
        let (width, patterns, rounds) =
            (matcher.width, matcher.patterns, rows.steps / shape.round());
        let steps = rounds * shape.round();
        if matcher.stands_still {
            return prefixes::advance(width, shape, patterns, rows, &mut matcher.prefixes, sink);
        }
        let kept = matcher.recent.first_chunk_mut().expect("no pattern is longer");
        if LENGTH >= LONG {
            let mut appeared: [&[W::Row]; PLAYERS] = [&[]; PLAYERS];
            matcher.finder.find(rows, &mut matcher.appeared);
            for (slot, buffer) in appeared[..shape.players()].iter_mut().zip(&matcher.appeared) {
                *slot = &buffer[..steps];
            }
            return window::referee(
                width,
                shape,
                kept,
                rounds,
                #[inline(always)]
                |player, step| appeared[player][step],
                sink,
            );
        }
        // Short patterns are matched as the referee goes, with all its state in registers.
        let mut tracks: [[&[W::Row]; LENGTH]; PLAYERS] = [[&[]; LENGTH]; PLAYERS];
        for (player, tracks) in tracks.iter_mut().enumerate() {
            for (back, track) in tracks.iter_mut().enumerate() {
                *track = &rows.drew(patterns[player][LENGTH - 1 - back], back)[..steps];
            }
        }
        let mut recent = *kept;
        window::referee(
            width,
            shape,
            &mut recent,
            rounds,
            #[inline(always)]
            |player, step| appearances::matching::<W, LENGTH>(width.all(), &tracks[player], step),
            sink,
        );
        *kept = recent;
    }
}

/// Counts games in all lanes, for each unit.
struct Bulk<W: Width> {
    won: [W::Row; ANY],
    ended: W::Row,
    can_tie: bool,
}

impl<W: Width> Sink<W> for Bulk<W> {
    #[inline(always)]
    fn take(&mut self, round: Round<W>) {
        // Without ties, the last player has won whatever the others have not.
        let counted = round.won.len() - usize::from(!round.can_tie);
        for player in 0..counted {
            self.won[player] += round.won[player].count_ones();
        }
        self.ended += round.ended.count_ones();
    }
}

/// One unit's progress through its quota.
struct Book {
    tally: RaceTally,
    /// The lanes whose present game counts.
    live: u64,
    unstarted: u64,
    /// For a histogram: its bins, the steps so far, and the step that each lane's game began
    /// after, moved on by each step that it has stood still.
    timing: Option<(Bins, u64, Box<[u64; 64]>)>,
}

impl Book {
    fn new(race: &Contest, games: u64, bins: Option<Bins>) -> Self {
        Self {
            tally: RaceTally::empty(race.players(), bins),
            live: lowest_lanes(games),
            unstarted: games.saturating_sub(64),
            timing: bins.map(|bins| (bins, 0, Box::new([0; 64]))),
        }
    }

    fn add_bulk<W: Width>(&mut self, bulk: &Bulk<W>, unit: usize, symbols: u64) {
        let uncounted = self.tally.counts.len() - 2 + usize::from(bulk.can_tie);
        let mut rest = bulk.ended[unit];
        for (count, won) in self.tally.counts[..uncounted].iter_mut().zip(&bulk.won) {
            *count += won[unit];
            rest -= won[unit];
        }
        self.tally.counts[uncounted] += rest;
        self.tally.total += symbols;
        self.unstarted -= bulk.ended[unit];
    }

    /// Takes one step, in which `thrown` lanes threw and `ended` lanes finished.
    #[inline(always)]
    fn step(&mut self, thrown: u64, ended: u64, won: impl Iterator<Item = u64>) {
        self.tally.total += u64::from((thrown & self.live).count_ones());
        if let Some((_, now, began)) = &mut self.timing {
            *now += 1;
            lanes_in(!thrown).for_each(|lane| began[lane] += 1);
        }
        let ended = ended & self.live;
        if ended == 0 {
            return;
        }
        let mut unclaimed = ended;
        for (outcome, won) in won.chain([u64::MAX]).enumerate() {
            let lanes = unclaimed & won;
            unclaimed ^= lanes;
            self.tally.counts[outcome] += u64::from(lanes.count_ones());
            if let Some((bins, now, began)) = &mut self.timing {
                for lane in lanes_in(lanes) {
                    let length = *now - std::mem::replace(&mut began[lane], *now);
                    self.tally.add_to_histogram(outcome, length, *bins);
                }
            }
        }
        if u64::from(ended.count_ones()) > self.unstarted {
            lanes_in(ended).skip(self.unstarted as usize).for_each(|lane| self.live ^= 1 << lane);
        }
        self.unstarted = self.unstarted.saturating_sub(ended.count_ones().into());
    }
}

/// Counts only the games within each unit's quota.
struct GameByGame<'a, W: Width> {
    width: W,
    books: &'a mut [Book],

    /// `None` where every lane throws at every step.
    thrown: Option<&'a [W::Row]>,
}

impl<W: Width> Sink<W> for GameByGame<'_, W> {
    #[inline(always)]
    fn take(&mut self, round: Round<W>) {
        // A call, so that this cold code is compiled once and not for every shape.
        self.take_apart(&round);
    }
}

impl<W: Width> GameByGame<'_, W> {
    #[inline(never)]
    fn take_apart(&mut self, round: &Round<W>) {
        let steps = round.ends.len();
        self.width.run(
            #[inline(always)]
            || {
                for (unit, book) in self.books.iter_mut().enumerate() {
                    // A round in which no lane retires can be taken as one step.
                    let ended = round.ended[unit] & book.live;
                    if u64::from(ended.count_ones()) <= book.unstarted
                        && self.thrown.is_none()
                        && book.timing.is_none()
                    {
                        book.tally.total += (steps as u64 - 1) * u64::from(book.live.count_ones());
                        book.step(u64::MAX, ended, round.won.iter().map(|won| won[unit]));
                        continue;
                    }
                    for (step, ends) in round.ends.iter().enumerate() {
                        let thrown = self
                            .thrown
                            .map_or(u64::MAX, |rows| rows[round.number * steps + step][unit]);
                        book.step(thrown, ends[unit], round.won.iter().map(|won| won[unit]));
                    }
                }
            },
        );
    }
}
