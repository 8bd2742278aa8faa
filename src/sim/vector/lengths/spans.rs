//! Measures every game's length without visiting its lane.
//!
//! Steps are joined into *spans* of 2, 4, ... 64. When two spans are joined, each lane has at most one
//! game that begins in the first and ends in the second, and its length is a sum of bit planes.

use super::{
    super::{
        Width,
        counter::{add_planes, full_add},
        histogram::Histogram,
    },
    Steps,
};

const LEVELS: usize = 6;

/// Spans are joined in registers up to this length.
pub(in super::super) const STEPS_AT_ONCE: usize = 16;
const QUARTERS: usize = (1 << LEVELS) / STEPS_AT_ONCE;

/// An outcome's number has no more planes than this.
const OUTCOME_PLANES: usize = 7;

/// One of level `k` has 2^k steps, and its numbers have `k + 1` planes.
#[derive(Clone, Copy)]
struct Span<W: Width> {
    ended: W::Row,
    /// The throws before the one that ended the first game, and those after the last game. Where no
    /// game ended, both are all the throws.
    before: [W::Row; LEVELS + 1],
    after: [W::Row; LEVELS + 1],
}

pub(super) struct Spans<W: Width> {
    width: W,
    shortest: usize,
    /// For each level from 1, and last for games that began before the longest span: the games found
    /// in this block, as items of so many rows.
    items: [(Vec<W::Row>, usize); LEVELS + 1],
    /// The quarters of the next longest span, each with the outcome of its first game.
    quarters: [(Span<W>, [W::Row; OUTCOME_PLANES]); QUARTERS],
    waiting: usize,
    /// The longest spans in this block.
    wholes: usize,
    outcome_planes: usize,
    /// The throws so far of each lane's game, and the lanes where that is beyond the planes.
    age: Vec<W::Row>,
    too_old: W::Row,
}

impl<W: Width> Span<W> {
    #[inline(always)]
    fn of_step(width: W, ended: W::Row, thrown: W::Row) -> Self {
        let mut throws = [width.none(); LEVELS + 1];
        throws[0] = thrown & !ended;
        Self { ended, before: throws, after: throws }
    }
}

/// `a`, plus `b` in `lanes`, where both have `PLANES` planes.
#[inline(always)]
fn add<W: Width, const PLANES: usize>(
    width: W,
    a: &[W::Row],
    b: &[W::Row],
    lanes: W::Row,
) -> [W::Row; LEVELS + 1] {
    let mut sum = [width.none(); LEVELS + 1];
    let mut carry = width.none();
    for place in 0..PLANES {
        (sum[place], carry) = full_add::<W>(carry, a[place], b[place] & lanes);
    }
    sum[PLANES] = carry;
    sum
}

impl<W: Width> Spans<W> {
    pub fn new(width: W, histogram: &Histogram<W>, shortest: usize, steps: usize) -> Self {
        let none = width.none();
        let planes = (histogram.reach.next_power_of_two().ilog2() as usize).max(LEVELS + 1);
        let items = std::array::from_fn(|at| {
            let size = histogram.item_size(if at < LEVELS { at + 1 } else { planes });
            (vec![none; ((steps >> (at + 1).min(LEVELS)) + 2) * size], size)
        });
        let quarters = [(Span::of_step(width, none, none), [none; OUTCOME_PLANES]); QUARTERS];
        let outcome_planes = histogram.outcome_planes;
        Self {
            width,
            shortest,
            items,
            quarters,
            waiting: 0,
            wholes: 0,
            outcome_planes,
            age: vec![none; planes],
            too_old: none,
        }
    }

    /// A span of fewer steps cannot hold the ends of two games.
    #[inline(always)]
    fn finds_games(&self, level: usize) -> bool {
        1 << level > self.shortest
    }

    /// Makes a span of `LEVEL`, and writes the game across its middle, but for the outcome, as that level's item `number`.
    #[inline(always)]
    fn join<const LEVEL: usize>(
        &mut self,
        number: usize,
        first: Span<W>,
        second: Span<W>,
    ) -> Span<W> {
        let width = self.width;
        if self.finds_games(LEVEL) {
            let (items, size) = &mut self.items[LEVEL - 1];
            let length = add::<W, LEVEL>(width, &first.after, &second.before, width.all());
            items[number * *size] = first.ended & second.ended;
            items[number * *size + 1 + self.outcome_planes..][..LEVEL]
                .copy_from_slice(&length[..LEVEL]);
        }
        Span {
            ended: first.ended | second.ended,
            before: add::<W, LEVEL>(width, &first.before, &second.before, !first.ended),
            after: add::<W, LEVEL>(width, &second.after, &first.after, !second.ended),
        }
    }

    /// The same for one plane of the outcome. Each side is the lanes that ended, and their first outcome.
    #[inline(always)]
    fn join_outcomes<const LEVEL: usize>(
        &mut self,
        number: usize,
        plane: usize,
        first: [W::Row; 2],
        second: [W::Row; 2],
    ) -> [W::Row; 2] {
        if self.finds_games(LEVEL) {
            let (items, size) = &mut self.items[LEVEL - 1];
            items[number * *size + 1 + plane] = second[1];
        }
        [first[0] | second[0], second[1] ^ ((first[1] ^ second[1]) & first[0])]
    }

