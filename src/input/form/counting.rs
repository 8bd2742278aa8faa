//! Counts the equal items of a small sample.

use std::{collections::HashSet, hash::Hash};

pub(super) fn count_different<T: Eq + Hash>(items: &[T]) -> usize {
    items.iter().collect::<HashSet<_>>().len()
}

/// The item that comes most often, and how often. Of equals, it is the first.
pub(super) fn commonest<T: Eq>(items: &[T]) -> Option<(&T, usize)> {
    let with_count = |item| (item, items.iter().filter(|&other| other == item).count());
    items.iter().rev().map(with_count).max_by_key(|&(_, count)| count)
}
