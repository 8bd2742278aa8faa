use std::io::{self, Write};

use comfy_table::{CellAlignment, presets::NOTHING};
use console::Style;

use super::{
    TextStyle,
    document::{self, Block, Medium, Table},
};
use crate::{report::Contents, stats::Verdict};

const USUAL_WIDTH: usize = 80;
/// A space at which no line is wrapped.
const UNBROKEN: &str = "\u{a0}";

pub fn write(contents: &Contents, style: TextStyle, out: &mut impl Write) -> io::Result<()> {
    let width = style.width.unwrap_or(USUAL_WIDTH);
    let style = Style::new().force_styling(style.is_coloured);
    let wrap = |text: &str| {
        textwrap::fill(
            text,
            textwrap::Options::new(USUAL_WIDTH)
                .break_words(false)
                .word_splitter(textwrap::WordSplitter::NoHyphenation),
        )
    };
    let mut follows_a_line = None;
    for block in document::of(contents, Medium { width, has_maps: false }) {
        // Lines of prose stay together; everything else has a blank line around it.
        let is_line = matches!(
            block,
            Block::Line(_)
                | Block::Prose(_)
                | Block::Origin { .. }
                | Block::Equation(_)
                | Block::Verdict(..)
        );
        if follows_a_line.replace(is_line).is_some_and(|was_line| !(was_line && is_line)) {
            writeln!(out)?;
        }
        match block {
            Block::Heading(name) => writeln!(
                out,
                "{}",
                style
                    .clone()
                    .bold()
                    .underlined()
                    .apply_to(format!("== {} ==", name.replace(char::is_control, " ")))
            )?,
            Block::Name(title) | Block::Title(title) => {
                writeln!(out, "{}", style.clone().bold().apply_to(title))?
            }
            Block::Line(line)
            | Block::Prose(line)
            | Block::Paragraph(line)
            | Block::Origin { whole: line, .. } => writeln!(out, "{}", wrap(&line))?,
            Block::Equation(line) => {
                let spans = line.0.iter().map(|span| {
                    span.text.replace(' ', if span.math.is_some() { UNBROKEN } else { " " })
                });
                writeln!(out, "{}", wrap(&spans.collect::<String>()).replace(UNBROKEN, " "))?;
            }
            Block::Verdict(verdict, detail) => {
                let colour = match verdict {
                    Verdict::Pass => style.clone().green(),
                    Verdict::Suspicious => style.clone().yellow(),
                    Verdict::Fail => style.clone().red(),
                };
                writeln!(out, "Verdict: {} {detail}", colour.bold().apply_to(verdict))?;
            }
            Block::Table(table) => {
                table.caption.iter().try_for_each(|caption| writeln!(out, "{}", wrap(caption)))?;
                writeln!(out, "{}", aligned(&table, width))?;
            }
            Block::Figure(lines) => {
                lines.iter().try_for_each(|line| writeln!(out, "{}", line.trim_end()))?
            }
        }
    }
    Ok(())
}

fn aligned(table: &Table, width: usize) -> String {
    let mut grid = comfy_table::Table::new();
    grid.load_style(NOTHING)
        .set_header(table.columns.iter().map(|column| &column.0))
        .add_rows(table.texts());
    for (column, (_, align)) in grid.column_iter_mut().zip(&table.columns) {
        column.set_padding((0, 2));
        column.set_cell_alignment(if *align == document::Align::Right {
            CellAlignment::Right
        } else {
            CellAlignment::Left
        });
    }
    if table.ends_in_prose {
        grid.set_width(width.clamp(60, 200) as u16)
            .set_content_arrangement(comfy_table::ContentArrangement::Dynamic);
        let fixed = table.columns.len() - 1;
        grid.set_constraints(vec![comfy_table::ColumnConstraint::ContentWidth; fixed]);
    }
    grid.trim_fmt()
}
