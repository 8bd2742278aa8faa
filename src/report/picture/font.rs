//! The built-in font. An SVG asks for it by name, and the fonts that may stand in are no wider.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

use crate::game::latin_side;

pub const FAMILIES: &str = "DejaVu Sans, Verdana, sans-serif";

pub static FACE: LazyLock<Face> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is sound"));

/// The font has no Chinese, so those sides are spelled in Latin letters.
pub fn glyph(letter: char) -> GlyphId {
    FACE.glyph_index(latin_side(letter).unwrap_or(letter)).unwrap_or_default()
}

/// How far a glyph moves the pen along, as a share of the font size.
pub fn advance(glyph: GlyphId) -> f64 {
    f64::from(FACE.glyph_hor_advance(glyph).unwrap_or(0)) / f64::from(FACE.units_per_em())
}

/// The width of text at a font size. A letter that the font lacks is taken to be square, as it is
/// in a browser.
pub fn width(text: &str, size: f64) -> f64 {
    size * text.chars().map(|letter| FACE.glyph_index(letter).map_or(1.0, advance)).sum::<f64>()
}
