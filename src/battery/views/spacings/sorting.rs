//! Sorts millions of evenly spread points in linear time. Where the points crowd, it falls back on a
//! general sort.

use crate::system::threads;

/// A bucket has about this many points, and is sorted within the second-level cache.
const BUCKET_POINTS: usize = 1 << 13;

/// Sorting by insertion takes too long where more points than this share a cell.
const CROWDED: u32 = 64;

/// Something with a place on the line from 0 to 2^64.
pub(super) trait Point: Copy + Send {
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
        self.push_if(true, point);
    }

    /// Where `is_kept` follows no pattern, this is quicker than a branch.
    #[inline]
    pub fn push_if(&mut self, is_kept: bool, point: P) {
        let bucket = &mut self.buckets[(point.place() >> (64 - self.top_bits)) as usize];
        bucket.push(point);
        bucket.truncate(bucket.len() - usize::from(!is_kept));
    }

    /// Each point with the next in its bucket. Once sorted, points at one place are such neighbours.
    pub fn neighbours(&self) -> impl Iterator<Item = [P; 2]> {
        self.buckets.iter().flat_map(|bucket| bucket.windows(2)).map(|pair| [pair[0], pair[1]])
    }

    pub fn sort(&mut self) {
        threads::for_each(&mut self.buckets, |(_, bucket)| sort_bucket(bucket, self.top_bits));
    }

    pub fn runs(&self) -> impl Iterator<Item = &[P]> {
        self.buckets.iter().map(Vec::as_slice)
    }

    pub fn iter(&self) -> impl Iterator<Item = P> {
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::seeded;

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn it_agrees_with_a_plain_sort_however_crowded_the_points_are(
            words in prop::collection::vec(any::<u64>(), 0..3000),
            mask in prop::sample::select(vec![u64::MAX, 0xfff << 52, 0xfff, 0x8000_00ff << 32, 0]),
        ) {
            let mut points = Vec::from_iter(words.iter().map(|word| word & mask));
            let mut buckets = Buckets::new(1 << 15);
            points.iter().for_each(|&point| buckets.push(point));
            buckets.sort();
            points.sort_unstable();
            prop_assert_eq!(&Vec::from_iter(buckets.iter()), &points);
            points.dedup();
            let repeats = buckets.neighbours().filter(|[one, other]| one == other).count();
            prop_assert_eq!(repeats, words.len() - points.len());
        }
    }
}
