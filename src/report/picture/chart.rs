//! What the pictures share: type, titles, axes, line styles and the legend.

use std::ops::Range;

use plotters::{
    coord::{Shift, types::RangedCoordf64},
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

pub const FONT: &str = "sans-serif";
pub const INK: RGBColor = RGBColor(26, 26, 26);
pub const SHADE: RGBColor = RGBColor(205, 222, 240);
/// From Okabe and Ito's palette for colour-blind readers.
pub const COLOURS: [RGBColor; 5] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    INK,
    RGBColor(204, 121, 167),
];
/// Regular polygons: their corners, and the first one's angle in degrees.
const SHAPES: [(u32, f64); 6] = [(4, 45.0), (3, -90.0), (4, 0.0), (3, 90.0), (3, 0.0), (3, 180.0)];
const TITLE_HEIGHT: u32 = 64;
const LEGEND_HEIGHT: u32 = 30;
pub type Painted<B, T = ()> = Result<T, DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;
pub type Chart<'a, B> = ChartContext<'a, B, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// How a series is drawn.
#[derive(Clone, Copy)]
pub enum Mark {
    Area(RGBColor),
    /// With the lengths of its dashes and gaps; no gaps make it solid.
    Line(RGBColor, (u32, u32)),
    Dots(RGBColor),
    /// Points in one of a few shapes, by its number.
    Shapes(RGBColor, usize),
}

pub const SOLID: (u32, u32) = (1, 0);
pub const DASHED: (u32, u32) = (8, 5);
pub const DOTTED: (u32, u32) = (2, 4);

pub struct Axis<'a> {
    pub name: &'a str,
    pub range: Range<f64>,
    /// Gives an empty label to leave a tick bare.
    pub label: &'a dyn Fn(&f64) -> String,
}

/// A drawing area whose sizes are given in the units of an SVG.
pub struct Canvas<B: DrawingBackend> {
    pub area: DrawingArea<B, Shift>,
    pub scale: u32,
}

