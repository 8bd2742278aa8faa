use super::{
    drawing::{Anchor, Colour, Drawing, Pen, Point, Shape},
    font::FAMILIES,
};

fn short(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

fn hex(Colour(red, green, blue): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn listed(points: &[Point]) -> String {
    Vec::from_iter(points.iter().map(|&(x, y)| format!("{},{}", short(x), short(y)))).join(" ")
}

fn stroke(Pen { colour, width, dashes: (dash, gap) }: Pen) -> String {
    let dashes =
        if gap > 0.0 { format!(r#" stroke-dasharray="{dash} {gap}""#) } else { String::new() };
    format!(r#"stroke="{}" stroke-width="{}"{dashes}"#, hex(colour), short(width))
}

fn bounds([(left, top), (right, bottom)]: [Point; 2]) -> String {
    let [left, top, right, bottom] = [left, top, right, bottom].map(short);
    format!(
        r#"x="{left}" y="{top}" width="{}" height="{}""#,
        short(right - left),
        short(bottom - top)
    )
}

fn element(shape: &Shape) -> String {
    match *shape {
        Shape::Area(ref points, colour) => {
            format!(r#"<polygon points="{}" fill="{}"/>"#, listed(points), hex(colour))
        }
        Shape::Line(ref points, pen) => {
            format!(r#"<polyline points="{}" fill="none" {}/>"#, listed(points), stroke(pen))
        }
        Shape::Cell(corners, colour) => {
            format!(
                r#"<rect {} fill="{}" shape-rendering="crispEdges"/>"#,
                bounds(corners),
                hex(colour)
            )
        }
        Shape::Rounded(corners @ [(left, top), (right, _)], radius, filling, pen) => {
            let outline = if right - left < 2.01 * radius {
                format!(
                    r#"circle cx="{}" cy="{}" r="{radius}""#,
                    short(left + radius),
                    short(top + radius)
                )
            } else {
                format!(r#"rect {} rx="{}""#, bounds(corners), short(radius))
            };
            format!(r#"<{outline} fill="{}" {}/>"#, hex(filling), stroke(pen))
        }
        Shape::Region(name, corners) => {
            format!(r#"<rect class="{name}" {} fill="none"/>"#, bounds(corners))
        }
        Shape::Text(ref text, (x, y), lettering) => {
            let x = short(x);
            let y = short(y);
            let size = short(lettering.size);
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
            format!(
                r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" fill="{}"{turn}>{}</text>"#,
                hex(lettering.colour),
                html_escape::encode_text(text)
            )
        }
    }
}

pub fn of(drawing: &Drawing) -> String {
    let (width, height) = drawing.size;
    let elements = Vec::from_iter(drawing.shapes.iter().map(element)).join("\n");
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"{FAMILIES}\" text-rendering=\"geometricPrecision\" stroke-linejoin=\"round\">\n{elements}\n</svg>\n"
    )
}
