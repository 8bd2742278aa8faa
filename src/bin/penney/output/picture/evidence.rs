//! The evidence against a generator at each look.

use penney::RngReport;
use plotters::prelude::*;

use super::chart::{
    Axis, COLOURS, Canvas, DASHED, DOTTED, Drawn, INK, Mark, SOLID, at_whole_numbers,
};
use crate::output::numbers;

/// Evidence can be thousands of times the threshold, so heights are the log of one more than it.
fn height(digits: f64) -> f64 {
    (1.0 + digits.clamp(0.0, 1e12)).log10()
}

pub fn draw<B: DrawingBackend>(canvas: &Canvas<B>, report: &RngReport) -> Drawn<B> {
    let looks: Vec<(f64, f64)> = report
        .looks
        .iter()
        .map(|look| ((look.bytes.max(1) as f64).log2(), height(-look.log10_p_value)))
        .collect();
    let (from, to) = looks
        .iter()
        .fold((10.0_f64, 11.0_f64), |(from, to), look| (from.min(look.0), to.max(look.0)));
    let top = looks.iter().map(|look| look.1).fold(height(12.0), f64::max) * 1.08;
    let (read, p_value) =
        (numbers::bytes(report.bytes), numbers::p_value_from_log(report.log10_p_value));
    canvas.titles(
        &format!("Generator test of {}", report.source),
        &format!("Verdict: {} on {read} (p = {p_value})", report.verdict),
    )?;
    let (from, to) = (from - 0.3, to + 0.3);
    let chart = canvas.chart(
        Axis {
            name: "Read (log scale)",
            range: from..to,
            label: &at_whole_numbers(|power| numbers::bytes(1 << power.min(63))),
        },
        Axis {
            name: "Evidence: -log10 p (log scale)",
            range: -0.04..top,
            label: &|height| numbers::significant((10f64.powf(*height) - 1.0).max(0.0), 2),
        },
    )?;
    let (path, fails, suspects) =
        (Mark::Line(COLOURS[0], SOLID), Mark::Line(COLOURS[1], DASHED), Mark::Line(INK, DOTTED));
    for (mark, digits) in [(fails, 9.0), (suspects, 4.0)] {
        canvas.plot(&chart, mark, [(from, height(digits)), (to, height(digits))])?;
    }
    canvas.plot(&chart, path, looks.iter().copied())?;
    canvas.plot(&chart, Mark::Dots(COLOURS[0]), looks.iter().copied())?;
    canvas.legend(&[
        (path, "All views together".into()),
        (suspects, "Suspicious: p = 1e-4".into()),
        (fails, "Fail: p = 1e-9".into()),
    ])
}
