//! What a document is made of. Nothing here knows about games or results.

mod block;
mod medium;
mod phrase;
mod table;

pub use block::Block;
pub use medium::Medium;
pub use phrase::{Phrase, is_short_formula};
pub use table::{Align, Table};
