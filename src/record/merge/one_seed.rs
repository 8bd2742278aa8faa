//! Parts of one seed: which hold the same games, which add up to a whole run, and what is missing.

use std::collections::BTreeMap;

use dashu_base::Gcd;

use super::{Filed, Relation};
use crate::{
    error::{Fallible, require},
    limits,
    record::{Origin, Part, Shard, Units, load::fit_together},
};

/// The missing shards that a note names before it only counts them.
const NAMED_SHARDS: usize = 20;

/// The parts without repeats, and with each complete set of shards joined.
pub(super) fn distinct<'a>(
    group: Vec<Filed<'a>>,
    notes: &mut Vec<String>,
) -> Fallible<Vec<Filed<'a>>> {
    let group = without_repeats(join_shards(without_repeats(group, true)?)?, false)?;
    notes.extend(gaps(&group));
    Ok(group)
}

/// Drops each part that another holds whole, and refuses any other overlap. With `alike_only`,
/// parts of runs that were split differently are left to stand.
fn without_repeats(mut group: Vec<Filed>, alike_only: bool) -> Fallible<Vec<Filed>> {
    let shard = |filed: &Filed| filed.part.units().map_or(Shard::WHOLE, |units| units.shard);
    let planned = |filed: &Filed| filed.part.units().map(|units| units.planned);
    group.sort_by_cached_key(|filed| {
        let first = std::cmp::Reverse((shard(filed), filed.part.seed()));
        std::cmp::Reverse((filed.part.games(), planned(filed), filed.part.symbols_read(), first))
    });
    let mut kept: BTreeMap<u64, BTreeMap<u64, Filed>> = BTreeMap::new();
    'parts: for filed in group {
        let Shard { index, count } = shard(&filed);
        let same_shard = kept.get(&count).and_then(|family| family.get(&index));
        let other_splits = kept.iter().filter(|(other, _)| !alike_only && **other != count);
        for larger in
            same_shard.into_iter().chain(other_splits.flat_map(|(_, family)| family.values()))
        {
            if !relation(&filed.part, &larger.part).adds(&filed, larger)? {
                continue 'parts;
            }
        }
        kept.entry(count).or_default().insert(index, filed);
    }
    Ok(kept.into_values().flat_map(BTreeMap::into_values).collect())
}

/// How the games of `smaller` lie among those of `larger`, of the same group.
fn relation(smaller: &Part, larger: &Part) -> Relation {
    let is_same = smaller.pieces().eq(larger.pieces());
    let within = || {
        if smaller.games() == larger.games() && !is_same {
            Relation::Contradictory
        } else {
            Relation::Within
        }
    };
    // A named generator's games are always the first of its stream.
    let (Some(ours), Some(theirs)) = (smaller.units(), larger.units()) else { return within() };
    if smaller.games() == 0 {
        return if ours.shard.count % theirs.shard.count == 0
            && ours.shard.index % theirs.shard.count == theirs.shard.index
        {
            Relation::Within
        } else {
            Relation::Apart
        };
    } else if ours.unit_size != theirs.unit_size {
        return Relation::Tangled;
    }
    // The games that a part has of a unit are always its first.
    let games_of =
        |part: &Part, units: Units, number: u64| match number.cmp(&units.number(units.done)) {
            _ if number % units.shard.count != units.shard.index => 0,
            std::cmp::Ordering::Less => units.schedule().size(number),
            std::cmp::Ordering::Equal => part.partial_games(),
            std::cmp::Ordering::Greater => 0,
        };
    let touched = ours.done + u64::from(smaller.partial.is_some());
    let is_covered = |position: u64| {
        let number = ours.number(position);
        games_of(larger, theirs, number) >= games_of(smaller, ours, number)
    };
    // Two shards share units only if their indices agree modulo the counts' greatest common divisor.
    // The shared units then recur regularly, so the first period is enough to look at.
    let common = ours.shard.count.gcd(theirs.shard.count);
    let meets = |position: u64| games_of(larger, theirs, ours.number(position)) > 0;
    if [0, 1.min(touched - 1), touched - 1].into_iter().all(is_covered) {
        within()
    } else if ours.shard.index % common == theirs.shard.index % common
        && (0..touched.min(theirs.shard.count / common)).any(meets)
    {
        Relation::Tangled
    } else {
        Relation::Apart
    }
}

/// Turns each complete set of shards into the unsharded run that it equals.
fn join_shards(group: Vec<Filed>) -> Fallible<Vec<Filed>> {
    let mut families: BTreeMap<_, Vec<Filed>> = BTreeMap::new();
    for filed in group {
        let plan =
            filed.part.units().map(|units| (units.shard.count, units.planned, units.unit_size));
        families.entry(plan).or_default().push(filed);
    }
    let mut joined = Vec::new();
    for (plan, family) in families {
        let is_finished = |filed: &Filed| {
            filed.part.units().is_some_and(|units| units.games() == filed.part.games())
        };
        if plan.is_none_or(|(count, ..)| count != family.len() as u64)
            || !family.iter().all(is_finished)
        {
            joined.extend(family);
            continue;
        }
        let file = family[0].file;
        let parts: Vec<Part> = family.into_iter().map(|filed| filed.part).collect();
        require!(fit_together(&parts), "together the files hold more than 2^64 games or symbols");
        joined.extend(parts.into_iter().reduce(add_shard).map(|part| Filed { file, part }));
    }
    Ok(joined)
}

fn add_shard(mut sum: Part, shard: Part) -> Part {
    if let (Origin::Units(units), Some(more)) = (&mut sum.origin, shard.units()) {
        (units.shard, units.done) = (Shard::WHOLE, units.done + more.done);
    }
    sum.tally.add(&shard.tally);
    sum.doublings.0.truncate(shard.doublings.len());
    sum.doublings.0.iter_mut().zip(shard.doublings.iter()).for_each(|(sum, more)| sum.add(more));
    sum.partial = sum.partial.or(shard.partial);
    sum
}

/// Notes on the shards of one seed that are missing or unfinished.
fn gaps(group: &[Filed]) -> Vec<String> {
    let shards: Vec<(Units, &Filed)> =
        group.iter().filter_map(|filed| Some((filed.part.units()?, filed))).collect();
    let unfinished = shards.iter().filter(|(units, filed)| filed.part.games() < units.games());
    let mut notes: Vec<String> = unfinished
        .map(|(units, filed)| {
            format!(
                "{} is unfinished, with {} of {} games",
                filed.file,
                filed.part.games(),
                units.games()
            )
        })
        .take(NAMED_SHARDS)
        .collect();
    let finest = shards.iter().try_fold(1, |finest: u64, (units, _)| {
        Some(finest / finest.gcd(units.shard.count) * units.shard.count)
            .filter(|&finest| finest <= limits::SHARDS)
    });
    if let (Some(count), Some((first, _))) = (finest, shards.first()) {
        let mut is_missing = vec![true; count as usize];
        for (Units { shard, .. }, _) in &shards {
            is_missing
                .iter_mut()
                .skip(shard.index as usize)
                .step_by(shard.count as usize)
                .for_each(|missing| *missing = false);
        }
        let mut missing = (0..count).filter(|&index| is_missing[index as usize]);
        let named: Vec<String> = missing
            .by_ref()
            .take(NAMED_SHARDS)
            .map(|index| Shard { index, count }.to_string())
            .collect();
        let more = match missing.count() {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        if !named.is_empty() {
            notes.push(format!(
                "missing shards of seed {}: {}{more}",
                first.seed,
                named.join(", ")
            ));
        }
    }
    notes
}
