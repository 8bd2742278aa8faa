//! The histogram of the winner's margin, for two players who score. It is always exact.

use std::ops::Range;

use super::bars::{DRAW_COLOUR, PLAYER_COLOURS, visible_range};
use crate::{
    exact::Margins,
    record::Record,
    report::{
        document::margin_summary,
        picture::{
            axis::Axis,
            chart::Chart,
            drawing::{Anchor, Drawing, Lettering},
        },
    },
};

/// Past this many leads, each bar stands for several.
const MOST_BARS: usize = 110;

/// A run of leads with one winner. A lead is the first player's score minus the second's.
struct Bar {
    first_lead: i64,
    last_lead: i64,
    mean_chance: f64,
}

/// Paints in a `part` of the drawing's height, leaving `label_room` free on the right.
pub fn paint(
    drawing: &mut Drawing,
    part: Range<f64>,
    label_room: f64,
    record: &Record,
    margins: &Margins,
) {
    let shown = visible_range(&margins.chances);
    let leads_per_bar = shown.len().div_ceil(MOST_BARS) as i64;
    let from = margins.lowest + shown.start as i64;
    let to = margins.lowest + shown.end as i64 - 1;
    let bars = bars(margins, from, to, leads_per_bar);

    let names = record.game().brief_names();
    let score = record.game().rules().score();
    let across = Axis::whole(
        &format!("Margin: {}'s {score} minus {}'s", names[0], names[1]),
        (from.min(0) - leads_per_bar) as f64..(to.max(0) + leads_per_bar) as f64,
    );
    let peak = bars.iter().map(|bar| bar.mean_chance).fold(1e-9, f64::max);
    // The players' summaries go in the room above the peak.
    let up = Axis::linear("Exact chance", 0.0..peak * 1.25);
    let mut chart = Chart::new(drawing, part, label_room, across, up);
    for bar in bars {
        let colour = match bar.first_lead {
            1.. => PLAYER_COLOURS[0],
            0 => DRAW_COLOUR,
            ..0 => PLAYER_COLOURS[1],
        };
        let extent = bar.first_lead as f64 - 0.45..bar.last_lead as f64 + 0.45;
        chart.bar(extent, 0.0..bar.mean_chance, colour);
    }

    let [(left, top), (right, _)] = chart.frame;
    for (player, x, anchor) in [(1, left + 8.0, Anchor::Start), (0, right - 8.0, Anchor::End)] {
        let text = margin_summary(record, margins, player);
        let lettering = Lettering::new(12.5, anchor).fitting(&text, (right - left) / 2.0 - 16.0);
        chart.drawing.text(&text, (x, top + 12.0), lettering);
    }
}

/// The bars that cover the leads `from..=to`. They are counted outwards from the draw, which has a
/// bar of its own, so that no bar has two winners.
fn bars(margins: &Margins, from: i64, to: i64, leads_per_bar: i64) -> Vec<Bar> {
    let bar_of = |lead: i64| lead.signum() * ((lead.abs() + leads_per_bar - 1) / leads_per_bar);
    let shown = bar_of(from)..=bar_of(to);
    let leads = Vec::from_iter(margins.each().filter(|&(lead, _)| shown.contains(&bar_of(lead))));
    let runs = leads.chunk_by(|&(lead, _), &(next, _)| bar_of(lead) == bar_of(next));
    runs.map(|run| Bar {
        first_lead: run[0].0,
        last_lead: run[run.len() - 1].0,
        mean_chance: run.iter().map(|&(_, chance)| chance).sum::<f64>() / run.len() as f64,
    })
    .collect()
}
