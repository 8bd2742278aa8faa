//! A pair of axes, with a margin on the right in which its curves are named.

use crate::numbers::sorting::sort_by;
use std::ops::Range;

use super::{
    axis::{Axis, Tick},
    drawing::{Anchor, Colour, Drawing, INK, Lettering, Pen, Point, Polygon, Shape, TITLES_HEIGHT},
    font,
};

/// The size of a picture with one chart.
pub const ONE_CHART: Point = (800.0, 500.0);
/// The size of a picture with one chart below another.
pub const TWO_CHARTS: Point = (800.0, 740.0);

/// Where every chart's frame starts, which leaves room for the ticks and name of its y axis.
const LEFT: f64 = 84.0;
/// The room under a chart for the ticks and name of its x axis.
const ROOM_BELOW: f64 = 56.0;
const GRID: Pen = Pen::thin(Colour(228, 228, 228));
const LABEL: Lettering = Lettering::new(12.5, Anchor::Start);
const LABEL_HEIGHT: f64 = 17.0;
/// The room between a chart and a label's text, where a sample of the series' mark goes.
const SAMPLE_WIDTH: f64 = 30.0;
const WIDEST_LABEL: f64 = 170.0;

/// How a series is drawn.
#[derive(Clone, Copy)]
pub enum Mark {
    /// Filled, with the points as its outline.
    Area(Colour),
    Line(Pen),
    /// A circle at each point.
    Dots {
        filling: Colour,
        outline: Colour,
    },
    /// A small polygon at each point.
    Polygons(Colour, Polygon),
}

/// A series' name, beside the value at which it ends.
#[derive(Clone)]
pub struct Label {
    pub text: String,
    pub mark: Mark,
    /// The value on the y axis that the label should be level with.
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
    /// The values that the axes span.
    x: Range<f64>,
    y: Range<f64>,
    /// The top left and bottom right corners of the area in which values are plotted.
    pub frame: [Point; 2],
}

/// The margin on the right of a chart that these labels need.
pub fn margin_for<'a>(labels: impl IntoIterator<Item = &'a Label>) -> f64 {
    let widths = labels.into_iter().map(|label| font::width(&label.text, LABEL.size));
    widths.reduce(f64::max).map_or(30.0, |widest| widest.min(WIDEST_LABEL) + SAMPLE_WIDTH + 12.0)
}

impl<'a> Chart<'a> {
    /// Paints the axes and grid of a chart in a `part` of the room under the titles, which is given
    /// as shares of that room from the top.
    pub fn new(drawing: &'a mut Drawing, part: Range<f64>, margin: f64, x: Axis, y: Axis) -> Self {
        let height_at = |share: f64| TITLES_HEIGHT + share * (drawing.size.1 - TITLES_HEIGHT);
        let top = height_at(part.start);
        let right = drawing.size.0 - margin;
        let bottom = height_at(part.end) - ROOM_BELOW;
        let frame = [(LEFT, top), (right, bottom)];
        let mut chart = Self { drawing, x: x.range, y: y.range, frame };
        chart.paint_ticks(&x.ticks, &y.ticks);
        chart.drawing.line([(LEFT, top), (LEFT, bottom), (right, bottom)], Pen::thin(INK));
        chart.paint_axis_names(&x.name, &y.name);
        chart
    }

    /// Each tick has a label, and a grid line that sticks out a little towards it.
    fn paint_ticks(&mut self, x_ticks: &[Tick], y_ticks: &[Tick]) {
        let [(left, top), (right, bottom)] = self.frame;
        for Tick { value, label } in x_ticks {
            let (x, _) = self.place((*value, 0.0));
            let room = 0.9 * (right - left) / x_ticks.len() as f64;
            let lettering = Lettering::new(12.0, Anchor::Middle).fitting(label, room);
            self.drawing.line([(x, top), (x, bottom + 5.0)], GRID);
            self.drawing.text(label, (x, bottom + 15.0), lettering);
        }
        for Tick { value, label } in y_ticks {
            let (_, y) = self.place((0.0, *value));
            let lettering = Lettering::new(12.0, Anchor::End).fitting(label, left - 36.0);
            self.drawing.line([(left - 5.0, y), (right, y)], GRID);
            self.drawing.text(label, (left - 8.0, y), lettering);
        }
    }

