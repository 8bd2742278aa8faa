//! What a document needs to know about the place where it is shown.

/// Where a document is shown.
#[derive(Clone, Copy)]
pub struct Medium {
    /// A matrix wider than this many characters gives way to a list.
    pub width: usize,
    /// Whether heat maps are shown too. Matrices are then transposed to match them.
    pub has_heat_maps: bool,
}

impl Medium {
    /// A file or a page, which has no terminal to fit.
    pub const PAPER: Self = Self { width: 400, has_heat_maps: false };
}
