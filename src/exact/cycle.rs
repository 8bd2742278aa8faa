use std::collections::VecDeque;

use super::Chances;
use crate::game::Game;

/// A shortest list of a table's patterns in which each beats the next and the last beats the first.
pub(crate) fn shortest_cycle(table: &Game, chances: &[Chances]) -> Option<Vec<usize>> {
    let count = table.encoded_patterns().len();
    let beats = |a: usize, b: usize| {
        a != b && {
            let race = &chances[table.race_number(a, b)];
            race[usize::from(a > b)] > race[usize::from(a < b)]
        }
    };
    let mut shortest: Option<Vec<usize>> = None;
    for start in 0..count {
        let mut paths = VecDeque::from([vec![start]]);
        let mut seen = vec![false; count];
        let can_improve = |length| shortest.as_ref().is_none_or(|cycle| length < cycle.len());
        while let Some(mut path) = paths.pop_front().filter(|path| can_improve(path.len().max(3))) {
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
