//! The bits that numbers from 0 up to 1 carry.
//!
//! Most are an integer over 2^k, or over a neighbour of that, and then that integer is their word.
//! The digits beyond it are only padding, whether they are zeros or the rounding of a printed form.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// With no such grid in sight the numbers may still be integers over some modulus near 2^31.
const BITS_WITHOUT_A_GRID: usize = 30;
/// Of what the printed decimals could hold, this many bits are left out.
const SPARE_BITS: usize = 4;
/// A grid is believed if numbers off it would all come so near it less often than this.
const IMPLAUSIBLE: f64 = 1e-9;

/// How finely the numbers were written down.
#[derive(Clone, Copy)]
pub(super) enum Precision {
    /// As binary floats, with this many digits.
    Binary(usize),
    /// Rounded to this many decimal places.
    Decimal(usize),
}

pub(super) struct FloatWords {
    pub bits: usize,
    way: Way,
}

enum Way {
    /// The numbers are `(word + offset) / denominator`.
    Grid {
        denominator: f64,
        offset: f64,
    },
    Leading,
    /// Decimal steps do not share out evenly among binary ones. So the digits that were not printed
    /// are drawn afresh, which matters only to a number that lies across a border.
    Printed {
        steps: f64,
        unprinted: Pcg32,
    },
}

/// The coarsest grid that all of `sample` lies on, to within `error`.
fn grid(sample: &[f64], error: impl Fn(bool) -> f64) -> Option<(usize, Way)> {
    let grids = (1..=53).flat_map(|bits| {
        [(0.0, 0.0), (0.0, 0.5), (-1.0, 0.0), (1.0, 0.0)].map(|(more, offset)| (bits, more, offset))
    });
    grids
        .filter_map(|(bits, more, offset): (usize, f64, f64)| {
            let denominator = (bits as f64).exp2() + more;
            let reach = error(more == 0.0) * denominator;
            let is_on_it = |number: &f64| {
                let steps = number * denominator - offset;
                (steps - steps.round()).abs() <= reach
            };
            let is_telling = reach < 0.35
                && (2.0 * reach).powf(sample.len() as f64) < IMPLAUSIBLE
                && (bits < 53 || offset == 0.0);
            (is_telling && sample.iter().all(is_on_it))
                .then_some((bits, Way::Grid { denominator, offset }))
        })
        .next()
}

impl FloatWords {
    pub fn new(sample: &[f64], precision: Precision) -> Self {
        let digits = if let Precision::Binary(digits) = precision { digits } else { 53 };
        let rounding = (1.0 - digits as f64).exp2();
        let exact = grid(sample, |is_power_of_two| if is_power_of_two { 0.0 } else { rounding });
        let (bits, way) = match precision {
            Precision::Binary(digits) => {
                exact.unwrap_or((digits.min(BITS_WITHOUT_A_GRID), Way::Leading))
            }
            Precision::Decimal(places) => {
                let steps = 10f64.powi(places.min(15) as i32);
                let printed = || {
                    let bits = (steps.log2() as usize)
                        .saturating_sub(SPARE_BITS)
                        .max(places)
                        .clamp(1, BITS_WITHOUT_A_GRID);
                    (bits, Way::Printed { steps, unprinted: Pcg32::seed_from_u64(0) })
                };
                // Rounding can move numbers of a coarse grid onto a fine one, so the coarse is tried first.
                grid(sample, |_| 0.5 / steps + rounding)
                    .or(exact.filter(|_| places > 15))
                    .unwrap_or_else(printed)
            }
        };
        Self { bits, way }
    }

    /// A number that was rounded up to 1 goes with those that were rounded down to 0.
    pub fn word(&mut self, number: f64) -> Result<u64, String> {
        if !(0.0..=1.0).contains(&number) {
            return Err(format!(
                "{number} is not from 0 up to 1; only uniform numbers in that range can be tested"
            ));
        }
        let scale = (self.bits as f64).exp2();
        let word = match &mut self.way {
            Way::Grid { denominator, offset } => (number * *denominator - *offset).round(),
            Way::Leading => number * scale,
            Way::Printed { steps, unprinted } => {
                ((number * *steps).round() % *steps + unprinted.random::<f64>()) / *steps * scale
            }
        };
        Ok(word as u64 % (1 << self.bits))
    }
}
