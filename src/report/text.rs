//! A document as plain text, for a terminal or a file.

use std::io::{self, Write};

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, presets::NOTHING};
use console::Style;
use textwrap::WordSplitter;

use super::{
    TextStyle,
    document::{self, Align, Block, Medium, Phrase, Table},
};
use crate::{report::Report, stats::Verdict};

/// Sentences always wrap at this width. Tables fit it too, unless there is a terminal.
const USUAL_WIDTH: usize = 80;
/// The bounds on the width to which a table that ends in prose is wrapped.
const NARROWEST_PROSE_TABLE: usize = 60;
const WIDEST_PROSE_TABLE: usize = 200;
const NO_BREAK_SPACE: &str = "\u{a0}";

pub fn write(report: &Report, style: TextStyle, out: &mut impl Write) -> io::Result<()> {
    let width = style.width.unwrap_or(USUAL_WIDTH);
    let blocks = document::of(report, Medium { width, ..Medium::PAPER });
    for (number, block) in blocks.iter().enumerate() {
        if number > 0 && !(is_sentence(&blocks[number - 1]) && is_sentence(block)) {
            writeln!(out)?;
        }
        write_block(block, width, style.is_coloured, out)?;
    }
    Ok(())
}

/// Neighbouring sentences stay together; everything else has a blank line around it.
fn is_sentence(block: &Block) -> bool {
    matches!(
        block,
        Block::Line(_)
            | Block::Prose(_)
            | Block::Origin { .. }
            | Block::Equation(_)
            | Block::Verdict(..)
    )
}

fn write_block(
    block: &Block,
    width: usize,
    is_coloured: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let bold = Style::new().force_styling(is_coloured).bold();
    match block {
        Block::ExperimentName(name) => {
            let heading = format!("== {} ==", name.replace(char::is_control, " "));
            writeln!(out, "{}", bold.underlined().apply_to(heading))
        }
        Block::OwnTitle(title) | Block::Title(title) => {
            writeln!(out, "{}", bold.apply_to(title))
        }
        Block::Line(line)
        | Block::Prose(line)
        | Block::Paragraph(line)
        | Block::Origin { whole: line, .. } => writeln!(out, "{}", wrapped(line)),
        Block::Equation(line) => writeln!(out, "{}", wrapped_outside_mathematics(line)),
        Block::Verdict(verdict, detail) => {
            let coloured = match verdict {
                Verdict::Pass => bold.green(),
                Verdict::Suspicious => bold.yellow(),
                Verdict::Fail => bold.red(),
            };
            writeln!(out, "Verdict: {} {detail}", coloured.apply_to(verdict))
        }
        Block::Table(table) => {
            if let Some(caption) = &table.caption {
                writeln!(out, "{}", wrapped(caption))?;
            }
            writeln!(out, "{}", aligned(table, width))
        }
        Block::Figure(lines) => {
            for line in lines {
                writeln!(out, "{}", line.trim_end())?;
            }
            Ok(())
        }
    }
}

fn wrapped(text: &str) -> String {
    let options = textwrap::Options::new(USUAL_WIDTH)
        .break_words(false)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}

/// Keeps each formula on one line, so that it can be copied.
fn wrapped_outside_mathematics(phrase: &Phrase) -> String {
    let mut text = String::new();
    for fragment in &phrase.fragments {
        let space = if fragment.math.is_some() { NO_BREAK_SPACE } else { " " };
        text += &fragment.text.replace(' ', space);
    }
    wrapped(&text).replace(NO_BREAK_SPACE, " ")
}

fn aligned(table: &Table, width: usize) -> String {
    let mut grid = comfy_table::Table::new();
    grid.load_style(NOTHING).set_header(table.headings()).add_rows(table.texts());
    for (column, (_, align)) in grid.column_iter_mut().zip(&table.columns) {
        column.set_padding((0, Table::COLUMN_GAP));
        column.set_cell_alignment(match align {
            Align::Left => CellAlignment::Left,
            Align::Right => CellAlignment::Right,
        });
    }
    if table.ends_in_prose {
        grid.set_width(width.clamp(NARROWEST_PROSE_TABLE, WIDEST_PROSE_TABLE) as u16)
            .set_content_arrangement(ContentArrangement::Dynamic);
        let unwrapped_columns = table.columns.len() - 1;
        grid.set_constraints(vec![ColumnConstraint::ContentWidth; unwrapped_columns]);
    }
    grid.trim_fmt()
}
