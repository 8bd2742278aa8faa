//! Takes up a saved run, to finish it or to play more games.
//!
//! A unit's counts depend only on the game, the seed, its number and its quota. So a saved part
//! need only say how many whole units it has, and playing on from the next gives just the counts of
//! a run that was never stopped. The exception is a partial last unit. A tally cannot be played on,
//! so a larger plan drops it and plays that unit again in full:
//!
//! ```text
//! unit                 0    1    2    3    4
//! saved, 150 games    64   64   22
//! kept                64   64
//! played on to 300              64   64   44
//! ```

use super::Experiment;
use crate::{
    error::{Fallible, Fault, Message, message},
    options::{GAMES, LENGTHS, SAVE},
    record::{Origin, Part, Saved, Share},
    sim::Bins,
};

/// The part that `saved` holds, made ready to be played on to `games`, or without end. It must be
/// of the same run as the `fresh` part, except that it may supply the seed.
pub(super) fn resume(
    saved: &mut Saved,
    experiment: &Experiment,
    fresh: &Part,
    games: Option<u64>,
    bins: Option<Bins>,
) -> Fallible<Part> {
    let name = saved.name.clone();
    let refusal = |holds: Message| {
        Err(Fault::input(&name, message!["it holds ", holds, "; ", SAVE, " to another file"])
            .about(SAVE))
    };
    if !saved.rearrange_as(&experiment.game) {
        return refusal(message!["another game (", saved.game.to_string(), ")"]);
    }
    let (Ok([mut part]), Some(wanted)) =
        (<[Part; 1]>::try_from(std::mem::take(&mut saved.parts)), fresh.units())
    else {
        return refusal("no single run that could be continued".into());
    };
    let partial_games = part.partial_games();
    let Origin::Units(units) = &mut part.origin else {
        return refusal("a run that was read in order, which cannot be continued".into());
    };
    if experiment.seed.is_some_and(|seed| seed != units.seed) {
        return refusal(message!["a run of another seed, ", units.seed.to_string()]);
    } else if units.shard != wanted.shard {
        return refusal(format!("shard {}, not {}", units.shard, wanted.shard).into());
    } else if saved.bins != bins {
        let with = if saved.bins.is_some() { "with" } else { "without" };
        return refusal(message!["a run {with} ", LENGTHS]);
    }

    let planned_before = units.planned;
    units.planned = games.unwrap_or(planned_before);
    let played = Share { whole_units: units.done, partial_games };
    let share = units.share();
    let schedule = units.schedule();
    if played > share {
        let problem = message![
            "it holds more than asked; give ",
            GAMES,
            " {planned_before} to finish it, or ",
            SAVE,
            " to another file"
        ];
        return Err(Fault::input(&name, problem).about(GAMES));
    }
    // The partial unit stands only if the new plan ends exactly where it does.
    if played != share || games.is_none() {
        part.partial = None;
    }
    // A shard notes doublings ahead of its own games, and a smaller plan may never reach them.
    let (whole_units, _) = schedule.cut(games.unwrap_or(u64::MAX));
    part.doublings.keep_within(schedule.games_before(whole_units));
    Ok(part)
}