impl<B: DrawingBackend> Canvas<B> {
    pub fn font(&self, size: f64) -> TextStyle<'static> {
        (FONT, size * f64::from(self.scale)).into_font().color(&INK)
    }

    pub fn at(&self, x: f64, y: f64) -> (i32, i32) {
        ((x * f64::from(self.scale)).round() as i32, (y * f64::from(self.scale)).round() as i32)
    }

    fn size(&self) -> (f64, f64) {
        let (width, height) = self.area.dim_in_pixel();
        (f64::from(width / self.scale), f64::from(height / self.scale))
    }

    fn printable(&self, text: &str) -> String {
        // The built-in font has no Chinese, so a PNG spells those sides in Latin letters.
        let latin =
            |letter| crate::game::latin_side(letter).filter(|_| self.scale > 1).unwrap_or(letter);
        text.chars()
            .filter(|letter| !letter.is_control() && !"\u{fffe}\u{ffff}".contains(*letter))
            .map(latin)
            .collect()
    }

    /// A browser sets an SVG's text in its own font, so this errs on the wide side.
    pub fn text_width(&self, text: &str, size: f64) -> f64 {
        let measured =
            (FONT, 100.0).into_font().box_size(&self.printable(text)).map_or(0, |(width, _)| width);
        f64::from(measured) * size / 100.0
    }

    pub fn text(
        &self,
        text: &str,
        style: &TextStyle,
        anchor: HPos,
        (x, y): (f64, f64),
    ) -> Painted<B> {
        self.area.draw_text(
            &self.printable(text),
            &style.pos(Pos::new(anchor, VPos::Center)),
            self.at(x, y),
        )
    }

    /// Long titles shrink to fit, and very long ones are cut.
    pub fn titles(&self, title: &str, subtitle: &str) -> Painted<B> {
        for (text, size, y) in [(title, 21.0, 22.0), (subtitle, 16.0, 48.0)] {
            let text = console::truncate_str(text, 130, "...");
            let size = size * ((self.size().0 - 24.0) / self.text_width(&text, size)).min(1.0);
            self.text(&text, &self.font(size), HPos::Center, (self.size().0 / 2.0, y))?;
        }
        Ok(())
    }

    /// Axes between the titles and the legend.
    pub fn chart(&self, x: Axis, y: Axis) -> Painted<B, Chart<'_, B>> {
        self.panel(0.0..1.0, x, y)
    }

    /// The same in a part of that room, given as shares of it from the top.
    pub fn panel(&self, part: Range<f64>, x: Axis, y: Axis) -> Painted<B, Chart<'_, B>> {
        let room = self.size().1 - f64::from(TITLE_HEIGHT + LEGEND_HEIGHT + 12);
        let mut chart = ChartBuilder::on(&self.area)
            .margin_top((TITLE_HEIGHT + 6 + (room * part.start) as u32) * self.scale)
            .margin_bottom((LEGEND_HEIGHT + 6 + (room * (1.0 - part.end)) as u32) * self.scale)
            .margin_left(10 * self.scale)
            .margin_right(30 * self.scale)
            .x_label_area_size(46 * self.scale)
            .y_label_area_size(78 * self.scale)
            .build_cartesian_2d(x.range, y.range)?;
        chart
            .configure_mesh()
            .set_all_tick_mark_size(5 * self.scale)
            .x_labels(11)
            .y_labels(8)
            .max_light_lines(0)
            .bold_line_style(RGBColor(228, 228, 228).stroke_width(self.scale))
            .axis_style(INK.stroke_width(self.scale))
            .label_style(self.font(15.0))
            .axis_desc_style(self.font(17.0))
            .x_desc(self.printable(x.name))
            .y_desc(self.printable(y.name))
            .x_label_formatter(x.label)
            .y_label_formatter(y.label)
            .draw()?;
        Ok(chart)
    }

    /// Draws a series through points given in the chart's own terms.
    pub fn plot(
        &self,
        chart: &Chart<B>,
        mark: Mark,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Painted<B> {
        self.mark(mark, points.into_iter().map(|point| chart.backend_coord(&point)).collect())
    }

    fn mark(&self, mark: Mark, points: Vec<(i32, i32)>) -> Painted<B> {
        let scale = self.scale;
        match mark {
            _ if points.is_empty() => Ok(()),
            Mark::Area(colour) => self.area.draw(&Polygon::new(points, colour.filled())),
            Mark::Line(colour, (_, 0)) => {
                self.area.draw(&PathElement::new(points, colour.stroke_width(2 * scale)))
            }
            Mark::Line(colour, (dash, gap)) => {
                self.area.draw(&plotters::element::DashedPathElement::new(
                    points,
                    dash * scale,
                    gap * scale,
                    colour.stroke_width(2 * scale),
                ))
            }
            Mark::Shapes(colour, shape) => points.into_iter().try_for_each(|(x, y)| {
                let (corners, first_angle) = SHAPES[shape % SHAPES.len()];
                let corner = |corner: u32| {
                    let angle =
                        (first_angle + 360.0 * f64::from(corner) / f64::from(corners)).to_radians();
                    let (right, down) = self.at(4.6 * angle.cos(), 4.6 * angle.sin());
                    (x + right, y + down)
                };
                self.area
                    .draw(&Polygon::new(Vec::from_iter((0..corners).map(corner)), colour.filled()))
            }),
            Mark::Dots(colour) => points.into_iter().try_for_each(|point| {
                self.area.draw(&Circle::new(point, 3 * scale, colour.filled()))
            }),
        }
    }

    /// One centred row along the bottom, where it hides no data.
    pub fn legend(&self, entries: &[(Mark, String)]) -> Painted<B> {
        let (width, height) = self.size();
        let room = (width - 20.0) / entries.len().max(1) as f64 - 50.0;
        let widest =
            entries.iter().map(|(_, name)| self.text_width(name, 15.0)).fold(1.0, f64::max);
        let size = 15.0 * (room / widest).clamp(0.2, 1.0);
        let span = |name: &str| 50.0 + self.text_width(name, size);
        let (mut x, y) = (
            (width - entries.iter().map(|(_, name)| span(name)).sum::<f64>()) / 2.0 + 8.0,
            height - f64::from(LEGEND_HEIGHT) / 2.0,
        );
        for (mark, name) in entries {
            let sample: &[(f64, f64)] = match mark {
                Mark::Area(_) => &[(0.0, -6.0), (28.0, -6.0), (28.0, 6.0), (0.0, 6.0)],
                Mark::Line(..) => &[(0.0, 0.0), (28.0, 0.0)],
                Mark::Dots(_) | Mark::Shapes(..) => &[(20.0, 0.0)],
            };
            self.mark(
                *mark,
                sample.iter().map(|(right, down)| self.at(x + right, y + down)).collect(),
            )?;
            self.text(name, &self.font(size), HPos::Left, (x + 34.0, y))?;
            x += span(name);
        }
        Ok(())
    }
}

pub fn plain_label(value: &f64) -> String {
    crate::report::numbers::significant(if value.abs() < 1e-30 { 0.0 } else { *value }, 6)
}

/// Labels only the ticks that fall on whole numbers.
pub fn at_whole_numbers(label: impl Fn(u64) -> String) -> impl Fn(&f64) -> String {
    move |value| {
        if *value > -1e-9 && (value - value.round()).abs() < 1e-9 {
            label(value.round() as u64)
        } else {
            String::new()
        }
    }
}
