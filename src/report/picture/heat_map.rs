//! A table as courses on the card game draw it: my choice across, my opponent's down.

use super::{
    drawing::{Anchor, Colour, Drawing, GREY, INK, Lettering, Pen, Point, Shape, TITLES, WHITE},
    font,
};
use crate::{
    exact::Opening,
    record::{Outcome, Record},
    report::{
        document::{ACROSS, DOWN},
        numbers,
    },
};

const SIZE: Point = (800.0, 780.0);
/// The square of cells.
const LEFT: f64 = 104.0;
const SIDE: f64 = 608.0;
/// Past these many patterns, cells lose their numbers, and axes label only some patterns.
const MOST_LABELLED: usize = 16;
const MOST_TICKS: usize = 32;
const DIAGONAL: Colour = Colour(190, 190, 190);

/// The colours of 0, 1/2 and 1.
#[derive(Clone, Copy)]
struct Scale([Colour; 3]);

const LIGHT_TO_DARK: Scale =
    Scale([Colour(247, 251, 255), Colour(107, 174, 214), Colour(8, 48, 107)]);
/// Without numbers, only the colour can say who is ahead.
const DIVERGING: Scale = Scale([Colour(217, 110, 10), Colour(250, 250, 250), Colour(0, 74, 160)]);

impl Scale {
    fn shade(self, share: f64, steps: f64) -> Colour {
        let share = (share * steps).round() / steps;
        let middle = self.0[1];
        let end = self.0[if share < 0.5 { 0 } else { 2 }];
        let part = (2.0 * share - 1.0).abs();
        let blend =
            |middle: u8, end: u8| (f64::from(middle) * (1.0 - part) + f64::from(end) * part) as u8;
        Colour(blend(middle.0, end.0), blend(middle.1, end.1), blend(middle.2, end.2))
    }
}

/// The measured rate if there is one, and else the exact chance.
fn share(outcome: &Outcome) -> Option<f64> {
    outcome.measured.and_then(|measured| measured.rate).or(outcome.probability)
}

pub fn paint(record: &Record) -> Drawing {
    let patterns = record.game().patterns();
    let best = record.best_replies();
    let count = patterns.len();
    let can_draw = record.game().rules().horizon().is_some();
    let cell = SIDE / count as f64;
    let has_numbers = count <= MOST_LABELLED;
    let at = |column: f64, row: f64| (LEFT + column * cell, TITLES + row * cell);
    let corner = |column: usize, row: usize| at(column as f64, row as f64);
    let games = record.games().filter(|&games| games > 0);
    let basis = games
        .map_or("Exact".into(), |games| format!("N = {} games a pair", numbers::grouped(games)));
    let cells =
        if can_draw && has_numbers { "my win(draw) in percent" } else { "my wins in percent" };
    let subtitle = format!("{basis}; {cells}; each row's best reply is boxed");
    let mut drawing = Drawing::titled(SIZE, &record.game().to_string(), &subtitle);

    let scale = if has_numbers { LIGHT_TO_DARK } else { DIVERGING };
    let mut boxed = Vec::new();
    for row in 0..count {
        let shares = |column| {
            record
                .race_between(column, row)
                .and_then(|race| Some((share(&race.players[0])?, share(&race.draw)?)))
        };
        let shares: Vec<Option<(f64, f64)>> = (0..count).map(shares).collect();
        // Neighbours of one shade are drawn as one, which keeps a large SVG small.
        let steps = if count > 64 { 20.0 } else { 100.0 };
        let colours = Vec::from_iter(
            shares.iter().map(|cell| cell.map_or(DIAGONAL, |(win, _)| scale.shade(win, steps))),
        );
        colours.chunk_by(|a, b| a == b).fold(0, |column, run| {
            drawing.shapes.push(Shape::Cell(
                [corner(column, row), corner(column + run.len(), row + 1)],
                run[0],
            ));
            column + run.len()
        });
        let top = shares.iter().flatten().map(|cell| cell.0).fold(0.0, f64::max);
        for (column, (win, draw)) in
            shares.iter().enumerate().filter_map(|(column, cell)| Some((column, (*cell)?)))
        {
            let is_reply = |best: &Vec<Opening>| {
                best[row].replies.iter().any(|reply| reply.pattern == patterns[column])
            };
            boxed.extend(best.as_ref().map_or(win == top, is_reply).then_some((column, row)));
            if has_numbers {
                let draws = if can_draw { format!("({:.0})", 100.0 * draw) } else { String::new() };
                let size = (cell * if can_draw { 0.22 } else { 0.32 }).min(18.0);
                let lettering = Lettering {
                    colour: if win > 0.62 { WHITE } else { INK },
                    ..Lettering::new(size, Anchor::Middle)
                };
                drawing.text(
                    &format!("{:.0}{draws}", 100.0 * win),
                    at(column as f64 + 0.5, row as f64 + 0.5),
                    lettering,
                );
            }
        }
    }
    // The stroke tells the diagonal from a middling cell in greyscale.
    drawing.line([corner(0, 0), corner(count, count)], Pen::thin(GREY));
    for (column, row) in boxed {
        let width = (cell / 22.0).clamp((cell / 5.0).min(1.0), 3.0);
        let (left, top) = corner(column, row);
        let (right, bottom) = corner(column + 1, row + 1);
        // A white line inside the black one shows on cells of any shade.
        for (inset, colour) in [(width, WHITE), (0.0, Colour(0, 0, 0))]
            .into_iter()
            .skip(usize::from(count > MOST_TICKS))
        {
            let [left, top, right, bottom] =
                [left + inset, top + inset, right - inset, bottom - inset];
            let outline = [
                (left, top),
                (right, top),
                (right, bottom),
                (left, bottom),
                (left, top),
                (right, top),
            ];
            drawing.line(outline, Pen { width, ..Pen::thin(colour) });
        }
    }
    drawing.shapes.push(Shape::Region("cells", [corner(0, 0), corner(count, count)]));
    paint_axes(&mut drawing, &patterns);
    paint_scale(&mut drawing, scale);
    drawing
}

