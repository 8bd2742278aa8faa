//! Stable sorts for lists whose sorting takes no time worth saving.
//!
//! The standard sort is large, and is compiled afresh for each place that calls it. These sort the
//! items' places instead, so that all their callers share one copy.

use std::cmp::Ordering;

/// For each place of the sorted list, the place that its item has now.
#[inline(never)]
fn sorted_places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_by(|&a, &b| compare(a, b));
    places
}

/// Moves the item at `sources[place]` to `place`, following each cycle of moves once.
fn rearrange<T>(items: &mut [T], mut sources: Vec<usize>) {
    for start in 0..items.len() {
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            items.swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let sources = sorted_places(items.len(), &|a, b| compare(&items[a], &items[b]));
    rearrange(items, sources);
}

pub(crate) fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    sort_by(&mut items, Ord::cmp);
    items
}

/// Each key is worked out once.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    let keys: Vec<K> = items.iter().map(key).collect();
    rearrange(items, sorted_places(keys.len(), &|a, b| keys[a].cmp(&keys[b])));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::sequences;

    #[test]
    fn every_short_list_sorts_as_the_standard_sort_has_it() {
        for keys in (0..=5).flat_map(|length| sequences(4, length)) {
            let mut expected: Vec<(usize, usize)> = keys.into_iter().zip(0..).collect();
            let mut by_key = expected.clone();
            let mut by_comparison = expected.clone();
            expected.sort_by_key(|item| item.0);
            sort_by_key(&mut by_key, |item| item.0);
            sort_by(&mut by_comparison, |a, b| a.0.cmp(&b.0));
            assert_eq!([&by_key, &by_comparison], [&expected; 2]);
        }
    }
}
