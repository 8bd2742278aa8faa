//! Remembers 64-bit keys, to count those that come again.
//!
//! A fresh key is among those remembered with a chance of their number, over the number of keys
//! that there might be. That holds whichever have been forgotten, so a bet on the repeats is fair.

use super::wording;
use crate::stats::Hits;

/// The keys of one bucket, which fill a line of the cache. The first stays for good, so that a
/// return to the start is seen however late it comes. The others are the newest, newest first.
const BUCKET_KEYS: usize = 8;
/// 128 MiB in all.
const MOST_BUCKETS: usize = 1 << 21;
/// This many buckets are fetched at a time, so that their cache misses overlap.
const FETCHED_AT_ONCE: usize = 64;
/// With fewer possible keys than this, the counts say all there is to say.
pub(super) const FEWEST_KEYS: f64 = 1000.0;

pub(super) struct Repeats {
    /// 0 is an empty slot.
    slots: Vec<u64>,
    bucket_bits: u32,
    /// How many equally likely keys there are.
    possible: f64,
    remembered: u64,
    pub keys: u64,
    repeats: u64,
    /// The sum of `remembered` before each key.
    exposure: u128,
}

impl Repeats {
    pub fn new(possible: f64) -> Self {
        let buckets = (possible.min(MOST_BUCKETS as f64) as usize).next_power_of_two();
        Self {
            slots: vec![0; buckets * BUCKET_KEYS],
            bucket_bits: buckets.ilog2(),
            possible,
            remembered: 0,
            keys: 0,
            repeats: 0,
            exposure: 0,
        }
    }

    pub fn read(&mut self, keys: &[u64]) {
        // A bijection whose high bits are well spread. The one key that it takes to 0 is far from any
        // likely one, and is never remembered.
        let spread = |key: u64| (key ^ 0x5851_f42d_4c95_7f2d).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let shift = 64 - self.bucket_bits;
        let start = |key: u64| (key >> shift) as usize * BUCKET_KEYS;
        for keys in keys.chunks(FETCHED_AT_ONCE) {
            let keys = keys.iter().map(|&key| spread(key));
            let ends = |key| self.slots[start(key)] | self.slots[start(key) + BUCKET_KEYS - 1];
            std::hint::black_box(keys.clone().fold(0, |any, key| any | ends(key)));
            for key in keys {
                self.exposure += u128::from(self.remembered);
                let bucket = &mut self.slots[start(key)..][..BUCKET_KEYS];
                if key == 0 {
                    continue;
                } else if bucket.contains(&key) {
                    self.repeats += 1;
                } else if bucket[0] == 0 {
                    bucket[0] = key;
                    self.remembered += 1;
                } else {
                    self.remembered += u64::from(bucket[BUCKET_KEYS - 1] == 0);
                    bucket.copy_within(1..BUCKET_KEYS - 1, 2);
                    bucket[1] = key;
                }
            }
        }
        self.keys += keys.len() as u64;
    }

    pub fn hits(&self) -> Hits {
        Hits::new(self.repeats, self.exposure as f64 / self.possible)
    }

    /// How many equally likely keys would repeat as often as these did, as in `about 2^32`.
    pub fn fitting_size(&self) -> String {
        let size = self.exposure as f64 / self.repeats as f64;
        if size < 1000.0 {
            format!("about {}", wording::about(size.round()))
        } else {
            format!("about 2^{:.0}", size.log2())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{assert_fair, sequences};

    /// With two buckets.
    fn small(possible: f64) -> Repeats {
        Repeats { possible, ..Repeats::new(2.0) }
    }

    #[test]
    fn the_bet_is_fair_though_keys_are_forgotten() {
        let outcome = |keys: Vec<usize>| {
            let mut repeats = small(40.0);
            repeats.read(&Vec::from_iter(0..40));
            assert_eq!(repeats.remembered, 16);
            (repeats.repeats, repeats.exposure) = (0, 0);
            repeats.read(&Vec::from_iter(keys.into_iter().map(|key| key as u64)));
            (40f64.powi(-3), vec![repeats.hits().excess()])
        };
        assert_fair(&Vec::from_iter(sequences(40, 3).map(outcome)), &[-2.0, -0.01, 0.01, 2.0]);
    }

    #[test]
    fn the_first_keys_and_the_newest_are_remembered() {
        let mut repeats = small(1e9);
        repeats.read(&Vec::from_iter(0..1000));
        repeats.read(&[0, 999, 500]);
        assert_eq!(repeats.repeats, 2);
    }
}