fn paint_axes(drawing: &mut Drawing, patterns: &[String]) {
    let cell = SIDE / patterns.len() as f64;
    let stride = patterns.len().div_ceil(MOST_TICKS);
    let widest = patterns.iter().map(|pattern| font::width(pattern, 1.0)).fold(0.1, f64::max);
    let size = (60.0 / widest).min(14.0).min(0.7 * cell * stride as f64);
    let is_upright = widest * size + 6.0 <= cell;
    let bottom = TITLES + SIDE;
    for (at, pattern) in patterns.iter().enumerate().step_by(stride) {
        let middle = (at as f64 + 0.5) * cell;
        let ending = Lettering::new(size, Anchor::End);
        drawing.text(pattern, (LEFT - 7.0, TITLES + middle), ending);
        if is_upright {
            drawing.text(
                pattern,
                (LEFT + middle, bottom + 18.0),
                Lettering::new(size, Anchor::Middle),
            );
        } else {
            drawing.text(pattern, (LEFT + middle, bottom + 7.0), ending.turned());
        }
    }
    let name = Lettering::new(15.5, Anchor::Middle);
    drawing.text(ACROSS, (LEFT + SIDE / 2.0, bottom + if is_upright { 52.0 } else { 82.0 }), name);
    drawing.text(DOWN, (20.0, TITLES + SIDE / 2.0), name.turned());
}

fn paint_scale(drawing: &mut Drawing, scale: Scale) {
    let left = LEFT + SIDE + 16.0;
    let height_of = |percent: u32| TITLES + SIDE * (1.0 - f64::from(percent) / 100.0);
    for percent in 0..100 {
        let corners = [(left, height_of(percent + 1)), (left + 16.0, height_of(percent))];
        drawing.shapes.push(Shape::Cell(corners, scale.shade(f64::from(percent) / 99.0, 100.0)));
    }
    for percent in (0..=100).step_by(25) {
        drawing.text(
            &format!("{percent}%"),
            (left + 22.0, height_of(percent)),
            Lettering::new(12.0, Anchor::Start),
        );
    }
}
