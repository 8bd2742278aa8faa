//! The GPU back end. One shader invocation plays one unit, so the counts are exactly the CPU's.
//!
//! `endless` and `cards` write a shader for the game, from the parts in `program`. `device` runs it
//! on the card that `adapter` chooses, and `batches` says how many units it is given at once.

mod adapter;
mod batches;
mod cards;
mod device;
mod endless;
mod program;
#[cfg(test)]
mod tests;

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use batches::Batches;
use device::{Device, Pipeline};
use program::Program;

use super::{Bins, Job, Tally, Unit, random::Seeds};
use crate::{
    error::{Fallible, Fault, Message, message},
    game::{Game, Score, Source, SourceKind},
    options::{BACKEND, FLIPS, LENGTHS, SCORE},
};

/// Each shader deals the decks anew, but more races than this would not fit the registers.
const CARD_RACES_PER_SHADER: usize = 4;
/// `auto` leaves larger tables, which need a shader for every few races, to the CPU.
const MOST_UNASKED_RACES: usize = 120;
/// The most units in a batch: enough to fill the largest cards.
const MOST_UNITS: usize = 1 << 18;
/// The same for a software driver: few enough to report often.
const MOST_SOFTWARE_UNITS: usize = 1 << 8;
/// The shortest possible dispatch does at most this many operations: under a second on any card.
const LEAST_DISPATCH_WORK: usize = 20_000_000_000;

#[derive(Debug)]
pub(super) struct Gpu {
    device: Device,
    batches: Mutex<Batches>,
    /// A shader for each group of [`races_per_shader`] races, compiled when it is first played.
    pipelines: Mutex<Vec<Pipeline>>,
}

/// What about the game the GPU cannot play.
fn obstacle(game: &Game, bins: Option<Bins>) -> Option<Message> {
    let rules = game.rules();
    if bins.is_some() {
        return Some(LENGTHS.into());
    }
    if game.is_sweep() {
        return Some("a sweep".into());
    }
    match rules.source() {
        Source::Die { .. } | Source::NamedDie { .. } => Some("a die".into()),
        Source::Coin { .. } => rules.horizon().map(|_| FLIPS.into()),
        Source::Deck { .. } => match rules.score() {
            Score::Tricks | Score::Cards => None,
            score @ (Score::First | Score::Matches) => {
                Some(message![SCORE, " {score} with a deck"])
            }
        },
    }
}

fn races_per_shader(game: &Game) -> usize {
    match game.rules().source_kind() {
        SourceKind::Independent(_) => 1,
        SourceKind::Deck { .. } => CARD_RACES_PER_SHADER,
    }
}

/// The shader that plays the races of `lineups`.
fn program(game: &Game, lineups: &[Vec<usize>]) -> Program {
    let races: Vec<_> = lineups.iter().map(|lineup| game.race(lineup)).collect();
    match game.rules().source_kind() {
        SourceKind::Deck { red, black } => cards::program(&races, red, black, !game.is_table()),
        SourceKind::Independent(_) => endless::program(&races[0]),
    }
}

impl Gpu {
    /// Opens an adapter for `game`, or says why the GPU cannot play it. An integrated or software
    /// adapter, or a large table, is taken only if the GPU `was_asked_for`.
    pub fn open(game: &Game, bins: Option<Bins>, was_asked_for: bool) -> Fallible<Self> {
        let too_many = || {
            (!was_asked_for && game.race_count() > MOST_UNASKED_RACES)
                .then(|| "a table this large".into())
        };
        if let Some(obstacle) = obstacle(game, bins).or_else(too_many) {
            return Err(Fault::backend(message![
                obstacle,
                " is not on the GPU, which plays endless races on a coin, \
                 and decks by tricks or cards; drop ",
                BACKEND,
                " gpu"
            ]));
        }
        let device = Device::open(was_asked_for)?;
        let first = program(game, &game.lineups().take(races_per_shader(game)).collect::<Vec<_>>());
        let most = if device.is_software() { MOST_SOFTWARE_UNITS } else { MOST_UNITS };
        let most = most
            .min(device.most_units(&first))
            .min(LEAST_DISPATCH_WORK / first.operations_per_round);
        Ok(Self {
            device,
            batches: Batches::new(most, game.race_count()).into(),
            pipelines: Mutex::default(),
        })
    }

    pub fn name(&self) -> &str {
        self.device.name()
    }

    pub fn units_at_once(&self) -> usize {
        locked(&self.batches).units
    }

    pub fn is_software(&self) -> bool {
        self.device.is_software()
    }

    /// Plays a batch of units, and returns a tally for each. `None` if it is stopped first.
    pub fn play(&self, job: &Job, units: &[Unit]) -> Fallible<Option<Vec<Tally>>> {
        let game = job.game;
        let mut pipelines = locked(&self.pipelines);
        let lineups: Vec<Vec<usize>> = game.lineups().collect();
        let mut tallies = vec![Tally { races: Vec::new() }; units.len()];
        let mut playing = Duration::ZERO;
        for (number, lineups) in lineups.chunks(races_per_shader(game)).enumerate() {
            if number == pipelines.len() {
                pipelines.push(self.device.compile(program(game, lineups))?);
            }
            let pipeline = &mut pipelines[number];
            let started = Instant::now();
            let seeds = Seeds::new(job.seed, &game.race(&lineups[0]));
            let start = pipeline.program.starting_state(&seeds, units);
            let Some(results) = self.device.run(pipeline, &start, units.len(), job.is_stopped)?
            else {
                return Ok(None);
            };
            for (place, (tally, unit)) in tallies.iter_mut().zip(units).enumerate() {
                let result = |word: usize| results[word * units.len() + place];
                tally.races.extend(pipeline.program.tallies(result, unit.games));
            }
            playing += started.elapsed();
        }
        let largest = units.iter().map(|unit| unit.games).max().unwrap_or(1);
        locked(&self.batches).learn(units.len(), largest, playing);
        Ok(Some(tallies))
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
