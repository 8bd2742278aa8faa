//! The units that a document is a list of.

use super::{phrase::Phrase, table::Table};
use crate::stats::Verdict;

/// One heading, paragraph, table or figure.
pub enum Block {
    /// The title that the user gave, in a config or as an option.
    OwnTitle(String),
    /// A paragraph of a user's own text, from a config.
    Paragraph(String),
    /// An experiment's name.
    ExperimentName(String),
    /// What was played.
    Title(String),
    /// A plain statement.
    Line(String),
    /// What a reader should see first: a reason, or the meaning of a verdict.
    Prose(String),
    /// How the result was made. An HTML page folds the whole away, and shows only the gist.
    Origin { whole: String, gist: Option<String> },
    /// A line with mathematics in it. Plain text never wraps inside the mathematics, so that it
    /// can be copied.
    Equation(Phrase),
    /// A verdict, and the words that follow it on its line.
    Verdict(Verdict, String),
    /// Rows and columns, under any caption.
    Table(Table),
    /// Lines whose spacing matters.
    Figure(Vec<String>),
}
