//! A document as Markdown, with GitHub's tables.

use std::io::{self, Write};

use super::document::{self, Align, Block, Medium, Table};
use crate::report::Findings;

/// Text in which nothing is markup, whatever faces a die has.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for (at, letter) in text.char_indices() {
        if "\\`*_[]<>|&~#$!".contains(letter) || (at == 0 && "+-=".contains(letter)) {
            escaped.push('\\');
        }
        escaped.push(if letter.is_control() { ' ' } else { letter });
    }
    escaped
}

fn row<'a>(cells: impl Iterator<Item = &'a String>) -> String {
    format!("| {} |", cells.map(|cell| escaped(cell)).collect::<Vec<_>>().join(" | "))
}

pub fn write(findings: &Findings, out: &mut impl Write) -> io::Result<()> {
    for (number, block) in document::of(findings, Medium::PAPER).into_iter().enumerate() {
        if number > 0 {
            writeln!(out)?;
        }
        match block {
            Block::ConfigTitle(name) => writeln!(out, "# {}", escaped(&name))?,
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
