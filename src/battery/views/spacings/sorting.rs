//! Sorts millions of evenly spread points, and finds the equal ones among their spacings. Both are
//! several times as fast as a general sort, which they fall back on where the points crowd.

use crate::system::threads;

/// A bucket has about this many points, and is sorted within the second-level cache.
const BUCKET_POINTS: usize = 1 << 13;

/// Sorting by insertion takes too long where more points than this share a cell.
const CROWDED: u32 = 64;

/// Something with a place on the line from 0 to 2^64.
pub(super) trait Point: Copy + Default + Send {
    fn place(self) -> u64;
}

impl Point for u64 {
    fn place(self) -> u64 {
        self
    }
}

/// Points, split by the top bits of their places.
pub(super) struct Buckets<P> {
    buckets: Vec<Vec<P>>,
    top_bits: u32,
}

impl<P: Point> Buckets<P> {
    /// With room for `points`, which is a power of two.
    pub fn new(points: usize) -> Self {
        let count = (points / BUCKET_POINTS).clamp(2, 512);
        let room = points / count + points / count / 16;
        let buckets = (0..count).map(|_| Vec::with_capacity(room)).collect();
        Self { buckets, top_bits: count.ilog2() }
    }

    #[inline]
    pub fn push(&mut self, point: P) {
        self.buckets[(point.place() >> (64 - self.top_bits)) as usize].push(point);
    }

    pub fn sort(&mut self) {
        threads::for_each(&mut self.buckets, |(_, bucket)| sort_bucket(bucket, self.top_bits));
    }

    pub fn iter(&self) -> impl Iterator<Item = P> + Clone {
        self.buckets.iter().flatten().copied()
    }
}

/// Sorts points whose `top_bits` are equal. A counting sort deals them into more cells than there
/// are points, so that few are left out of order.
fn sort_bucket<P: Point>(points: &mut [P], top_bits: u32) {
    let cell_bits = points.len().clamp(1, 1 << 14).ilog2() + 2;
    let cell = |point: P| (point.place() << top_bits >> (64 - cell_bits)) as usize;
    let mut next = vec![0u32; 1 << cell_bits];
    points.iter().for_each(|&point| next[cell(point)] += 1);
    let mut sum = 0;
    let mut fullest = 0;
    for count in &mut next {
        fullest = fullest.max(*count);
        sum += std::mem::replace(count, sum);
    }
    if fullest > CROWDED {
        return points.sort_unstable_by_key(|point| point.place());
    }

    let unsorted = points.to_vec();
    for point in unsorted {
        let next = &mut next[cell(point)];
        points[*next as usize] = point;
        *next += 1;
    }
    for mut at in 1..points.len() {
        while at > 0 && points[at - 1].place() > points[at].place() {
            points.swap(at - 1, at);
            at -= 1;
        }
    }
}

/// A set that may claim a few values which it does not have: a Bloom filter.
pub(super) struct Sieve {
    bits: Vec<u64>,
}

impl Sieve {
    pub fn new(values: usize) -> Self {
        Self { bits: vec![0; values.div_ceil(4).max(1).next_power_of_two()] }
    }

    /// The word and the two bits in it that stand for `value`.
    #[inline]
    fn place(&self, value: u64) -> (usize, u64) {
        let hash = (value ^ value >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((hash >> 24) as usize & (self.bits.len() - 1), 1 << (hash >> 58) | 1 << (hash >> 52 & 63))
    }

    #[inline]
    pub fn may_have(&self, value: u64) -> bool {
        let (word, bits) = self.place(value);
        self.bits[word] & bits == bits
    }

    /// Adds `value`, and says whether it may have been there.
    #[inline]
    pub fn insert(&mut self, value: u64) -> bool {
        let (word, bits) = self.place(value);
        let was = self.bits[word];
        self.bits[word] = was | bits;
        was & bits == bits
    }
}

/// Of about `count` `values`, each that equals an earlier one. They are sorted.
pub(super) fn repeats(values: impl Iterator<Item = u64> + Clone, count: usize) -> Vec<u64> {
    let mut seen = Sieve::new(count);
    let mut suspects = Sieve::new(count / 16);
    values.clone().for_each(|value| {
        if seen.insert(value) {
            suspects.insert(value);
        }
    });
    let mut few = Vec::new();
    values.for_each(|value| {
        if suspects.may_have(value) {
            few.push(value);
        }
    });
    few.sort_unstable();
    few.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::seeded;

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn both_agree_with_a_plain_sort_however_crowded_the_points_are(
            words in prop::collection::vec(any::<u64>(), 0..3000),
            mask in prop::sample::select(vec![u64::MAX, 0xfff << 52, 0xfff, 0x8000_00ff << 32, 0]),
        ) {
            let mut points = Vec::from_iter(words.iter().map(|word| word & mask));
            let found = repeats(points.iter().copied(), points.len());
            let mut buckets = Buckets::new(1 << 15);
            points.iter().for_each(|&point| buckets.push(point));
            buckets.sort();
            points.sort_unstable();
            prop_assert_eq!(&Vec::from_iter(buckets.iter()), &points);
            let again = points.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
            prop_assert_eq!(found, Vec::from_iter(again));
        }
    }
}
