//! Plays units of an endless race: in bulk while no quota can run out, and then game by game.

use fearless_simd::prelude::*;

use super::{
    Width,
    appearances::{self, Finder},
    prefixes::{self, Prefixes},
    quota::{Bulk, GameByGame, UnitQuota},
    rows::{Rows, TILE},
    shape::{ANY, Kernel, LONG, Lengths, Shape, Sink},
    throws::Throws,
    window::{self, Recent},
};
use crate::{
    game::RaceSpec,
    sim::{
        Job, RaceTally, Unit,
        random::{Method, STAND_STILL_LENGTH, Seeds, Thrower},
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
    race: &RaceSpec,
    units: &[Unit],
) -> Option<Vec<RaceTally>> {
    let thrower = Thrower::new(race);
    let stands_still = thrower.method == Method::StandStill;
    let mut throws = Throws::new(width, thrower, &Seeds::new(job.seed, race), units);
    let lengths = Lengths::of(race);
    let round = lengths.round();
    // A block is a whole number of rounds and of tiles.
    let whole = (1..).map(|rounds| rounds * round).find(|steps| steps % TILE == 0).unwrap_or(round);
    let mut rows = Rows::new(width, race, BLOCK_STEPS.next_multiple_of(whole));
    let mut matcher = Matcher::new(width, race, stands_still, rows.steps);
    let mut quotas: Vec<UnitQuota> =
        units.iter().map(|unit| UnitQuota::new(race, unit.games, job.bins)).collect();

    let most_games_a_block = (64 * rows.steps.div_ceil(race.shortest())) as u64;
    while let Some(unstarted) =
        quotas.iter().filter(|quota| quota.live != 0).map(|quota| quota.unstarted).min()
    {
        if (job.is_stopped)() {
            return None;
        }
        let blocks = (unstarted / most_games_a_block).min(MOST_BLOCKS);
        if blocks == 0 || job.bins.is_some() {
            throws.fill(&mut rows);
            let thrown = stands_still.then_some(&rows.thrown[..]);
            let sink = &mut GameByGame { width, quotas: &mut quotas, thrown };
            lengths.run(width, BlockKernel { matcher: &mut matcher, rows: &rows, sink });
            rows.carry_over();
            continue;
        }
        let mut bulk = Bulk::new(width, race);
        let mut symbols =
            width.splat(if stands_still { 0 } else { 64 * blocks * rows.steps as u64 });
        for _ in 0..blocks {
            throws.fill(&mut rows);
            lengths.run(width, BlockKernel { matcher: &mut matcher, rows: &rows, sink: &mut bulk });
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
        for (unit, quota) in quotas.iter_mut().enumerate().filter(|(_, quota)| quota.live != 0) {
            quota.add_bulk(&bulk, unit, symbols[unit]);
        }
    }
    Some(quotas.into_iter().map(|quota| quota.tally).collect())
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
    fn new(width: W, race: &'a RaceSpec, stands_still: bool, steps: usize) -> Self {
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
struct BlockKernel<'a, 'b, W: Width, S> {
    matcher: &'a mut Matcher<'b, W>,
    rows: &'a Rows<W>,
    sink: &'a mut S,
}

impl<W: Width, S: Sink<W>> Kernel for BlockKernel<'_, '_, W, S> {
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
                *track = &rows.track(patterns[player][LENGTH - 1 - back], back)[..steps];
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
