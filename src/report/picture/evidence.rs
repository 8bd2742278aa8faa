//! The evidence against a generator, as −log₁₀ p, at each look that the test took.

use super::{
    axis::Axis,
    chart::{Chart, Label, Mark, ONE_CHART, margin_for},
    drawing::{COLOURS, DASHED, DOTTED, Drawing, INK, Pen, Point, Polygon, SOLID},
};
use crate::{
    battery::{Look, RngReport},
    report::{numbers, tested},
    stats::verdict::{FAIL_BELOW, SUSPICIOUS_BELOW},
};

/// The axis goes at least this high, which leaves room above the threshold of failure.
const LOWEST_TOP: f64 = 13.0;
/// Evidence can be thousands of times the threshold, which would flatten all that led up to it.
const HIGHEST_TOP: f64 = 30.0;
/// Keeps the first and last looks, and evidence of 0, off the edges of the chart.
const PADDING: f64 = 0.3;
const PATH: Mark = Mark::Line(Pen::new(COLOURS[0], SOLID));
const OFF_SCALE: Mark = Mark::Polygons(COLOURS[0], Polygon::TRIANGLE_UP);

pub fn paint(report: &RngReport) -> Drawing {
    let size = |look: &Look| (look.count.unwrap_or(look.bytes).max(1) as f64).log2();
    let looks = report.looks.iter().map(|look| (size(look), -look.log10_p_value));
    let looks: Vec<Point> = looks.collect();
    // The axis spans at least 2^10 to 2^11.
    let from = looks.iter().map(|&(size, _)| size).fold(10.0, f64::min) - PADDING;
    let to = looks.iter().map(|&(size, _)| size).fold(11.0, f64::max) + PADDING;
    let with_headroom = looks.iter().map(|&(_, evidence)| 1.08 * evidence);
    let top = with_headroom.fold(LOWEST_TOP, f64::max).min(HIGHEST_TOP);
    let (off_scale, on_scale): (Vec<Point>, Vec<Point>) =
        looks.iter().partition(|&&(_, evidence)| evidence > top);

    let fail = threshold("Fail", FAIL_BELOW, Pen::new(COLOURS[1], DASHED));
    let suspicious = threshold("Suspicious", SUSPICIOUS_BELOW, Pen::new(INK, DOTTED));
    let mut labels = vec![fail.clone(), suspicious.clone()];
    if let Some(&(_, evidence)) = looks.last() {
        labels.push(if evidence > top {
            Label::new(&format!("Off the scale: {evidence:.0}"), OFF_SCALE, top)
        } else {
            Label::new("All tests together", PATH, evidence)
        });
    }

    let title = format!("Generator test of {}", report.source);
    let mut drawing = Drawing::titled(ONE_CHART, &title, &tested::verdict(report));
    let across = match report.count {
        Some(_) => Axis::doublings(
            &format!("The {}s read so far", report.counted_thing()),
            from..to,
            numbers::grouped,
        ),
        None => Axis::doublings("Read so far", from..to, numbers::bytes),
    };
    let up = Axis::whole("Evidence: −log₁₀ p", -PADDING..top);
    let mut chart = Chart::new(&mut drawing, 0.0..1.0, margin_for(&labels), across, up);
    for line in [fail, suspicious] {
        chart.plot(line.mark, [(from, line.level), (to, line.level)]);
    }
    chart.plot(PATH, on_scale.iter().copied());
    let leaving_the_scale = on_scale.last().into_iter().chain(&off_scale).copied();
    chart.plot(Mark::Line(Pen::new(COLOURS[0], DOTTED)), leaving_the_scale);
    chart.plot(Mark::Dots { filling: COLOURS[0], outline: COLOURS[0] }, on_scale);
    chart.plot(OFF_SCALE, off_scale);
    chart.label(labels);
    drawing
}

fn threshold(name: &str, p_value: f64, pen: Pen) -> Label {
    Label::new(&format!("{name}: p = {p_value:e}"), Mark::Line(pen), -p_value.log10())
}
