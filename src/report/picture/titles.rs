//! The title and the subtitle at the top of a drawing.

use super::{
    drawing::{Anchor, Drawing, Lettering},
    font,
};

const TITLE: Lettering = Lettering::new(17.0, Anchor::Middle);
const SUBTITLE: Lettering = Lettering::new(13.0, Anchor::Middle);
/// A title that would have to be smaller than this takes two lines.
const SMALLEST_ON_ONE_LINE: f64 = 12.0;
/// A title of more characters than this is cut.
const LONGEST_TITLE: usize = 240;
const SIDE_MARGIN: f64 = 12.0;

/// Paints the titles, which shrink to fit.
pub fn paint(drawing: &mut Drawing) {
    let room = drawing.size.0 - 2.0 * SIDE_MARGIN;
    let middle = drawing.size.0 / 2.0;
    let title = drawing.title.replace(char::is_control, " ");
    let title = console::truncate_str(&title, LONGEST_TITLE, "...");
    let subtitle = console::truncate_str(&drawing.subtitle, LONGEST_TITLE, "...").into_owned();
    match halves(&title).filter(|_| font::width(&title, SMALLEST_ON_ONE_LINE) > room) {
        Some((upper, lower)) => {
            let lettering = SUBTITLE.fitting(upper, room).fitting(lower, room);
            drawing.text(upper, (middle, 14.0), lettering);
            drawing.text(lower, (middle, 31.0), lettering);
        }
        None => drawing.text(&title, (middle, 22.0), TITLE.fitting(&title, room)),
    }
    drawing.text(&subtitle, (middle, 50.0), SUBTITLE.fitting(&subtitle, room));
}

/// `text` cut at the space that is nearest to its middle, if it has one.
fn halves(text: &str) -> Option<(&str, &str)> {
    let (at, _) = text.match_indices(' ').min_by_key(|(at, _)| at.abs_diff(text.len() / 2))?;
    Some((&text[..at], &text[at + 1..]))
}
