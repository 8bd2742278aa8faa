//! How plain text is set for the place where it is shown.

#[derive(Clone, Copy, Default)]
#[cfg_attr(not(feature = "reports"), expect(dead_code))]
pub(crate) struct TextStyle {
    /// The terminal's, if there is one.
    pub width: Option<usize>,
    pub is_coloured: bool,
}
