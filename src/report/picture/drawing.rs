//! A picture as a list of shapes, which `svg` and `png` both write out.

use super::font;

/// (x, y). In a drawing, that is in an SVG's units from the top left; a chart also plots values.
pub type Point = (f64, f64);

/// Red, green and blue.
#[derive(Clone, Copy, PartialEq)]
pub struct Colour(pub u8, pub u8, pub u8);

pub const INK: Colour = Colour(26, 26, 26);
pub const GREY: Colour = Colour(120, 120, 120);
pub const WHITE: Colour = Colour(255, 255, 255);
pub const SHADE: Colour = Colour(205, 222, 240);
/// From Okabe and Ito's palette for colour-blind readers.
pub const COLOURS: [Colour; 5] =
    [Colour(0, 114, 178), Colour(213, 94, 0), Colour(0, 158, 115), INK, Colour(204, 121, 167)];

/// The lengths of a line's dashes and of its gaps. With no gap, the line is solid.
#[derive(Clone, Copy)]
pub struct Dashes {
    pub dash: f64,
    pub gap: f64,
}

pub const SOLID: Dashes = Dashes { dash: 1.0, gap: 0.0 };
pub const DASHED: Dashes = Dashes { dash: 8.0, gap: 5.0 };
pub const DOTTED: Dashes = Dashes { dash: 2.0, gap: 4.0 };

/// The height at the top of a drawing that its title and subtitle take.
pub const TITLES_HEIGHT: f64 = 72.0;
/// Half the height of a capital letter, as a share of the font size.
const HALF_CAPITAL_HEIGHT: f64 = 0.36;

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

/// Which part of a text is at the point that it is given.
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
    /// Whether the text is turned to read upwards.
    pub is_turned: bool,
}

impl Lettering {
    pub const fn new(size: f64, anchor: Anchor) -> Self {
        Self { size, colour: INK, anchor, is_turned: false }
    }

    pub const fn turned(self) -> Self {
        Self { is_turned: true, ..self }
    }

    /// Shrinks the lettering, if need be, until `text` is no wider than `room`.
    pub fn fitting(self, text: &str, room: f64) -> Self {
        Self { size: self.size.min(room / font::width(text, 1.0)), ..self }
    }
}

/// The form of a regular polygon.
#[derive(Clone, Copy)]
pub struct Polygon {
    corners: u32,
    /// The direction of the first corner, in degrees clockwise from the right.
    first_angle: f64,
}

impl Polygon {
    pub const SQUARE: Self = Self { corners: 4, first_angle: 45.0 };
    pub const DIAMOND: Self = Self { corners: 4, first_angle: 0.0 };
    pub const TRIANGLE_UP: Self = Self { corners: 3, first_angle: -90.0 };
    pub const TRIANGLE_DOWN: Self = Self { corners: 3, first_angle: 90.0 };
    pub const TRIANGLE_RIGHT: Self = Self { corners: 3, first_angle: 0.0 };
    pub const TRIANGLE_LEFT: Self = Self { corners: 3, first_angle: 180.0 };
}

/// A rectangle is given by its top left and bottom right corners.
pub enum Shape {
    /// A filled polygon.
    Area(Vec<Point>, Colour),
    Line(Vec<Point>, Pen),
    /// A filled rectangle with sharp edges, so that no seam shows between neighbours.
    Rectangle([Point; 2], Colour),
    /// A rectangle with round corners, or a circle.
    Rounded {
        corners: [Point; 2],
        radius: f64,
        filling: Colour,
        outline: Pen,
    },
    /// An unseen rectangle, named so that a page can lay something over it.
    Region(&'static str, [Point; 2]),
    /// The point is the text's anchor, on its baseline.
    Text(String, Point, Lettering),
}

pub struct Drawing {
    /// These two are among the shapes only once `titles` has painted them.
    pub title: String,
    pub subtitle: String,
    /// The width and the height.
    pub size: Point,
    /// Later shapes cover earlier ones.
    pub shapes: Vec<Shape>,
}

impl Drawing {
    /// A white drawing, with room at the top for its titles.
    pub fn titled(size: Point, title: &str, subtitle: &str) -> Self {
        let shapes = vec![Shape::Rectangle([(0.0, 0.0), size], WHITE)];
        Self { title: title.into(), subtitle: subtitle.into(), size, shapes }
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, pen: Pen) {
        let points: Vec<Point> = points.into_iter().collect();
        if points.len() > 1 {
            self.shapes.push(Shape::Line(points, pen));
        }
    }

    pub fn area(&mut self, points: impl IntoIterator<Item = Point>, colour: Colour) {
        let points: Vec<Point> = points.into_iter().collect();
        if points.len() > 2 {
            self.shapes.push(Shape::Area(points, colour));
        }
    }

    pub fn dot(&mut self, (x, y): Point, radius: f64, filling: Colour, outline: Colour) {
        let corners = [(x - radius, y - radius), (x + radius, y + radius)];
        self.shapes.push(Shape::Rounded { corners, radius, filling, outline: Pen::thin(outline) });
    }

    pub fn polygon(&mut self, (x, y): Point, radius: f64, polygon: Polygon, colour: Colour) {
        let Polygon { corners, first_angle } = polygon;
        let corner = |corner: u32| {
            let angle = (first_angle + 360.0 * f64::from(corner) / f64::from(corners)).to_radians();
            (x + radius * angle.cos(), y + radius * angle.sin())
        };
        self.area((0..corners).map(corner), colour);
    }

    /// Writes text with the middle of its capitals level with the point.
    pub fn text(&mut self, text: &str, (x, y): Point, lettering: Lettering) {
        // An SVG is XML, which forbids these two and most control characters.
        let is_printable =
            |letter: &char| !letter.is_control() && !"\u{fffe}\u{ffff}".contains(*letter);
        let text: String = text.chars().filter(is_printable).collect();
        let to_baseline = HALF_CAPITAL_HEIGHT * lettering.size;
        let at = if lettering.is_turned { (x + to_baseline, y) } else { (x, y + to_baseline) };
        if !text.is_empty() {
            self.shapes.push(Shape::Text(text, at, lettering));
        }
    }
}
