use std::io::{self, Write};

use super::document::{self, Align, Block, Medium};
use crate::report::Contents;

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

pub fn write(contents: &Contents, out: &mut impl Write) -> io::Result<()> {
    for (number, block) in document::of(contents, Medium::PAPER).into_iter().enumerate() {
        if number > 0 {
            writeln!(out)?;
        }
        match block {
            Block::Name(name) => writeln!(out, "# {}", escaped(&name))?,
            Block::Heading(name) => writeln!(out, "## {}", escaped(&name))?,
            Block::Title(title) => writeln!(out, "### {}", escaped(&title))?,
            Block::Line(line)
            | Block::Prose(line)
            | Block::Paragraph(line)
            | Block::Origin { whole: line, .. } => writeln!(out, "{}", escaped(&line))?,
            Block::Equation(line) => writeln!(out, "{}", escaped(&line.text()))?,
            Block::Verdict(verdict, detail) => {
                writeln!(out, "Verdict: **{verdict}** {}", escaped(&detail))?
            }
            Block::Table(table) => {
                table
                    .caption
                    .iter()
                    .try_for_each(|caption| writeln!(out, "{}\n", escaped(caption)))?;
                writeln!(out, "{}", row(table.columns.iter().map(|column| &column.0)))?;
                let rules = table
                    .columns
                    .iter()
                    .map(|column| if column.1 == Align::Right { "---:|" } else { "---|" });
                writeln!(out, "|{}", rules.collect::<String>())?;
                table.texts().try_for_each(|cells| writeln!(out, "{}", row(cells.iter())))?;
            }
            Block::Figure(lines) => lines
                .iter()
                .try_for_each(|line| writeln!(out, "{}", format!("    {line}").trim_end()))?,
        }
    }
    Ok(())
}
