//! Writes a drawing as PNG, with the built-in font.

use std::io;

use tiny_skia::{
    FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, StrokeDash, Transform,
};

use super::{
    drawing::{Anchor, Colour, Dashes, Drawing, Lettering, Pen, Point, Shape},
    font,
};

/// The pixels to each unit of an SVG.
const SCALE: f32 = 2.0;

/// The pixels, on which shapes are drawn in an SVG's units.
struct Raster(Pixmap);

/// Takes a glyph's outline from the font.
struct GlyphOutline(PathBuilder);

impl ttf_parser::OutlineBuilder for GlyphOutline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

fn solid_paint(Colour(red, green, blue): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

fn path_through(points: &[Point]) -> PathBuilder {
    let mut path = PathBuilder::new();
    for &(x, y) in points {
        if path.is_empty() {
            path.move_to(x as f32, y as f32)
        } else {
            path.line_to(x as f32, y as f32)
        }
    }
    path
}

/// Each corner is a quarter of a circle, in steps of ten degrees.
fn rounded_rectangle([(left, top), (right, bottom)]: [Point; 2], radius: f64) -> Option<Path> {
    let [left, top] = [left + radius, top + radius];
    let [right, bottom] = [right - radius, bottom - radius];
    let centres = [(right, bottom), (left, bottom), (left, top), (right, top)];
    let mut points = Vec::new();
    for ((x, y), quarter) in centres.into_iter().zip(0..) {
        for step in 0..=9 {
            let angle = f64::from(90 * quarter + 10 * step).to_radians();
            points.push((x + radius * angle.cos(), y + radius * angle.sin()));
        }
    }
    let mut path = path_through(&points);
    path.close();
    path.finish()
}

impl Raster {
    fn fill(&mut self, path: &Path, colour: Colour, place: Transform) {
        self.0.fill_path(
            path,
            &solid_paint(colour),
            FillRule::Winding,
            place.post_scale(SCALE, SCALE),
            None,
        );
    }

    fn stroke(&mut self, path: &Path, Pen { colour, width, dashes: Dashes { dash, gap } }: Pen) {
        let dash = StrokeDash::new(vec![dash as f32, gap as f32], 0.0).filter(|_| gap > 0.0);
        let stroke =
            Stroke { width: width as f32, line_join: LineJoin::Round, dash, ..Stroke::default() };
        self.0.stroke_path(
            path,
            &solid_paint(colour),
            &stroke,
            Transform::from_scale(SCALE, SCALE),
            None,
        );
    }

    /// Each glyph is an outline at its exact place, so the spacing is even.
    fn text(&mut self, text: &str, (x, y): Point, lettering: Lettering) {
        let glyphs = text.chars().map(font::glyph);
        let size = lettering.size as f32;
        let width: f64 = glyphs.clone().map(font::advance).sum();
        let mut along = match lettering.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => -width / 2.0,
            Anchor::End => -width,
        };
        let scale = size / f32::from(font::FACE.units_per_em());
        for glyph in glyphs {
            let mut outline = GlyphOutline(PathBuilder::new());
            font::FACE.outline_glyph(glyph, &mut outline);
            let place = Transform::from_scale(scale, -scale)
                .post_translate(along as f32 * size, 0.0)
                .post_rotate(if lettering.is_turned { -90.0 } else { 0.0 })
                .post_translate(x as f32, y as f32);
            // A space has no outline.
            if let Some(path) = outline.0.finish() {
                self.fill(&path, lettering.colour, place);
            }
            along += font::advance(glyph);
        }
    }

    /// Draws a shape, or returns `None` if it has no extent and so nothing to draw.
    fn add(&mut self, shape: &Shape) -> Option<()> {
        match *shape {
            Shape::Area(ref points, colour) => {
                self.fill(&path_through(points).finish()?, colour, Transform::identity());
            }
            Shape::Line(ref points, pen) => self.stroke(&path_through(points).finish()?, pen),
            Shape::Rectangle([(left, top), (right, bottom)], colour) => {
                let [left, top, right, bottom] =
                    [left, top, right, bottom].map(|edge| (edge as f32 * SCALE).round());
                let pixels = Rect::from_ltrb(left, top, right, bottom)?;
                self.0.fill_rect(
                    pixels,
                    &Paint { anti_alias: false, ..solid_paint(colour) },
                    Transform::identity(),
                    None,
                );
            }
            Shape::Rounded { corners, radius, filling, outline } => {
                let path = rounded_rectangle(corners, radius)?;
                self.fill(&path, filling, Transform::identity());
                self.stroke(&path, outline);
            }
            Shape::Region(..) => {}
            Shape::Text(ref text, at, lettering) => self.text(text, at, lettering),
        }
        Some(())
    }
}

pub fn of(drawing: &Drawing) -> io::Result<Vec<u8>> {
    let [width, height] = [drawing.size.0, drawing.size.1].map(|side| (side as f32 * SCALE) as u32);
    let mut raster = Raster(Pixmap::new(width, height).ok_or(io::ErrorKind::OutOfMemory)?);
    for shape in &drawing.shapes {
        raster.add(shape);
    }
    raster.0.encode_png().map_err(io::Error::other)
}
