//! NumPy's files: `.npy`, which may hold several arrays one after another, and `.npz`.

mod archive;
mod arrays;
mod element;
mod fortran;

pub(super) use archive::unpack;
pub(super) use arrays::Arrays;
pub(super) use element::{Element, ElementKind};

/// A temporary file stays in memory up to this size.
const SPOOLED_BYTES: usize = 16 << 20;
