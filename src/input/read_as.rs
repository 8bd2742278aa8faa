use std::fmt;

use serde::{Deserialize, Serialize};

use crate::error::quoted;

/// How a file was read. Its text is one sentence, from which a misreading is seen at a glance.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReadAs {
    /// The file's name.
    pub file: String,
    /// `text`, `json`, `array` or `raw`.
    pub kind: String,
    /// The lines of titles, headings and comments.
    pub lines_before_data: u64,
    /// The columns or keys that were read; none for all.
    pub columns: Vec<String>,
    /// What the values were taken for, in words.
    pub notation: String,
    /// The bits that were taken from each of a generator's values.
    pub bits: Option<usize>,
    /// The first few values, as text.
    pub first_values: Vec<String>,
}

impl fmt::Display for ReadAs {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Read {}", self.file)?;
        if self.lines_before_data > 0 {
            write!(formatter, " from line {}", self.lines_before_data.saturating_add(1))?;
        }
        if !self.columns.is_empty() {
            let names = Vec::from_iter(self.columns.iter().map(|name| quoted(name)));
            write!(formatter, ", column {},", names.join(" and "))?;
        }
        write!(formatter, " as {}", self.notation)?;
        if let Some(bits) = self.bits {
            write!(formatter, ", {bits} bit{} of each", if bits == 1 { "" } else { "s" })?;
        }
        write!(formatter, ": {} ...", self.first_values.join(" "))
    }
}
