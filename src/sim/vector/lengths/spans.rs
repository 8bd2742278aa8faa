//! Measures every game's length without visiting its lane.
//!
//! Steps are joined in pairs into *spans* of 2, 4, ... 64. A span knows, for each lane, the throws
//! `before` its first end and `after` its last. When two spans are joined, a lane has at most one game
//! that crosses the seam between ends on both sides, and its length is a sum of bit planes. One lane,
//! with `x` for a throw that ends a game:
//!
//! ```text
//! first span   . x . .      before 1, after 2
//! second span  . x . x      before 1, after 0
//! joined       . x . . . x . x      before 1, after 0
//!                  ^^^^^^^  the game across the seam: after 2 + before 1 + the ending throw
//! ```
//!
//! Each game is found so exactly once, at the level where its two ends first share a span, and goes to
//! the histogram as part of that level's *item*. A game that began before a span of 64 is measured by
//! its lane's `age` instead.

use super::{
    super::{Width, counter::add_planes, histogram::Histogram, ternary::full_add},
    BlockOfEnds,
};

const LEVELS: usize = 6;

/// Spans are joined in registers up to this length.
pub(in super::super) const STEPS_AT_ONCE: usize = 16;
const QUARTERS: usize = (1 << LEVELS) / STEPS_AT_ONCE;

/// An outcome's number has no more planes than this.
const OUTCOME_PLANES: usize = 7;

/// A span of level `k` has 2^k steps, and its numbers have `k + 1` planes.
#[derive(Clone, Copy)]
struct Span<W: Width> {
    ended: W::Row,
    /// The throws before the one that ended the first game, and those after the last game. Where no
    /// game ended, both are all the throws.
    before: [W::Row; LEVELS + 1],
    after: [W::Row; LEVELS + 1],
}

/// Items for the histogram, one after another.
struct Items<W: Width> {
    rows: Vec<W::Row>,
    /// The rows in each item.
    size: usize,
}

/// A span of [`STEPS_AT_ONCE`].
#[derive(Clone, Copy)]
struct Quarter<W: Width> {
    span: Span<W>,
    /// The outcome of each lane's first game in it.
    first_outcome: [W::Row; OUTCOME_PLANES],
}

