//! Writes what a request found, to any sink: one module for each format. Text, Markdown, LaTeX and
//! HTML all show one `document`.

#[cfg(feature = "reports")]
mod csv;
#[cfg(feature = "reports")]
mod document;
#[cfg(feature = "reports")]
mod dot;
mod findings;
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
pub(crate) mod shares;
#[cfg(feature = "reports")]
mod tested;
#[cfg(feature = "reports")]
mod text;
mod text_style;

use std::io::{self, BufWriter, Write};

pub(crate) use findings::{Batch, Extras, Findings, Report};
pub use format::Format;
pub(crate) use text_style::TextStyle;

const BUFFER_BYTES: usize = 1 << 16;

impl Findings {
    pub fn has_picture(&self) -> bool {
        #[cfg(feature = "pictures")]
        return picture::first(self).is_ok();
        #[cfg(not(feature = "pictures"))]
        false
    }
}

impl Report {
    #[cfg_attr(not(feature = "reports"), expect(unused_variables))]
    pub fn write(&self, format: Format, style: TextStyle, sink: &mut dyn Write) -> io::Result<()> {
        let findings = &self.findings;
        let out = &mut BufWriter::with_capacity(BUFFER_BYTES, sink);
        match format {
            Format::Json => json::write(findings, out),
            #[cfg(feature = "reports")]
            Format::Text => text::write(self, style, out),
            #[cfg(feature = "reports")]
            Format::Csv => csv::write(self, out),
            #[cfg(feature = "reports")]
            Format::Markdown => markdown::write(self, out),
            #[cfg(feature = "reports")]
            Format::Latex => latex::write(self, out),
            #[cfg(feature = "reports")]
            Format::Html => html::write(self, html::Extent::Page, out),
            #[cfg(feature = "reports")]
            Format::HtmlFragment => html::write(self, html::Extent::Fragment, out),
            #[cfg(feature = "reports")]
            Format::Dot => dot::write(self, out),
            #[cfg(feature = "pictures")]
            Format::Svg => {
                out.write_all(picture::first(findings)?.svg(self.title.as_deref())?.as_bytes())
            }
            #[cfg(feature = "pictures")]
            Format::Png => out.write_all(&picture::first(findings)?.png(self.title.as_deref())?),
            #[cfg(not(feature = "pictures"))]
            _ => Err(io::ErrorKind::Unsupported.into()),
        }?;
        out.flush()
    }
}
