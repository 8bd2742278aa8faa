//! Where two spacings of 64-bit words are equal, whether those of the words after them are too.
//!
//! A good multiplier modulo a 64-bit prime leaves no more equal spacings than chance does. But it
//! carries each chance one over: if `b - a = d - c`, then the same holds of the next four words.
//!
//! The stream is cut into *records* of a key and its follower. The keys alone choose sets of four
//! records with equal spacings, and no record is in two sets. The followers are then still fresh, so
//! each half of their `b - a - d + c` is uniform. The bet is that either half is nearly 0, which
//! allows for carries and for the modulus.

use std::collections::HashSet;

use super::sorting::{Buckets, Point, Sieve, repeats};
use crate::{
    battery::views::{Evidence, View},
    numbers::{bits::Bits, sorting::sort_by_key},
};

/// About eight pairs of spacings are equal among this many keys.
const RECORDS: usize = 1 << 23;

/// Only a stream that other views fail has more equal spacings than this.
const MOST_SPACINGS: usize = 256;

/// How far from 0 a half may be, and the most that the chance of that can be.
const SLACK: u32 = 2;
const CHANCE: f64 = 2.0 * (2 * SLACK + 1) as f64 / (1u64 << 32) as f64;

/// The share of her wealth that the gambler stakes each time.
const STAKE: f64 = 0.25;

#[derive(Clone, Copy, Default)]
struct Record {
    key: u64,
    follower: u64,
}

impl Point for Record {
    fn place(self) -> u64 {
        self.key
    }
}

/// Two records whose keys are neighbours.
#[derive(Clone, Copy)]
struct Side([Record; 2]);

impl Side {
    fn spacing(self) -> u64 {
        self.0[1].key - self.0[0].key
    }

    /// Whether the followers of two sides are about equally far apart.
    fn closes_with(self, other: Self) -> bool {
        [0, 32].into_iter().any(|shift| {
            let [ours, theirs] = [self, other].map(|Self([low, high])| {
                ((high.follower >> shift) as u32).wrapping_sub((low.follower >> shift) as u32)
            });
            ours.wrapping_sub(theirs).wrapping_add(SLACK) <= 2 * SLACK
        })
    }
}

/// Pairs of sides with equal spacings, among `count` sorted `records`. No record is in two sides.
fn parallelograms(records: impl Iterator<Item = Record> + Clone, count: usize) -> Vec<[Side; 2]> {
    let sides = records.scan(Record::default(), |last, record| {
        Some(Side([std::mem::replace(last, record), record]))
    });
    // The first side starts at no record.
    let sides = sides.skip(1);
    let mut wanted = repeats(sides.clone().map(Side::spacing), count);
    wanted.dedup();
    wanted.retain(|&spacing| spacing > 0);
    wanted.truncate(MOST_SPACINGS);
    let mut sieve = Sieve::new(64 * MOST_SPACINGS);
    wanted.iter().for_each(|&spacing| _ = sieve.insert(spacing));

    let mut taken = vec![0; wanted.len()];
    let mut keys = HashSet::new();
    let mut found = Vec::new();
    for side in sides.filter(|side| sieve.may_have(side.spacing())) {
        if let Ok(at) = wanted.binary_search(&side.spacing())
            && taken[at] < 2
            && side.0.iter().all(|record| !keys.contains(&record.key))
        {
            taken[at] += 1;
            keys.extend(side.0.map(|record| record.key));
            found.push(side);
        }
    }
    sort_by_key(&mut found, |side| side.spacing());
    let equals = found.chunk_by(|a, b| a.spacing() == b.spacing());
    equals.filter_map(|sides| sides.try_into().ok()).collect()
}

#[derive(Default)]
pub struct Parallelograms {
    /// `None` before the first record, and after the last.
    records: Option<Buckets<Record>>,
    count: usize,
    /// Whether each parallelogram's followers made one too.
    closed: Option<Vec<bool>>,
}

impl Parallelograms {
    pub const BITS: usize = 128 * RECORDS;
}

impl View for Parallelograms {
    fn read(&mut self, bits: &Bits) {
        let records = self.records.get_or_insert_with(|| Buckets::new(RECORDS));
        let pairs = bits.values::<u64>().as_chunks().0;
        pairs.iter().for_each(|&[key, follower]| records.push(Record { key, follower }));
        self.count += pairs.len();
        if let Some(mut records) = self.records.take_if(|_| self.count >= RECORDS) {
            records.sort();
            let found = parallelograms(records.iter(), RECORDS);
            self.closed = Some(found.iter().map(|[one, other]| one.closes_with(*other)).collect());
        }
    }

    fn evidence(&self) -> Option<Evidence> {
        let closed = self.closed.as_ref()?;
        let hits = closed.iter().filter(|&&is_closed| is_closed).count();
        let log = hits as f64 * (1.0 - STAKE + STAKE / CHANCE).ln()
            + (closed.len() - hits) as f64 * (1.0 - STAKE).ln();
        let finding = format!(
            "where four 64-bit words had b - a = d - c, so had the words after them, \
             in {hits} of {} cases, expected none",
            closed.len()
        );
        Some(Evidence::one_of(1, log, finding))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_choose_sets_of_four_that_share_no_record() {
        let keys = [5, 10, 15, 20, 25, 25, 32, 40, 47, 49, 49];
        let records = keys.map(|key| Record { key, follower: 0 });
        let found = parallelograms(records.into_iter(), keys.len());
        let corners = |sides: &[Side; 2]| sides.map(|side| side.0.map(|record| record.key));
        assert_eq!(
            Vec::from_iter(found.iter().map(corners)),
            [[[5, 10], [15, 20]], [[25, 32], [40, 47]]]
        );
    }

    #[test]
    fn each_half_of_a_follower_has_as_few_winning_values_as_the_odds_say() {
        let side = |low, high| Side([low, high].map(|follower| Record { key: 0, follower }));
        let closes = |follower: u64| side(9, 3 << 32).closes_with(side(1 << 32 | 10, follower));
        let winners = |values: &dyn Fn(u64) -> u64| {
            (-99..99).filter(|&near: &i64| closes(values(near as u32 as u64))).count()
        };
        let both = winners(&|low| 77_777 << 32 | low) + winners(&|high| high << 32 | 77_777);
        assert_eq!(both as f64, CHANCE * 2f64.powi(32));
    }
}
