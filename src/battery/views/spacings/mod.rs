//! Birthday spacings, after Marsaglia: join a few words into a point, sort many such points, and
//! count the spacings between neighbours that equal another.
//!
//! The outputs of a generator that multiplies and adds lie on a lattice, where the same spacings
//! come again and again. `walk` has the bet and says why it is fair. It is made afresh on all the
//! points so far whenever their number doubles, and each such *stage* has an equal share.
//! `parallelograms` is a view of its own, for lattices that are too fine for this one.

mod parallelograms;
mod sorting;
mod walk;

pub use parallelograms::Parallelograms;

use self::{sorting::Buckets, walk::Density};
use super::{Evidence, View};
use crate::{numbers::bits::Bits, stats::Excess};

/// The first and the last stage have 2 to these powers of points.
const STAGES: std::ops::RangeInclusive<u32> = 9..=21;

/// A stage keeps so many bits of each point that up to 2 to this power of repeats are expected.
const LOG2_REPEATS: u32 = 5;

/// How a point is made of words.
#[derive(Clone, Copy)]
pub struct PointForm {
    /// The bits of a word.
    width: usize,
    /// The words that give a point some bits each: a single word its highest, others their lowest.
    words: usize,
    /// The words from the start of one point to that of the next.
    stride: usize,
}

impl PointForm {
    /// The most bits that a word gives.
    fn bits_each(self) -> usize {
        self.width.min(64 / self.words)
    }

    /// The words' fields side by side, for the point that starts at bit `start`.
    fn point(self, bits: &Bits, start: usize) -> u64 {
        let each = self.bits_each();
        let field = |word: usize| bits.get(start + word * self.width, each);
        (1..self.words).fold(field(0), |point, word| point << each | field(word))
    }

    /// The `point` with only `kept` bits of each word.
    fn narrowed(self, point: u64, kept: usize) -> u64 {
        let each = self.bits_each();
        if self.words == 1 {
            return point >> (each - kept);
        }
        let field = |word: usize| (point >> (word * each) & ((1 << kept) - 1)) << (word * kept);
        (0..self.words).map(field).sum()
    }

    fn description(self, kept: usize) -> String {
        let Self { width, words, stride } = self;
        let start = if stride > 2 * words { format!(" in every {stride}") } else { String::new() };
        match words {
            1 => format!("the top {kept} bits of each {width}-bit word"),
            _ => format!("the low {kept} bits of {words} {width}-bit words{start}"),
        }
    }
}

pub struct Spacings {
    form: PointForm,
    points: Vec<u64>,
    /// The strongest of the stages so far.
    best: Option<Evidence>,
}

impl Spacings {
    /// The forms for a stream whose words have `width` bits. That width stands in for the power of
    /// two that it would be stored in.
    pub fn forms(width: usize) -> [PointForm; 5] {
        // The last leaves out most words, which holds the low bits of an added counter still.
        [(64, 1, 1), (16, 4, 4), (32, 3, 4), (32, 8, 8), (16, 4, 32)].map(
            |(size, words, stride)| {
                let width = if width.next_power_of_two() == size { width } else { size };
                PointForm { width, words, stride }
            },
        )
    }

    pub fn bits_needed(form: PointForm) -> usize {
        (form.stride * form.width) << STAGES.end()
    }

    pub fn new(form: PointForm) -> Self {
        Self { form, points: Vec::new(), best: None }
    }

    /// The evidence of all the points, whose number is a power of two.
    fn stage(&self) -> Evidence {
        let form = self.form;
        let count = self.points.len();
        // Among n points of d bits, about n^3 / 2^(d + 2) spacings are repeats.
        let wanted = (3 * count.ilog2() - 2 - LOG2_REPEATS) as usize;
        let kept = wanted.div_ceil(form.words).min(form.bits_each());
        let unused = 64 - kept * form.words;

        let mut buckets = Buckets::new(count);
        self.points.iter().for_each(|&point| buckets.push(form.narrowed(point, kept) << unused));
        buckets.sort();
        let length = ((64 - unused) as f64).exp2();
        let sorted = buckets.iter().map(|place| place >> unused);
        let bet = walk::bet(sorted, count, length, Density::of(count, length));

        let finding = format!(
            "among {count} points made of {}, {:.0} spacings equalled another, \
             expected at most {:.1}",
            form.description(kept),
            bet.amount + bet.variance,
            bet.variance
        );
        let too_many = Excess { amount: bet.amount.max(0.0), ..bet };
        Evidence::one_of(STAGES.count(), too_many.log_evidence(), finding)
    }
}

impl View for Spacings {
    fn read(&mut self, bits: &Bits) {
        let stride = self.form.stride * self.form.width;
        for start in (0..bits.len() / stride).map(|point| point * stride) {
            self.points.push(self.form.point(bits, start));
            let count = self.points.len();
            if count.is_power_of_two() && STAGES.contains(&count.ilog2()) {
                self.best = Evidence::strongest([self.stage()].into_iter().chain(self.best.take()));
            }
        }
    }

    fn evidence(&self) -> Option<Evidence> {
        self.best.clone()
    }
}
