//! How many bits each of a file's whole numbers carries.

use super::{
    integers::refuse_digit_groups,
    start::Start,
    words::{check_word, later_tokens},
};
use crate::{
    error::{Fallible, Message, message},
    input::{
        Layout,
        npy::{Element, ElementKind},
        splitting::places,
        words::{Notation, NumberForm, integer, magnitude_bits, without_prefix},
    },
    numbers::digits::counted_plainly,
    options::{BITS, COLUMN, DIE, RANGE, SHUFFLES, WORD},
};

/// A range that would give so low a maximum less often than this is not the numbers' range.
const IMPLAUSIBLE: f64 = 1e-9;

/// The fewest bits that hold all of `numbers`, if they plainly fill those; or else advice. Only the
/// `usual` widths are taken without asking. `word` is the width of an array's elements.
fn width_of(numbers: &[i128], usual: &[usize], word: Option<usize>) -> Result<usize, Message> {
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
    let run = format!("the numbers run from {least} to {most}");
    let ends = range_to_give(numbers.len(), least, most);
    let others =
        message!["test them with ", RANGE, " {ends}, or if they are decks, with ", SHUFFLES];
    Err(if width > 64 {
        message![
            "{run}, past the limit of 64 bits; write them in hex. If each digit is a value, give ",
            DIE,
            " 0-9"
        ]
    } else if fills(width) {
        let word = word.map(|word| message![WORD, " {word} "]).unwrap_or_default();
        message![
            "{run}. If they are meant to have {width} random bits, add ",
            word,
            BITS,
            " {width}; otherwise ",
            others
        ]
    } else {
        message!["{run}, which is no whole number of bits; ", others]
    })
}

/// Among too few numbers, the ends of their range have most likely not come up.
pub(super) fn range_to_give(count: usize, least: i128, most: i128) -> String {
    if count as i128 > (most - least).saturating_mul(20) {
        format!("{least}..{most}")
    } else {
        "LOW..HIGH".into()
    }
}

/// Whether the numbers have been through a float or a spreadsheet, which keeps only their leading
/// digits. A generator's stuck bits would be zero in the small numbers too.
fn were_rounded(numbers: &[i128]) -> bool {
    let significant = |number: &i128| {
        magnitude_bits(number.abs()).saturating_sub(number.trailing_zeros() as usize)
    };
    let were_floats = [24, 53].into_iter().any(|digits| {
        let widest = numbers.iter().map(|number| magnitude_bits(number.abs())).max().unwrap_or(0);
        let zeros = widest.saturating_sub(digits) as u32;
        zeros > 3
            && numbers.iter().all(|number| significant(number) <= digits)
            && numbers.iter().any(|number| number.trailing_zeros() < zeros)
    });
    let long = Vec::from_iter(numbers.iter().filter(|number| number.abs() >= 10i128.pow(16)));
    numbers.len() >= 20 && were_floats
        || long.len() >= 20 && long.iter().all(|&number| number % 10 == 0)
}

pub(super) fn of_integers(start: &Start, radix: u32, layout: &Layout) -> Fallible<NumberForm> {
    layout.allow_only(&[WORD, BITS, COLUMN], start.name(), "whole numbers")?;
    let tokens = later_tokens(start);
    let numbers = Vec::from_iter(tokens.iter().filter_map(|token| integer(token, radix)));
    if let Some(element) = start.element.filter(|element| element.kind != ElementKind::Float) {
        return of_array(start, element, &numbers, layout);
    }
    let has_lost_digits =
        |token: &&&str| radix == 10 && (places(token) < 0 || integer(token, 10).is_none());
    if 2 * tokens.iter().filter(has_lost_digits).count() > tokens.len()
        || radix == 10 && were_rounded(&numbers)
    {
        return Err(start.fault("these are not whole numbers of up to 64 bits with all their digits; write each out in full, or in hex"));
    }
    // In hex and in base 2, the number of digits shows the width too.
    let digits = tokens.iter().map(|token| without_prefix(token, radix).len()).max();
    let of_digits = digits.filter(|_| radix != 10).map(|digits| digits * radix.ilog2() as usize);
    let usual =
        Vec::from_iter([8, 16, 32, 64].into_iter().chain(of_digits.filter(|&bits| bits <= 64)));
    let found = width_of(&numbers, &usual, None);
    let (bits, limit) = match (layout.bits, layout.word, found) {
        (Some(_), word, _) => (layout.low_bits(word.unwrap_or(64))?.0, 64),
        (None, Some(word), Ok(width)) if width >= word => (word, word),
        (None, _, Ok(width)) => (width, width),
        (None, _, Err(problem)) => {
            // Cells of three digits would have them in the first place too.
            if start.rows.iter().any(|row| {
                row.text.starts_with('"') || row.text.find([',', ' ']).is_some_and(|at| at < 3)
            }) {
                refuse_digit_groups(start)?;
            }
            return Err(start.fault(problem).about(BITS));
        }
    };
    let notation = Notation::Integer { radix, limit };
    let description =
        format!("{}, {} of each", notation.description(), counted_plainly(bits, "bit"));
    Ok(NumberForm::new(notation, bits, description))
}