pub(super) struct Spans<W: Width> {
    width: W,
    shortest: usize,
    /// The games found in this block: for each level from 1, and last for those measured by `age`.
    items: [Items<W>; LEVELS + 1],
    /// The quarters of the next span of 64, and how many of them are ready.
    quarters: [Quarter<W>; QUARTERS],
    waiting: usize,
    /// The spans of 64 that have been joined in this block.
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
        (sum[place], carry) = full_add(width, carry, a[place], b[place] & lanes);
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
            let spans = (steps >> (at + 1).min(LEVELS)) + 2;
            Items { rows: vec![none; spans * size], size }
        });
        let quarters = [Quarter {
            span: Span::of_step(width, none, none),
            first_outcome: [none; OUTCOME_PLANES],
        }; QUARTERS];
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

    /// Whether a span of this level is long enough to hold the ends of two games.
    #[inline(always)]
    fn finds_games(&self, level: usize) -> bool {
        1 << level > self.shortest
    }

    /// Joins two spans into one of `LEVEL`. The game across the seam becomes that level's item `number`,
    /// still without its outcome.
    #[inline(always)]
    fn join<const LEVEL: usize>(
        &mut self,
        number: usize,
        first: Span<W>,
        second: Span<W>,
    ) -> Span<W> {
        let width = self.width;
        if self.finds_games(LEVEL) {
            let Items { rows: items, size } = &mut self.items[LEVEL - 1];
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

    /// Gives that item one plane of its outcome. Each span is here the lanes that ended in it, and that
    /// plane of their first game's outcome.
    #[inline(always)]
    fn join_outcomes<const LEVEL: usize>(
        &mut self,
        number: usize,
        plane: usize,
        first: [W::Row; 2],
        second: [W::Row; 2],
    ) -> [W::Row; 2] {
        if self.finds_games(LEVEL) {
            let Items { rows: items, size } = &mut self.items[LEVEL - 1];
            items[number * *size + 1 + plane] = second[1];
        }
        [first[0] | second[0], second[1] ^ ((first[1] ^ second[1]) & first[0])]
    }

    pub fn count_block(&mut self, steps: BlockOfEnds<W>, histogram: &mut Histogram<W>) {
        let width = self.width;
        width.run(
            #[inline(always)]
            || {
                let ends = steps.ends.as_chunks().0;
                let thrown = steps.thrown.as_chunks().0;
                let rounds = steps.rounds.as_chunks().0;
                for (number, ((ends, thrown), rounds)) in
                    ends.iter().zip(thrown).zip(rounds).enumerate()
                {
                    self.join_steps(number, ends, thrown, rounds, steps.outcomes);
                    self.waiting += 1;
                    if self.waiting == QUARTERS {
                        self.join_quarters();
                    }
                }
            },
        );
        self.hand_on_items(steps.ends.len(), histogram);
    }

    /// Joins single steps into the next quarter, which is the block's quarter `number`.
    #[inline(always)]
    fn join_steps(
        &mut self,
        number: usize,
        ends: &[W::Row; STEPS_AT_ONCE],
        thrown: &[W::Row; STEPS_AT_ONCE],
        rounds: &[usize; STEPS_AT_ONCE],
        outcomes: &[Vec<W::Row>],
    ) {
        // Spells out the whole tree of joins, depth first, so that few spans are alive at once. `$leaf`
        // makes the span of one `$step`, and `$at` is a span's place among those of its level.
        macro_rules! tree {
            ($step:ident => $leaf:expr, $join:ident($($plane:ident)?), at: $at:expr, levels:) => {{
                let $step = $at;
                $leaf
            }};
            ($step:ident => $leaf:expr, $join:ident($($plane:ident)?), at: $at:expr,
                levels: $level:literal $($lower:literal)*
            ) => {{
                let first = tree!($step => $leaf, $join($($plane)?), at: 2 * $at, levels: $($lower)*);
                let second = tree!($step => $leaf, $join($($plane)?), at: 2 * $at + 1, levels: $($lower)*);
                self.$join::<$level>(number * (STEPS_AT_ONCE >> $level) + $at, $($plane,)? first, second)
            }};
        }
        let width = self.width;
        let quarter = self.waiting % QUARTERS;
        self.quarters[quarter].span = tree!(
            step => Span::of_step(width, ends[step], thrown[step]), join(), at: 0, levels: 4 3 2 1
        );
        for (plane, outcomes) in outcomes.iter().enumerate() {
            let [_, first_outcome] = tree!(
                step => [ends[step], outcomes[rounds[step]]], join_outcomes(plane), at: 0, levels: 4 3 2 1
            );
            self.quarters[quarter].first_outcome[plane] = first_outcome;
        }
    }

    /// Joins the quarters into a span of 64, and measures the games that were under way when it began.
    #[inline(never)]
    fn join_quarters(&mut self) {
        let width = self.width;
        let number = self.wholes;
        width.run(
            #[inline(always)]
            || {
                let first =
                    self.join::<5>(2 * number, self.quarters[0].span, self.quarters[1].span);
                let second =
                    self.join::<5>(2 * number + 1, self.quarters[2].span, self.quarters[3].span);
                let whole = self.join::<6>(number, first, second);
                let start = number * self.items[LEVELS].size;
                for plane in 0..self.outcome_planes {
                    let [a, b, c, d] = [0, 1, 2, 3].map(|quarter| {
                        [
                            self.quarters[quarter].span.ended,
                            self.quarters[quarter].first_outcome[plane],
                        ]
                    });
                    let halves = (
                        self.join_outcomes::<5>(2 * number, plane, a, b),
                        self.join_outcomes::<5>(2 * number + 1, plane, c, d),
                    );
                    self.items[LEVELS].rows[start + 1 + plane] =
                        self.join_outcomes::<6>(number, plane, halves.0, halves.1)[1];
                }
                self.too_old |= add_planes(width, &mut self.age, &whole.before);
                let item = &mut self.items[LEVELS].rows[start..];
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

    /// Gives the histogram the items of a block of `steps`.
    fn hand_on_items(&mut self, steps: usize, histogram: &mut Histogram<W>) {
        let wholes = std::mem::take(&mut self.wholes);
        for level in (1..=LEVELS).filter(|&level| self.finds_games(level)) {
            let Items { rows: items, size } = &self.items[level - 1];
            let count = if 1 << level <= STEPS_AT_ONCE {
                steps >> level
            } else {
                wholes << (LEVELS - level)
            };
            // A span with just room for the shortest game finds no other.
            if 1 << level == self.shortest + 1 {
                histogram.add_of_value(&items[..count * size], level, self.shortest as u64 - 1);
            } else {
                histogram.add(&items[..count * size], level);
            }
        }
        let Items { rows: oldest, size } = &self.items[LEVELS];
        histogram.add(&oldest[..wholes * size], self.age.len());
    }

    pub fn finish(&mut self, histogram: &mut Histogram<W>) {
        let nothing = Span::of_step(self.width, self.width.none(), self.width.none());
        for quarter in &mut self.quarters[self.waiting..] {
            quarter.span = nothing;
        }
        self.join_quarters();
        self.hand_on_items(0, histogram);
    }
}
