//! Counts games by outcome and value, where both are numbers in bit planes.
//!
//! Games come as *items*. An item is a row of the lanes that hold a game, then the planes of its
//! outcome, then those of its value, and empty ones up to [`Histogram::LOW`] planes. Together those
//! planes spell each lane's *cell* of the histogram.
//!
//! Where games are many and cells few, no lane is visited. For each *subset* of the low planes, the
//! lanes that have all of them are counted, and the counts of the cells follow by subtraction at the
//! end. With two planes and five lanes:
//!
//! ```text
//!                        count     cell
//! all lanes    11111       5       00: 5 - 3 - 2 + 1 = 1
//! a            11010       3       01: 3 - 1 = 2
//! b            10100       2       10: 2 - 1 = 1
//! a and b      10000       1       11: 1
//! ```
//!
//! That is done for each *group*, which is one setting of the higher planes. Where that would cost more
//! than visiting each game, each game is visited.

use fearless_simd::prelude::*;

use super::{Width, log::Log};
use crate::sim::{Bins, RaceTally};

const MOST_SUBSETS: usize = 16;
const MOST_GROUPS: usize = 512;

/// The bins of values below this are looked up, which spares a division.
const SMALL_VALUES: usize = 4096;

pub(super) struct Histogram<W: Width> {
    width: W,
    bins: Bins,
    /// What an item's value of 0 stands for.
    least: u64,
    /// How many values from there on are not in the last bin.
    pub reach: u64,
    outcomes: usize,
    pub outcome_planes: usize,
    /// For each group and each subset of the low planes, the games that had at least those planes.
    sums: Vec<[W::Row; MOST_SUBSETS]>,
    /// XOR with these turns each higher plane into the lanes that agree with the present group.
    masks: Vec<W::Row>,
    /// The games that were counted one by one: each cell of a tally's histogram, for each unit.
    cells: Vec<u64>,
    /// For each small value, the first cell of its bin.
    first_cells: Box<[u32; SMALL_VALUES]>,
}

/// Counts games whose values are known outright.
pub(super) struct Cells<'a, W> {
    cells: &'a mut [u64],
    first_cells: &'a [u32; SMALL_VALUES],
    bins: &'a Bins,
    outcomes: usize,
    width: std::marker::PhantomData<W>,
}

impl<W: Width> Cells<'_, W> {
    #[inline(always)]
    pub fn add(&mut self, unit: usize, outcome: usize, value: u64, games: u64) {
        let first = if value < SMALL_VALUES as u64 {
            self.first_cells[value as usize] as usize
        } else {
            self.bins.holding(value) * self.outcomes
        };
        self.cells[(first + outcome) * W::UNITS + unit] += games;
    }
}

impl<W: Width> Histogram<W> {
    /// The planes whose subsets are counted together, with a sum for each in a register.
    const LOW: usize = if W::UNITS == 8 { 4 } else { 3 };
    const SUBSETS: usize = 1 << Self::LOW;

    /// `can_draw` says whether there is an outcome besides the players'.
    pub fn new(width: W, log: &Log<W>, can_draw: bool, bins: Bins, least: u64) -> Self {
        let outcome_planes =
            (log.players() + usize::from(can_draw)).next_power_of_two().ilog2() as usize;
        let outcomes = log.players() + 1;
        let reach = bins.first + (bins.count as u64 - 1) * bins.width - least;
        let first_cells =
            Box::new(std::array::from_fn(|value| (bins.holding(value as u64) * outcomes) as u32));
        Self {
            width,
            first_cells,
            bins,
            least,
            reach,
            outcomes,
            outcome_planes,
            sums: Vec::new(),
            masks: Vec::new(),
            cells: vec![0; bins.count * outcomes * W::UNITS],
        }
    }

    /// The rows of an item whose value has so many planes.
    pub fn item_size(&self, value_planes: usize) -> usize {
        1 + Self::LOW.max(self.outcome_planes + value_planes)
    }

