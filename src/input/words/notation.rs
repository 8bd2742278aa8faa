//! Turns one number in a text into bits.

use super::{floats::FloatWords, integers::magnitude_bits};
use crate::{
    error::{Message, message, quoted},
    options::BITS,
};

/// A long hex number that was printed without its leading zeros lacks at most this many.
const MOST_LEADING_ZEROS: usize = 6;

pub(super) enum Notation {
    /// A number of more than `limit` bits is an error.
    Integer { radix: u32, limit: usize },
    /// Bytes, first digit first. Runs of digits that are a little shorter than `usual` are padded.
    HexBytes { usual: Option<usize>, high_digit: Option<u64> },
    /// `is_single` if they are the shortest forms of 32-bit floats.
    Float { words: FloatWords, dropped_bits: usize, is_single: bool },
}

pub(super) fn without_hex_prefix(token: &str) -> &str {
    token.strip_prefix("0x").or(token.strip_prefix("0X")).unwrap_or(token)
}

/// The decimal places that a number is given to: 3 for `1.25e-1`, and -2 for `1.5e3`.
pub(in crate::input) fn places(token: &str) -> i32 {
    let (mantissa, exponent) = token.split_once(['e', 'E']).unwrap_or((token, "0"));
    let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    (decimals as i32).saturating_sub(exponent.parse().unwrap_or(0))
}

/// NumPy's `savetxt` writes integers as floats, which hold them exactly up to 2^53.
pub(super) fn integer(token: &str, radix: u32) -> Option<i128> {
    let as_float = || {
        token
            .parse::<f64>()
            .ok()
            .filter(|number| radix == 10 && number.fract() == 0.0 && number.abs() <= 2f64.powi(53))
    };
    let digits = if radix == 16 { without_hex_prefix(token) } else { token };
    i128::from_str_radix(digits, radix)
        .ok()
        .filter(|number| number.unsigned_abs() < 1 << 120)
        .or_else(|| as_float().map(|number| number as i128))
}

fn shown(token: &str) -> String {
    if token.contains(|letter: char| letter.is_control() || letter == '\u{fffd}') {
        "a run of bytes that are not text".into()
    } else {
        quoted(token)
    }
}

impl Notation {
    /// Appends the token's words, or its bytes.
    pub fn read(&mut self, token: &str, values: &mut Vec<u64>) -> Result<(), Message> {
        match self {
            Self::Integer { radix, limit } => {
                let number = integer(token, *radix).ok_or_else(|| {
                    format!("{} is not a whole number in base {radix}", shown(token))
                })?;
                if magnitude_bits(number) + usize::from(number < 0) > *limit {
                    return Err(message![
                        shown(token),
                        " is not a whole number of {limit} bits, as those before it are; if it is no mistake, give ",
                        BITS
                    ]);
                }
                values.push(number as u64);
            }
            Self::HexBytes { usual, high_digit } => {
                let digits: Option<Vec<u32>> =
                    without_hex_prefix(token).chars().map(|digit| digit.to_digit(16)).collect();
                let digits = digits.ok_or_else(|| format!("{} is not hex", shown(token)))?;
                let lacking = usual
                    .and_then(|usual| usual.checked_sub(digits.len()))
                    .filter(|&lacking| lacking <= MOST_LEADING_ZEROS);
                for digit in
                    std::iter::repeat_n(0, lacking.unwrap_or(0)).chain(digits).map(u64::from)
                {
                    match high_digit.take() {
                        Some(high) => values.push(high << 4 | digit),
                        None => *high_digit = Some(digit),
                    }
                }
            }
            Self::Float { words, dropped_bits, is_single } => {
                let number =
                    if *is_single { token.parse::<f32>().map(f64::from) } else { token.parse() };
                values.push(
                    words.word(number.map_err(|_| format!("{} is not a number", shown(token)))?)?
                        >> *dropped_bits,
                );
            }
        }
        Ok(())
    }
}
