//! Measures every game's length without visiting its lane.
//!
//! Steps are joined into *spans* of 2, 4, ... 64. When two spans are joined, each lane has at most one
//! game that begins in the first and ends in the second, and its length is a sum of bit planes.
//!
//! A span is these rows: the lanes that ended a game in it; the planes of the throws before the one
//! that ended the first; those of the throws after the last; and those of the first game's outcome.
//! Where no game ended, both numbers are all the throws.

use super::{
    Width,
    counter::{add_planes, full_add},
    histogram::{Histogram, mark_outcome},
    log::Log,
};
use crate::sim::{Bins, RaceTally};

const LEVELS: usize = 6;
const STEPS: usize = 1 << LEVELS;

pub(super) struct GameLengths<W: Width> {
    width: W,
    shortest: usize,
    histogram: Histogram<W>,
    /// The spans of each level, from single steps up, and the games that each level's joins find.
    spans: [Vec<W::Row>; LEVELS + 1],
    items: [Vec<W::Row>; LEVELS],
    steps: usize,
    /// The throws so far of each lane's game, and the lanes where that is beyond the planes.
    age: Vec<W::Row>,
    too_old: W::Row,
    oldest: Vec<W::Row>,
}

impl<W: Width> GameLengths<W> {
    pub fn new(width: W, log: &Log<W>, shortest: usize, bins: Bins) -> Self {
        // An item's value leaves out the throw that ended the game.
        let histogram = Histogram::new(width, log, log.can_tie, bins, 1);
        let planes = (histogram.reach.next_power_of_two().ilog2() as usize).max(LEVELS + 1);
        Self {
            width,
            shortest,
            spans: std::array::from_fn(|level| {
                vec![width.none(); (STEPS >> level) * (3 + 2 * level + histogram.outcome_planes)]
            }),
            items: std::array::from_fn(|level| {
                vec![width.none(); (STEPS >> (level + 1)) * histogram.item_size(level + 1)]
            }),
            steps: 0,
            age: vec![width.none(); planes],
            too_old: width.none(),
            oldest: vec![width.none(); histogram.item_size(planes)],
            histogram,
        }
    }

    pub fn take(&mut self, log: &Log<W>, thrown: &[W::Row]) {
        let (width, planes) = (self.width, self.histogram.outcome_planes);
        width.run(
            #[inline(always)]
            || {
                let mut outcome = [width.none(); 7];
                for round in 0..log.rounds {
                    let outcome = &mut outcome[..planes];
                    outcome.fill(width.none());
                    let mut drawn = log.ended()[round];
                    for player in usize::from(!log.can_tie)..log.players {
                        mark_outcome::<W>(outcome, player, log.won(player)[round]);
                        drawn ^= log.won(player)[round];
                    }
                    if log.can_tie {
                        mark_outcome::<W>(outcome, log.players, drawn);
                    }
                    for (&end, &thrown) in log.ends[round * log.round..][..log.round]
                        .iter()
                        .zip(&thrown[round * log.round..])
                    {
                        let (span, goes_on) = (
                            &mut self.spans[0][self.steps * (3 + planes)..][..3 + planes],
                            thrown & !end,
                        );
                        span[..3].copy_from_slice(&[end, goes_on, goes_on]);
                        for (own, &plane) in span[3..].iter_mut().zip(outcome.iter()) {
                            *own = plane & end;
                        }
                        self.steps += 1;
                        if self.steps == STEPS {
                            self.join_all();
                        }
                    }
                }
            },
        );
    }

    #[inline(never)]
    fn join_all(&mut self) {
        self.steps = 0;
        self.join::<1>();
        self.join::<2>();
        self.join::<3>();
        self.join::<4>();
        self.join::<5>();
        self.join::<6>();
        self.join_to_the_past();
    }

