//! The evidence against a generator at each look.

use super::{
    axis::Axis,
    chart::{Chart, Label, Mark, ONE_CHART, margin_for},
    drawing::{COLOURS, DASHED, DOTTED, Drawing, INK, Pen, Point, SOLID},
};
use crate::{
    battery::RngReport,
    report::numbers,
    stats::verdict::{FAIL_BELOW, SUSPICIOUS_BELOW},
};

/// Evidence can be thousands of times the threshold, which would flatten all that led up to it.
const HIGHEST: f64 = 30.0;
const PATH: Mark = Mark::Line(Pen::new(COLOURS[0], SOLID));
/// A triangle that points up.
const OFF_SCALE: Mark = Mark::Shapes(COLOURS[0], 1);

pub fn paint(report: &RngReport) -> Drawing {
    let looks =
        report.looks.iter().map(|look| ((look.bytes.max(1) as f64).log2(), -look.log10_p_value));
    let looks: Vec<Point> = looks.collect();
    let (from, to) = looks
        .iter()
        .fold((10.0_f64, 11.0_f64), |(from, to), look| (from.min(look.0), to.max(look.0)));
    let from = from - 0.3;
    let to = to + 0.3;
    let top = looks.iter().map(|look| 1.08 * look.1).fold(13.0, f64::max).min(HIGHEST);
    let (off_scale, on_scale): (Vec<Point>, Vec<Point>) =
        looks.iter().partition(|look| look.1 > top);

    let thresholds =
        [("Fail", FAIL_BELOW, COLOURS[1], DASHED), ("Suspicious", SUSPICIOUS_BELOW, INK, DOTTED)];
    let mut labels = Vec::from(thresholds.map(|(name, p_value, colour, dashes)| {
        Label::new(
            &format!("{name}: p = {p_value:e}"),
            Mark::Line(Pen::new(colour, dashes)),
            -p_value.log10(),
        )
    }));
    labels.extend(looks.last().map(|last| match last.1 > top {
        true => Label::new(&format!("Off the scale: {:.0}", last.1), OFF_SCALE, top),
        false => Label::new("All tests together", PATH, last.1),
    }));
    let read = numbers::bytes(report.bytes);
    let p_value = numbers::p_value_from_log(report.log10_p_value);
    let verdict = format!("Verdict: {} on {read} (p = {p_value})", report.verdict);
    let mut drawing =
        Drawing::titled(ONE_CHART, &format!("Generator test of {}", report.source), &verdict);
    let across = Axis::bytes("Read so far", from..to);
    let up = Axis::whole("Evidence: −log₁₀ p", -0.3..top);
    let mut chart = Chart::new(&mut drawing, 0.0..1.0, margin_for(&labels), across, up);
    labels[..2]
        .iter()
        .for_each(|line| chart.plot(line.mark, [(from, line.level), (to, line.level)]));
    chart.plot(PATH, on_scale.iter().copied());
    let leaving = on_scale.last().into_iter().chain(&off_scale).copied();
    chart.plot(Mark::Line(Pen::new(COLOURS[0], DOTTED)), leaving);
    chart.plot(Mark::Dots(COLOURS[0], COLOURS[0]), on_scale);
    chart.plot(OFF_SCALE, off_scale);
    chart.label(labels);
    drawing
}
