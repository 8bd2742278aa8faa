//! A table of all pairs as a heat map. My choice goes across and my opponent's down, as courses on
//! the card game draw it.

use super::{
    drawing::{
        Anchor, Colour, Drawing, GREY, INK, Lettering, Pen, Point, Shape, TITLES_HEIGHT, WHITE,
    },
    font,
    shading::{DIVERGING, LIGHT_TO_DARK, Scale},
};
use crate::{
    exact::Opening,
    record::{Outcome, Record},
    report::{
        document::{ACROSS_AXIS_NAME, DOWN_AXIS_NAME, pairs_can_draw},
        numbers,
        shares::Share,
    },
};

const SIZE: Point = (800.0, 780.0);
/// The left edge of the square of cells, and the length of its side.
const LEFT: f64 = 104.0;
const SIDE: f64 = 608.0;
/// Past this many patterns, cells lose their numbers.
const MOST_NUMBERED: usize = 16;
/// Past this many patterns, the axes name only some, and a cell has no room for a double outline.
const MOST_TICKS: usize = 32;
/// Past this many patterns there are fewer shades, so that more neighbours can be drawn as one.
const MOST_FINELY_SHADED: usize = 64;
const FINE_SHADES: f64 = 100.0;
const COARSE_SHADES: f64 = 20.0;
/// A cell with a greater share of wins is so dark that its number is white.
const DARK_SHARE: f64 = 0.62;
/// The share of a cell's width that is left for its numbers inside an outline.
const TEXT_SHARE: f64 = 0.8;
const DIAGONAL: Colour = Colour(190, 190, 190);
const BLACK: Colour = Colour(0, 0, 0);

/// What one cell shows: the shares of games that the column's pattern wins, and that are drawn.
#[derive(Clone, Copy)]
struct PairShares {
    win: Share,
    draw: Share,
}

impl PairShares {
    /// The measured rates if there are any, and else the exact chances. `None` on the diagonal.
    fn of(record: &Record, column: usize, row: usize) -> Option<Self> {
        let share = |outcome: &Outcome| Share::rate_of(outcome).or(Share::chance_of(outcome));
        let race = record.race_between(column, row)?;
        Some(Self { win: share(&race.players[0])?, draw: share(&race.draw)? })
    }
}

/// The square of cells, with a row and a column for each of `count` patterns.
struct Grid {
    count: usize,
    cell_side: f64,
}

pub fn paint(record: &Record) -> Drawing {
    let patterns = record.game().patterns();
    let games = record.games().filter(|&games| games > 0);
    // Among measured numbers, an exact best reply need not be the highest.
    let best_replies = record.best_replies().filter(|_| games.is_none());
    let count = patterns.len();
    let can_draw = pairs_can_draw(record.game().rules());
    let has_numbers = count <= MOST_NUMBERED;
    let scale = if has_numbers { LIGHT_TO_DARK } else { DIVERGING };
    let grid = Grid { count, cell_side: SIDE / count as f64 };
    let subtitle = subtitle(games, best_replies.is_some(), can_draw && has_numbers);
    let mut drawing = Drawing::titled(SIZE, &record.game().to_string(), &subtitle);

    let mut best_cells = Vec::new();
    for row in 0..count {
        let cells = Vec::from_iter((0..count).map(|column| PairShares::of(record, column, row)));
        grid.paint_colours(&mut drawing, row, &cells, scale);
        if has_numbers {
            grid.paint_numbers(&mut drawing, row, &cells, can_draw);
        }
        let opening = best_replies.as_ref().map(|openings| &openings[row]);
        for column in best_columns(&cells, &patterns, opening) {
            best_cells.push((column, row));
        }
    }
    let whole = [grid.corner(0, 0), grid.corner(count, count)];
    // The stroke tells the diagonal from a middling cell in greyscale.
    drawing.line(whole, Pen::thin(GREY));
    for (column, row) in best_cells {
        grid.paint_outline(&mut drawing, column, row);
    }
    drawing.shapes.push(Shape::Region("cells", whole));
    paint_axes(&mut drawing, &patterns);
    paint_scale(&mut drawing, scale);
    drawing
}

fn subtitle(games: Option<u64>, knows_best_replies: bool, shows_draws: bool) -> String {
    let basis = match games {
        Some(games) => format!("N = {} a pair", numbers::counted(games, "game")),
        None => "Exact".into(),
    };
    let boxed = if knows_best_replies { "best reply" } else { "highest" };
    let cells = if shows_draws { "my win(draw) in percent" } else { "my wins in percent" };
    format!("{basis}; {cells}; each row's {boxed} is boxed")
}

/// The cells to box in a row: the `opening`'s best replies, or without one the highest.
fn best_columns(
    cells: &[Option<PairShares>],
    patterns: &[String],
    opening: Option<&Opening>,
) -> Vec<usize> {
    let highest = cells.iter().flatten().map(|cell| cell.win.value).fold(0.0, f64::max);
    let is_best = |column: usize, cell: PairShares| match opening {
        Some(opening) => opening.replies.iter().any(|reply| reply.pattern == patterns[column]),
        None => cell.win.value == highest && highest > 0.0,
    };
    (0..cells.len())
        .filter(|&column| cells[column].is_some_and(|cell| is_best(column, cell)))
        .collect()
}

