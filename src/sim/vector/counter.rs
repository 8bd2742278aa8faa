use fearless_simd::prelude::*;

use super::Width;

/// Enough for 4,096 and a sign.
pub(super) const PLANES: usize = 14;

/// A whole number in every lane. Plane `k` holds bit `k` of them all.
#[derive(Clone, Copy)]
pub(super) struct Counter<W: Width> {
    pub planes: [W::Row; PLANES],
    /// The planes from here on do not count.
    used: usize,
}

/// The sum and the carry of three bits in each lane. `running` is on the shortest path.
#[inline(always)]
pub(super) fn full_add<W: Width>(running: W::Row, a: W::Row, b: W::Row) -> (W::Row, W::Row) {
    let either = a ^ b;
    (running ^ either, (a & b) | (running & either))
}

impl<W: Width> Counter<W> {
    #[inline(always)]
    pub fn constant(width: W, value: usize) -> Self {
        let mut planes = [width.none(); PLANES];
        for (bit, plane) in planes.iter_mut().enumerate() {
            *plane = width.all_if(value >> bit & 1 == 1);
        }
        Self { planes, used: value.max(1).ilog2() as usize + 1 }
    }

    /// Becomes the number of `rows` that each lane is in, using them up. Each pass adds them in
    /// pairs, and leaves half as many carries for the next plane.
    #[inline(always)]
    pub fn count(&mut self, width: W, mut rows: &mut [W::Row]) {
        self.used = 0;
        while !rows.is_empty() {
            let pairs = rows.len() / 2;
            let mut plane = if rows.len() % 2 == 1 { rows[rows.len() - 1] } else { width.none() };
            for pair in 0..pairs {
                (plane, rows[pair]) = full_add::<W>(plane, rows[2 * pair], rows[2 * pair + 1]);
            }
            self.planes[self.used] = plane;
            self.used += 1;
            rows = &mut rows[..pairs];
        }
    }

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

    pub fn value(&self, unit: usize, lane: usize) -> u64 {
        self.planes[..self.used]
            .iter()
            .rev()
            .fold(0, |value, plane| value << 1 | plane[unit] >> lane & 1)
    }
}
