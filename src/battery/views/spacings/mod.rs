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

use self::{sorting::Buckets, walk::Walk};
use super::{Evidence, View};
use crate::{
    numbers::{bits::Bits, masks::lowest_bits},
    stats::Excess,
};

/// The first and the last stage have 2 to these powers of points.
const STAGES: std::ops::RangeInclusive<u32> = 9..=21;

/// A stage keeps so many bits of each point that about 2 to this power of repeats are expected, or
/// all the bits that there are.
const LOG2_REPEATS: u32 = 5;

const POINTS_AT_ONCE: usize = 1024;

/// How a point is made of words.
#[derive(Clone, Copy)]
pub struct PointForm {
    /// The bits of a word.
    width: usize,
    /// The words that make up a point. If there is one, its highest bits are taken, and if there
    /// are several, the lowest of each.
    words: usize,
    /// The words from the start of one point to that of the next.
    stride: usize,
}

impl PointForm {
    /// The bits of the stream for each point that is taken. A form with a short stride reads only
    /// the start of each piece, so that a short run stays quick and small.
    fn bits_a_point(self) -> usize {
        (self.stride * self.width).max(256)
    }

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

    /// The `points` with only `kept` bits of each word.
    fn narrowed(self, points: &[u64], kept: usize) -> Vec<u64> {
        let each = self.bits_each();
        let dropped = if self.words == 1 { each - kept } else { 0 };
        let mut narrowed = vec![0; points.len()];
        // A word at a time, so that the inner loop uses vectors.
        for word in 0..self.words {
            for (narrow, point) in narrowed.iter_mut().zip(points) {
                let field = point >> (word * each + dropped) & lowest_bits(kept as u64);
                *narrow |= field << (word * kept);
            }
        }
        narrowed
    }

    fn description(self, kept: usize) -> String {
        let Self { width, words, stride } = self;
        let start = if stride > 2 * words { format!(" in every {stride}") } else { String::new() };
        match words {
            1 => format!("the top {kept} bits of a {width}-bit word"),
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
        // A few to spare, since the first pieces may end within a point.
        form.bits_a_point() * ((1 << STAGES.end()) + 16)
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
        for points in self.points.chunks(POINTS_AT_ONCE) {
            form.narrowed(points, kept).into_iter().for_each(|point| buckets.push(point << unused));
        }
        buckets.sort();
        let bet = Walk::new(count, 64 - unused as u32).bet(buckets.runs());

        let finding = format!(
            "among {count} points made of {}, {:.0} short spacings equalled another, \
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
        for start in (0..bits.len() / self.form.bits_a_point()).map(|point| point * stride) {
            self.points.push(self.form.point(bits, start));
            let count = self.points.len();
            if count.is_power_of_two() && STAGES.contains(&count.ilog2()) {
                self.best = Evidence::strongest([self.stage()].into_iter().chain(self.best.take()));
                if count.ilog2() == *STAGES.end() {
                    self.points = Vec::new();
                }
            }
        }
    }

    fn evidence(&self) -> Option<Evidence> {
        self.best.clone()
    }
}
