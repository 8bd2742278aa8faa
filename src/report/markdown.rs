//! A document as Markdown, with GitHub's tables.

use std::io::{self, Write};

use super::document::{self, Align, Block, Medium, Table};
use crate::report::Report;

/// Text in which nothing is markup, whatever faces a die has.
fn escaped(text: &str) -> String {
    // An indent would make code of a paragraph.
    let text = text.trim_start_matches(|letter: char| letter == ' ' || letter.is_control());
    let list_mark = place_of_a_list_mark(text);
    let mut escaped = String::new();
    for (at, letter) in text.char_indices() {
        if "\\`*_[]<>|&~#$!".contains(letter) || Some(at) == list_mark {
            escaped.push('\\');
        }
        escaped.push(if letter.is_control() { ' ' } else { letter });
    }
    escaped
}

/// Where `text` has the sign that would make it a list or a rule, as in `- a`, `1986. A` or `1) a`.
fn place_of_a_list_mark(text: &str) -> Option<usize> {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let digits = text.len() - rest.len();
    let is_mark = match digits {
        0 => rest.starts_with(['+', '-', '=']),
        _ => rest.strip_prefix(['.', ')']).is_some_and(|after| {
            after.chars().next().is_none_or(|letter| letter == ' ' || letter.is_control())
        }),
    };
    is_mark.then_some(digits)
}

fn row<'a>(cells: impl Iterator<Item = &'a String>) -> String {
    format!("| {} |", cells.map(|cell| escaped(cell)).collect::<Vec<_>>().join(" | "))
}

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    for (number, block) in document::of(report, Medium::PAPER).into_iter().enumerate() {
        if number > 0 {
            writeln!(out)?;
        }
        match block {
            Block::OwnTitle(name) => writeln!(out, "# {}", escaped(&name))?,
            Block::ExperimentName(name) => writeln!(out, "## {}", escaped(&name))?,
            Block::Title(title) => writeln!(out, "### {}", escaped(&title))?,
            Block::Line(line)
            | Block::Prose(line)
            | Block::Paragraph(line)
            | Block::Origin { whole: line, .. } => writeln!(out, "{}", escaped(&line))?,
            Block::Equation(line) => writeln!(out, "{}", escaped(&line.text()))?,
            Block::Verdict(verdict, detail) => {
                writeln!(out, "Verdict: **{verdict}** {}", escaped(&detail))?
            }
            Block::Table(table) => write_table(&table, out)?,
            Block::Figure(lines) => {
                for line in lines {
                    writeln!(out, "{}", format!("    {line}").trim_end())?;
                }
            }
        }
    }
    Ok(())
}

fn write_table(table: &Table, out: &mut impl Write) -> io::Result<()> {
    if let Some(caption) = &table.caption {
        writeln!(out, "{}\n", escaped(caption))?;
    }
    writeln!(out, "{}", row(table.headings()))?;
    let rules = table.columns.iter().map(|(_, align)| match align {
        Align::Left => "---|",
        Align::Right => "---:|",
    });
    writeln!(out, "|{}", rules.collect::<String>())?;
    for cells in table.texts() {
        writeln!(out, "{}", row(cells.iter()))?;
    }
    Ok(())
}
