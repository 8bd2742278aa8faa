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

use super::sorting::{Buckets, Point};
use crate::{
    battery::views::{Evidence, View},
    numbers::bits::Bits,
};

/// Among this many keys, about seven pairs of the spacings below the mean are equal.
const RECORDS: usize = 1 << INDEX_BITS;
const INDEX_BITS: u32 = 23;

/// Only a stream that other views fail has more equal spacings than this.
const MOST_SPACINGS: usize = 256;

/// How far from 0 a half may be, and the most that the chance of that can be.
const SLACK: u32 = 2;
const CHANCE: f64 = 2.0 * (2 * SLACK + 1) as f64 / (1u64 << 32) as f64;

/// The share of her wealth that the gambler stakes each time.
const STAKE: f64 = 0.25;

#[derive(Clone, Copy)]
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

/// The spacings below the mean, sorted. That leaves room for the index of each one's lower record,
/// in the low bits.
fn short_spacings(records: &Buckets<Record>) -> Buckets<u64> {
    let mut spacings = Buckets::new(RECORDS);
    let mut lower: Option<u64> = None;
    records.iter().take(RECORDS).enumerate().for_each(|(index, Record { key, .. })| {
        if let Some(lower) = lower.replace(key) {
            let is_short = (1..1 << (64 - INDEX_BITS)).contains(&(key - lower));
            spacings.push_if(is_short, (key - lower) << INDEX_BITS | (index as u64 - 1));
        }
    });
    spacings.sort();
    spacings
}

/// Pairs of sides with equal spacings, among sorted `records`. No key is in two sides.
fn parallelograms(records: &Buckets<Record>) -> Vec<[Side; 2]> {
    let side = |spacing: u64| {
        let mut from_lower = records.iter().skip(spacing as usize % RECORDS);
        Some(Side([from_lower.next()?, from_lower.next()?]))
    };
    let spacings = short_spacings(records);
    let neighbours = spacings.neighbours();
    let equals = neighbours.filter(|[one, other]| one >> INDEX_BITS == other >> INDEX_BITS);
    let mut used = HashSet::new();
    let mut found = Vec::new();
    for [one, other] in equals.take(MOST_SPACINGS) {
        let Some((one, other)) = side(one).zip(side(other)) else { continue };
        let keys: HashSet<u64> = one.0.iter().chain(&other.0).map(|record| record.key).collect();
        if keys.len() == 4 && keys.is_disjoint(&used) {
            used.extend(keys);
            found.push([one, other]);
        }
    }
    found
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
        if self.closed.is_some() {
            return;
        }
        let records = self.records.get_or_insert_with(|| Buckets::new(RECORDS));
        let pairs = bits.values::<u64>().as_chunks().0;
        pairs.iter().for_each(|&[key, follower]| records.push(Record { key, follower }));
        self.count += pairs.len();
        if let Some(mut records) = self.records.take_if(|_| self.count >= RECORDS) {
            records.sort();
            let found = parallelograms(&records);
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
        let keys = [5, 10, 11, 16, 18, 20, 25, 25, 32, 40, 47, 56, 56, 65];
        let mut records = Buckets::new(16);
        keys.into_iter().for_each(|key| records.push(Record { key, follower: 0 }));
        let found = parallelograms(&records);
        let corners = |sides: &[Side; 2]| sides.map(|side| side.0.map(|record| record.key));
        assert_eq!(
            Vec::from_iter(found.iter().map(corners)),
            [[[5, 10], [11, 16]], [[25, 32], [40, 47]]]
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
