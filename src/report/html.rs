//! One self-contained page, with no scripts and nothing to fetch; or its body alone.

use std::io::{self, Write};

use html_escape::encode_text as text;

use super::document::{self, Align, Block, Medium, Table};
#[cfg(feature = "pictures")]
use super::picture::{self, Picture};
use crate::report::{Findings, Report, reproduce};

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">"#;

const PAGE: Medium = Medium { has_heat_maps: true, may_be_narrow: true, ..Medium::PAPER };

/// How much of the page is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Page,
    /// The body, for a host that has a page of its own.
    Fragment,
}

pub fn write(report: &Report, extent: Extent, out: &mut impl Write) -> io::Result<()> {
    let (mut blocks, results) = match &report.findings {
        Findings::Batch(batch) => {
            let summary = document::summary(&report.findings, &batch.results).into_iter().skip(1);
            (document::preface(report).into_iter().chain(summary).collect(), &batch.results[..])
        }
        _ => (document::of(report, PAGE), &[][..]),
    };
    let title = match blocks.first() {
        Some(Block::OwnTitle(title) | Block::Title(title)) => Some(text(title).into_owned()),
        _ => None,
    };
    blocks.drain(..usize::from(title.is_some()));
    let title = title.unwrap_or("Experiments in Penney's game".into());
    match extent {
        Extent::Page => {
            let style = include_str!("page.css");
            writeln!(out, "{HEAD}\n<title>{title}</title>\n<style>\n{style}</style>\n</head>")?;
            writeln!(out, "<body>\n<h1>{title}</h1>")?;
        }
        Extent::Fragment => writeln!(out, "<h3>{title}</h3>")?,
    }
    let mut origins = vec![(None, section(report, blocks, extent, out)?)];
    for (name, result) in results {
        writeln!(out, "<h2>{}</h2>", text(name))?;
        origins
            .push((Some(name), section(result, document::experiment(result, PAGE), extent, out)?));
    }
    writeln!(out, "<details>\n<summary>How this was made, and how to make it again</summary>")?;
    for (name, origin) in origins {
        if let Some(name) = name {
            writeln!(out, "<h4>{}</h4>", text(name))?;
        }
        writeln!(out, "{origin}")?;
    }
    match extent {
        Extent::Page => writeln!(out, "</details>\n</body>\n</html>"),
        Extent::Fragment => writeln!(out, "</details>"),
    }
}

/// The result and its verdict come first, then the pictures, and then any long tables. Returns what
/// is to be folded away.
#[cfg_attr(not(feature = "pictures"), expect(unused_variables))]
fn section(
    report: &Report,
    blocks: Vec<Block>,
    extent: Extent,
    out: &mut impl Write,
) -> io::Result<String> {
    // Whether the first table is the result itself, and so comes before the pictures.
    let mut is_table_due = match &report.findings {
        Findings::Record(record, _) => record.game().is_one_race(),
        Findings::Rng(_) => false,
        _ => true,
    };
    #[cfg(feature = "pictures")]
    let has_pictures = !picture::of(&report.findings).is_empty();
    #[cfg(not(feature = "pictures"))]
    let has_pictures = false;
    let (first, rest): (Vec<Block>, Vec<Block>) =
        blocks.into_iter().partition(|block| match block {
            Block::Title(_) | Block::Paragraph(_) | Block::Prose(_) | Block::Verdict(..) => true,
            Block::Table(_) if std::mem::take(&mut is_table_due) => true,
            _ => !has_pictures,
        });
    let mut folded = String::new();
    first.iter().try_for_each(|block| write_block(block, &mut folded, out))?;
    #[cfg(feature = "pictures")]
    write_pictures(report, extent, out)?;
    rest.iter().try_for_each(|block| write_block(block, &mut folded, out))?;
    for note in report.findings.notes() {
        writeln!(out, r#"<p class="note">Note: {}</p>"#, text(&note))?;
    }
    Ok(format!(
        "{folded}<pre class=\"command\">{}</pre>",
        text(&reproduce::commands(report).join("\n"))
    ))
}

#[cfg(feature = "pictures")]
fn write_pictures(report: &Report, extent: Extent, out: &mut impl Write) -> io::Result<()> {
    let findings = &report.findings;
    let is_explained =
        matches!(findings, Findings::Record(_, extras) if extras.blackboard.is_some());
    for picture in picture::of(findings) {
        // A diagram would be too small to read on a phone, and scrolls instead.
        let class = match picture {
            Picture::Diagram(_) if is_explained => r#" class="scrolls" tabindex="0""#,
            Picture::Diagram(_) => continue,
            _ => "",
        };
        let description = html_escape::encode_double_quoted_attribute(picture.description());
        let mut svg = picture.svg(report.title.as_deref())?;
        if extent == Extent::Fragment {
            // Without the page's style sheet, the picture must fit itself to the host's width.
            svg = svg.replacen("<svg ", r#"<svg style="max-width: 100%; height: auto" "#, 1);
        }
        writeln!(out, r#"<figure{class} role="img" aria-label="{description}">{svg}</figure>"#)?;
    }
    Ok(())
}

fn write_block(block: &Block, folded: &mut String, out: &mut impl Write) -> io::Result<()> {
    match block {
        Block::OwnTitle(name) | Block::ExperimentName(name) => {
            writeln!(out, "<h2>{}</h2>", text(name))
        }
        Block::Title(title) => writeln!(out, "<h3>{}</h3>", text(title)),
        Block::Line(line) | Block::Prose(line) | Block::Paragraph(line) => {
            writeln!(out, "<p>{}</p>", text(line))
        }
        Block::Equation(line) => writeln!(out, "<p>{}</p>", text(&line.text())),
        Block::Origin { whole, gist } => {
            *folded += &format!("<p>{}</p>\n", text(whole));
            match gist {
                Some(gist) => writeln!(out, "<p>{}</p>", text(gist)),
                None => Ok(()),
            }
        }
        Block::Verdict(verdict, detail) => {
            writeln!(
                out,
                r#"<p>Verdict: <strong class="{verdict}">{verdict}</strong> {}</p>"#,
                text(detail)
            )
        }
        Block::Table(table) => write_table(table, out),
        Block::Figure(lines) => writeln!(out, "<pre>{}</pre>", text(&lines.join("\n"))),
    }
}

fn write_table(table: &Table, out: &mut impl Write) -> io::Result<()> {
    if let Some(caption) = &table.caption {
        writeln!(out, "<p>{}</p>", text(caption))?;
    }
    writeln!(
        out,
        r#"<div class="scrolls"><table{}>"#,
        if table.ends_in_prose { r#" class="prose""# } else { "" }
    )?;
    if let Some(heading) = table.spanning_heading {
        writeln!(
            out,
            r#"<tr class="across"><th></th><th colspan="{}">{heading}</th></tr>"#,
            table.columns.len() - 1
        )?;
    }
    let headings = table.headings().cloned().collect();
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
