//! A pair of axes, with a margin on the right in which its curves are named.

use std::ops::Range;

use super::{
    axis::Axis,
    drawing::{Anchor, Colour, Drawing, INK, Lettering, Pen, Point, Shape, TITLES},
    font,
};

/// Of a picture with one chart, and with one below another.
pub const ONE_CHART: Point = (800.0, 500.0);
pub const TWO_CHARTS: Point = (800.0, 740.0);

const LEFT: f64 = 84.0;
/// What the ticks and the name under a chart take.
const BELOW: f64 = 56.0;
const LABEL: Lettering = Lettering::new(12.5, Anchor::Start);
const LABEL_HEIGHT: f64 = 17.0;
/// What stands between a chart and its labels' text.
const SAMPLE: f64 = 30.0;
const WIDEST_LABEL: f64 = 170.0;
/// Regular polygons: their corners, and the first one's angle in degrees.
const SHAPES: [(u32, f64); 6] = [(4, 45.0), (3, -90.0), (4, 0.0), (3, 90.0), (3, 0.0), (3, 180.0)];

/// How a series is drawn.
#[derive(Clone, Copy)]
pub enum Mark {
    Area(Colour),
    Line(Pen),
    /// With their filling and their outline.
    Dots(Colour, Colour),
    /// Points in one of a few shapes, by its number.
    Shapes(Colour, usize),
}

/// A series' name, beside the value at which it ends.
pub struct Label {
    pub text: String,
    pub mark: Mark,
    pub level: f64,
}

impl Label {
    /// A long pattern loses its middle.
    pub fn new(text: &str, mark: Mark, level: f64) -> Self {
        let letters: Vec<char> = text.chars().collect();
        let text = match letters.len() {
            ..=28 => text.into(),
            count => letters[..10].iter().chain(&['…']).chain(&letters[count - 10..]).collect(),
        };
        Self { text, mark, level }
    }
}

pub struct Chart<'a> {
    pub drawing: &'a mut Drawing,
    x: Range<f64>,
    y: Range<f64>,
    /// The top left and the bottom right.
    pub frame: [Point; 2],
}

/// The margin that these labels need.
pub fn margin_for<'a>(labels: impl IntoIterator<Item = &'a Label>) -> f64 {
    let widths = labels.into_iter().map(|label| font::width(&label.text, LABEL.size));
    widths.reduce(f64::max).map_or(30.0, |widest| widest.min(WIDEST_LABEL) + SAMPLE + 12.0)
}

impl<'a> Chart<'a> {
    /// In a `part` of the room under the titles, given as shares of it from the top.
    pub fn new(drawing: &'a mut Drawing, part: Range<f64>, margin: f64, x: Axis, y: Axis) -> Self {
        let height_at = |share: f64| TITLES + share * (drawing.size.1 - TITLES);
        let top = height_at(part.start);
        let right = drawing.size.0 - margin;
        let bottom = height_at(part.end) - BELOW;
        let chart = Self { drawing, x: x.range, y: y.range, frame: [(LEFT, top), (right, bottom)] };
        let grid = Pen::thin(Colour(228, 228, 228));
        let tick = Lettering::new(12.0, Anchor::Middle);
        for (value, text) in &x.ticks {
            let across = chart.place((*value, 0.0)).0;
            chart.drawing.line([(across, top), (across, bottom + 5.0)], grid);
            let room = 0.9 * (right - LEFT) / x.ticks.len() as f64;
            chart.drawing.text(text, (across, bottom + 15.0), tick.fitting(text, room));
        }
        for (value, text) in &y.ticks {
            let down = chart.place((0.0, *value)).1;
            chart.drawing.line([(LEFT - 5.0, down), (right, down)], grid);
            chart.drawing.text(
                text,
                (LEFT - 8.0, down),
                Lettering { anchor: Anchor::End, ..tick }.fitting(text, LEFT - 36.0),
            );
        }
        chart.drawing.line([(LEFT, top), (LEFT, bottom), (right, bottom)], Pen::thin(INK));
        let name = Lettering::new(13.5, Anchor::Middle);
        chart.drawing.text(
            &x.name,
            (LEFT.midpoint(right), bottom + 37.0),
            name.fitting(&x.name, right - LEFT),
        );
        chart.drawing.text(
            &y.name,
            (17.0, top.midpoint(bottom)),
            name.fitting(&y.name, bottom - top + 30.0).turned(),
        );
        chart
    }

    /// Where a value is drawn. One that is off the chart is put on its edge.
    pub fn place(&self, (x, y): Point) -> Point {
        let share = |value: f64, range: &Range<f64>| {
            ((value - range.start) / (range.end - range.start)).clamp(0.0, 1.0)
        };
        let [(left, top), (right, bottom)] = self.frame;
        (left + share(x, &self.x) * (right - left), bottom - share(y, &self.y) * (bottom - top))
    }

    pub fn plot(&mut self, mark: Mark, values: impl IntoIterator<Item = Point>) {
        let points = values.into_iter().map(|value| self.place(value)).collect();
        self.mark(mark, points);
    }

    pub fn bar(&mut self, across: Range<f64>, up: Range<f64>, colour: Colour) {
        let corners = [self.place((across.start, up.end)), self.place((across.end, up.start))];
        self.drawing.shapes.extend((up.end > up.start).then_some(Shape::Cell(corners, colour)));
    }

    fn mark(&mut self, mark: Mark, points: Vec<Point>) {
        let drawing = &mut *self.drawing;
        match mark {
            Mark::Area(colour) => drawing.area(points, colour),
            Mark::Line(pen) => drawing.line(points, pen),
            Mark::Dots(filling, outline) => {
                points.into_iter().for_each(|at| drawing.dot(at, 3.0, filling, outline))
            }
            Mark::Shapes(colour, shape) => {
                points
                    .into_iter()
                    .for_each(|at| drawing.polygon(at, 4.8, SHAPES[shape % SHAPES.len()], colour));
            }
        }
    }

    /// Puts each label as near to its level as its neighbours allow, after a sample of its mark.
    pub fn label(&mut self, mut labels: Vec<Label>) {
        labels.sort_by(|a, b| b.level.total_cmp(&a.level));
        let mut heights =
            Vec::from_iter(labels.iter().map(|label| self.place((0.0, label.level)).1));
        for at in 1..heights.len() {
            heights[at] = heights[at].max(heights[at - 1] + LABEL_HEIGHT);
        }
        let (right, mut floor) = self.frame[1];
        for height in heights.iter_mut().rev() {
            *height = height.min(floor);
            floor = *height - LABEL_HEIGHT;
        }
        for (Label { text, mark, .. }, y) in labels.into_iter().zip(heights) {
            let from = right + 5.0;
            let to = right + SAMPLE - 5.0;
            self.mark(
                mark,
                match mark {
                    Mark::Area(_) => {
                        vec![(from, y - 6.0), (to, y - 6.0), (to, y + 6.0), (from, y + 6.0)]
                    }
                    Mark::Line(_) => vec![(from, y), (to, y)],
                    Mark::Dots(..) | Mark::Shapes(..) => vec![(from.midpoint(to), y)],
                },
            );
            self.drawing.text(&text, (right + SAMPLE, y), LABEL.fitting(&text, WIDEST_LABEL));
        }
    }
}
