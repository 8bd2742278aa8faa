//! What a document needs to know about the place where it is shown.

/// Where a document is shown.
#[derive(Clone, Copy)]
pub struct Medium {
    /// A matrix wider than this many characters gives way to a list.
    pub width: usize,
    /// Whether heat maps are shown too. Matrices are then transposed to match them.
    pub has_heat_maps: bool,
    /// Whether the right of a table may be out of sight, as on a phone.
    pub may_be_narrow: bool,
}

impl Medium {
    /// A file or a page, which has no terminal to fit.
    pub const PAPER: Self = Self { width: 400, has_heat_maps: false, may_be_narrow: false };
}
