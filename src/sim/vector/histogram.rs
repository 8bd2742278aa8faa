//! Counts games by outcome and value, where both are numbers in bit planes.
//!
//! An *item* is a row of the lanes that hold a game, then the planes of its outcome, then those of
//! its value, and empty ones up to [`Histogram::LOW`] planes.

use fearless_simd::prelude::*;

use super::{Width, log::Log};
use crate::sim::{Bins, RaceTally};

const MOST_SUBSETS: usize = 16;
const MOST_GROUPS: usize = 512;

/// The bins of values below this are looked up, which spares a division.
const LISTED_VALUES: usize = 4096;

pub(super) struct Histogram<W: Width> {
    width: W,
    bins: Bins,
    /// What an item's value of 0 stands for, and the values from there that are not in the last bin.
    least: u64,
    pub reach: u64,
    outcomes: usize,
    pub outcome_planes: usize,
    /// For each *group*, which is a setting of the higher planes, and each subset of the low ones:
    /// the games that had at least those.
    sums: Vec<[W::Row; MOST_SUBSETS]>,
    /// What turns each higher plane into the lanes that agree with the present group.
    flips: Vec<W::Row>,
    /// The games that were counted one by one: each cell of a tally's histogram, for each unit.
    cells: Vec<u64>,
    /// The first cell of each small value.
    listed: Box<[u32; LISTED_VALUES]>,
}

/// Counts games whose values are known outright.
pub(super) struct Cells<'a, W> {
    cells: &'a mut [u64],
    listed: &'a [u32; LISTED_VALUES],
    bins: &'a Bins,
    outcomes: usize,
    width: std::marker::PhantomData<W>,
}

impl<W: Width> Cells<'_, W> {
    #[inline(always)]
    pub fn add(&mut self, unit: usize, outcome: usize, value: u64, games: u64) {
        let first = if value < LISTED_VALUES as u64 {
            self.listed[value as usize] as usize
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
        let listed =
            Box::new(std::array::from_fn(|value| (bins.holding(value as u64) * outcomes) as u32));
        Self {
            width,
            listed,
            bins,
            least,
            reach,
            outcomes,
            outcome_planes,
            sums: Vec::new(),
            flips: Vec::new(),
            cells: vec![0; bins.count * outcomes * W::UNITS],
        }
    }

    /// The rows of an item whose value has so many planes.
    pub fn item_size(&self, value_planes: usize) -> usize {
        1 + Self::LOW.max(self.outcome_planes + value_planes)
    }

    /// Counts by whichever way is quicker for so many games and values.
    pub fn add(&mut self, items: &[W::Row], value_planes: usize) {
        let width = self.width;
        let size = self.item_size(value_planes);
        let groups = (u128::from(self.reach.min(1 << value_planes)) << self.outcome_planes)
            .div_ceil(Self::SUBSETS as u128);
        width.run(
            #[inline(always)]
            || {
                // In vector operations, of which only the widest vectors have one for counting ones.
                let a_group = Self::SUBSETS * if W::UNITS == 8 { 3 } else { 8 };
                let is_cheap = groups <= 2
                    || groups <= MOST_GROUPS as u128 && {
                        let mut games = width.none();
                        for item in items.chunks_exact(size) {
                            games += item[0].count_ones();
                        }
                        groups as usize * a_group * (items.len() / size)
                            < games.reduce_sum() as usize * (12 + 4 * size / W::UNITS)
                    };
                if is_cheap {
                    self.add_by_subsets(items, size, groups as usize)
                } else {
                    self.add_by_lanes(items, size)
                }
            },
        );
    }

    /// The same for items that can only have this value, whatever their planes say.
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
                    (0..W::UNITS).for_each(|unit| cells.add(unit, outcome, value, games[unit]));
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
        self.flips.resize(size - 1 - Self::LOW, width.none());
        let flips = &mut self.flips[..];
        let mut next = 0;
        while next < groups {
            let group = next;
            let kept = &mut self.sums[next];
            next += 1;
            // Most groups of a lone item are empty, and so are long runs of them.
            if items.len() == size {
                let run = group.trailing_zeros().min(3) as usize;
                if !width.any(lanes_in_group(width, items, group, run)) {
                    next = group + (1 << run);
                    continue;
                }
            }
            for (place, flip) in flips.iter_mut().enumerate() {
                *flip = width.all_if(group.unbounded_shr(place as u32).is_multiple_of(2));
            }
            let mut sums = [width.none(); MOST_SUBSETS];
            for item in items.chunks_exact(size) {
                let mut lanes = item[0];
                let [a, b, c, d] = [item[1], item[2], item[3], item[Self::LOW]];
                for (&plane, &flip) in item[1 + Self::LOW..].iter().zip(flips.iter()) {
                    lanes &= plane ^ flip;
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

    /// Takes the lowest lane of every unit at a time.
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
            listed: &self.listed,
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
                (0..Self::SUBSETS)
                    .filter(|subset| subset & plane == 0)
                    .for_each(|subset| games[subset] -= games[subset | plane]);
            }
            for (cell, games) in
                (group * Self::SUBSETS..).zip(games).filter(|&(_, games)| games > 0)
            {
                let value = cell >> self.outcome_planes;
                let outcome = cell % (1 << self.outcome_planes);
                tally.histogram
                    [self.bins.holding(self.least + value as u64) * self.outcomes + outcome] +=
                    games;
            }
        }
        let (bins, last) = tally.histogram.split_at_mut((self.bins.count - 1) * self.outcomes);
        for (outcome, last) in last.iter_mut().enumerate() {
            *last = tally.counts[outcome]
                - bins.iter().skip(outcome).step_by(self.outcomes).sum::<u64>();
        }
    }
}

/// Or in any group that differs from it only in the `ignored` lowest planes.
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
