//! How many bits a sample of whole numbers carries.

use crate::{
    error::{Message, message},
    input::values::advice_for_numbers,
    options::DIE,
};

/// A range that would give so low a maximum less often than this is not the numbers' range.
const IMPLAUSIBLE: f64 = 1e-9;

/// The bits that `number` takes, apart from any sign.
pub(super) fn magnitude_bits(number: i128) -> usize {
    128 - number.max(!number).leading_zeros() as usize
}

/// The fewest bits that hold all of `numbers`, if they plainly fill those; or else advice.
/// Only the `usual` widths are taken without asking. `word` is the width of an array's elements.
pub(super) fn width_of(
    numbers: &[i128],
    usual: &[usize],
    word: Option<usize>,
) -> Result<usize, Message> {
    let least = numbers.iter().copied().min().unwrap_or(0);
    let most = numbers.iter().copied().max().unwrap_or(0);
    let width = magnitude_bits(least).max(magnitude_bits(most)) + usize::from(least < 0);
    let span = (most - least.min(0)) as f64 + 1.0;
    let fills =
        |width: usize| (span / (width as f64).exp2()).powf(numbers.len() as f64) >= IMPLAUSIBLE;
    // A few numbers may all lack their top bit by chance.
    if let Some(&width) = usual.iter().find(|&&usual| usual >= width && fills(usual)) {
        return Ok(width);
    }
    Err(if width > 64 {
        message![
            "the numbers run from {least} to {most}, past the limit of 64 bits; write them in hex. If each digit is a value, give ",
            DIE,
            " 0-9"
        ]
    } else {
        advice_for_numbers(numbers, Some(width).filter(|&width| fills(width)), word)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_range_that_is_plainly_filled_is_taken() {
        let width = |range: std::ops::Range<i128>| {
            width_of(&Vec::from_iter(range.cycle().take(3000)), &[8, 16], None)
                .map_err(|advice| advice.to_string())
        };
        assert_eq!([width(0..256), width(-128..128)], [Ok(8), Ok(8)]);
        assert!(
            width(0..128).unwrap_err().ends_with(" 7")
                && width(1..201).unwrap_err().contains("no whole number")
        );
        assert_eq!(width_of(&[3, 100, 70], &[8, 16], None).ok(), Some(8));
    }
}
