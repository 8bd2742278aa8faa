//! The formats, and their names.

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
    /// The body of the HTML page, to be shown within another page or a notebook. It has no style
    /// sheet, and its title is an `<h3>`. No file has this format.
    HtmlFragment,
}

/// The formats that a file can have, each with its name and its extension.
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
        let known = FORMATS.iter().find(|(_, _, known)| extension.eq_ignore_ascii_case(known));
        let extensions = || FORMATS.map(|(_, _, extension)| extension).join(", .");
        known.map(|(format, ..)| *format).ok_or_else(|| {
            Error::Invalid(format!("the format comes from the extension: .{}", extensions()))
        })
    }

    /// The feature that this format needs and this build lacks.
    pub(crate) fn missing_feature(self) -> Option<&'static str> {
        match self {
            Self::Json => None,
            Self::Svg | Self::Png => cfg!(not(feature = "pictures")).then_some("pictures"),
            Self::Text
            | Self::Csv
            | Self::Markdown
            | Self::Latex
            | Self::Html
            | Self::HtmlFragment
            | Self::Dot => cfg!(not(feature = "reports")).then_some("reports"),
        }
    }
}

impl FromStr for Format {
    type Err = Error;

    /// Reads a name such as `markdown`, or an extension such as `md`.
    fn from_str(text: &str) -> Result<Self> {
        let is_it = |name: &str| name.eq_ignore_ascii_case(text);
        if is_it("html-fragment") {
            return Ok(Self::HtmlFragment);
        }
        let known = FORMATS.iter().find(|(_, name, extension)| is_it(name) || is_it(extension));
        let names = || FORMATS.map(|(_, name, _)| name).join(", ");
        known
            .map(|(format, ..)| *format)
            .ok_or_else(|| Error::Invalid(format!("the formats are {}", names())))
    }
}