    fn paint_axis_names(&mut self, x_name: &str, y_name: &str) {
        let [(left, top), (right, bottom)] = self.frame;
        let lettering = Lettering::new(13.5, Anchor::Middle);
        let level = lettering.fitting(x_name, right - left);
        self.drawing.text(x_name, (left.midpoint(right), bottom + 37.0), level);
        let turned = lettering.fitting(y_name, bottom - top + 30.0).turned();
        self.drawing.text(y_name, (17.0, top.midpoint(bottom)), turned);
    }

    /// Where a value is drawn. One that is off the chart is put on its edge.
    fn place(&self, (x, y): Point) -> Point {
        let share = |value: f64, range: &Range<f64>| {
            ((value - range.start) / (range.end - range.start)).clamp(0.0, 1.0)
        };
        let [(left, top), (right, bottom)] = self.frame;
        (left + share(x, &self.x) * (right - left), bottom - share(y, &self.y) * (bottom - top))
    }

    pub fn plot(&mut self, mark: Mark, values: impl IntoIterator<Item = Point>) {
        let points = values.into_iter().map(|value| self.place(value)).collect();
        self.paint_mark(mark, points);
    }

    pub fn bar(&mut self, across: Range<f64>, up: Range<f64>, colour: Colour) {
        let corners = [self.place((across.start, up.end)), self.place((across.end, up.start))];
        if up.end > up.start {
            self.drawing.shapes.push(Shape::Rectangle(corners, colour));
        }
    }

    /// `points` are places in the drawing, not values.
    fn paint_mark(&mut self, mark: Mark, points: Vec<Point>) {
        let drawing = &mut *self.drawing;
        match mark {
            Mark::Area(colour) => drawing.area(points, colour),
            Mark::Line(pen) => drawing.line(points, pen),
            Mark::Dots { filling, outline } => {
                for point in points {
                    drawing.dot(point, 3.0, filling, outline);
                }
            }
            Mark::Polygons(colour, polygon) => {
                for point in points {
                    drawing.polygon(point, 4.8, polygon, colour);
                }
            }
        }
    }

    /// Names the series in the margin, each after a sample of its mark.
    pub fn label(&mut self, mut labels: Vec<Label>) {
        sort_by(&mut labels, |a, b| b.level.total_cmp(&a.level));
        let heights = self.label_heights(&labels);
        let [_, (right, _)] = self.frame;
        let from = right + 5.0;
        let to = right + SAMPLE_WIDTH - 5.0;
        for (Label { text, mark, .. }, y) in labels.into_iter().zip(heights) {
            let sample = match mark {
                Mark::Area(_) => {
                    vec![(from, y - 6.0), (to, y - 6.0), (to, y + 6.0), (from, y + 6.0)]
                }
                Mark::Line(_) => vec![(from, y), (to, y)],
                Mark::Dots { .. } | Mark::Polygons(..) => vec![(from.midpoint(to), y)],
            };
            self.paint_mark(mark, sample);
            self.drawing.text(&text, (right + SAMPLE_WIDTH, y), LABEL.fitting(&text, WIDEST_LABEL));
        }
    }

    /// Puts each label, from the highest, as near to its level as its neighbours allow. Labels are
    /// pushed down until none overlap, and then back up until none is below the chart.
    fn label_heights(&self, labels: &[Label]) -> Vec<f64> {
        let mut heights =
            Vec::from_iter(labels.iter().map(|label| self.place((0.0, label.level)).1));
        for at in 1..heights.len() {
            heights[at] = heights[at].max(heights[at - 1] + LABEL_HEIGHT);
        }
        let [_, (_, mut floor)] = self.frame;
        for height in heights.iter_mut().rev() {
            *height = height.min(floor);
            floor = *height - LABEL_HEIGHT;
        }
        heights
    }
}
