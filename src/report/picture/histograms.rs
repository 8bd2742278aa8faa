//! The histogram of lengths or tricks by winner and, for two players who score, that of the margin.

use std::ops::Range;

use super::{
    axis::Axis,
    chart::{Chart, Label, Mark, ONE_CHART, TWO_CHARTS, margin_for},
    drawing::{Anchor, Colour, Drawing, INK, Lettering, Pen, SOLID},
};
use crate::{
    exact::Margins,
    record::{Bin, Distribution, Race, Record},
    report::{
        document::{draw_name, margin_summary, quantity_noun},
        numbers,
    },
};

/// The ends are left off where they are lower than this share of the peak.
const VISIBLE: f64 = 2e-3;
const MOST_MARGIN_BARS: usize = 110;
/// Neighbours differ in lightness too.
const PLAYERS: [Colour; 8] = [
    Colour(0, 98, 160),
    Colour(240, 170, 60),
    Colour(0, 128, 92),
    Colour(150, 205, 240),
    Colour(170, 66, 0),
    Colour(240, 228, 110),
    Colour(120, 60, 130),
    Colour(230, 170, 200),
];
const DRAW: Colour = Colour(190, 190, 190);
const EXACT: Mark = Mark::Line(Pen { width: 1.5, ..Pen::new(INK, SOLID) });

pub fn paint(record: &Record) -> Drawing {
    let race = record.race();
    let lengths = race.quantity().and_then(|quantity| quantity.distribution.as_ref());
    let margins = record.margins();
    let games = race.games.filter(|&games| games > 0 && lengths.is_some());
    let mut facts =
        vec![games.map_or("Exact chances".into(), |games| numbers::counted(games, "game"))];
    facts.extend(lengths.and_then(|found| found.median).map(|median| format!("median {median}")));
    facts.extend(
        lengths.and_then(|found| found.percentile_99).map(|high| format!("99th percentile {high}")),
    );
    facts.extend(
        record
            .exact_values
            .bins
            .filter(|bins| bins.width > 1)
            .map(|bins| format!("bins of {}", bins.width)),
    );
    let has_both = lengths.is_some() && margins.is_some();
    let (size, split) = if has_both {
        (TWO_CHARTS, 0.5)
    } else {
        (ONE_CHART, f64::from(u8::from(margins.is_none())))
    };
    let mut drawing = Drawing::titled(size, &record.game().to_string(), &facts.join("; "));
    let margin = lengths.map_or(margin_for([]), |lengths| {
        paint_lengths(&mut drawing, 0.0..split, record, &race, lengths)
    });
    margins
        .into_iter()
        .for_each(|margins| paint_margins(&mut drawing, split..1.0, margin, record, margins));
    drawing
}

/// Where the heights that can be seen begin and end.
fn visible(heights: &[f64]) -> (Range<usize>, f64) {
    let peak = heights.iter().copied().fold(1e-300, f64::max);
    let is_visible = |height: &f64| *height >= VISIBLE * peak;
    (
        heights.iter().position(is_visible).unwrap_or(0)
            ..heights.iter().rposition(is_visible).unwrap_or(0) + 1,
        peak,
    )
}

