//! A table as courses on the card game draw it: my choice across, my opponent's down.

use plotters::{prelude::*, style::text_anchor::HPos};

use super::chart::{Canvas, INK, Painted};
use crate::{Outcome, Record, report::numbers};

pub const SIZE: (u32, u32) = (800, 780);
/// The square of cells.
const LEFT: f64 = 104.0;
const TOP: f64 = 72.0;
const SIDE: f64 = 608.0;
/// Past these many patterns, cells lose their labels, and axes label only some patterns.
const MOST_LABELLED: usize = 16;
const MOST_TICKS: usize = 32;
const DIAGONAL: RGBColor = RGBColor(190, 190, 190);

/// From near white at 0 to dark blue at 1, in `steps` steps.
fn shade(share: f64, steps: f64) -> RGBColor {
    let share = (share * steps).round() / steps;
    let blend = |light: f64, middle: f64, dark: f64| {
        (if share < 0.5 {
            light + (middle - light) * 2.0 * share
        } else {
            dark + (middle - dark) * 2.0 * (1.0 - share)
        }) as u8
    };
    RGBColor(blend(247.0, 107.0, 8.0), blend(251.0, 174.0, 48.0), blend(255.0, 214.0, 107.0))
}

/// The measured rate if there is one, and else the exact chance.
fn share(outcome: &Outcome) -> Option<f64> {
    outcome.measured.and_then(|measured| measured.rate).or(outcome.probability)
}

pub fn paint<B: DrawingBackend>(canvas: &Canvas<B>, record: &Record) -> Painted<B> {
    let (patterns, best) = (record.game().patterns(), record.best_replies());
    let (count, can_draw) = (patterns.len(), record.game().rules().horizon().is_some());
    let cell = SIDE / count as f64;
    let corner =
        |column: usize, row: usize| canvas.at(LEFT + column as f64 * cell, TOP + row as f64 * cell);
    let basis = record
        .games()
        .filter(|&games| games > 0)
        .map_or("Exact".into(), |games| format!("N = {} games a pair", numbers::grouped(games)));
    let cells = if can_draw { "my win(draw) in percent" } else { "my wins in percent" };
    canvas.titles(
        &record.game().to_string(),
        &format!("{basis}; {cells}; each row's best reply is boxed"),
    )?;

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
        let colours: Vec<RGBColor> =
            shares.iter().map(|cell| cell.map_or(DIAGONAL, |(win, _)| shade(win, steps))).collect();
        let mut column = 0;
        for run in colours.chunk_by(|a, b| a == b) {
            canvas.area.draw(&Rectangle::new(
                [corner(column, row), corner(column + run.len(), row + 1)],
                run[0].filled(),
            ))?;
            column += run.len();
        }
        let top = shares.iter().flatten().map(|cell| cell.0).fold(0.0, f64::max);
        for (column, (win, draw)) in
            shares.iter().enumerate().filter_map(|(column, cell)| Some((column, (*cell)?)))
        {
            let is_reply = |best: &Vec<crate::Opening>| {
                best[row].replies.iter().any(|reply| reply.pattern == patterns[column])
            };
            boxed.extend(best.as_ref().map_or(win == top, is_reply).then_some((column, row)));
            if count <= MOST_LABELLED {
                let label = if can_draw {
                    format!("{:.0}({:.0})", 100.0 * win, 100.0 * draw)
                } else {
                    format!("{:.0}", 100.0 * win)
                };
                let style = canvas
                    .font((cell * if can_draw { 0.27 } else { 0.4 }).min(22.0))
                    .color(if win > 0.62 { &WHITE } else { &INK });
                canvas.text(
                    &label,
                    &style,
                    HPos::Center,
                    (LEFT + (column as f64 + 0.5) * cell, TOP + (row as f64 + 0.5) * cell),
                )?;
            }
        }
    }
    // The stroke tells the diagonal from a middling cell in greyscale.
    canvas.area.draw(&PathElement::new(
        [corner(0, 0), corner(count, count)],
        RGBColor(120, 120, 120).stroke_width(canvas.scale),
    ))?;
    for (column, row) in boxed {
        let thickness = (cell / 22.0).clamp(1.0, 3.0) as i32 * canvas.scale as i32;
        let ((left, top), (right, bottom)) = (corner(column, row), corner(column + 1, row + 1));
        // A white line inside the black one shows on cells of any shade.
        for (inset, colour) in
            [(thickness, WHITE), (0, BLACK)].into_iter().skip(usize::from(count > MOST_TICKS))
        {
            let corners = [(left + inset, top + inset), (right - inset, bottom - inset)];
            canvas.area.draw(&Rectangle::new(corners, colour.stroke_width(thickness as u32)))?;
        }
    }
    paint_axes(canvas, &patterns)?;
    paint_scale(canvas)
}

fn paint_axes<B: DrawingBackend>(canvas: &Canvas<B>, patterns: &[String]) -> Painted<B> {
    let (cell, stride) = (SIDE / patterns.len() as f64, patterns.len().div_ceil(MOST_TICKS));
    let widest =
        patterns.iter().map(|pattern| canvas.text_width(pattern, 17.0)).fold(1.0, f64::max);
    let is_upright = widest + 6.0 <= cell;
    let font = canvas.font((17.0 * 58.0 / widest).min(17.0).min(0.85 * cell * stride as f64));
    for (at, pattern) in patterns.iter().enumerate().step_by(stride) {
        let middle = (at as f64 + 0.5) * cell;
        canvas.text(pattern, &font, HPos::Right, (LEFT - 7.0, TOP + middle))?;
        if is_upright {
            canvas.text(pattern, &font, HPos::Center, (LEFT + middle, TOP + SIDE + 18.0))?;
        } else {
            canvas.text(
                pattern,
                &font.transform(FontTransform::Rotate270),
                HPos::Center,
                (LEFT + middle, TOP + SIDE + 36.0),
            )?;
        }
    }
    let font = canvas.font(19.0);
    canvas.text(
        "My choice",
        &font,
        HPos::Center,
        (LEFT + SIDE / 2.0, TOP + SIDE + if is_upright { 52.0 } else { 82.0 }),
    )?;
    canvas.text(
        "Opponent's choice",
        &font.transform(FontTransform::Rotate270),
        HPos::Center,
        (22.0, TOP + SIDE / 2.0),
    )
}

fn paint_scale<B: DrawingBackend>(canvas: &Canvas<B>) -> Painted<B> {
    let (left, height_of) =
        (LEFT + SIDE + 16.0, |percent: u32| TOP + SIDE * (1.0 - f64::from(percent) / 100.0));
    for percent in 0..100 {
        let corners =
            [canvas.at(left, height_of(percent + 1)), canvas.at(left + 16.0, height_of(percent))];
        canvas
            .area
            .draw(&Rectangle::new(corners, shade(f64::from(percent) / 99.0, 100.0).filled()))?;
    }
    (0..=100).step_by(25).try_for_each(|percent| {
        canvas.text(
            &format!("{percent}%"),
            &canvas.font(15.0),
            HPos::Left,
            (left + 22.0, height_of(percent)),
        )
    })
}
