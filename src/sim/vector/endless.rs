//! Plays units of an endless race, block after block, until each has had its quota.

use super::{
    Width,
    cover::Cover,
    finder::Finder,
    lengths::GameLengths,
    log::Log,
    prefixes::Prefixes,
    quota::Quotas,
    referee::{Block, Referee},
    rows::{Rows, TILE},
    throws::Throws,
};
use crate::{
    game::RaceSpec,
    sim::{
        Job, RaceTally, Unit,
        random::{Method, Seeds, Thrower},
    },
};

/// A block's rows take about this much, so that they stay in the first-level cache.
const BLOCK_BYTES: usize = 24 << 10;
const BLOCKS_A_CHECK: usize = 256;

enum Matcher<'a, W: Width> {
    Referee(Box<Referee<W>>, Finder),
    Prefixes(Box<Prefixes<'a, W>>),
}

/// A block has whole tiles of both sizes.
fn block_steps<W: Width>(race: &RaceSpec, pieces: usize, tile: usize) -> usize {
    let tracks = race.told_apart().len() + pieces + 1;
    let steps = (BLOCK_BYTES / size_of::<W::Row>() / tracks).max(2 * race.longest());
    (steps.div_ceil(tile)..)
        .map(|tiles| tiles * tile)
        .find(|steps| steps % TILE == 0)
        .unwrap_or(tile * TILE)
}

/// The tally of each unit, unless the job is stopped first.
pub(super) fn play<W: Width>(
    width: W,
    job: &Job,
    race: &RaceSpec,
    units: &[Unit],
) -> Option<Vec<RaceTally>> {
    let thrower = Thrower::new(race);
    let stands_still = thrower.method == Method::StandStill;
    let (mut matcher, mut rows, round) = if stands_still {
        let rows = Rows::new(width, race, 0, block_steps::<W>(race, 0, race.shortest()));
        (Matcher::Prefixes(Box::new(Prefixes::new(width, race))), rows, race.shortest())
    } else {
        let (referee, cover) = (Box::new(Referee::new(width, race)), Cover::cheapest(race));
        let ((round, tile), pieces) = (referee.round_and_tile(), cover.pieces.len());
        let rows = Rows::new(width, race, pieces, block_steps::<W>(race, pieces, tile));
        (Matcher::Referee(referee, Finder::new(&cover, &rows)), rows, round)
    };
    let mut throws = Throws::new(width, thrower, &Seeds::new(job.seed, race), units);
    let (mut log, mut quotas) =
        (Log::new(width, race, round, rows.steps), Quotas::new(width, race.players(), units));
    let mut lengths = job.bins.map(|bins| GameLengths::new(width, &log, race.shortest(), bins));
    let lineup = &Vec::from_iter(0..race.players());
    for number in 0.. {
        if quotas.are_met() {
            break;
        } else if number % BLOCKS_A_CHECK == 0 && (job.is_stopped)() {
            return None;
        }
        log.wants_ends = lengths.is_some() || quotas.are_near(&log);
        match &mut matcher {
            Matcher::Prefixes(prefixes) => {
                throws.fill(&mut rows);
                prefixes.play(&rows, &mut log);
            }
            Matcher::Referee(referee, finder) => {
                if throws.fair_flips().is_none() {
                    throws.fill(&mut rows);
                    finder.fill(width, &mut rows);
                }
                referee.play(
                    Block { rows: &mut rows, finder, lineup, generators: throws.fair_flips() },
                    &mut log,
                );
                rows.carry_over();
            }
        }
        quotas.take(&mut log, stands_still.then_some(&rows.thrown));
        lengths.iter_mut().for_each(|lengths| lengths.take(&log, &rows.thrown));
    }
    let mut tallies: Vec<RaceTally> =
        (0..units.len()).map(|unit| quotas.tally(unit, log.can_tie)).collect();
    lengths.into_iter().for_each(|lengths| lengths.finish(&mut tallies));
    Some(tallies)
}
