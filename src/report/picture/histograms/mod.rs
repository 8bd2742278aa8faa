//! The histogram of lengths or tricks, that of the margin, or one above the other.

mod bars;
mod lengths;
mod margins;

use super::{
    chart::{ONE_CHART, TWO_CHARTS, margin_for},
    drawing::Drawing,
};
use crate::{
    record::{Distribution, Race, Record},
    report::numbers,
};

pub fn paint(record: &Record) -> Drawing {
    let race = record.race();
    let lengths = race.quantity().and_then(|quantity| quantity.distribution.as_ref());
    let margins = record.margins();
    // The lengths go above `split`, which is a share of the height, and the margins below it.
    let (size, split) = match (lengths, margins) {
        (Some(_), Some(_)) => (TWO_CHARTS, 0.5),
        (None, Some(_)) => (ONE_CHART, 0.0),
        (_, None) => (ONE_CHART, 1.0),
    };
    let subtitle = subtitle(record, &race, lengths);
    let mut drawing = Drawing::titled(size, &record.game().to_string(), &subtitle);
    let label_room = match lengths {
        Some(lengths) => lengths::paint(&mut drawing, 0.0..split, record, &race, lengths),
        None => margin_for([]),
    };
    if let Some(margins) = margins {
        margins::paint(&mut drawing, split..1.0, label_room, record, margins);
    }
    drawing
}

fn subtitle(record: &Record, race: &Race, lengths: Option<&Distribution>) -> String {
    let measured_games = race.games.filter(|&games| games > 0 && lengths.is_some());
    let mut subtitle =
        measured_games.map_or("Exact chances".into(), |games| numbers::counted(games, "game"));
    if let Some(median) = lengths.and_then(|lengths| lengths.median) {
        subtitle += &format!("; median {median}");
    }
    if let Some(high) = lengths.and_then(|lengths| lengths.percentile_99) {
        subtitle += &format!("; 99th percentile {high}");
    }
    if let Some(bins) = record.exact_values.bins
        && bins.width > 1
    {
        subtitle += &format!("; bins of {}", bins.width);
    }
    subtitle
}
