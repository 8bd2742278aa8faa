//! The histogram of the games' lengths or tricks, with a layer in each bar for each winner.
//! Measured bars have the exact distribution drawn over them.

use std::ops::Range;

use super::bars::{self, DRAW_COLOUR, PLAYER_COLOURS, visible_range};
use crate::{
    record::{Bin, Distribution, Race, Record},
    report::{
        document::{draw_name, quantity_noun},
        picture::{
            axis::Axis,
            chart::{Chart, Label, Mark, margin_for},
            drawing::{Colour, Drawing, INK, Pen, Point, SOLID},
        },
    },
};

const EXACT_CURVE: Mark = Mark::Line(Pen { width: 1.5, ..Pen::new(INK, SOLID) });
/// An exact curve of up to this many points has a dot at each.
const MOST_DOTS: usize = 40;

/// Decides what the layers of each bar are.
struct Layering {
    /// How many games were played, if any.
    games: Option<f64>,
    /// Whether each outcome has a layer of its own. Otherwise there is only one.
    is_by_winner: bool,
}

impl Layering {
    fn new(race: &Race, lengths: &Distribution) -> Self {
        let games = race.games.filter(|&games| games > 0).map(|games| games as f64);
        let knows_winners = games.is_some() || lengths.bins[0].by_winner.is_some();
        let has_colours = (2..=PLAYER_COLOURS.len()).contains(&race.players.len());
        Self { games, is_by_winner: has_colours && knows_winners }
    }

    /// The height of each layer of a bin's bar, from the bottom: measured if it can be.
    fn shares(&self, bin: &Bin) -> Vec<f64> {
        let shares = match (self.games, &bin.count_by_winner, &bin.by_winner) {
            (Some(games), Some(counts), _) => {
                counts.iter().map(|&count| count as f64 / games).collect()
            }
            (_, _, Some(chances)) => chances.clone(),
            _ => Vec::from_iter(bin.probability),
        };
        if self.is_by_winner { shares } else { vec![shares.iter().sum()] }
    }

    /// The height of a bin's bar, or of the exact curve if that is higher there.
    fn height(&self, bin: &Bin) -> f64 {
        self.shares(bin).iter().sum::<f64>().max(bin.probability.unwrap_or(0.0))
    }

    /// The name and colour of each layer, from the bottom.
    fn legend(&self, record: &Record, race: &Race) -> Vec<(String, Colour)> {
        if !self.is_by_winner {
            let name = if self.games.is_some() { "Measured" } else { "Exact" };
            return vec![(name.into(), PLAYER_COLOURS[3])];
        }
        let names = record.game().brief_names().into_iter().map(|name| format!("{name} wins"));
        names.zip(PLAYER_COLOURS).chain([(draw_name(race).into(), DRAW_COLOUR)]).collect()
    }
}

/// Paints in a `part` of the drawing's height. Returns the room that the labels took on the right.
pub fn paint(
    drawing: &mut Drawing,
    part: Range<f64>,
    record: &Record,
    race: &Race,
    lengths: &Distribution,
) -> f64 {
    let layering = Layering::new(race, lengths);
    let heights = Vec::from_iter(lengths.bins.iter().map(|bin| layering.height(bin)));
    let bins = &lengths.bins[visible_range(&heights)];
    let peak = bars::peak(&heights).max(1e-9);
    let width = record.exact_values.bins.map_or(1, |bins| bins.width) as f64;
    let left = |bin: &Bin| left_edge(bin, width);
    let exact_curve: Vec<Point> = if layering.games.is_some() {
        bins.iter().filter_map(|bin| Some((left(bin) + width / 2.0, bin.probability?))).collect()
    } else {
        Vec::new()
    };

    let legend = layering.legend(record, race);
    let mut labels = Vec::new();
    for (layer, (name, colour)) in legend.iter().enumerate() {
        let is_player = layer < race.players.len();
        if is_player || bins.iter().any(|bin| layering.shares(bin)[layer] > 0.0) {
            // Each is a little above the last, so that they are listed as the layers are stacked.
            let level = peak * (1.0 + layer as f64 / 1000.0);
            labels.push(Label::new(name, Mark::Area(*colour), level));
        }
    }
    if let Some(&(_, chance)) = exact_curve.last() {
        labels.push(Label::new("Exact", EXACT_CURVE, chance));
    }

    let name = match race.tricks {
        Some(_) => format!("{} in a game", quantity_noun(record.game())),
        None => "Length of a game".into(),
    };
    let extent = left(&bins[0]) - width / 4.0..left(&bins[bins.len() - 1]) + 1.25 * width;
    let across = Axis::whole(&name, extent);
    let up = Axis::linear("Share of games", 0.0..peak * 1.08);
    let label_room = margin_for(&labels);
    let mut chart = Chart::new(drawing, part, label_room, across, up);
    for bin in bins {
        let extent = left(bin) + 0.08 * width..left(bin) + 0.92 * width;
        let mut below = 0.0;
        for (share, (_, colour)) in layering.shares(bin).into_iter().zip(&legend) {
            chart.bar(extent.clone(), below..below + share, *colour);
            below += share;
        }
    }
    chart.plot(EXACT_CURVE, exact_curve.iter().copied());
    if exact_curve.len() <= MOST_DOTS {
        chart.plot(Mark::Dots { filling: INK, outline: INK }, exact_curve);
    }
    chart.label(labels);
    label_room
}

/// Where a bin's bar starts on the axis. A bar for one length is centred on that length.
fn left_edge(bin: &Bin, width: f64) -> f64 {
    bin.through.map_or(bin.from as f64, |through| through as f64 + 1.0 - width) - 0.5
}
