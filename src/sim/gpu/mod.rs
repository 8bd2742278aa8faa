//! The GPU back end. One shader invocation plays one unit, so the counts are exactly the CPU's.
//! Units seed themselves and add up on the device, so the host does no work for a unit.
//!
//! The shaders are in `wgsl/`; start with `main.wgsl`. `shader` picks the files and constants for
//! a game, and `source` joins them. `kernel` compiles that for the `device` that `adapter` chooses,
//! and `records` lays out what goes to and fro. `queue` keeps it busy, as fast as `pace` allows.

mod adapter;
mod device;
mod kernel;
mod pace;
mod queue;
mod records;
mod shader;
mod source;
#[cfg(test)]
mod tests;

use device::Device;
use shader::Shader;

use super::{BatchSupply, Bins, Job, Outlook};
use crate::{
    error::{Fallible, Fault, Message, message},
    game::{Game, Score, Source},
    options::{BACKEND, FLIPS, LENGTHS, SCORE},
};

/// A run repays a GPU's start from about this many seconds on the processor.
const LONG_RUN_SECONDS: f64 = 5.0;
/// One invocation is far slower than one of the processor's threads, so it takes this many to be
/// sure of beating it.
const INVOCATIONS_PER_THREAD: f64 = 1024.0;

#[derive(Debug)]
pub(super) struct Gpu {
    device: Device,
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
    if let Some(option) = rules.option_that_is_not_plain() {
        return Some(option.into());
    }
    if !game.everyone().has_plain_patterns() {
        return Some("a pattern with + or ?".into());
    }
    match rules.source() {
        Source::Markov { .. } => Some("a memory".into()),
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

impl Gpu {
    /// Whether a card would play `game` sooner than the processor.
    pub fn is_repaid_by(game: &Game, outlook: Outlook) -> bool {
        let slices = || Shader::of(game, true).layout.slices as f64;
        outlook.seconds >= LONG_RUN_SECONDS
            && obstacle(game, None).is_none()
            && outlook.units_per_thread * slices() >= INVOCATIONS_PER_THREAD
    }

    /// Opens an adapter for `game`, or says why the GPU cannot play it. An integrated or software
    /// adapter is taken only if the GPU `was_asked_for`.
    pub fn open(game: &Game, bins: Option<Bins>, was_asked_for: bool) -> Fallible<Self> {
        if let Some(obstacle) = obstacle(game, bins) {
            return Err(Fault::backend(message![
                obstacle,
                " is not on the GPU, which plays endless races on a coin, \
                 and decks by tricks or cards; drop ",
                BACKEND,
                " gpu"
            ]));
        }
        Ok(Self { device: Device::open(was_asked_for, wgpu::Features::SHADER_INT64)? })
    }

    pub fn name(&self) -> &str {
        self.device.name()
    }

    pub fn is_software(&self) -> bool {
        self.device.is_software()
    }

    /// Plays the supply's batches until there are no more, or the job is stopped.
    pub fn play(&self, job: &Job, supply: &mut dyn BatchSupply) -> Fallible<()> {
        queue::play(&self.device, job, supply)
    }
}