    /// Counts some items, by whichever method is quicker for so many games and values.
    pub fn add(&mut self, items: &[W::Row], value_planes: usize) {
        let width = self.width;
        let size = self.item_size(value_planes);
        let groups = (u128::from(self.reach.min(1 << value_planes)) << self.outcome_planes)
            .div_ceil(Self::SUBSETS as u128);
        width.run(
            #[inline(always)]
            || {
                if groups <= MOST_GROUPS as u128
                    && self.are_subsets_quicker(items, size, groups as usize)
                {
                    self.add_by_subsets(items, size, groups as usize)
                } else {
                    self.add_by_lanes(items, size)
                }
            },
        );
    }

    #[inline(always)]
    fn are_subsets_quicker(&self, items: &[W::Row], size: usize, groups: usize) -> bool {
        if groups <= 2 {
            return true;
        }
        let mut games = self.width.none();
        for item in items.chunks_exact(size) {
            games += item[0].count_ones();
        }
        // Costs are in vector operations. Only the widest vectors count ones in one.
        let cost_of_a_group = Self::SUBSETS * if W::UNITS == 8 { 3 } else { 8 };
        let cost_of_a_game = 12 + 4 * size / W::UNITS;
        groups * cost_of_a_group * (items.len() / size)
            < games.reduce_sum() as usize * cost_of_a_game
    }