    /// Makes the spans of `LEVEL`, from those whose numbers have `LEVEL` planes.
    fn join<const LEVEL: usize>(&mut self) {
        let (width, outcomes, item_size) =
            (self.width, self.histogram.outcome_planes, self.histogram.item_size(LEVEL));
        let ((halves, wholes), items) =
            (self.spans.split_at_mut(LEVEL), &mut self.items[LEVEL - 1]);
        let size = 1 + 2 * LEVEL + outcomes;
        // A span of so few steps cannot hold both ends of a game.
        let has_games = 1 << LEVEL > self.shortest;
        width.run(
            #[inline(always)]
            || {
                let (pairs, wholes) = (
                    halves[LEVEL - 1].chunks_exact(2 * size),
                    wholes[0].chunks_exact_mut(size + 2),
                );
                for ((pair, whole), item) in
                    pairs.zip(wholes).zip(items.chunks_exact_mut(item_size))
                {
                    let ((first, first_outcome), (second, second_outcome)) = (
                        pair[..size].split_at(1 + 2 * LEVEL),
                        pair[size..].split_at(1 + 2 * LEVEL),
                    );
                    let (before, after) = (1..1 + LEVEL, 1 + LEVEL..1 + 2 * LEVEL);
                    let (whole, outcome) = whole.split_at_mut(3 + 2 * LEVEL);
                    whole[0] = first[0] | second[0];
                    add::<W, LEVEL>(
                        width,
                        &first[before.clone()],
                        &second[before.clone()],
                        !first[0],
                        &mut whole[1..2 + LEVEL],
                    );
                    add::<W, LEVEL>(
                        width,
                        &second[after.clone()],
                        &first[after.clone()],
                        !second[0],
                        &mut whole[2 + LEVEL..],
                    );
                    for (own, (&early, &late)) in
                        outcome.iter_mut().zip(first_outcome.iter().zip(second_outcome))
                    {
                        *own = early | (late & !first[0]);
                    }
                    if has_games {
                        item[0] = first[0] & second[0];
                        for (own, &plane) in item[1..].iter_mut().zip(second_outcome) {
                            *own = plane;
                        }
                        add::<W, LEVEL>(
                            width,
                            &first[after],
                            &second[before],
                            width.all(),
                            &mut item[1 + outcomes..][..LEVEL],
                        );
                    }
                }
            },
        );
        if has_games {
            self.histogram.add(items, LEVEL);
        }
    }

    /// Takes the games that were under way when the longest span began.
    fn join_to_the_past(&mut self) {
        let (width, outcomes, planes) = (self.width, self.histogram.outcome_planes, self.age.len());
        width.run(
            #[inline(always)]
            || {
                let (ended, numbers) = (self.spans[LEVELS][0], &self.spans[LEVELS][1..]);
                let (before, after, outcome) = (
                    &numbers[..=LEVELS],
                    &numbers[LEVELS + 1..][..=LEVELS],
                    &numbers[2 * LEVELS + 2..],
                );
                self.too_old |= add_planes(width, &mut self.age, before);
                self.oldest[0] = ended & !self.too_old;
                self.oldest[1..][..outcomes].copy_from_slice(outcome);
                self.oldest[1 + outcomes..][..planes].copy_from_slice(&self.age);
                for (place, age) in self.age.iter_mut().enumerate() {
                    *age = (*age & !ended)
                        | (after.get(place).copied().unwrap_or(width.none()) & ended);
                }
                self.too_old &= !ended;
            },
        );
        self.histogram.add(&self.oldest, planes);
    }

    pub fn finish(mut self, tallies: &mut [RaceTally]) {
        self.spans[0][self.steps * (3 + self.histogram.outcome_planes)..].fill(self.width.none());
        self.join_all();
        tallies.iter_mut().enumerate().for_each(|(unit, tally)| self.histogram.finish(unit, tally));
    }
}

/// Makes `sum` `a`, plus `b` in `lanes`. It takes the carry if it has a plane for it.
#[inline(always)]
fn add<W: Width, const PLANES: usize>(
    width: W,
    a: &[W::Row],
    b: &[W::Row],
    lanes: W::Row,
    sum: &mut [W::Row],
) {
    let mut carry = width.none();
    for place in 0..PLANES {
        (sum[place], carry) = full_add::<W>(carry, a[place], b[place] & lanes);
    }
    if let Some(top) = sum.get_mut(PLANES) {
        *top = carry;
    }
}
