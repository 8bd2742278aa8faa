//! Notes on the shards of one seed that are unfinished or missing.

use dashu_base::Gcd;

use super::FiledPart;
use crate::{
    limits,
    numbers::digits::counted_plainly,
    record::{Shard, Units},
};

/// The most unfinished shards that get a note, and the most missing ones that a note names.
const NAMED_SHARDS: usize = 20;

pub(super) fn notes(group: &[FiledPart]) -> Vec<String> {
    let mut notes = Vec::new();
    let mut present = Vec::new();
    for FiledPart { file, part } in group {
        let Some(units) = part.units() else { continue };
        present.push(units);
        if part.games() < units.games() && notes.len() < NAMED_SHARDS {
            notes.push(format!(
                "{file} is unfinished, with {} of {}",
                part.games(),
                counted_plainly(units.games(), "game")
            ));
        }
    }
    notes.extend(note_on_missing(&present));
    notes
}

/// Shards of different splits are compared in the least split that refines them all. Shard 0/2 is
/// 0/4 and 2/4, so with it and 1/4, only 3/4 is missing.
fn note_on_missing(present: &[Units]) -> Option<String> {
    let seed = present.first()?.seed;
    let mut count: u64 = 1;
    for Units { shard, .. } in present {
        count = count / count.gcd(shard.count) * shard.count;
        if count > limits::SHARDS {
            return None;
        }
    }
    let mut is_missing = vec![true; count as usize];
    for Units { shard, .. } in present {
        for index in (shard.index..count).step_by(shard.count as usize) {
            is_missing[index as usize] = false;
        }
    }

    let mut missing = (0..count).filter(|&index| is_missing[index as usize]);
    let named: Vec<String> = missing
        .by_ref()
        .take(NAMED_SHARDS)
        .map(|index| Shard { index, count }.to_string())
        .collect();
    if named.is_empty() {
        return None;
    }
    let more = match missing.count() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    Some(format!("missing shards of seed {seed}: {}{more}", named.join(", ")))
}
