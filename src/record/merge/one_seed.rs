//! Parts of one seed: which hold the same games, and which add up to a whole run.
//!
//! A part holds the first units of one shard, so parts are compared by their units' numbers:
//!
//! ```text
//! unit          0  1  2  3  4  5  6  7
//! shard 0/2     x     x     x     x
//! shard 2/4           x           x        within 0/2
//! shard 1/4        x           x           disjoint from 0/2
//! shard 0/3     x        x        x        overlaps 0/2 in units 0 and 6, but not in 3
//! ```

use std::{
    cmp::{Ordering, Reverse},
    collections::BTreeMap,
};

use dashu_base::Gcd;

use super::{FiledPart, Relation, check_sums_fit, gaps};
use crate::{
    error::Fallible,
    numbers::sorting::sort_by_key,
    record::{Origin, Part, Shard, Units},
};

/// Which other parts a part is compared with. A *split* is a number of shards.
#[derive(Clone, Copy, PartialEq)]
enum Compare {
    SameSplit,
    AllSplits,
}

/// The parts without repeats, and with each complete set of shards joined.
pub(super) fn distinct<'a>(
    group: Vec<FiledPart<'a>>,
    notes: &mut Vec<String>,
) -> Fallible<Vec<FiledPart<'a>>> {
    // Shards are joined before splits are compared, since a whole run can hold a part that each
    // of its shards only overlaps.
    let group = without_repeats(group, Compare::SameSplit)?;
    let group = join_shards(group)?;
    let group = without_repeats(group, Compare::AllSplits)?;
    notes.extend(gaps::notes(&group));
    Ok(group)
}

fn shard_of(part: &Part) -> Shard {
    part.units().map_or(Shard::WHOLE, |units| units.shard)
}

/// Drops each part that another holds whole, and refuses any other overlap.
fn without_repeats(mut group: Vec<FiledPart>, compare: Compare) -> Fallible<Vec<FiledPart>> {
    // The largest come first, so that a part need only be compared with those already kept.
    sort_by_key(&mut group, |FiledPart { part, .. }| {
        let planned = part.units().map(|units| units.planned);
        (Reverse((part.games(), planned, part.symbols_read())), shard_of(part), part.seed())
    });
    // By the count of shards, and then by the index. Different shards of one split share nothing.
    let mut kept: BTreeMap<u64, BTreeMap<u64, FiledPart>> = BTreeMap::new();
    'parts: for filed in group {
        let Shard { index, count } = shard_of(&filed.part);
        let same_shard = kept.get(&count).and_then(|split| split.get(&index));
        let other_splits = kept
            .iter()
            .filter(|(other_count, _)| compare == Compare::AllSplits && **other_count != count)
            .flat_map(|(_, split)| split.values());
        for larger in same_shard.into_iter().chain(other_splits) {
            if !relation(&filed.part, &larger.part).adds_games(&filed, larger)? {
                continue 'parts;
            }
        }
        kept.entry(count).or_default().insert(index, filed);
    }
    Ok(kept.into_values().flat_map(BTreeMap::into_values).collect())
}

/// How the games of `smaller` lie among those of `larger`, of the same group.
fn relation(smaller: &Part, larger: &Part) -> Relation {
    let (Some(ours), Some(theirs)) = (smaller.units(), larger.units()) else {
        // A named generator's games are always the first of its stream.
        return within_unless_contradictory(smaller, larger);
    };
    if smaller.games() == 0 {
        let is_inside =
            ours.shard.count % theirs.shard.count == 0 && theirs.shard.has_unit(ours.shard.index);
        return if is_inside { Relation::Within } else { Relation::Disjoint };
    }
    if ours.unit_size != theirs.unit_size {
        return Relation::Overlapping;
    }

    // The games that a part has of a unit are always its first, so their number says which.
    let is_covered = |position: u64| {
        let number = ours.number(position);
        games_of_unit(larger, theirs, number) >= games_of_unit(smaller, ours, number)
    };
    // If our first two units are in their shard then all are, and the last shows how far they go.
    let units_begun = ours.done + u64::from(smaller.partial.is_some());
    let last = units_begun - 1;
    if [0, last.min(1), last].into_iter().all(is_covered) {
        return within_unless_contradictory(smaller, larger);
    }

    // Two shards share units only if their indices agree modulo the counts' greatest common
    // divisor. The shared units then recur regularly, so the first period is enough to look at.
    let divisor = ours.shard.count.gcd(theirs.shard.count);
    let can_meet = ours.shard.index % divisor == theirs.shard.index % divisor;
    let period = theirs.shard.count / divisor;
    let is_shared = |position: u64| games_of_unit(larger, theirs, ours.number(position)) > 0;
    if can_meet && (0..units_begun.min(period)).any(is_shared) {
        Relation::Overlapping
    } else {
        Relation::Disjoint
    }
}

/// For a `smaller` part whose games are all in `larger`: the same games must have the same counts.
fn within_unless_contradictory(smaller: &Part, larger: &Part) -> Relation {
    let has_same_counts = smaller.counted_tallies().eq(larger.counted_tallies());
    if smaller.games() == larger.games() && !has_same_counts {
        Relation::Contradictory
    } else {
        Relation::Within
    }
}

/// How many games of the run's unit `number` are in `part`, whose units are `units`.
fn games_of_unit(part: &Part, units: Units, number: u64) -> u64 {
    match number.cmp(&units.number(units.done)) {
        _ if !units.shard.has_unit(number) => 0,
        Ordering::Less => units.schedule().size(number),
        Ordering::Equal => part.partial_games(),
        Ordering::Greater => 0,
    }
}

/// What all the shards of one run have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SplitRun {
    shards: u64,
    planned: u64,
    unit_size: u64,
}

/// Turns each complete set of shards into the unsharded run that it equals. No shard may be in
/// `group` twice.
fn join_shards(group: Vec<FiledPart>) -> Fallible<Vec<FiledPart>> {
    let mut runs: BTreeMap<Option<SplitRun>, Vec<FiledPart>> = BTreeMap::new();
    for filed in group {
        let run = filed.part.units().map(|units| SplitRun {
            shards: units.shard.count,
            planned: units.planned,
            unit_size: units.unit_size,
        });
        runs.entry(run).or_default().push(filed);
    }
    let is_finished = |filed: &FiledPart| {
        filed.part.units().is_some_and(|units| units.games() == filed.part.games())
    };
    let mut joined = Vec::new();
    for (run, shards) in runs {
        let has_every_shard = run.is_some_and(|run| run.shards == shards.len() as u64);
        if !has_every_shard || !shards.iter().all(is_finished) {
            joined.extend(shards);
            continue;
        }
        let file = shards[0].file;
        let parts: Vec<Part> = shards.into_iter().map(|filed| filed.part).collect();
        check_sums_fit(&parts)?;
        if let Some(part) = parts.into_iter().reduce(add_shard) {
            joined.push(FiledPart { file, part });
        }
    }
    Ok(joined)
}

fn add_shard(mut sum: Part, shard: Part) -> Part {
    if let (Origin::Units(units), Some(more)) = (&mut sum.origin, shard.units()) {
        units.shard = Shard::WHOLE;
        units.done += more.done;
    }
    sum.tally.add(&shard.tally);
    // The whole run has only the doublings that every shard has.
    sum.doublings.0.truncate(shard.doublings.len());
    for (tally, more) in sum.doublings.0.iter_mut().zip(shard.doublings.iter()) {
        tally.add(more);
    }
    sum.partial = sum.partial.or(shard.partial);
    sum
}
