//! The evidence against a generator at each look.

use plotters::prelude::*;

use super::chart::{
    Axis, COLOURS, Canvas, DASHED, DOTTED, INK, Mark, Painted, SOLID, at_whole_numbers, plain_label,
};
use crate::{
    RngReport,
    report::numbers,
    stats::verdict::{FAIL_BELOW, SUSPICIOUS_BELOW},
};

/// Evidence can be thousands of times the threshold, which would flatten all that led up to it.
const HIGHEST: f64 = 30.0;

pub fn paint<B: DrawingBackend>(canvas: &Canvas<B>, report: &RngReport) -> Painted<B> {
    let looks: Vec<(f64, f64)> = report
        .looks
        .iter()
        .map(|look| ((look.bytes.max(1) as f64).log2(), (-look.log10_p_value).clamp(0.0, HIGHEST)))
        .collect();
    let (from, to) = looks
        .iter()
        .fold((10.0_f64, 11.0_f64), |(from, to), look| (from.min(look.0), to.max(look.0)));
    let top = looks.iter().map(|look| look.1).fold(12.0, f64::max) * 1.08;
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
            name: &format!("Evidence: -log10 p, shown up to {HIGHEST}"),
            range: -0.3..top,
            label: &plain_label,
        },
    )?;
    let (path, fails, suspects) =
        (Mark::Line(COLOURS[0], SOLID), Mark::Line(COLOURS[1], DASHED), Mark::Line(INK, DOTTED));
    for (mark, p_value) in [(fails, FAIL_BELOW), (suspects, SUSPICIOUS_BELOW)] {
        let digits = -p_value.log10();
        canvas.plot(&chart, mark, [(from, digits), (to, digits)])?;
    }
    canvas.plot(&chart, path, looks.iter().copied())?;
    canvas.plot(&chart, Mark::Dots(COLOURS[0]), looks.iter().copied())?;
    canvas.legend(&[
        (path, "All views together".into()),
        (suspects, format!("Suspicious: p = {SUSPICIOUS_BELOW:e}")),
        (fails, format!("Fail: p = {FAIL_BELOW:e}")),
    ])
}