fn of_array(
    start: &Start,
    element: Element,
    numbers: &[i128],
    layout: &Layout,
) -> Fallible<NumberForm> {
    check_word(start, layout)?;
    let stored_bits = 8 * element.bytes;
    // A sign that was extended sets the top bit too. A generator that is stuck must fail.
    let needs_all =
        |&number: &i128| magnitude_bits(number) + usize::from(number < 0) == stored_bits;
    let is_stuck = numbers.iter().all(|number| *number < 0 && *number == numbers[0]);
    if layout.bits.is_none() && !is_stuck && !numbers.iter().any(needs_all) {
        width_of(numbers, &[stored_bits], Some(stored_bits))
            .map_err(|problem| start.fault(problem).about(BITS))?;
    }
    let (bits, part) = layout.low_bits(stored_bits)?;
    let description = format!("an array of {stored_bits}-bit integers{part}");
    Ok(NumberForm {
        stored_bits,
        ..NumberForm::new(Notation::Integer { radix: 10, limit: 64 }, bits, description)
    })
}

/// Pairs of digits, and runs too long to be words, are bytes as a raw file would have them.
pub(super) fn of_hex(start: &Start, layout: &Layout) -> Fallible<NumberForm> {
    let mut runs =
        Vec::from_iter(later_tokens(start).into_iter().map(|token| without_prefix(token, 16)));
    runs.retain(|run| run.bytes().all(|digit| digit.is_ascii_hexdigit()));
    let longest = runs.iter().map(|run| run.len()).max().unwrap_or(0);
    // The last run may stop short.
    let whole = &runs[..runs.len().saturating_sub(1)];
    let of_full_length = whole.iter().filter(|run| run.len() == longest).count();
    let are_even = whole.iter().all(|run| run.len() % 2 == 0);
    let has_leading_zeros = runs.iter().any(|run| run.len() > 1 && run.starts_with('0'));
    let are_packets = are_even && has_leading_zeros && 2 * of_full_length < whole.len();
    if longest <= 16 && !are_packets && (longest != 2 || layout.bits.is_some()) {
        return of_integers(start, 16, layout);
    }

    let word = layout.word_or_default()?;
    layout.allow_only(&[WORD, COLUMN], start.name(), "bytes in hex")?;
    // Of numbers without their leading zeros, 15 in 16 have all their digits.
    let are_unpadded =
        !has_leading_zeros && runs.len() > 2 && 3 * of_full_length >= 2 * whole.len();
    let padded_to = (longest == 2 || are_unpadded).then_some(longest);
    if padded_to.is_none() && !are_even && 2 * of_full_length < whole.len() && whole.len() > 2 {
        return Err(start.fault("the runs of hex differ in length, as if their bytes had lost their leading zeros; write each byte with two digits"));
    }
    let description = format!("bytes in hex, in little-endian {word}-bit words");
    let form = NumberForm::new(Notation::HexBytes { padded_to, high_digit: None }, 8, description);
    Ok(NumberForm {
        word_bits: word,
        stored_bits: word,
        is_word_assumed: layout.word.is_none(),
        ..form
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
        assert!(width(0..128).unwrap_err().contains("7 random bits"));
        assert!(width(1..201).unwrap_err().contains("no whole number"));
        assert_eq!(width_of(&[3, 100, 70], &[8, 16], None).ok(), Some(8));
    }
}