impl Grid {
    /// The point that is so many cells across and down.
    fn point(&self, column: f64, row: f64) -> Point {
        (LEFT + column * self.cell_side, TITLES_HEIGHT + row * self.cell_side)
    }

    /// The top left corner of a cell.
    fn corner(&self, column: usize, row: usize) -> Point {
        self.point(column as f64, row as f64)
    }

    /// Neighbours of one shade are drawn as one rectangle, which keeps a large SVG small.
    fn paint_colours(
        &self,
        drawing: &mut Drawing,
        row: usize,
        cells: &[Option<PairShares>],
        scale: Scale,
    ) {
        let steps = if self.count > MOST_FINELY_SHADED { COARSE_SHADES } else { FINE_SHADES };
        let colours = cells
            .iter()
            .map(|cell| cell.map_or(DIAGONAL, |cell| scale.shade(cell.win.value, steps)));
        let mut column = 0;
        for run in Vec::from_iter(colours).chunk_by(|a, b| a == b) {
            let corners = [self.corner(column, row), self.corner(column + run.len(), row + 1)];
            drawing.shapes.push(Shape::Rectangle(corners, run[0]));
            column += run.len();
        }
    }

    fn paint_numbers(
        &self,
        drawing: &mut Drawing,
        row: usize,
        cells: &[Option<PairShares>],
        shows_draws: bool,
    ) {
        let size = (self.cell_side * if shows_draws { 0.22 } else { 0.32 }).min(18.0);
        for (column, cell) in cells.iter().enumerate() {
            let Some(PairShares { win, draw }) = *cell else { continue };
            let mut text = win.percent_to_places(0);
            if shows_draws {
                text += &format!("({})", draw.percent_to_places(0));
            }
            let colour = if win.value > DARK_SHARE { WHITE } else { INK };
            let lettering = Lettering { colour, ..Lettering::new(size, Anchor::Middle) }
                .fitting(&text, TEXT_SHARE * self.cell_side);
            drawing.text(&text, self.point(column as f64 + 0.5, row as f64 + 0.5), lettering);
        }
    }

    /// Boxes a cell in black. A white line inside that makes it show on a cell of any shade.
    fn paint_outline(&self, drawing: &mut Drawing, column: usize, row: usize) {
        let width = (self.cell_side / 22.0).clamp((self.cell_side / 5.0).min(1.0), 3.0);
        let (left, top) = self.corner(column, row);
        let (right, bottom) = self.corner(column + 1, row + 1);
        let mut outline = |inset: f64, colour: Colour| {
            let corners = [
                (left + inset, top + inset),
                (right - inset, top + inset),
                (right - inset, bottom - inset),
                (left + inset, bottom - inset),
            ];
            // The first side is drawn again, so that the first corner is joined like the others.
            drawing.line(corners.into_iter().cycle().take(6), Pen { width, ..Pen::thin(colour) });
        };
        if self.count <= MOST_TICKS {
            outline(width, WHITE);
        }
        outline(0.0, BLACK);
    }
}

/// Names the patterns down the left and along the bottom, where they are turned if they must be.
fn paint_axes(drawing: &mut Drawing, patterns: &[String]) {
    let cell = SIDE / patterns.len() as f64;
    let stride = patterns.len().div_ceil(MOST_TICKS);
    let widest = patterns.iter().map(|pattern| font::width(pattern, 1.0)).fold(0.1, f64::max);
    let size = (60.0 / widest).min(14.0).min(0.7 * cell * stride as f64);
    let fits_unturned = widest * size + 6.0 <= cell;
    let bottom = TITLES_HEIGHT + SIDE;
    for (at, pattern) in patterns.iter().enumerate().step_by(stride) {
        let middle = (at as f64 + 0.5) * cell;
        let ending = Lettering::new(size, Anchor::End);
        drawing.text(pattern, (LEFT - 7.0, TITLES_HEIGHT + middle), ending);
        if fits_unturned {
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
    drawing.text(
        ACROSS_AXIS_NAME,
        (LEFT + SIDE / 2.0, bottom + if fits_unturned { 52.0 } else { 82.0 }),
        name,
    );
    drawing.text(DOWN_AXIS_NAME, (20.0, TITLES_HEIGHT + SIDE / 2.0), name.turned());
}

/// The key to the colours, on the right.
fn paint_scale(drawing: &mut Drawing, scale: Scale) {
    let left = LEFT + SIDE + 16.0;
    let height_of = |percent: u32| TITLES_HEIGHT + SIDE * (1.0 - f64::from(percent) / 100.0);
    for percent in 0..100 {
        let corners = [(left, height_of(percent + 1)), (left + 16.0, height_of(percent))];
        drawing
            .shapes
            .push(Shape::Rectangle(corners, scale.shade(f64::from(percent) / 99.0, FINE_SHADES)));
    }
    for percent in (0..=100).step_by(25) {
        drawing.text(
            &format!("{percent}%"),
            (left + 22.0, height_of(percent)),
            Lettering::new(12.0, Anchor::Start),
        );
    }
}