/// Returns the margin that its labels took.
fn paint_lengths(
    drawing: &mut Drawing,
    part: Range<f64>,
    record: &Record,
    race: &Race,
    lengths: &Distribution,
) -> f64 {
    let games = race.games.filter(|&games| games > 0).map(|games| games as f64);
    let is_split = (2..=PLAYERS.len()).contains(&race.players.len())
        && (games.is_some() || lengths.bins[0].by_winner.is_some());
    let layers = |bin: &Bin| -> Vec<f64> {
        let measured = games.zip(bin.count_by_winner.as_ref());
        let rates = measured
            .map(|(games, counts)| counts.iter().map(|&count| count as f64 / games).collect());
        let shares: Vec<f64> =
            rates.or(bin.by_winner.clone()).unwrap_or(Vec::from_iter(bin.probability));
        if is_split { shares } else { vec![shares.iter().sum()] }
    };
    let height = |bin: &Bin| layers(bin).iter().sum::<f64>().max(bin.probability.unwrap_or(0.0));
    let (shown, peak) = visible(&Vec::from_iter(lengths.bins.iter().map(height)));
    let bins = &lengths.bins[shown];
    let peak = peak.max(1e-9);
    let width = record.exact_values.bins.map_or(1, |bins| bins.width) as f64;
    let left = |bin: &Bin| {
        bin.through.map_or(bin.from as f64, |through| through as f64 + 1.0 - width) - 0.5
    };
    let law = Vec::from_iter(
        bins.iter().filter_map(|bin| Some((left(bin) + width / 2.0, games.and(bin.probability)?))),
    );

    let series: Vec<(String, Colour)> = match is_split {
        true => {
            let players = record
                .game()
                .patterns()
                .into_iter()
                .map(|name| format!("{name} wins"))
                .zip(PLAYERS);
            players.chain([(draw_name(race).into(), DRAW)]).collect()
        }
        false => vec![(if games.is_some() { "Measured" } else { "Exact" }.into(), PLAYERS[3])],
    };
    let occurs = |layer: usize| {
        layer < race.players.len() || bins.iter().any(|bin| layers(bin)[layer] > 0.0)
    };
    // They are listed from the top, as they are stacked.
    let label = |(layer, (name, colour)): (usize, &(String, Colour))| {
        occurs(layer)
            .then(|| Label::new(name, Mark::Area(*colour), peak * (1.0 + layer as f64 / 1000.0)))
    };
    let mut labels: Vec<Label> = series.iter().enumerate().filter_map(label).collect();
    labels.extend(law.last().map(|last| Label::new("Exact", EXACT, last.1)));
    let name = match race.tricks {
        Some(_) => format!("{} in a game", quantity_noun(record.game())),
        None => "Length of a game".into(),
    };
    let across = Axis::whole(
        &name,
        left(&bins[0]) - width / 4.0..left(&bins[bins.len() - 1]) + 1.25 * width,
    );
    let margin = margin_for(&labels);
    let mut chart =
        Chart::new(drawing, part, margin, across, Axis::linear("Share of games", 0.0..peak * 1.08));
    for bin in bins {
        layers(bin).into_iter().zip(&series).fold(0.0, |below, (share, (_, colour))| {
            chart.bar(
                left(bin) + 0.08 * width..left(bin) + 0.92 * width,
                below..below + share,
                *colour,
            );
            below + share
        });
    }
    chart.plot(EXACT, law.iter().copied());
    chart.plot(Mark::Dots(INK, INK), law.iter().copied().filter(|_| law.len() <= 40));
    chart.label(labels);
    margin
}

fn paint_margins(
    drawing: &mut Drawing,
    part: Range<f64>,
    margin: f64,
    record: &Record,
    margins: &Margins,
) {
    let (shown, _) = visible(&margins.chances);
    let names = record.game().patterns();
    let width = shown.len().div_ceil(MOST_MARGIN_BARS) as i64;
    // A bar is a run of margins with one winner, and as high as their mean chance.
    let bar_of = |lead: i64| lead.signum() * ((lead.abs() + width - 1) / width);
    let from = margins.lowest + shown.start as i64;
    let to = margins.lowest + shown.end as i64 - 1;
    let leads = Vec::from_iter(
        margins.each().filter(|(lead, _)| (bar_of(from)..=bar_of(to)).contains(&bar_of(*lead))),
    );
    let bar = |run: &[(i64, f64)]| {
        (
            run[0].0,
            run[run.len() - 1].0,
            run.iter().map(|lead| lead.1).sum::<f64>() / run.len() as f64,
        )
    };
    let bars = Vec::from_iter(leads.chunk_by(|a, b| bar_of(a.0) == bar_of(b.0)).map(bar));
    let name =
        format!("Margin: {}'s {} minus {}'s", names[0], record.game().rules().score(), names[1]);
    let across = Axis::whole(&name, (from.min(0) - width) as f64..(to.max(0) + width) as f64);
    let peak = bars.iter().map(|bar| bar.2).fold(1e-9, f64::max);
    let mut chart =
        Chart::new(drawing, part, margin, across, Axis::linear("Exact chance", 0.0..peak * 1.25));
    for (first, last, chance) in bars {
        let colour = [PLAYERS[1], DRAW, PLAYERS[0]][(first.signum() + 1) as usize];
        chart.bar(first as f64 - 0.45..last as f64 + 0.45, 0.0..chance, colour);
    }
    let [(left, top), (right, _)] = chart.frame;
    for (player, x, anchor) in [(1, left + 8.0, Anchor::Start), (0, right - 8.0, Anchor::End)] {
        let text = margin_summary(record, margins, player);
        chart.drawing.text(
            &text,
            (x, top + 12.0),
            Lettering::new(12.5, anchor).fitting(&text, (right - left) / 2.0 - 16.0),
        );
    }
}
