use std::{path::Path, str::FromStr};

use crate::error::{Error, Result};

/// A way to write an [`Answer`](crate::Answer). JSON is always there; pictures need the `pictures`
/// feature, and the rest `reports`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Aligned tables, for people.
    Text,
    /// What is also saved and merged.
    Json,
    /// One row an outcome.
    Csv,
    /// The text's tables, in Markdown.
    Markdown,
    /// One page that fetches nothing.
    Html,
    /// The answer's picture.
    Svg,
    /// The same, in pixels.
    Png,
    /// An endless race's automaton, for Graphviz.
    Dot,
    /// The text's tables for a paper: booktabs, ready for `\input`.
    Latex,
}

/// Each format's name and extension.
const FORMATS: [(Format, &str, &str); 9] = [
    (Format::Text, "text", "txt"),
    (Format::Json, "json", "json"),
    (Format::Csv, "csv", "csv"),
    (Format::Markdown, "markdown", "md"),
    (Format::Latex, "latex", "tex"),
    (Format::Html, "html", "html"),
    (Format::Svg, "svg", "svg"),
    (Format::Png, "png", "png"),
    (Format::Dot, "dot", "dot"),
];

impl Format {
    pub(crate) fn of_file(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default();
        let known = FORMATS.iter().find(|known| extension.eq_ignore_ascii_case(known.2));
        let extensions = || FORMATS.map(|known| known.2).join(", .");
        known.map(|known| known.0).ok_or_else(|| {
            Error::Invalid(format!("the format comes from the extension: .{}", extensions()))
        })
    }

    /// The feature that this format needs and this build lacks.
    pub(crate) fn missing_feature(self) -> Option<&'static str> {
        match self {
            Self::Json => None,
            Self::Svg | Self::Png => cfg!(not(feature = "pictures")).then_some("pictures"),
            Self::Text | Self::Csv | Self::Markdown | Self::Latex | Self::Html | Self::Dot => {
                cfg!(not(feature = "reports")).then_some("reports")
            }
        }
    }
}

impl FromStr for Format {
    type Err = Error;

    /// Reads a name such as `markdown`, or an extension such as `md`.
    fn from_str(text: &str) -> Result<Self> {
        let is_it = |name: &str| name.eq_ignore_ascii_case(text);
        let known = FORMATS.iter().find(|known| is_it(known.1) || is_it(known.2));
        let names = || FORMATS.map(|known| known.1).join(", ");
        known
            .map(|known| known.0)
            .ok_or_else(|| Error::Invalid(format!("the formats are {}", names())))
    }
}
