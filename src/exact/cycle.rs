//! Finds patterns that beat each other in a circle, as rock, paper and scissors do.
//!
//! The patterns are a graph, with an edge from each to those that it beats. A breadth-first search
//! from each pattern in turn finds the shortest way back to it.

use std::collections::VecDeque;

use super::Chances;
use crate::game::Game;

/// Two patterns cannot each beat the other.
const LEAST_CYCLE: usize = 3;

/// A shortest list of a table's patterns in which each beats the next and the last beats the first.
pub(crate) fn shortest_cycle(table: &Game, chances: &[Chances]) -> Option<Vec<usize>> {
    let count = table.encoded_patterns().len();
    let beats = |a: usize, b: usize| {
        if a == b {
            return false;
        }
        // A race lists the pattern with the lower number first.
        let race = &chances[table.race_number(a, b)];
        race[usize::from(a > b)] > race[usize::from(a < b)]
    };
    let mut shortest: Option<Vec<usize>> = None;
    for start in 0..count {
        let mut paths = VecDeque::from([vec![start]]);
        let mut seen = vec![false; count];
        while let Some(mut path) = paths.pop_front() {
            if shortest.as_ref().is_some_and(|cycle| cycle.len() <= path.len().max(LEAST_CYCLE)) {
                break;
            }
            let last = path[path.len() - 1];
            if beats(last, start) {
                path.rotate_right(1);
                shortest = Some(path);
                break;
            }
            for (next, seen) in seen.iter_mut().enumerate() {
                if !*seen && beats(last, next) {
                    *seen = true;
                    paths.push_back([&path[..], &[next]].concat());
                }
            }
        }
    }
    shortest
}
