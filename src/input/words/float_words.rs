//! Turns numbers from 0 up to 1 into words.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// Numbers on a finer binary grid than this were drawn on it, and not rounded to it.
const MOST_ROUNDED_BITS: usize = 11;
/// With more places than this, rounding gives a 1 less than once in a billion.
const MOST_ROUNDED_PLACES: i32 = 8;

/// The values that the numbers can have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::input) enum Grid {
    /// `(word + offset) / denominator`.
    Fractions {
        denominator: f64,
        offset: f64,
    },
    /// Cut or rounded to so many places.
    Decimals {
        places: i32,
    },
    /// Whole numbers over this, which is not near a power of two or of ten.
    Steps(u32),
    /// Rounded to floats of so many binary digits.
    Floats {
        digits: u32,
    },
    Unknown,
}

#[derive(Clone, Debug)]
pub(in crate::input) struct FloatWords {
    pub bits: usize,
    grid: Grid,
    /// The digits that were lost are drawn afresh. They matter only to a number whose rounding
    /// interval lies across the border between two words.
    lost_digits: Pcg32,
    /// Where the first 1 came, if rounding cannot explain it, until that has been told.
    pub(super) unexplained_one: Option<usize>,
    has_had_one: bool,
}

/// The nearest number with so many binary `digits`.
pub(in crate::input) fn to_digits(number: f64, digits: u32) -> f64 {
    let dropped = f64::MANTISSA_DIGITS - digits;
    f64::from_bits((number.to_bits() + (1 << dropped >> 1)) >> dropped << dropped)
}

impl FloatWords {
    pub fn new(bits: usize, grid: Grid) -> Self {
        Self {
            bits,
            grid,
            lost_digits: Pcg32::seed_from_u64(0),
            unexplained_one: None,
            has_had_one: false,
        }
    }

    pub fn description(&self) -> String {
        match self.grid {
            Grid::Fractions { denominator, .. } => match denominator - (self.bits as f64).exp2() {
                0.0 => format!("floats in steps of 2^-{}", self.bits),
                more => format!("floats in steps of 1/(2^{}{more:+})", self.bits),
            },
            Grid::Decimals { places } => format!("floats cut or rounded to steps of 1e-{places}"),
            Grid::Floats { digits } => format!("floats rounded to {digits} binary digits"),
            Grid::Steps(steps) => format!("floats in steps of 1/{steps}"),
            Grid::Unknown => "floats".into(),
        }
    }

    /// Whether a sound generator's number can be exactly 1.
    fn may_be_one(&self) -> bool {
        match self.grid {
            Grid::Fractions { denominator, .. } => {
                self.bits <= MOST_ROUNDED_BITS || denominator < (self.bits as f64).exp2()
            }
            Grid::Decimals { places } => places <= MOST_ROUNDED_PLACES,
            Grid::Steps(_) | Grid::Floats { .. } => true,
            Grid::Unknown => false,
        }
    }

    /// Rounding halves the shares of 0 and of 1, so a 1 goes with the zeros.
    pub fn word(&mut self, number: f64, place: usize) -> Result<u64, String> {
        if !(0.0..=1.0).contains(&number) {
            return Err(format!(
                "{number} is not from 0 up to 1; only uniform numbers in that range can be tested"
            ));
        }
        if number == 1.0 && !std::mem::replace(&mut self.has_had_one, true) && !self.may_be_one() {
            self.unexplained_one = Some(place);
        }
        let scale = (1u64 << self.bits) as f64;
        let mut spread = |steps: f64| {
            ((number * steps).round() % steps + self.lost_digits.random::<f64>()) / steps * scale
        };
        let word = match self.grid {
            Grid::Fractions { denominator, offset } => (number * denominator - offset).round(),
            Grid::Decimals { places } => spread(10f64.powi(places)),
            Grid::Steps(steps) => spread(steps.into()),
            // Below 1/2 the floats are closer together, so they are rounded again to the steps above it.
            Grid::Floats { digits } => {
                let steps = f64::from(1 << digits);
                let tie_break = if self.lost_digits.random() { 1e-6 } else { -1e-6 };
                (to_digits(number, digits) * steps + tie_break).round() / steps * scale
            }
            Grid::Unknown => number * scale,
        };
        Ok(word as u64 % (1 << self.bits))
    }
}
