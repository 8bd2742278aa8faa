//! How often each card came to each place, and how often each value of a range came.

use super::{
    axis::{Axis, Tick},
    chart::{Chart, Label, Mark, ONE_CHART, margin_for},
    drawing::{COLOURS, DASHED, Drawing, INK, Pen, SHADE},
    shading::DIVERGING,
};
use crate::{
    battery::{RangeCounts, RngReport, ShuffleCounts},
    report::tested,
};

const SQUARE: (f64, f64) = (800.0, 720.0);
/// The most names along an axis.
const MOST_TICKS: usize = 13;
/// Chance alone takes a count this many standard deviations from its mean once in about 370.
const USUAL_DEVIATIONS: f64 = 3.0;
/// The full colours stand for at least this many, so that a sound shuffle looks pale.
const LEAST_FULL_DEVIATIONS: f64 = 6.0;
const SHADES: f64 = 40.0;

/// An axis of cells, each one unit wide, with the `names` of some at their middles.
fn axis_of_cells(name: &str, names: Vec<String>, most_ticks: usize) -> Axis {
    let range = 0.0..names.len().max(1) as f64;
    let stride = names.len().div_ceil(most_ticks).max(1);
    let tick = |(at, label)| Tick { value: at as f64 + 0.5, label };
    Axis {
        name: name.into(),
        range,
        ticks: names.into_iter().enumerate().step_by(stride).map(tick).collect(),
    }
}

/// How many standard deviations each count is above its mean, row by row.
fn deviations(shuffles: &ShuffleCounts, decks: f64) -> Vec<Vec<f64>> {
    let cards = shuffles.starting_order.len() as f64;
    let ends = shuffles.band_starts.iter().skip(1).map(|&start| start as f64).chain([cards]);
    let widths =
        Vec::from_iter(ends.zip(&shuffles.band_starts).map(|(end, &start)| end - start as f64));
    let row = |(counts, height): (&Vec<u64>, &f64)| {
        let cell = |(&count, width): (&u64, &f64)| {
            let mean = decks * width * height / cards;
            // The signed root of the deviance, which treats a small count more fairly than its
            // distance from the mean does.
            let count = count as f64;
            let deviance =
                2.0 * (count * (count / mean).max(f64::MIN_POSITIVE).ln() + mean - count);
            deviance.max(0.0).sqrt().copysign(count - mean)
        };
        counts.iter().zip(&widths).map(cell).collect()
    };
    shuffles.counts.iter().zip(&widths).map(row).collect()
}

pub fn paint_places(report: &RngReport, shuffles: &ShuffleCounts) -> Drawing {
    let rows = deviations(shuffles, report.count.unwrap_or(0) as f64);
    let full =
        rows.iter().flatten().map(|cell| cell.abs()).fold(LEAST_FULL_DEVIATIONS, f64::max).ceil();
    let colour = |deviations: f64| DIVERGING.shade(0.5 + deviations / full / 2.0, SHADES);
    let middle = rows.len() as f64 / 2.0;
    let key =
        |text: String, deviations: f64| Label::new(&text, Mark::Area(colour(deviations)), middle);
    let labels = vec![
        key(format!("Too often: +{full} σ"), full),
        key(format!("+{} σ", full / 2.0), full / 2.0),
        key("As expected".into(), 0.0),
        key(format!("−{} σ", full / 2.0), -full / 2.0),
        key(format!("Too seldom: −{full} σ"), -full),
    ];

    let starts = || shuffles.band_starts.iter();
    let places = starts().map(|start| start.saturating_add(1).to_string()).collect();
    let cards = starts().filter_map(|&start| shuffles.starting_order.get(start).cloned()).collect();
    let across = axis_of_cells("Place after the shuffle", places, MOST_TICKS);
    let up = axis_of_cells("Card, in the starting order", cards, 2 * MOST_TICKS);
    let title = format!("Cards against places in {}", report.source);
    let mut drawing = Drawing::titled(SQUARE, &title, &tested::verdict(report));
    let mut chart = Chart::new(&mut drawing, 0.0..1.0, margin_for(&labels), across, up);
    for (row, bottom) in rows.iter().zip(0..) {
        for (&cell, left) in row.iter().zip(0..) {
            let (left, bottom) = (f64::from(left), f64::from(bottom));
            chart.bar(left..left + 1.0, bottom..bottom + 1.0, colour(cell));
        }
    }
    chart.label(labels);
    drawing
}

/// Bands may differ a little in width, so each count is drawn as it would be in one of the mean width.
pub fn paint_counts(report: &RngReport, range: &RangeCounts) -> Drawing {
    let bands = &range.bands;
    let expected = report.count.unwrap_or(0) as f64 / bands.len().max(1) as f64;
    let counts =
        Vec::from_iter(bands.iter().map(|band| band.count as f64 * expected / band.expected));
    let margin = USUAL_DEVIATIONS * (expected * (1.0 - 1.0 / bands.len().max(1) as f64)).sqrt();
    let lowest = counts.iter().copied().fold(expected - margin, f64::min);
    let highest =
        counts.iter().copied().filter(|count| count.is_finite()).fold(expected + margin, f64::max);
    let padding = 0.08 * (highest - lowest).max(1.0);

    let dots = Mark::Dots { filling: COLOURS[0], outline: COLOURS[0] };
    let line = Mark::Line(Pen::new(INK, DASHED));
    let labels = vec![
        Label::new("Usual by chance (3 σ)", Mark::Area(SHADE), expected + margin),
        Label::new("Expected", line, expected),
        Label::new("Count", dots, expected - margin),
    ];
    let are_single = bands.iter().all(|band| band.first == band.last);
    let (across, up) = if are_single {
        ("Value", "Count")
    } else {
        ("First value of each band", "Count, for bands of equal width")
    };
    let longest = bands.iter().map(|band| band.first.chars().count()).max().unwrap_or(1);
    let names = bands.iter().map(|band| band.first.clone()).collect();
    let across = axis_of_cells(across, names, (60 / (longest + 1)).clamp(2, 20));
    let up = Axis::whole(up, (lowest - padding).max(-padding)..highest + padding);
    let title = format!("Counts in {}", report.source);
    let mut drawing = Drawing::titled(ONE_CHART, &title, &tested::verdict(report));
    let mut chart = Chart::new(&mut drawing, 0.0..1.0, margin_for(&labels), across, up);
    let width = bands.len() as f64;
    chart.bar(0.0..width, (expected - margin).max(0.0)..expected + margin, SHADE);
    chart.plot(line, [(0.0, expected), (width, expected)]);
    chart.plot(dots, counts.iter().zip(0..).map(|(&count, at)| (f64::from(at) + 0.5, count)));
    chart.label(labels);
    drawing
}
