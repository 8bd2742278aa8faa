//! Numbers as people read them.

pub(crate) use crate::numbers::digits::{counted, grouped};
use crate::numbers::fraction::Fraction;

/// A fraction of up to this many characters is shown beside its decimal.
const SHORT_FRACTION: usize = 13;
/// A fraction of more characters than this is abbreviated, or shown only as a decimal.
const READABLE_FRACTION: usize = 35;
/// In a fraction that is abbreviated, a number of up to this many digits is kept whole.
const MOST_UNABBREVIATED_DIGITS: usize = 17;
/// A whole number of more digits than this is shown in scientific notation.
const MOST_WHOLE_DIGITS: usize = 20;
/// Near the end of a float's range, a p-value is only said to be below this.
pub const SMALLEST_P_VALUE: f64 = 1e-300;

/// An exact size, in the largest unit that divides it: `3 MiB`, but `1,536 bytes`.
pub fn bytes(bytes: u64) -> String {
    let units = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let power = if bytes == 0 { 0 } else { bytes.trailing_zeros() / 10 };
    match power {
        0 => counted(bytes, "byte"),
        _ => format!("{} {}", grouped(bytes >> (10 * power)), units[power as usize - 1]),
    }
}

fn without_trailing_zeros(digits: &str) -> &str {
    if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }
}

/// `value` to that many significant digits, in scientific notation if it is very small or large.
pub fn significant(value: f64, digits: usize) -> String {
    if value == 0.0 || (1e-4..1e9).contains(&value) {
        let decimals = (digits as f64 - 1.0 - value.log10().floor()).clamp(0.0, 20.0) as usize;
        return without_trailing_zeros(&format!("{value:.decimals$}")).into();
    }
    let scientific = format!("{value:.*e}", digits - 1);
    scientific.split_once('e').map_or(scientific.clone(), |(mantissa, power)| {
        format!("{}e{power}", without_trailing_zeros(mantissa))
    })
}

/// A fraction as a decimal, even past the range of a float. Only exactly 1 shows as 1.
pub fn decimal(fraction: &Fraction) -> String {
    let value = fraction.to_f64();
    if value.is_normal() || fraction.is_zero() {
        let is_one = fraction.to_string() == "1";
        // Six digits, or as many more as it takes to tell the value from 1.
        let shown =
            (6..=15).map(|digits| significant(value, digits)).find(|shown| is_one || shown != "1");
        return shown.unwrap_or_else(|| "almost 1".into());
    }
    let log = log10_of_digits(&fraction.numerator()) - log10_of_digits(&fraction.denominator());
    format!("{}e{}", significant(10f64.powf(log - log.floor()), 6), log.floor())
}

/// The logarithm of a whole number of any size, from its length and its first 17 digits.
fn log10_of_digits(digits: &str) -> f64 {
    format!("0.{digits:.17}").parse::<f64>().map_or(0.0, f64::log10) + digits.len() as f64
}

/// A value that was counted in floats, to six digits or as many more as it takes to tell it from 1.
pub fn approximate(value: f64) -> String {
    let shown = (6..=9).map(|digits| significant(value, digits)).find(|shown| shown != "1");
    shown.unwrap_or_else(|| "about 1".into())
}

/// Whether a fraction is short enough to stand beside its decimal.
pub fn is_short(fraction: &Fraction) -> bool {
    fraction.to_string().len() <= SHORT_FRACTION
}

/// Whether a fraction can be shown whole.
pub fn is_readable(fraction: &Fraction) -> bool {
    fraction.to_string().len() <= READABLE_FRACTION
}

/// A fraction or odds, with each long number cut short: `17/3333...(50 digits)`.
pub fn abbreviated(text: &str) -> String {
    if text.len() <= READABLE_FRACTION {
        return text.into();
    }
    let shorten = |part: &str| {
        let digits = part.trim_end_matches(['/', ':']);
        match digits.len() {
            ..=MOST_UNABBREVIATED_DIGITS => part.into(),
            count => format!("{}...({count} digits){}", &digits[..4], &part[count..]),
        }
    };
    text.split_inclusive(['/', ':']).map(shorten).collect()
}

