//! Scales of colour for the cells of a map.

use super::drawing::Colour;

/// The colours of the shares 0, 1/2 and 1. Other shares blend two of them.
#[derive(Clone, Copy)]
pub struct Scale {
    low: Colour,
    middle: Colour,
    high: Colour,
}

pub const LIGHT_TO_DARK: Scale =
    Scale { low: Colour(247, 251, 255), middle: Colour(107, 174, 214), high: Colour(8, 48, 107) };
/// For cells without numbers, where only the colour can say which way they lean.
pub const DIVERGING: Scale =
    Scale { low: Colour(217, 110, 10), middle: Colour(250, 250, 250), high: Colour(0, 74, 160) };

impl Scale {
    /// The colour of a share, once that is rounded to one of so many `steps`.
    pub fn shade(self, share: f64, steps: f64) -> Colour {
        let share = (share * steps).round() / steps;
        let middle = self.middle;
        let end = if share < 0.5 { self.low } else { self.high };
        let part = (2.0 * share - 1.0).abs();
        let blend =
            |middle: u8, end: u8| (f64::from(middle) * (1.0 - part) + f64::from(end) * part) as u8;
        Colour(blend(middle.0, end.0), blend(middle.1, end.1), blend(middle.2, end.2))
    }
}
