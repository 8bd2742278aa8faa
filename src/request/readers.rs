//! Readers of options' values. The option and the value are put in front of their errors.

use std::time::Duration;

use dashu_int::UBig;

use crate::{
    error::{Error, Result},
    game::Source,
    input::ValueRange,
    numbers::{formula::Formula, fraction::Fraction},
};

fn advice(text: &str) -> Error {
    Error::Invalid(text.into())
}

/// `text` without the separators between its groups of three digits.
fn ungrouped(text: &str) -> Option<String> {
    let mut groups = text.trim().split(',');
    let first = groups.next()?;
    let rest: Vec<&str> = groups.collect();
    let is_three_digits =
        |group: &&str| group.chars().take_while(char::is_ascii_digit).count() == 3;
    rest.iter().all(is_three_digits).then(|| [first, &rest.concat()].concat().replace('_', ""))
}

/// A number, perhaps with decimals or an exponent, times what its suffix stands for.
fn scaled(text: &str, scale_of: impl Fn(&str) -> Option<u64>, examples: &str) -> Result<u64> {
    let unreadable = || advice(&format!("write a whole number, as in {examples}"));
    let text = ungrouped(text).ok_or_else(unreadable)?.to_ascii_lowercase();
    let number = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let scale = scale_of(&text[number.len()..]).ok_or_else(unreadable)?;
    let too_large = || advice("that is past the limit of 2^64");
    let size: f64 = number.trim().parse().map_err(|_| unreadable())?;
    if size >= 1e20 {
        return Err(too_large());
    }
    let exact =
        Fraction(number.parse::<Fraction>().map_err(|_| unreadable())?.0 * UBig::from(scale));
    if !exact.0.is_int() {
        return Err(unreadable());
    }
    u64::try_from(exact.whole_numerator()).map_err(|_| too_large())
}

pub fn count(text: &str) -> Result<u64> {
    let power = |suffix: &str| match suffix {
        "" => Some(0),
        "k" => Some(3),
        "m" => Some(6),
        "b" | "g" => Some(9),
        "t" => Some(12),
        _ => None,
    };
    scaled(
        text,
        |suffix| power(suffix).map(|power| 10u64.pow(power)),
        "1000000, 1,000,000, 1e6 or 1M",
    )
}

/// A whole number with no suffix, which is checked against its own limit later.
pub fn small(text: &str) -> Result<usize> {
    let number = scaled(text, |suffix| suffix.is_empty().then_some(1), "8")?;
    Ok(usize::try_from(number).unwrap_or(usize::MAX))
}

pub fn seed(text: &str) -> Result<u64> {
    scaled(text, |suffix| suffix.is_empty().then_some(1), "1 or 20240101, below 2^53")
}

pub fn bytes(text: &str) -> Result<u64> {
    if text.eq_ignore_ascii_case("unlimited") {
        return Ok(u64::MAX);
    }
    let scale = |suffix: &str| {
        let prefix = suffix.strip_suffix("ib").or(suffix.strip_suffix('b')).unwrap_or(suffix);
        ["", "k", "m", "g", "t", "p"]
            .iter()
            .position(|known| *known == prefix)
            .map(|power| 1 << (10 * power))
    };
    scaled(text, scale, "4096, 256M, 4G or unlimited")
}

/// A count, or `unlimited`.
pub fn limit(text: &str) -> Result<u64> {
    if text.eq_ignore_ascii_case("unlimited") { Ok(u64::MAX) } else { count(text) }
}

/// `LOW..HIGH`, or the two as a list.
pub fn range(text: &str) -> Result<ValueRange> {
    let unreadable = || advice("write the lowest and the highest value, as in 1..100 or -5..5");
    let end = |text: &str| {
        let text = ungrouped(text)?;
        let (sign, size) = text.strip_prefix('-').map_or((1, &*text), |size| (-1, size));
        text.parse().ok().or_else(|| Some(sign * i128::from(count(size).ok()?)))
    };
    let (low, high) =
        text.split_once("..").or_else(|| text.split_once(',')).ok_or_else(unreadable)?;
    let (low, high) = end(low).zip(end(high.trim_start_matches('='))).ok_or_else(unreadable)?;
    ValueRange::new(low, high)
}