/// A fraction, abbreviated if it is long.
pub fn fraction(fraction: &Fraction) -> String {
    abbreviated(&fraction.to_string())
}

/// `1/8 = 0.125`; a whole number alone; or, for a long fraction, the decimal alone.
pub fn exact(fraction: &Fraction) -> String {
    match fraction.to_string() {
        whole if !whole.contains('/') && whole.len() <= MOST_WHOLE_DIGITS => whole,
        short if is_short(fraction) => format!("{short} = {}", decimal(fraction)),
        _ => decimal(fraction),
    }
}

/// A short fraction as it is, and a long one as a decimal.
pub fn brief(fraction: &Fraction) -> String {
    if is_short(fraction) { fraction.to_string() } else { decimal(fraction) }
}

/// `1/8 (12.5%)`, or for a long fraction the percentage alone.
#[cfg(feature = "cli")]
pub fn chance(fraction: &Fraction) -> String {
    let percent = super::shares::Share::exact(fraction).percent();
    if is_short(fraction) { format!("{fraction} ({percent})") } else { percent }
}

/// A confidence level as a percentage, with all its digits but none of a float's noise: `99.9%`.
pub fn confidence(level: f64) -> String {
    format!("{}%", significant(100.0 * level, 12))
}

/// A measured value and its interval, as they are shown.
pub struct Estimate {
    pub value: String,
    /// Such as `0.103 to 0.145`.
    pub interval: String,
}

/// An estimate and its interval, to the second digit of the interval's half-width.
pub fn estimate(value: f64, [low, high]: [f64; 2]) -> Estimate {
    let half_width = (high - low) / 2.0;
    let last_place = if half_width > 0.0 { half_width.log10().floor() - 1.0 } else { 0.0 };
    let show = |number: f64| {
        if number == 0.0 {
            "0".into()
        } else if high < 1e-4 {
            format!("{number:.*e}", (number.log10().floor() - last_place).clamp(0.0, 15.0) as usize)
        } else {
            format!("{number:.*}", (-last_place).clamp(0.0, 15.0) as usize)
        }
    };
    Estimate { value: show(value), interval: format!("{} to {}", show(low), show(high)) }
}

pub fn p_value(p_value: f64) -> String {
    if p_value < SMALLEST_P_VALUE { "below 1e-300".into() } else { significant(p_value, 2) }
}

/// A p-value that may be far too small for a float.
pub fn p_value_from_log(log10: f64) -> String {
    if log10 > -300.0 { p_value(10f64.powf(log10)) } else { format!("1e{log10:.0}") }
}

/// A size to two or three digits, in units from KiB to TiB: `1.5 MiB`.
pub fn rough_bytes(count: u64) -> String {
    let power = (count.max(1024).ilog2() / 10).min(4);
    format!(
        "{} {}iB",
        significant(count as f64 / 1024f64.powi(power as i32), 2),
        ["K", "M", "G", "T"][power as usize - 1]
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_has_the_digits_that_its_interval_justifies() {
        let shown = |value, interval| {
            let Estimate { value, interval } = estimate(value, interval);
            format!("{value} ({interval})")
        };
        assert_eq!(shown(0.12521, [0.124563, 0.12586]), "0.12521 (0.12456 to 0.12586)");
        assert_eq!(shown(0.123, [0.1033, 0.1451]), "0.123 (0.103 to 0.145)");
        assert_eq!(shown(0.0, [0.0, 3.689e-9]), "0 (0 to 3.7e-9)");
    }

    #[test]
    fn long_fractions_are_abbreviated_and_near_certainty_is_not_rounded_to_one() {
        assert_eq!(abbreviated(&format!("17/{}", "3".repeat(50))), "17/3333...(50 digits)");
        assert_eq!(decimal(&"0.99999999".parse().unwrap()), "0.99999999");
        assert_eq!(exact(&"1/8".parse().unwrap()), "1/8 = 0.125");
    }
}
