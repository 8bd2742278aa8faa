//! Plays units of an endless race, block after block, until each has had its quota.

use super::{
    Width,
    flips::Sides,
    lengths::{self, GameLengths},
    log::Log,
    prefixes::Prefixes,
    quota::Quotas,
    referee::{Referee, Search},
    rows::{Rows, TILE},
    shape::Way,
    terms::Terms,
    throws::Throws,
};
use crate::{
    game::RaceSpec,
    sim::{
        Job, RaceTally, Unit,
        random::{Method, Seeds, Thrower},
    },
};

/// A block's rows and log take about this much, so that they stay in the first-level cache.
const BLOCK_BYTES: usize = 20 << 10;
const BLOCKS_A_CHECK: usize = 256;

enum Matcher<'a, W: Width> {
    Sides(Box<Referee<W>>, Box<Sides<W>>),
    Terms(Box<Referee<W>>, Vec<Terms>, Vec<usize>),
    Prefixes(Box<Prefixes<'a, W>>),
}

/// The matcher that suits a race, with its rows and its log.
fn prepare<'a, W: Width>(
    width: W,
    race: &'a RaceSpec,
    thrower: &Thrower,
    is_binned: bool,
) -> (Matcher<'a, W>, Rows<W>, Log<W>) {
    let way = if race.rules.symbol_count() == 2 { Way::Sides } else { Way::Terms };
    let referee =
        (thrower.method != Method::StandStill).then(|| Box::new(Referee::new(width, race, way)));
    let (round, tile, history) =
        referee.as_ref().map_or((race.shortest(), race.shortest(), 0), |referee| referee.sizes());
    let tracks = if thrower.words == 1 {
        usize::from(history >= round)
    } else {
        race.symbols_in_patterns().len() + 1
    };
    let rows_a_round = (tracks + usize::from(is_binned)) * round + race.players() + 1;
    let least = (round * BLOCK_BYTES / size_of::<W::Row>() / rows_a_round).max(2 * history);
    let whole = if is_binned { lengths::STEPS_AT_ONCE } else { TILE };
    let steps = (least.div_ceil(tile)..)
        .map(|tiles| tiles * tile)
        .find(|steps| steps % whole == 0)
        .unwrap_or(tile * whole);
    let mut rows = Rows::new(width, race, 0, history, steps);
    let patterns = race.patterns.iter();
    rows.wants_tails = !(referee.is_some() && rows.has_sides);
    let matcher = match referee {
        None => Matcher::Prefixes(Box::new(Prefixes::new(width, race))),
        Some(referee) if matches!(way, Way::Sides) => {
            Matcher::Sides(referee, Box::new(Sides::new(width, race)))
        }
        Some(referee) => Matcher::Terms(
            referee,
            patterns.map(|pattern| Terms::of_symbols(pattern, &rows)).collect(),
            (0..race.players()).collect(),
        ),
    };
    (matcher, rows, Log::new(width, race, round, steps))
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
    let (mut matcher, mut rows, mut log) = prepare(width, race, &thrower, job.bins.is_some());
    let mut throws = Throws::new(width, thrower, &Seeds::new(job.seed, race), units);
    let mut quotas = Quotas::new(width, race.players(), units);
    let mut lengths = job.bins.map(|bins| GameLengths::new(width, race, &log, stands_still, bins));
    log.wants_last_player = log.can_tie || lengths.is_some();
    for block in 0.. {
        if quotas.are_met() {
            break;
        } else if block % BLOCKS_A_CHECK == 0 && (job.is_stopped)() {
            return None;
        }
        log.wants_ends = lengths.is_some() || quotas.are_near(&log);
        if throws.fair_flips().is_none() {
            throws.fill(&mut rows);
        }
        match &mut matcher {
            Matcher::Sides(referee, patterns) => {
                referee.play(&mut rows, Search::Sides(patterns, throws.fair_flips()), &mut log)
            }
            Matcher::Terms(referee, patterns, lineup) => {
                referee.play(&mut rows, Search::Terms(patterns, lineup), &mut log)
            }
            Matcher::Prefixes(prefixes) => prefixes.play(&rows, &mut log),
        }
        rows.carry_over();
        quotas.take(&mut log, stands_still.then_some(&rows.thrown));
        lengths.iter_mut().for_each(|lengths| lengths.take(&log, &rows.thrown));
    }
    let mut tallies: Vec<RaceTally> =
        (0..units.len()).map(|unit| quotas.tally(unit, log.can_tie)).collect();
    lengths.into_iter().for_each(|lengths| lengths.finish(&mut tallies));
    Some(tallies)
}
