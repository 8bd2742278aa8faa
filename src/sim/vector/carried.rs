//! A game that is longer than any deck is scored in blocks that fit the cache.

use super::{Width, counter::Counter, log::Log};
use crate::game::Score;

/// What a race takes from each block of a game to the next.
pub(super) struct Carried<W: Width> {
    pub points: Vec<Counter<W>>,
    pub tricks: Counter<W>,
    /// The cards since the last trick.
    pile: Counter<W>,
}

/// The lanes whose first trick is among `won`. Both lists have a row for each round.
#[inline(always)]
pub(super) fn first_only<W: Width>(width: W, won: &[W::Row], ended: &[W::Row]) -> W::Row {
    let mut first = width.none();
    let mut decided = width.none();
    for (&won, &ended) in won.iter().zip(ended) {
        first |= won & !decided;
        decided |= ended;
    }
    first
}

impl<W: Width> Carried<W> {
    pub fn new(width: W, players: usize) -> Self {
        let zero = Counter::constant(width, 0);
        Self { points: vec![zero; players], tricks: zero, pile: zero }
    }

    pub fn restart(&mut self, width: W) {
        let zero = Counter::constant(width, 0);
        self.points.fill(zero);
        self.tricks = zero;
        self.pile = zero;
    }

    /// Adds what a block would have scored as a game of its own.
    #[inline(always)]
    pub fn add(&mut self, width: W, score: Score, points: &[Counter<W>], tricks: &Counter<W>) {
        // Under `first`, a lane that has had its one trick takes no more.
        let undecided = if score.plays_on() { width.all() } else { !self.tricks.planes[0] };
        for (sum, points) in self.points.iter_mut().zip(points) {
            sum.add(width, points, undecided);
        }
        self.tricks.add(width, tricks, undecided);
    }

    /// Gives the pile from earlier blocks to this one's first trick, and keeps what is left over.
    /// `spare` has a row for each step.
    #[inline(always)]
    pub fn pass_on_pile(&mut self, width: W, log: &Log<W>, spare: &mut [W::Row]) {
        for (points, won) in self.points.iter_mut().zip(&log.won) {
            points.add(width, &self.pile, first_only(width, won, &log.ended));
        }
        let mut unclaimed = width.all();
        for (row, &ends) in spare.iter_mut().zip(log.ends.iter().rev()) {
            unclaimed &= !ends;
            *row = unclaimed;
        }
        let earlier = self.pile;
        self.pile.count(width, spare);
        self.pile.add(width, &earlier, unclaimed);
    }
}