    pub fn take(&mut self, steps: Steps<W>, histogram: &mut Histogram<W>) {
        let width = self.width;
        width.run(#[inline(always)] || {
            let groups = steps.ends.as_chunks::<STEPS_AT_ONCE>().0.iter().zip(steps.thrown.as_chunks::<STEPS_AT_ONCE>().0);
            for (group, ((ends, thrown), rounds)) in groups.zip(steps.rounds.as_chunks::<STEPS_AT_ONCE>().0).enumerate() {
                // The whole tree is spelled out, depth first, so that few spans are alive at once.
                macro_rules! tree {
                    ($step:ident => $leaf:expr, $join:ident($($plane:ident)?), $at:expr,) => {{
                        let $step = $at;
                        $leaf
                    }};
                    ($step:ident => $leaf:expr, $join:ident($($plane:ident)?), $at:expr, $level:literal $($lower:literal)*) => {{
                        let first = tree!($step => $leaf, $join($($plane)?), 2 * $at, $($lower)*);
                        let second = tree!($step => $leaf, $join($($plane)?), 2 * $at + 1, $($lower)*);
                        self.$join::<$level>(group * (STEPS_AT_ONCE >> $level) + $at, $($plane,)? first, second)
                    }};
                }
                let quarter = self.waiting % QUARTERS;
                self.quarters[quarter].0 = tree!(step => Span::of_step(width, ends[step], thrown[step]), join(), 0, 4 3 2 1);
                for (plane, outcomes) in steps.outcomes.iter().enumerate() {
                    self.quarters[quarter].1[plane] = tree!(step => [ends[step], outcomes[rounds[step]]], join_outcomes(plane), 0, 4 3 2 1)[1];
                }
                self.waiting += 1;
                if self.waiting == QUARTERS {
                    self.join_quarters();
                }
            }
        });
        self.count(steps.ends.len(), histogram);
    }

    /// Makes a longest span, and takes the games that were under way when it began.
    #[inline(never)]
    fn join_quarters(&mut self) {
        let width = self.width;
        let number = self.wholes;
        width.run(
            #[inline(always)]
            || {
                let first = self.join::<5>(2 * number, self.quarters[0].0, self.quarters[1].0);
                let second = self.join::<5>(2 * number + 1, self.quarters[2].0, self.quarters[3].0);
                let whole = self.join::<6>(number, first, second);
                let start = number * self.items[LEVELS].1;
                for plane in 0..self.outcome_planes {
                    let [a, b, c, d] = [0, 1, 2, 3].map(|quarter| {
                        [self.quarters[quarter].0.ended, self.quarters[quarter].1[plane]]
                    });
                    let halves = (
                        self.join_outcomes::<5>(2 * number, plane, a, b),
                        self.join_outcomes::<5>(2 * number + 1, plane, c, d),
                    );
                    self.items[LEVELS].0[start + 1 + plane] =
                        self.join_outcomes::<6>(number, plane, halves.0, halves.1)[1];
                }
                self.too_old |= add_planes(width, &mut self.age, &whole.before);
                let item = &mut self.items[LEVELS].0[start..];
                item[0] = whole.ended & !self.too_old;
                for (place, (age, length)) in
                    self.age.iter_mut().zip(&mut item[1 + self.outcome_planes..]).enumerate()
                {
                    *length = *age;
                    *age = (*age & !whole.ended)
                        | (whole.after.get(place).copied().unwrap_or(width.none()) & whole.ended);
                }
                self.too_old &= !whole.ended;
            },
        );
        self.waiting = 0;
        self.wholes = number + 1;
    }

    /// Hands on the items of a block of `steps`.
    fn count(&mut self, steps: usize, histogram: &mut Histogram<W>) {
        let wholes = std::mem::take(&mut self.wholes);
        for level in (1..=LEVELS).filter(|&level| self.finds_games(level)) {
            let (items, size) = &self.items[level - 1];
            let count = if 1 << level <= STEPS_AT_ONCE {
                steps >> level
            } else {
                wholes << (LEVELS - level)
            };
            // With just room for the shortest game, that is all that it finds.
            if 1 << level == self.shortest + 1 {
                histogram.add_of_value(&items[..count * size], level, self.shortest as u64 - 1);
            } else {
                histogram.add(&items[..count * size], level);
            }
        }
        let (oldest, size) = &self.items[LEVELS];
        histogram.add(&oldest[..wholes * size], self.age.len());
    }

    pub fn finish(&mut self, histogram: &mut Histogram<W>) {
        let nothing = Span::of_step(self.width, self.width.none(), self.width.none());
        self.quarters[self.waiting..].iter_mut().for_each(|quarter| quarter.0 = nothing);
        self.join_quarters();
        self.count(0, histogram);
    }
}
