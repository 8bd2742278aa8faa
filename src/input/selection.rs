use serde::{Deserialize, Serialize};

use crate::options::{BY_COLUMN, COLUMN, Key, SKIP};

/// What is read of an input, and in which order. It is saved with the input's result.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Selection {
    /// The first column has a field of its own, which is all that the first release wrote.
    pub column: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub more_columns: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_column: bool,
    /// The marks that are dropped.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub skip: Vec<String>,
    /// For a generator's words, and not recorded symbols: their form, and their bits if that was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input_format: Option<crate::input::InputFormat>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub word: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bits: Option<usize>,
    /// The numbers of the red cards, as they were typed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub red: Option<String>,
}

impl Selection {
    pub fn with_columns(self, columns: impl IntoIterator<Item = String>) -> Self {
        let mut columns = columns.into_iter();
        Self { column: columns.next(), more_columns: columns.collect(), ..self }
    }

    pub fn layout(self) -> crate::input::Layout {
        let Self { column, more_columns, by_column, skip, input_format: format, word, bits, red } =
            self;
        crate::input::Layout {
            format,
            word,
            bits,
            red,
            column,
            more_columns,
            by_column,
            skip,
            ..crate::input::Layout::default()
        }
    }

    pub fn columns(&self) -> Vec<String> {
        self.column.iter().chain(&self.more_columns).cloned().collect()
    }

    /// The options that made this selection.
    pub fn keys(&self) -> impl Iterator<Item = Key> + use<> {
        let given = [
            (COLUMN, !self.columns().is_empty()),
            (BY_COLUMN, self.by_column),
            (SKIP, !self.skip.is_empty()),
        ];
        given.into_iter().filter_map(|(key, is_given)| is_given.then_some(key))
    }
}
