//! Keeps users' text from being run as a formula.

/// A user's text, marked as text if a spreadsheet would take it for a formula.
pub(crate) fn text(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text.into()
    }
}
