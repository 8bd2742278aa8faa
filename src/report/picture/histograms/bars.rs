//! What the histograms share: their colours, and which bars are high enough to show.

use std::ops::Range;

use crate::report::picture::drawing::Colour;

/// The ends of a histogram are left off where they are lower than this share of its peak.
const LOWEST_VISIBLE_SHARE: f64 = 2e-3;
/// Neighbours differ in lightness as well as in hue.
pub const PLAYER_COLOURS: [Colour; 8] = [
    Colour(0, 98, 160),
    Colour(240, 170, 60),
    Colour(0, 128, 92),
    Colour(150, 205, 240),
    Colour(170, 66, 0),
    Colour(240, 228, 110),
    Colour(120, 60, 130),
    Colour(230, 170, 200),
];
pub const DRAW_COLOUR: Colour = Colour(190, 190, 190);

/// The greatest height, which is never quite 0.
pub fn peak(heights: &[f64]) -> f64 {
    heights.iter().copied().fold(1e-300, f64::max)
}

/// From the first height that can be seen through the last.
pub fn visible_range(heights: &[f64]) -> Range<usize> {
    let lowest = LOWEST_VISIBLE_SHARE * peak(heights);
    let first = heights.iter().position(|&height| height >= lowest).unwrap_or(0);
    let last = heights.iter().rposition(|&height| height >= lowest).unwrap_or(0);
    first..last + 1
}
