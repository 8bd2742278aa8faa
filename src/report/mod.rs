//! Writes what a request found, to any sink: one file for each format. Text, Markdown, LaTeX and
//! HTML all show one `document`.

mod contents;
#[cfg(feature = "reports")]
mod csv;
#[cfg(feature = "reports")]
mod document;
#[cfg(feature = "reports")]
mod dot;
mod format;
#[cfg(feature = "reports")]
mod html;
mod json;
#[cfg(feature = "reports")]
mod latex;
#[cfg(feature = "reports")]
mod markdown;
#[cfg(feature = "reports")]
pub(crate) mod numbers;
#[cfg(feature = "pictures")]
mod picture;
#[cfg(feature = "reports")]
mod reproduce;
#[cfg(feature = "reports")]
mod text;

use std::io::{self, BufWriter, Write};

pub(crate) use contents::{Batch, Contents, Extras, Report};
pub use format::Format;

const BUFFER_BYTES: usize = 1 << 16;

/// How text is set for the place where it is shown.
#[derive(Clone, Copy, Default)]
#[cfg_attr(not(feature = "reports"), expect(dead_code))]
pub(crate) struct TextStyle {
    /// The terminal's, if there is one.
    pub width: Option<usize>,
    pub is_coloured: bool,
}

impl Contents {
    pub fn has_picture(&self) -> bool {
        #[cfg(feature = "pictures")]
        return !picture::of(self).is_empty();
        #[cfg(not(feature = "pictures"))]
        false
    }
}

impl Report {
    #[cfg_attr(not(feature = "reports"), expect(unused_variables))]
    pub fn write(&self, format: Format, style: TextStyle, sink: &mut dyn Write) -> io::Result<()> {
        let contents = &self.contents;
        let out = &mut BufWriter::with_capacity(BUFFER_BYTES, sink);
        match format {
            Format::Json => json::write(contents, out),
            #[cfg(feature = "reports")]
            Format::Text => text::write(contents, style, out),
            #[cfg(feature = "reports")]
            Format::Csv => csv::write(self, out),
            #[cfg(feature = "reports")]
            Format::Markdown => markdown::write(contents, out),
            #[cfg(feature = "reports")]
            Format::Latex => latex::write(contents, out),
            #[cfg(feature = "reports")]
            Format::Html => html::write(self, html::Extent::Page, out),
            #[cfg(feature = "reports")]
            Format::HtmlFragment => html::write(self, html::Extent::Fragment, out),
            #[cfg(feature = "reports")]
            Format::Dot => dot::write(contents, out),
            #[cfg(feature = "pictures")]
            Format::Svg => out.write_all(picture::first(contents)?.svg()?.as_bytes()),
            #[cfg(feature = "pictures")]
            Format::Png => out.write_all(&picture::first(contents)?.png()?),
            #[cfg(not(feature = "pictures"))]
            _ => Err(io::ErrorKind::Unsupported.into()),
        }?;
        out.flush()
    }
}
