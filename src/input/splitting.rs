//! Splits a row's text into numbers or the names of cards.

use std::hint::select_unpredictable;

/// Stands between cells that the file itself has told apart.
pub(super) const CELL_BREAK: char = '\u{1f}';
/// These end a cell. Spaces do so only where cells are words.
const DELIMITERS: [char; 8] = [CELL_BREAK, ',', ';', '\t', '|', '，', '、', '；'];
const WRAPPING: [char; 10] = ['"', '\'', '[', ']', '(', ')', '{', '}', '\u{feff}', '\u{1a}'];
/// `printf` writes six digits of a large number, and R at most a few of a round one.
const DIGITS_OF_A_ROUNDED_NUMBER: usize = 5;

/// What the items of a row are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Splitting {
    /// `17 3,42` has three.
    Words,
    /// `Ace of Spades, Two of Hearts` has two.
    Cells,
    /// `RBBR` has four.
    Letters,
}

fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || WRAPPING.contains(&letter)
}

#[inline]
fn is_between_words(letter: char) -> bool {
    !letter.is_ascii_alphanumeric()
        && (letter == ' ' || DELIMITERS.contains(&letter) || is_padding(letter))
}

impl Splitting {
    /// Hands each item to `take`, until that fails.
    #[inline]
    pub fn try_each<'a, E>(
        self,
        text: &'a str,
        take: impl FnMut(&'a str) -> Result<(), E>,
    ) -> Result<(), E> {
        let is_filled = |item: &&str| !item.is_empty();
        match self {
            Self::Words => text.split(is_between_words).filter(is_filled).try_for_each(take),
            Self::Cells => {
                let cells = text.split(DELIMITERS).map(|cell| cell.trim_matches(is_padding));
                cells.filter(is_filled).try_for_each(take)
            }
            Self::Letters => text.matches(|letter| !is_between_words(letter)).try_for_each(take),
        }
    }

    pub fn items(self, text: &str) -> Vec<&str> {
        let mut items = Vec::new();
        let Ok(()) = self.try_each(text, |item| {
            items.push(item);
            Ok::<_, std::convert::Infallible>(())
        });
        items
    }
}

/// Appends the numbers of a text that has only short runs of digits and the usual separators, as
/// most have. For any other it does nothing, and returns `false`.
pub(super) fn append_plain_numbers(text: &[u8], numbers: &mut Vec<i128>) -> bool {
    let is_plain =
        |byte: &u8| matches!(byte, b'0'..=b'9' | b' ' | b',' | b';' | b'\t' | b'\r' | b'\n');
    if !text.iter().fold(true, |all, byte| all & is_plain(byte)) {
        return false;
    }
    // Where a number ends cannot be foreseen, so nothing here branches on it.
    let start = numbers.len();
    numbers.resize(start + text.len() / 2 + 1, 0);
    let slots = &mut numbers[start..];
    let (mut count, mut number, mut digits, mut longest) = (0, 0u64, 0usize, 0);
    for byte in text {
        let digit = byte.wrapping_sub(b'0');
        let is_digit = digit < 10;
        slots[count] = number.into();
        count += usize::from(!is_digit & (digits > 0));
        number =
            select_unpredictable(is_digit, number.wrapping_mul(10).wrapping_add(digit.into()), 0);
        digits = select_unpredictable(is_digit, digits + 1, 0);
        longest = longest.max(digits);
    }
    slots[count] = number.into();
    let fit = longest <= u64::MAX.ilog10() as usize;
    numbers.truncate(if fit { start + count + usize::from(digits > 0) } else { start });
    fit
}

/// Whether the text has nothing but the spaces and delimiters of an empty row.
pub(super) fn is_blank(text: &str) -> bool {
    text.chars().all(is_between_words)
}

/// What follows the first cell of a line.
pub(super) fn after_first_cell(line: &str) -> &str {
    line.split_once(DELIMITERS).map_or("", |(_, rest)| rest)
}

/// The decimal places that a number is given to: 3 for `1.25e-1`, and -2 for `1.5e3`.
pub(super) fn places(token: &str) -> i32 {
    let (mantissa, exponent) = token.split_once(['e', 'E']).unwrap_or((token, "0"));
    let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    (decimals as i32).saturating_sub(exponent.parse().unwrap_or(0))
}

/// The whole number that `word` is, in any notation that has kept all its digits.
#[inline]
pub(super) fn whole_number(word: &str) -> Option<i128> {
    word.parse::<u64>().map(i128::from).ok().or_else(|| in_another_notation(word))
}

fn in_another_notation(word: &str) -> Option<i128> {
    let word = word.replace('−', "-");
    word.parse().ok().or_else(|| {
        let number = word.parse::<f64>().ok()?;
        let digits = word.split(['e', 'E']).next()?.bytes().filter(u8::is_ascii_digit).count();
        let was_rounded = places(&word) < 0 && digits >= DIGITS_OF_A_ROUNDED_NUMBER;
        let is_exact = number.fract() == 0.0 && number.abs() <= 2f64.powi(53) && !was_rounded;
        is_exact.then_some(number as i128)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_numbers_are_read_as_any_others_are() {
        let plainly = |text: &str| {
            let mut numbers = Vec::new();
            append_plain_numbers(text.as_bytes(), &mut numbers).then_some(numbers)
        };
        for text in ["", "7", "1 2 3", "1,2,", " 07;\t0\r\n\n9999999999999999999"] {
            assert_eq!(
                plainly(text),
                Splitting::Words.items(text).into_iter().map(whole_number).collect()
            );
        }
        assert_eq!(
            ["-1", "1.0", "1 x", "18446744073709551616"].map(plainly),
            [None, None, None, None]
        );
    }

    #[test]
    fn a_number_is_whole_only_if_it_has_all_its_digits() {
        for word in ["100000", "+100000", "100000.0", "1e+05", "1.000000000000000000e+05"] {
            assert_eq!(whole_number(word), Some(100_000), "{word}");
        }
        assert_eq!(whole_number("−18446744073709551616"), Some(-1 << 64));
        assert_eq!(["1.5", "1.23457e+06", "1e300", "nan", "0x10"].map(whole_number), [None; 5]);
    }
}
