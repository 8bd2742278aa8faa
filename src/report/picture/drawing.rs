//! A picture as a list of shapes, which `svg` and `png` both write out.

use super::font;

/// In an SVG's units, from the top left.
pub type Point = (f64, f64);

#[derive(Clone, Copy, PartialEq)]
pub struct Colour(pub u8, pub u8, pub u8);

pub const INK: Colour = Colour(26, 26, 26);
pub const GREY: Colour = Colour(120, 120, 120);
pub const WHITE: Colour = Colour(255, 255, 255);
pub const SHADE: Colour = Colour(205, 222, 240);
/// From Okabe and Ito's palette for colour-blind readers.
pub const COLOURS: [Colour; 5] =
    [Colour(0, 114, 178), Colour(213, 94, 0), Colour(0, 158, 115), INK, Colour(204, 121, 167)];

/// The lengths of dashes and of gaps. No gaps make a solid line.
pub type Dashes = (f64, f64);
pub const SOLID: Dashes = (1.0, 0.0);
pub const DASHED: Dashes = (8.0, 5.0);
pub const DOTTED: Dashes = (2.0, 4.0);

/// What the titles take of the height.
pub const TITLES: f64 = 72.0;

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Colour,
    pub width: f64,
    pub dashes: Dashes,
}

impl Pen {
    pub const fn new(colour: Colour, dashes: Dashes) -> Self {
        Self { colour, width: 2.0, dashes }
    }

    pub const fn thin(colour: Colour) -> Self {
        Self { colour, width: 1.0, dashes: SOLID }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy)]
pub struct Lettering {
    pub size: f64,
    pub colour: Colour,
    pub anchor: Anchor,
    /// Whether it reads upwards.
    pub is_turned: bool,
}

impl Lettering {
    pub const fn new(size: f64, anchor: Anchor) -> Self {
        Self { size, colour: INK, anchor, is_turned: false }
    }

    pub const fn turned(self) -> Self {
        Self { is_turned: true, ..self }
    }

    /// No larger than lets `text` fit in `room`.
    pub fn fitting(self, text: &str, room: f64) -> Self {
        Self { size: self.size.min(room / font::width(text, 1.0)), ..self }
    }
}

pub enum Shape {
    Area(Vec<Point>, Colour),
    Line(Vec<Point>, Pen),
    /// With sharp edges, so that no seam shows between neighbours.
    Cell([Point; 2], Colour),
    /// Its corners, their radius, its filling and its outline.
    Rounded([Point; 2], f64, Colour, Pen),
    /// Unseen, and named so that a page can lay something over it.
    Region(&'static str, [Point; 2]),
    /// At its anchor on the baseline.
    Text(String, Point, Lettering),
}

pub struct Drawing {
    pub size: Point,
    pub shapes: Vec<Shape>,
}

impl Drawing {
    /// Long titles shrink to fit, and very long ones are cut.
    pub fn titled(size: Point, title: &str, subtitle: &str) -> Self {
        let mut drawing = Self { size, shapes: vec![Shape::Cell([(0.0, 0.0), size], WHITE)] };
        for (text, height, y) in [(title, 17.0, 22.0), (subtitle, 13.0, 48.0)] {
            let text = console::truncate_str(text, 130, "...");
            let lettering = Lettering::new(height, Anchor::Middle).fitting(&text, size.0 - 24.0);
            drawing.text(&text, (size.0 / 2.0, y), lettering);
        }
        drawing
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, pen: Pen) {
        let points: Vec<Point> = points.into_iter().collect();
        self.shapes.extend((points.len() > 1).then_some(Shape::Line(points, pen)));
    }

    pub fn area(&mut self, points: impl IntoIterator<Item = Point>, colour: Colour) {
        let points: Vec<Point> = points.into_iter().collect();
        self.shapes.extend((points.len() > 2).then_some(Shape::Area(points, colour)));
    }

    pub fn dot(&mut self, (x, y): Point, radius: f64, filling: Colour, outline: Colour) {
        let corners = [(x - radius, y - radius), (x + radius, y + radius)];
        self.shapes.push(Shape::Rounded(corners, radius, filling, Pen::thin(outline)));
    }

    /// A regular polygon, by its corners and the first one's angle in degrees.
    pub fn polygon(
        &mut self,
        (x, y): Point,
        radius: f64,
        (corners, first): (u32, f64),
        colour: Colour,
    ) {
        let corner = |corner: u32| {
            let angle = (first + 360.0 * f64::from(corner) / f64::from(corners)).to_radians();
            (x + radius * angle.cos(), y + radius * angle.sin())
        };
        self.area((0..corners).map(corner), colour);
    }

    /// The middle of its capitals is level with the point.
    pub fn text(&mut self, text: &str, (x, y): Point, lettering: Lettering) {
        let is_printable =
            |letter: &char| !letter.is_control() && !"\u{fffe}\u{ffff}".contains(*letter);
        let text: String = text.chars().filter(is_printable).collect();
        let drop: f64 = 0.36 * lettering.size;
        let at = if lettering.is_turned { (x + drop, y) } else { (x, y + drop) };
        self.shapes.extend((!text.is_empty()).then_some(Shape::Text(text, at, lettering)));
    }
}
