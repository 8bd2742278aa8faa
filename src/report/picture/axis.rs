//! An axis, with all its ticks in one style.

use std::ops::Range;

use crate::report::numbers;

const MOST_TICKS: f64 = 8.0;
/// Values of these orders of magnitude are written out in full.
const PLAIN_MAGNITUDES: Range<i32> = -4..6;
/// In steps. A tick on the very end of an axis is not lost to rounding.
const TOLERANCE: f64 = 1e-9;

pub struct Axis {
    pub name: String,
    pub range: Range<f64>,
    pub ticks: Vec<Tick>,
}

pub struct Tick {
    pub value: f64,
    pub label: String,
}

/// A distance between ticks, which is 1, 2 or 5 times ten to the `power`.
struct RoundStep {
    size: f64,
    power: i32,
}

impl RoundStep {
    const ONE: Self = Self { size: 1.0, power: 0 };

    /// The least step that gives few enough ticks.
    fn for_range(range: &Range<f64>) -> Self {
        let least = (range.end - range.start) / MOST_TICKS;
        let power = least.log10().floor() as i32;
        for digit in [1.0, 2.0, 5.0] {
            let size = digit * 10f64.powi(power);
            if size >= least {
                return Self { size, power };
            }
        }
        Self { size: 10f64.powi(power + 1), power: power + 1 }
    }
}

/// Such as `10⁻⁷`.
fn power_of_ten(power: i32) -> String {
    let raised = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
    "10".chars()
        .chain(power.to_string().chars().map(|digit| raised(digit).unwrap_or('⁻')))
        .collect()
}

impl Axis {
    /// With a tick at each multiple of `step`.
    fn stepped(name: &str, range: Range<f64>, step: f64, label: &dyn Fn(f64) -> String) -> Self {
        let first = (range.start / step - TOLERANCE).ceil() as i64;
        let last = (range.end / step + TOLERANCE).floor() as i64;
        let values = (first..=last).map(|multiple| multiple as f64 * step);
        let ticks = values.map(|value| Tick { value, label: label(value) }).collect();
        Self { name: name.into(), range, ticks }
    }

    pub fn linear(name: &str, range: Range<f64>) -> Self {
        let step = RoundStep::for_range(&range);
        Self::in_steps_of(name, range, step)
    }

    /// A linear axis with ticks only at whole numbers, for what is counted.
    pub fn whole(name: &str, range: Range<f64>) -> Self {
        let step = RoundStep::for_range(&range);
        Self::in_steps_of(name, range, if step.size >= 1.0 { step } else { RoundStep::ONE })
    }

    /// Very large or small values are given in units of a power of ten, which the name states.
    fn in_steps_of(name: &str, range: Range<f64>, step: RoundStep) -> Self {
        let magnitude = range.end.abs().max(range.start.abs()).log10().floor() as i32;
        let unit_power = if PLAIN_MAGNITUDES.contains(&magnitude) { 0 } else { magnitude };
        let name = if unit_power == 0 {
            name.into()
        } else {
            format!("{name} (× {})", power_of_ten(unit_power))
        };
        Self::stepped(&name, range, step.size, &|value| {
            let sign = if value < 0.0 { "−" } else { "" };
            let size = value.abs() / 10f64.powi(unit_power);
            match usize::try_from(unit_power - step.power) {
                Ok(decimals @ 1..) => format!("{sign}{size:.decimals$}"),
                _ => format!("{sign}{}", numbers::grouped(size.round() as u64)),
            }
        })
    }

    /// A logarithmic axis. Its range, and the values plotted on it, are logarithms to base 10.
    pub fn powers_of_ten(name: &str, range: Range<f64>) -> Self {
        let step = ((range.end - range.start) / (MOST_TICKS + 2.0)).ceil();
        Self::stepped(name, range, step, &|power| power_of_ten(power as i32))
    }

    /// A logarithmic axis of sizes. Its range and values are logarithms to base 2.
    pub fn doublings(name: &str, range: Range<f64>, label: fn(u64) -> String) -> Self {
        let step = RoundStep::for_range(&range).size.max(1.0);
        Self::stepped(name, range, step, &|power| label(1 << (power as u32).min(63)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis) -> String {
        format!(
            "{}: {}",
            axis.name,
            Vec::from_iter(axis.ticks.into_iter().map(|tick| tick.label)).join(" ")
        )
    }

    #[test]
    fn all_the_ticks_of_an_axis_are_in_one_style() {
        assert_eq!(labels(Axis::linear("x", 0.0..1.0)), "x: 0.0 0.2 0.4 0.6 0.8 1.0");
        assert_eq!(labels(Axis::linear("x", 0.0..2.2e-7)), "x (× 10⁻⁷): 0.0 0.5 1.0 1.5 2.0");
        assert_eq!(labels(Axis::whole("x", -1.5..1.5)), "x: −1 0 1");
        assert_eq!(labels(Axis::whole("x", 0.0..2100.0)), "x: 0 500 1,000 1,500 2,000");
        assert_eq!(labels(Axis::powers_of_ten("x", 1.8..5.0)), "x: 10² 10³ 10⁴ 10⁵");
    }
}
