//! Keeps the GPU busy with batches, a dispatch at a time.
//!
//! Two batches take turns. While the host reads one's results and queues what follows, the card
//! plays the other:
//!
//! ```text
//! card    | A: dispatch 1 | B: dispatch 1 | A: dispatch 2 | B: dispatch 2 | C: dispatch 1 |
//! host                     A goes on       B goes on       A is handed in, and C is claimed
//! ```

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use super::{
    device::{Device, Reading},
    kernel::{BatchMemory, Kernel},
    pace::{BatchPace, DispatchPace},
    records::Results,
};
use crate::{
    error::Fallible,
    sim::{Batch, BatchSupply, Job},
};

/// A batch with a dispatch under way.
struct QueuedBatch {
    batch: Batch,
    memory: BatchMemory,
    /// Its own, since its late dispatches, with most units finished, are no guide for another.
    pace: DispatchPace,
    /// How long its earlier dispatches took; `None` during the first.
    played_for: Option<Duration>,
    reading: Reading,
}

/// Plays the supply's batches until there are no more, or the job is stopped.
pub(super) fn play(device: &Device, job: &Job, supply: &mut dyn BatchSupply) -> Fallible<()> {
    let kernel = Kernel::compile(device, job)?;
    let is_software = device.is_software();
    let mut batch_pace = BatchPace::new(kernel.layout, kernel.room(), is_software);
    let mut first_pace = DispatchPace::new(kernel.layout, is_software);
    let mut queue = VecDeque::new();
    let mut last_end = Instant::now();
    while !(job.is_stopped)() {
        while queue.len() <= usize::from(batch_pace.overlaps)
            && let Some(batch) = supply.claim(batch_pace.units)
        {
            let memory = kernel.allocate(&batch.ranges);
            let reading = kernel.dispatch(&memory, first_pace.turns(memory.invocations), true)?;
            queue.push_back(QueuedBatch {
                batch,
                memory,
                pace: first_pace,
                played_for: None,
                reading,
            });
        }
        let Some(mut queued) = queue.pop_front() else { break };

        let results = Results(device.wait_for(&queued.reading)?);
        // A dispatch starts once it is queued and the one before has ended.
        let took = last_end.max(queued.reading.queued_at).elapsed();
        last_end = Instant::now();
        if results.was_cut_short() {
            return Err(device.failure("its driver cut a loop short"));
        }
        let played_for = queued.played_for.unwrap_or_default() + took;

        if results.is_unfinished() {
            let invocations = queued.memory.invocations;
            queued.pace.learn(invocations, took);
            if queued.played_for.replace(played_for).is_none() {
                first_pace = queued.pace;
            }
            queued.reading =
                kernel.dispatch(&queued.memory, queued.pace.turns(invocations), false)?;
            queue.push_back(queued);
        } else {
            let batch = queued.batch;
            let tallies = results
                .tallies(job.game, &batch.ranges)
                .ok_or_else(|| device.failure("its counts do not add up to its games"))?;
            let largest = batch.ranges.iter().map(|range| range.first.games).max().unwrap_or(1);
            batch_pace.learn(queued.memory.units, largest, played_for);
            supply.hand_in(batch, tallies)?;
        }
    }
    Ok(())
}