pub fn duration(text: &str) -> Result<Duration> {
    let with_unit = if text.parse::<f64>().is_ok() { format!("{text}s") } else { text.into() };
    humantime::parse_duration(&with_unit)
        .map_err(|_| advice("write a time, as in 90s, 1.5m or 2h30m"))
}

pub fn share(text: &str) -> Result<f64> {
    Ok(text.parse::<Fraction>()?.to_f64())
}

/// A number or a formula in p; `None` for a `?`, which skips a player.
pub fn formula(text: &str) -> Result<Option<Formula>> {
    let read =
        || text.parse::<Fraction>().map_or_else(|_| text.parse(), |number| Ok((&number).into()));
    (text.trim() != "?").then(read).transpose()
}

/// One number of flips, or the two ends of a range of them.
pub fn flips(text: &str) -> Result<Vec<usize>> {
    text.splitn(2, "..").map(|end| small(end.trim_start_matches('='))).collect()
}

/// The chances that heads and that tails is repeated.
pub fn stay(text: &str) -> Result<[Fraction; 2]> {
    let chances: Vec<Fraction> = text.split(',').map(str::parse).collect::<Result<_>>()?;
    match &chances[..] {
        [both] => Ok([both.clone(), both.clone()]),
        [heads, tails] => Ok([heads.clone(), tails.clone()]),
        _ => Err(advice(
            "give one chance, as in 3/4, or one for heads and one for tails, as in 0.9,0.6",
        )),
    }
}

/// Rows of weights, with a semicolon or a new line between them. Weights have commas or spaces.
pub fn rows(text: &str) -> Result<Vec<Vec<Fraction>>> {
    let row = |row: &str| -> Result<Vec<Fraction>> {
        if row.contains(',') {
            row.split(',').map(str::parse).collect()
        } else {
            row.split_whitespace().map(str::parse).collect()
        }
    };
    text.split([';', '\n']).filter(|row| !row.trim().is_empty()).map(row).collect()
}

pub fn deck(text: &str) -> Result<Source> {
    let cards: Result<Vec<usize>> = text.split(',').map(small).collect();
    match cards.as_deref() {
        Ok(&[red, black]) => Ok(Source::Deck { red, black }),
        Ok(&[cards]) if cards % 2 == 0 => Ok(Source::Deck { red: cards / 2, black: cards / 2 }),
        Ok(&[cards]) => Err(advice(&format!(
            "{cards} cards do not split evenly; give RED,BLACK, as in {},{}",
            cards - cards / 2,
            cards / 2
        ))),
        _ => Err(advice("give the number of cards, as in 52, or RED,BLACK, as in 30,22")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_decimal_and_exact() {
        for text in
            ["2500000000", "2_500_000_000", "2,500,000,000", "2.5e9", "2500M", "2.5B", "2.5 g"]
        {
            assert_eq!(count(text).unwrap(), 2_500_000_000, "{text}");
        }
        assert_eq!(count("9007199254740993").unwrap(), (1 << 53) + 1);
        for text in
            ["", "1.5", "1,5M", "-1", "1e30", "18446744073709551616", "ten", "1x", "5%", "nan"]
        {
            assert!(count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn byte_sizes_are_binary() {
        for text in ["1536K", "1.5M", "1.5MiB", "1.5mb", "1572864"] {
            assert_eq!(bytes(text).unwrap(), 3 << 19, "{text}");
        }
    }

    #[test]
    fn a_bare_time_is_in_seconds() {
        for text in ["90", "90s", "1.5m", "1m30s"] {
            assert_eq!(duration(text).unwrap(), Duration::from_secs(90), "{text}");
        }
    }
}
