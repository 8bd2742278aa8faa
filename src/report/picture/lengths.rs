//! The measured histogram of lengths or tricks, under the exact law.

use plotters::prelude::*;

use super::chart::{Axis, Canvas, INK, Mark, Painted, SOLID, at_whole_numbers, plain_label};
use crate::{Bin, Record, report::numbers};

/// The ends are left off where they are lower than this share of the peak.
const VISIBLE: f64 = 2e-3;
const BARS: Mark = Mark::Area(RGBColor(140, 182, 220));

pub fn paint<B: DrawingBackend>(canvas: &Canvas<B>, record: &Record) -> Painted<B> {
    let race = record.race();
    let Some(distribution) = race.quantity().and_then(|quantity| quantity.distribution.as_ref())
    else {
        return Ok(());
    };
    let games = race.games.filter(|&games| games > 0);
    let rate = |bin: &Bin| Some(bin.count? as f64 / games? as f64);
    let height = |bin: &Bin| rate(bin).unwrap_or(0.0).max(bin.probability.unwrap_or(0.0));
    let (all, peak) =
        (&distribution.bins, distribution.bins.iter().map(height).fold(1e-9, f64::max));
    let is_visible = |bin: &Bin| height(bin) >= VISIBLE * peak;
    let bins = &all[all.iter().position(is_visible).unwrap_or(0)
        ..=all.iter().rposition(is_visible).unwrap_or(0)];
    let width = record.exact_values.bins.map_or(1, |bins| bins.width) as f64;
    let left = |bin: &Bin| {
        bin.through.map_or(bin.from as f64, |through| through as f64 + 1.0 - width) - 0.5
    };

    let mut facts: Vec<String> =
        games.iter().map(|&games| format!("{} games", numbers::grouped(games))).collect();
    facts.extend(distribution.median.map(|median| format!("median {median}")));
    facts.extend(distribution.percentile_99.map(|high| format!("99th percentile {high}")));
    facts.extend((width > 1.0).then(|| format!("bins of {width}")));
    canvas.titles(&record.game().to_string(), &facts.join("; "))?;
    let chart = canvas.chart(
        Axis {
            name: match race.players.len() {
                _ if race.tricks.is_none() => "Length of a game",
                1 => "Appearances in a game",
                _ => "Tricks in a game",
            },
            range: left(&bins[0]) - width / 4.0..left(&bins[bins.len() - 1]) + 1.25 * width,
            label: &at_whole_numbers(|value| {
                if value < 1_000_000 { value.to_string() } else { format!("{value:e}") }
            }),
        },
        Axis { name: "Share of games", range: 0.0..peak * 1.08, label: &plain_label },
    )?;
    for (bin, rate) in bins.iter().filter_map(|bin| Some((bin, rate(bin)?))) {
        let (from, to) = (left(bin) + 0.08 * width, left(bin) + 0.92 * width);
        canvas.plot(&chart, BARS, [(from, 0.0), (from, rate), (to, rate), (to, 0.0)])?;
    }
    let law: Vec<(f64, f64)> =
        bins.iter().filter_map(|bin| Some((left(bin) + width / 2.0, bin.probability?))).collect();
    canvas.plot(&chart, Mark::Line(INK, SOLID), law.iter().copied())?;
    canvas.plot(&chart, Mark::Dots(INK), law.iter().copied())?;
    let entries = [
        games.map(|_| (BARS, "Measured".into())),
        law.first().map(|_| (Mark::Line(INK, SOLID), "Exact".into())),
    ];
    canvas.legend(&entries.into_iter().flatten().collect::<Vec<_>>())
}