    /// Counts items that can only have this value, whatever their planes say.
    pub fn add_of_value(&mut self, items: &[W::Row], value_planes: usize, value: u64) {
        let width = self.width;
        let size = self.item_size(value_planes);
        let planes = self.outcome_planes;
        let value = self.least + value;
        let outcomes = self.outcomes.min(1 << planes);
        let mut cells = self.cells();
        width.run(
            #[inline(always)]
            || {
                for outcome in 0..outcomes {
                    let mut games = width.none();
                    for item in items.chunks_exact(size) {
                        games +=
                            lanes_with(width, item[0], &item[1..1 + planes], outcome).count_ones();
                    }
                    for unit in 0..W::UNITS {
                        cells.add(unit, outcome, value, games[unit]);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn add_by_subsets(&mut self, items: &[W::Row], size: usize, groups: usize) {
        let width = self.width;
        if self.sums.len() < groups {
            self.sums.resize(groups, [width.none(); MOST_SUBSETS]);
        }
        self.masks.resize(size - 1 - Self::LOW, width.none());
        let masks = &mut self.masks[..];
        let mut next = 0;
        while next < groups {
            let group = next;
            let kept = &mut self.sums[next];
            next += 1;
            // Most groups of a lone item are empty, so up to eight neighbours are ruled out at once.
            if items.len() == size {
                let run = group.trailing_zeros().min(3) as usize;
                if !width.any(lanes_in_group(width, items, group, run)) {
                    next = group + (1 << run);
                    continue;
                }
            }
            for (place, mask) in masks.iter_mut().enumerate() {
                *mask = width.all_if(group.unbounded_shr(place as u32).is_multiple_of(2));
            }
            let mut sums = [width.none(); MOST_SUBSETS];
            for item in items.chunks_exact(size) {
                let mut lanes = item[0];
                let [a, b, c, d] = [item[1], item[2], item[3], item[Self::LOW]];
                for (&plane, &mask) in item[1 + Self::LOW..].iter().zip(masks.iter()) {
                    lanes &= plane ^ mask;
                }
                // Spelled out, since nested loops are left rolled and at half the speed.
                let low = [lanes, lanes & a, lanes & b, lanes & a & b];
                for at in 0..4 {
                    sums[at] += low[at].count_ones();
                    sums[4 + at] += (low[at] & c).count_ones();
                    if Self::LOW == 4 {
                        sums[8 + at] += (low[at] & d).count_ones();
                        sums[12 + at] += (low[at] & c & d).count_ones();
                    }
                }
            }
            for (kept, &sum) in kept[..Self::SUBSETS].iter_mut().zip(&sums) {
                *kept += sum;
            }
        }
    }

    /// Visits each game, taking the lowest lane of every unit at a time.
    #[inline(always)]
    fn add_by_lanes(&mut self, items: &[W::Row], size: usize) {
        let width = self.width;
        let planes = self.outcome_planes;
        let least = self.least;
        let mut cells = self.cells();
        for item in items.chunks_exact(size) {
            let mut lanes = item[0];
            let (outcome, value) = item[1..].split_at(planes);
            while width.any(lanes) {
                let lowest = lanes & (width.none() - lanes);
                lanes ^= lowest;
                let outcomes = number_in(width, outcome, lowest);
                let values = number_in(width, value, lowest);
                for unit in 0..W::UNITS {
                    cells.add(
                        unit,
                        outcomes[unit] as usize,
                        least + values[unit],
                        u64::from(lowest[unit] != 0),
                    );
                }
            }
        }
    }

    #[inline(always)]
    pub fn cells(&mut self) -> Cells<'_, W> {
        Cells {
            cells: &mut self.cells,
            first_cells: &self.first_cells,
            bins: &self.bins,
            outcomes: self.outcomes,
            width: std::marker::PhantomData,
        }
    }

    /// Gives a unit's tally its histogram. The last bin gets whatever the others do not have.
    pub fn finish(&self, unit: usize, tally: &mut RaceTally) {
        tally.histogram = self.cells.iter().skip(unit).step_by(W::UNITS).copied().collect();
        for (group, sums) in self.sums.iter().enumerate() {
            // From the games that had at least each subset to those that had exactly it (Möbius).
            let mut games = sums.each_ref().map(|sum| sum[unit]);
            for plane in (0..Self::LOW).map(|place| 1 << place) {
                for subset in (0..Self::SUBSETS).filter(|subset| subset & plane == 0) {
                    games[subset] -= games[subset | plane];
                }
            }
            for (cell, games) in
                (group * Self::SUBSETS..).zip(games).filter(|&(_, games)| games > 0)
            {
                let value = cell >> self.outcome_planes;
                let outcome = cell % (1 << self.outcome_planes);
                let bin = self.bins.holding(self.least + value as u64);
                tally.histogram[bin * self.outcomes + outcome] += games;
            }
        }
        let (bins, last) = tally.histogram.split_at_mut((self.bins.count - 1) * self.outcomes);
        for (outcome, last) in last.iter_mut().enumerate() {
            *last = tally.counts[outcome]
                - bins.iter().skip(outcome).step_by(self.outcomes).sum::<u64>();
        }
    }
}

/// The item's lanes that are in `group`, or in one that differs only in its `ignored` lowest planes.
#[inline(always)]
fn lanes_in_group<W: Width>(width: W, item: &[W::Row], group: usize, ignored: usize) -> W::Row {
    lanes_with(
        width,
        item[0],
        item.get(1 + Histogram::<W>::LOW + ignored..).unwrap_or_default(),
        group >> ignored,
    )
}

/// Those of `lanes` in which `planes` have this number.
#[inline(always)]
fn lanes_with<W: Width>(
    width: W,
    mut lanes: W::Row,
    planes: &[W::Row],
    mut number: usize,
) -> W::Row {
    for &plane in planes {
        lanes &= plane ^ width.all_if(number.is_multiple_of(2));
        number /= 2;
    }
    lanes
}

/// For each unit, the number that `planes` have in its one `lane`.
#[inline(always)]
fn number_in<W: Width>(width: W, planes: &[W::Row], lane: W::Row) -> W::Row {
    let mut number = width.none();
    for &plane in planes.iter().rev() {
        number = number
            + number
            + (plane & lane).simd_eq(width.none()).select(width.none(), width.splat(1));
    }
    number
}

/// Adds to the `planes` of an outcome that it is `outcome` in `lanes`.
#[inline(always)]
pub(super) fn mark_outcome<W: Width>(planes: &mut [W::Row], outcome: usize, lanes: W::Row) {
    for (place, plane) in planes.iter_mut().enumerate() {
        if outcome >> place & 1 == 1 {
            *plane |= lanes;
        }
    }
}
