//! One self-contained page: no scripts, and nothing to fetch.

use std::io::{self, Write};

use html_escape::encode_text as text;

use super::document::{self, Align, Block, PAGE_WIDTH, Table};
use crate::report::{Contents, Report, reproduce};

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">"#;

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let (blocks, results) = match &report.contents {
        Contents::Batch(super::Batch { results, .. }) => {
            (document::summary(&report.contents, results), &results[..])
        }
        single => (document::of(single, PAGE_WIDTH), &[][..]),
    };
    let title = match blocks.first() {
        Some(Block::Title(title)) => text(title),
        _ => "Experiments in Penney's game".into(),
    };
    writeln!(
        out,
        "{HEAD}\n<title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>",
        include_str!("page.css")
    )?;
    writeln!(out, "<h1>{title}</h1>")?;
    section(report, &blocks[1..], out)?;
    for (name, result) in results {
        writeln!(out, "<h2>{}</h2>", text(name))?;
        section(result, &document::of(&result.contents, PAGE_WIDTH), out)?;
    }
    writeln!(out, "</body>\n</html>")
}

/// The pictures come first, since a long table would push them out of sight.
fn section(report: &Report, blocks: &[Block], out: &mut impl Write) -> io::Result<()> {
    #[cfg(feature = "pictures")]
    for picture in super::picture::of(&report.contents) {
        writeln!(
            out,
            r#"<figure role="img" aria-label="{}">{}</figure>"#,
            html_escape::encode_double_quoted_attribute(picture.description()),
            picture.svg()?
        )?;
    }
    for block in blocks {
        match block {
            Block::Heading(name) => writeln!(out, "<h2>{}</h2>", text(name))?,
            Block::Title(title) => writeln!(out, "<h3>{}</h3>", text(title))?,
            Block::Line(line) => writeln!(out, "<p>{}</p>", text(line))?,
            Block::Equation(line) => writeln!(out, "<p>{}</p>", text(&line.text()))?,
            Block::Verdict(verdict, detail) => writeln!(
                out,
                r#"<p>Verdict: <strong class="{verdict}">{verdict}</strong> {}</p>"#,
                text(detail)
            )?,
            Block::Table(table) => write_table(table, out)?,
            Block::Figure(lines) => writeln!(out, "<pre>{}</pre>", text(&lines.join("\n")))?,
        }
    }
    for note in report.contents.notes() {
        writeln!(out, "<p>Note: {}</p>", text(&note))?;
    }
    let commands = reproduce::commands(report).join("\n");
    writeln!(out, "<p>To reproduce this:</p>\n<pre class=\"command\">{}</pre>", text(&commands))
}

fn write_table(table: &Table, out: &mut impl Write) -> io::Result<()> {
    table.caption.iter().try_for_each(|caption| writeln!(out, "<p>{}</p>", text(caption)))?;
    writeln!(
        out,
        r#"<div class="scrolls"><table{}>"#,
        if table.ends_in_prose { r#" class="prose""# } else { "" }
    )?;
    let headings = table.columns.iter().map(|column| column.0.clone()).collect();
    for (tag, cells) in
        [("th", headings)].into_iter().chain(table.texts().map(|cells| ("td", cells)))
    {
        write!(out, "<tr>")?;
        for (cell, (_, align)) in cells.iter().zip(&table.columns) {
            write!(
                out,
                "<{tag}{}>{}</{tag}>",
                if *align == Align::Right { r#" class="right""# } else { "" },
                text(cell)
            )?;
        }
        writeln!(out, "</tr>")?;
    }
    writeln!(out, "</table></div>")
}
