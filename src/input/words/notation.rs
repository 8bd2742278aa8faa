//! Turns one number into bits.

use super::FloatWords;
use crate::{
    error::{Message, message, quoted},
    input::splitting::CELL_BREAK,
    options::BITS,
};

/// A long hex number that was printed without its leading zeros lacks at most this many.
const MOST_LEADING_ZEROS: usize = 6;

#[derive(Clone)]
pub(in crate::input) enum Notation {
    /// A number of more than `limit` bits is an error.
    Integer {
        radix: u32,
        limit: usize,
    },
    /// Bytes, first digit first. Runs of digits that are a little shorter are padded.
    HexBytes {
        padded_to: Option<usize>,
        high_digit: Option<u64>,
    },
    Float {
        words: FloatWords,
        dropped_bits: usize,
    },
}

/// The numbers in a row, each as it is written.
pub(in crate::input) fn tokens(row: &str) -> impl Iterator<Item = &str> {
    let is_between = |letter: char| {
        !letter.is_ascii_alphanumeric()
            && (letter.is_whitespace()
                || letter == CELL_BREAK
                || ",;|:\"'[](){}\u{feff}\u{1a}".contains(letter))
    };
    row.split(is_between).filter(|token| !token.is_empty())
}

/// Without `0x` in hex, or `0b` in base 2.
pub(in crate::input) fn without_prefix(token: &str, radix: u32) -> &str {
    let prefixes = match radix {
        16 => ["0x", "0X"],
        2 => ["0b", "0B"],
        _ => return token,
    };
    prefixes.into_iter().find_map(|prefix| token.strip_prefix(prefix)).unwrap_or(token)
}

/// The bits that `number` takes, apart from any sign.
pub(in crate::input) fn magnitude_bits(number: i128) -> usize {
    128 - number.max(!number).leading_zeros() as usize
}

/// NumPy's `savetxt` writes integers as floats, which hold them exactly up to 2^53.
pub(in crate::input) fn integer(token: &str, radix: u32) -> Option<i128> {
    let as_float = || {
        token
            .parse::<f64>()
            .ok()
            .filter(|number| radix == 10 && number.fract() == 0.0 && number.abs() <= 2f64.powi(53))
    };
    // Python writes a sign before the prefix.
    let (sign, digits) = token.strip_prefix('-').map_or((1, token), |rest| (-1, rest));
    u128::from_str_radix(without_prefix(digits, radix), radix)
        .ok()
        .filter(|&number| number < 1 << 120)
        .map(|number| sign * number as i128)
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
    pub fn description(&self) -> String {
        match self {
            Self::Integer { radix: 10, .. } => "decimal numbers".into(),
            Self::Integer { radix: 16, .. } => "hex numbers".into(),
            Self::Integer { radix, .. } => format!("numbers in base {radix}"),
            Self::HexBytes { .. } => "bytes in hex".into(),
            Self::Float { words, .. } => words.description(),
        }
    }

    /// Where among the values lately read there was the first 1 that should not be, if there was.
    pub(super) fn take_unexplained_one(&mut self) -> Option<usize> {
        if let Self::Float { words, .. } = self { words.unexplained_one.take() } else { None }
    }

    pub(super) fn read_float(&mut self, number: f64, values: &mut Vec<u64>) -> Result<(), Message> {
        if let Self::Float { words, dropped_bits } = self {
            values.push(words.word(number, values.len())? >> *dropped_bits);
        }
        Ok(())
    }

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
            Self::HexBytes { padded_to, high_digit } => {
                let digits: Option<Vec<u32>> =
                    without_prefix(token, 16).chars().map(|digit| digit.to_digit(16)).collect();
                let digits = digits.ok_or_else(|| format!("{} is not hex", shown(token)))?;
                let lacking = padded_to
                    .and_then(|length| length.checked_sub(digits.len()))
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
            Self::Float { .. } => {
                let number =
                    token.parse().map_err(|_| format!("{} is not a number", shown(token)))?;
                self.read_float(number, values)?;
            }
        }
        Ok(())
    }
}
