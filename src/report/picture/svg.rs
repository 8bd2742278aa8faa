//! Writes a drawing as SVG.

use super::{
    drawing::{Anchor, Colour, Dashes, Drawing, Lettering, Pen, Point, Shape},
    font::FAMILIES,
};

/// Rounds to two decimals. Adding 0 turns -0 into 0.
fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

fn hex(Colour(red, green, blue): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn point_list(points: &[Point]) -> String {
    Vec::from_iter(points.iter().map(|&(x, y)| format!("{},{}", rounded(x), rounded(y)))).join(" ")
}

fn stroke(Pen { colour, width, dashes: Dashes { dash, gap } }: Pen) -> String {
    let dashes =
        if gap > 0.0 { format!(r#" stroke-dasharray="{dash} {gap}""#) } else { String::new() };
    format!(r#"stroke="{}" stroke-width="{}"{dashes}"#, hex(colour), rounded(width))
}

fn bounds([(left, top), (right, bottom)]: [Point; 2]) -> String {
    let [left, top, right, bottom] = [left, top, right, bottom].map(rounded);
    format!(
        r#"x="{left}" y="{top}" width="{}" height="{}""#,
        rounded(right - left),
        rounded(bottom - top)
    )
}

fn element(shape: &Shape) -> String {
    match *shape {
        Shape::Area(ref points, colour) => {
            format!(r#"<polygon points="{}" fill="{}"/>"#, point_list(points), hex(colour))
        }
        Shape::Line(ref points, pen) => {
            format!(r#"<polyline points="{}" fill="none" {}/>"#, point_list(points), stroke(pen))
        }
        Shape::Rectangle(corners, colour) => {
            format!(
                r#"<rect {} fill="{}" shape-rendering="crispEdges"/>"#,
                bounds(corners),
                hex(colour)
            )
        }
        Shape::Rounded { corners, radius, filling, outline } => {
            let geometry = circle_or_rounded_rectangle(corners, radius);
            format!(r#"<{geometry} fill="{}" {}/>"#, hex(filling), stroke(outline))
        }
        Shape::Region(name, corners) => {
            format!(r#"<rect class="{name}" {} fill="none"/>"#, bounds(corners))
        }
        Shape::Text(ref text, at, lettering) => text_element(text, at, lettering),
    }
}

/// The element's name, and the attributes that place it.
fn circle_or_rounded_rectangle(corners: [Point; 2], radius: f64) -> String {
    let [(left, top), (right, _)] = corners;
    // A circle is twice its radius wide, give or take rounding.
    if right - left < 2.01 * radius {
        let x = rounded(left + radius);
        let y = rounded(top + radius);
        format!(r#"circle cx="{x}" cy="{y}" r="{radius}""#)
    } else {
        format!(r#"rect {} rx="{}""#, bounds(corners), rounded(radius))
    }
}

fn text_element(text: &str, (x, y): Point, lettering: Lettering) -> String {
    let x = rounded(x);
    let y = rounded(y);
    let size = rounded(lettering.size);
    let anchor = match lettering.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    let turn = if lettering.is_turned {
        format!(r#" transform="rotate(-90 {x} {y})""#)
    } else {
        String::new()
    };
    let fill = hex(lettering.colour);
    let style = format!(r#"font-size="{size}" text-anchor="{anchor}" fill="{fill}""#);
    format!(r#"<text x="{x}" y="{y}" {style}{turn}>{}</text>"#, html_escape::encode_text(text))
}

pub fn of(drawing: &Drawing) -> String {
    let (width, height) = drawing.size;
    let elements = Vec::from_iter(drawing.shapes.iter().map(element)).join("\n");
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"{FAMILIES}\" \
         text-rendering=\"geometricPrecision\" stroke-linejoin=\"round\">\n{elements}\n</svg>\n"
    )
}
