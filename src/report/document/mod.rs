//! An answer as headings, lines and tables, which text, Markdown, LaTeX and HTML each set in their
//! own way.
//!
//! Each layer imports only from those listed before it:
//!
//! | Layer | Job |
//! |---|---|
//! | `model` | What a document is made of: blocks, tables and phrases |
//! | `parts` | Words, lines and columns that several sections, or the pictures, share |
//! | `sections` | The blocks for one subject, such as a race or a generator test |
//! | `assembly` | Which sections an answer has, and in what order |

mod assembly;
mod model;
mod parts;
mod sections;

pub use assembly::{experiment, of};
pub use model::{Align, Block, Medium, Phrase, Table};
#[cfg(feature = "pictures")]
pub use parts::{
    outcomes::{draw_name, sweep_outcome_names},
    pair_matrix::{ACROSS_AXIS_NAME, DOWN_AXIS_NAME, pairs_can_draw},
    wording::{margin_summary, quantity_noun},
};
pub use sections::batch::{preface, summary};
