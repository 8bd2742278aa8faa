//! Finds how many bits a sample of numbers from 0 up to 1 holds.
//!
//! On its way into a file, a number may have been an integer over 2^k, been cast to a narrow float,
//! been cut or rounded to a few places, and been printed. Each step leaves the numbers on a grid.
//! Only the coarsest grid's steps are the generator's, and the digits beyond those are padding.

use crate::input::{
    splitting::places,
    words::{FloatWords, Grid, to_digits},
};

/// The binary digits of bfloat16, float16 and float32.
const NARROW_FLOATS: [u32; 3] = [8, 11, 24];
/// With no grid in sight the numbers may still be integers over some modulus near 2^31.
const BITS_WITHOUT_A_GRID: usize = 30;
/// Of what the printed decimals could hold, this many bits are left out.
const SPARE_BITS: usize = 4;
/// More places than this are as good as all.
const MOST_PLACES: i32 = 15;
const MOST_ODD_DENOMINATOR: u32 = 1 << 16;
/// With a larger error than this share of a step, the nearest step is in doubt.
const MOST_REACH: f64 = 0.35;
/// A grid is believed if numbers off it would all come so near it less often than this.
const IMPLAUSIBLE: f64 = 1e-9;

/// Whether the numbers are all within `error` of `(word + offset) / denominator`, and
/// that is telling.
fn lie_on(sample: &[f64], denominator: f64, offset: f64, error: f64) -> bool {
    let reach = error * denominator;
    let is_near = |number: &f64| {
        let steps = number * denominator - offset;
        (steps - steps.round()).abs() <= reach
    };
    reach < MOST_REACH
        && (2.0 * reach).powf(sample.len() as f64) < IMPLAUSIBLE
        && sample.iter().all(is_near)
}

/// The coarsest grid of at most 2^`most_bits` steps that the numbers lie on, once `shift` is added
/// to undo their being cut.
/// `errors` are for a denominator that is a power of two, and for one that is next to one.
fn binary_grid(
    sample: &[f64],
    most_bits: usize,
    shift: f64,
    errors: [f64; 2],
) -> Option<FloatWords> {
    (1..=most_bits).find_map(|bits| {
        // What is added to 2^k in the denominator, and to the word: a half puts it in the middle of its step.
        let forms = [(0.0, 0.0), (0.0, 0.5), (-1.0, 0.0), (1.0, 0.0)];
        forms.into_iter().find_map(|(more, offset): (f64, f64)| {
            let denominator = (bits as f64).exp2() + more;
            let error = errors[usize::from(more != 0.0)];
            // Midpoints need one more digit. With a shift, a coarse grid would have a point near every number of one place.
            let is_fit = (bits < most_bits || offset == 0.0) && shift * denominator < 0.2;
            let offset = offset - shift * denominator;
            (is_fit && lie_on(sample, denominator, offset, error))
                .then(|| FloatWords::new(bits, Grid::Fractions { denominator, offset }))
        })
    })
}

/// The decimal places that a number needs.
fn own_places(number: f64) -> i32 {
    places(&number.to_string())
}

/// Whether each number is what some float of so many binary `digits` prints as, and that is telling.
fn were_cast(sample: &[f64], digits: u32) -> bool {
    let mut chance = 1.0;
    let fits = |&number: &f64| {
        let error = 10f64.powi(-own_places(number));
        let spacing = (number.log2().floor() + 1.0 - f64::from(digits)).exp2();
        chance *= (2.0 * error / spacing).min(1.0);
        (number - to_digits(number, digits)).abs() <= error
    };
    sample.iter().all(fits) && chance < IMPLAUSIBLE
}

fn bits_of_places(places: i32) -> usize {
    let bits = (f64::from(places) * 10f64.log2()) as usize;
    bits.saturating_sub(SPARE_BITS).max(places as usize).clamp(1, BITS_WITHOUT_A_GRID)
}

/// The smallest denominator of the numbers, if it is a small one, and not that of decimals.
fn odd_denominator(sample: &[f64], error: f64) -> Option<u32> {
    let smallest =
        (2..=MOST_ODD_DENOMINATOR).find(|&steps| lie_on(sample, steps.into(), 0.0, error));
    smallest.filter(|&steps| !10u64.pow(18).is_multiple_of(steps.into()))
}

pub(super) fn find_grid(numbers: impl Iterator<Item = f64>) -> FloatWords {
    // 0 and 1 lie on every grid.
    let sample = Vec::from_iter(numbers.filter(|&number| number > 0.0 && number < 1.0));
    // Printed to so many significant digits, the largest numbers have the fewest places.
    let large = Vec::from_iter(sample.iter().copied().filter(|&number| number >= 0.1));
    let places_needed = large.iter().map(|&number| own_places(number)).max().unwrap_or(17);

    let cast = NARROW_FLOATS.into_iter().find(|&digits| were_cast(&sample, digits));
    let digits = cast.unwrap_or(f64::MANTISSA_DIGITS);
    let as_stored =
        |numbers: &[f64]| Vec::from_iter(numbers.iter().map(|&number| to_digits(number, digits)));
    // Half the last binary digit, and a little more for the arithmetic here.
    let storing_error = 0.51 * (-f64::from(digits)).exp2() + f64::EPSILON;

    // A product such as 7 × 0.01 may be off by a few times that.
    let large = as_stored(&large);
    let has_places = |&places: &i32| {
        [1.0, 3.0]
            .iter()
            .any(|times| lie_on(&large, 10f64.powi(places), 0.0, times * storing_error))
    };
    let is_printed_short = cast.is_none() && places_needed <= MOST_PLACES;
    let rounded_to =
        (1..MOST_PLACES).find(has_places).or(is_printed_short.then_some(places_needed));

    // Rounding to places, or cutting, can move numbers of a coarse grid onto a fine one, so it is
    // allowed for first. Seven places or fewer do not show whether a number was a float32 on its way.
    let last_place = rounded_to.unwrap_or(places_needed).min(MOST_PLACES);
    let half_a_place = 0.5 * 10f64.powi(-last_place);
    let hidden_error = if last_place <= 7 { (-25f64).exp2() } else { 0.0 };
    // The fifth more allows for rounding to eight places before a cast.
    let error = half_a_place + f64::max(hidden_error, 1.2 * storing_error);
    let of_rounded = |shift| binary_grid(&sample, digits as usize, shift, [error; 2]);
    let of_stored = || binary_grid(&as_stored(&sample), digits as usize, 0.0, [0.0, storing_error]);
    let binary = of_rounded(0.0)
        .or_else(|| of_rounded(half_a_place))
        .or_else(|| rounded_to.is_none().then(of_stored)?);

    // A small denominator divides some 2^k ± 1, whose other steps it leaves empty.
    let is_coarser =
        |&steps: &u32| binary.as_ref().is_none_or(|words| words.bits > steps.ilog2() as usize + 1);
    match (odd_denominator(&sample, error).filter(is_coarser), binary, rounded_to, cast) {
        (Some(steps), ..) => FloatWords::new(steps.ilog2() as usize, Grid::Steps(steps)),
        (None, Some(words), ..) => words,
        (None, None, Some(places), _) => {
            FloatWords::new(bits_of_places(places), Grid::Decimals { places })
        }
        // A cast rounds a tie to the even neighbour, so the last digit is not fair.
        (None, None, None, Some(digits)) => {
            let bits = bits_of_places(places_needed).min(digits as usize - 1);
            FloatWords::new(bits, Grid::Floats { digits })
        }
        (None, None, None, None) => FloatWords::new(BITS_WITHOUT_A_GRID, Grid::Unknown),
    }
}
