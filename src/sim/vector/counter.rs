//! Arithmetic on a whole number in every lane at once.
//!
//! Row `k`, or *plane* `k`, holds bit `k` of every lane's number. Adding is then a chain of full adders,
//! and costs the same for 512 lanes as for these four:
//!
//! ```text
//! numbers   3 0 2 1
//! plane 1   1 0 1 0
//! plane 0   1 0 0 1
//! ```

use fearless_simd::prelude::*;

use super::{Width, ternary::full_add};
use crate::limits;

/// Enough planes for the points of the longest game, and of one block.
const PLANES: usize = limits::FLIPS.ilog2() as usize + 1;
const BLOCK_PLANES: usize = limits::CARDS.ilog2() as usize + 1;

/// Rows are counted this many at a time.
pub(super) const GROUP: usize = 4;

/// A whole number in every lane. Plane `k` holds bit `k` of them all.
#[derive(Clone, Copy)]
pub(super) struct Counter<W: Width> {
    pub planes: [W::Row; PLANES],
    /// How many planes are in use. The higher ones may hold anything.
    used: usize,
}

/// Adds 1 in `lanes` to the number whose lowest plane is the first of `planes`.
#[inline(always)]
pub(super) fn increment<W: Width>(planes: &mut [W::Row], mut lanes: W::Row) {
    for plane in planes {
        (*plane, lanes) = (*plane ^ lanes, *plane & lanes);
    }
}

/// Adds `more` to `sum`, which has no fewer planes, and returns the lanes that overflow.
#[inline(always)]
pub(super) fn add_planes<W: Width>(width: W, sum: &mut [W::Row], more: &[W::Row]) -> W::Row {
    let mut carry = width.none();
    for (place, plane) in sum.iter_mut().enumerate() {
        (*plane, carry) =
            full_add(width, carry, *plane, more.get(place).copied().unwrap_or(width.none()));
    }
    carry
}

impl<W: Width> Counter<W> {
    #[inline(always)]
    pub fn used_planes(&self) -> &[W::Row] {
        &self.planes[..self.used]
    }

    #[inline(always)]
    pub fn constant(width: W, value: usize) -> Self {
        let mut planes = [width.none(); PLANES];
        for (bit, plane) in planes.iter_mut().enumerate() {
            *plane = width.all_if(value >> bit & 1 == 1);
        }
        Self { planes, used: value.max(1).ilog2() as usize + 1 }
    }

    /// 1 in `lanes`, and 0 in the rest.
    #[inline(always)]
    pub fn one_in(width: W, lanes: W::Row) -> Self {
        let mut counter = Self::constant(width, 0);
        counter.planes[0] = lanes;
        counter
    }

    /// Sets each lane's number to how many of `rows` have that lane. They come in whole groups.
    #[inline(always)]
    pub fn count(&mut self, width: W, rows: &[W::Row]) {
        // With the planes fixed at compile time, they stay in registers.
        match rows.len() {
            ..32 => self.count_in::<5>(width, rows),
            32..128 => self.count_in::<7>(width, rows),
            _ => self.count_in::<BLOCK_PLANES>(width, rows),
        }
    }

    /// Carry-save addition fills the two low planes, so only one carry a group ripples on.
    #[inline(always)]
    fn count_in<const USED: usize>(&mut self, width: W, rows: &[W::Row]) {
        let mut planes = [width.none(); USED];
        for &[a, b, c, d] in rows.as_chunks::<GROUP>().0 {
            let (first, second, carry);
            (planes[0], first) = full_add(width, planes[0], a, b);
            (planes[0], second) = full_add(width, planes[0], c, d);
            (planes[1], carry) = full_add(width, planes[1], first, second);
            increment::<W>(&mut planes[2..], carry);
        }
        self.planes[..USED].copy_from_slice(&planes);
        self.used = USED;
    }

    /// Adds `other` in `lanes`.
    #[inline(always)]
    pub fn add(&mut self, width: W, other: &Self, lanes: W::Row) {
        let mut more = [width.none(); PLANES];
        for (more, &plane) in more.iter_mut().zip(other.used_planes()) {
            *more = plane & lanes;
        }
        self.planes[self.used..].fill(width.none());
        self.used = PLANES;
        add_planes(width, &mut self.planes, &more);
    }

    /// Takes 1 off in `lanes`.
    #[inline(always)]
    pub fn decrement(&mut self, mut lanes: W::Row) {
        for plane in &mut self.planes[..self.used] {
            *plane ^= lanes;
            lanes &= *plane;
        }
    }

    /// The lanes where this is greater than `other`, which counted as many rows.
    #[inline(always)]
    pub fn exceeds(&self, width: W, other: &Self) -> W::Row {
        let mut greater = width.none();
        for (&ours, &theirs) in self.planes[..self.used].iter().zip(&other.planes) {
            // From the lowest plane up, wherever the two differ, this plane's bit decides.
            greater ^= (greater ^ ours) & (ours ^ theirs);
        }
        greater
    }

    /// For each unit, the sum over its `lanes`.
    #[inline(always)]
    pub fn sum(&self, width: W, lanes: W::Row) -> W::Row {
        let mut sum = width.none();
        for &plane in self.planes[..self.used].iter().rev() {
            sum = sum + sum + (plane & lanes).count_ones();
        }
        sum
    }

    /// One lane's number.
    pub fn value(&self, unit: usize, lane: usize) -> u64 {
        self.planes[..self.used]
            .iter()
            .rev()
            .fold(0, |value, plane| value << 1 | plane[unit] >> lane & 1)
    }
}
