//! An axis, with all its ticks in one style.

use std::ops::Range;

use crate::report::numbers;

const MOST_TICKS: f64 = 8.0;

pub struct Axis {
    pub name: String,
    pub range: Range<f64>,
    pub ticks: Vec<(f64, String)>,
}

/// The least of 1, 2 or 5 times a power of ten that gives few enough ticks, and that power.
fn round_step(range: &Range<f64>) -> (f64, i32) {
    let least = (range.end - range.start) / MOST_TICKS;
    let power = least.log10().floor() as i32;
    let steps = [1.0, 2.0, 5.0].map(|digit| (digit * 10f64.powi(power), power));
    steps.into_iter().find(|step| step.0 >= least).unwrap_or((10f64.powi(power + 1), power + 1))
}

fn power_of_ten(power: i32) -> String {
    let raised = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
    "10".chars()
        .chain(power.to_string().chars().map(|digit| raised(digit).unwrap_or('⁻')))
        .collect()
}

impl Axis {
    fn stepped(name: &str, range: Range<f64>, step: f64, label: impl Fn(f64) -> String) -> Self {
        let numbers =
            (range.start / step - 1e-9).ceil() as i64..=(range.end / step + 1e-9).floor() as i64;
        let ticks = numbers.map(|number| number as f64 * step).map(|at| (at, label(at)));
        Self { name: name.into(), ticks: ticks.collect(), range }
    }

    pub fn linear(name: &str, range: Range<f64>) -> Self {
        let step = round_step(&range);
        Self::in_steps_of(name, range, step)
    }

    /// For what is counted.
    pub fn whole(name: &str, range: Range<f64>) -> Self {
        let step = Some(round_step(&range)).filter(|step| step.0 >= 1.0).unwrap_or((1.0, 0));
        Self::in_steps_of(name, range, step)
    }

    /// Very large or small values are given in units that the name states.
    fn in_steps_of(name: &str, range: Range<f64>, (step, power): (f64, i32)) -> Self {
        let magnitude = range.end.abs().max(range.start.abs()).log10().floor() as i32;
        let unit = if (-4..6).contains(&magnitude) { 0 } else { magnitude };
        let name =
            if unit == 0 { name.into() } else { format!("{name} (× {})", power_of_ten(unit)) };
        Self::stepped(&name, range, step, |value| {
            let sign = if value < 0.0 { "−" } else { "" };
            let size = value.abs() / 10f64.powi(unit);
            match usize::try_from(unit - power) {
                Ok(decimals @ 1..) => format!("{sign}{size:.decimals$}"),
                _ => format!("{sign}{}", numbers::grouped(size.round() as u64)),
            }
        })
    }

    /// The range is of the logarithms, and so are the values that are plotted.
    pub fn powers_of_ten(name: &str, range: Range<f64>) -> Self {
        let step = ((range.end - range.start) / (MOST_TICKS + 2.0)).ceil();
        Self::stepped(name, range, step, |power| power_of_ten(power as i32))
    }

    /// The same to base 2.
    pub fn bytes(name: &str, range: Range<f64>) -> Self {
        let step = round_step(&range).0.max(1.0);
        Self::stepped(name, range, step, |power| numbers::bytes(1 << (power as u32).min(63)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis) -> String {
        format!(
            "{}: {}",
            axis.name,
            Vec::from_iter(axis.ticks.into_iter().map(|tick| tick.1)).join(" ")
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
