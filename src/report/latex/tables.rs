//! A table as `tabular`s that each fit a page of the `article` class.
//!
//! Widths are in points, and are estimated from above for its 10-point Computer Modern.

use super::escaping::{breakable, escaped, typeset};
use crate::report::document::{Align, Phrase, Table};

/// A table cannot break across pages, so a long one is cut into several.
const MOST_ROWS: usize = 32;
/// Enough for the longest pattern, in half of the page's width.
const LINES_OF_A_WRAPPED_ROW: usize = 4;
const TEXT_WIDTH: f64 = 345.0;
/// The space on both sides of a column together.
const COLUMN_PADDING: f64 = 12.0;
/// A last column of sentences wraps at this width.
const PROSE_WIDTH: f64 = 0.5 * TEXT_WIDTH;

struct Column {
    number: usize,
    width: f64,
    wraps: bool,
}

fn letter_width(letter: char) -> f64 {
    match letter {
        '.' | ',' | ':' | ';' | 'i' | 'l' | 'j' => 2.8,
        ' ' | '-' | 'f' | 't' | 'r' | 's' | '(' | ')' => 4.0,
        '0'..='9' | '*' | '/' | '?' | 'a' | 'c' | 'e' | 'g' | 'o' | 'z' => 5.0,
        'm' | 'M' | 'W' | '%' | '=' | '+' => 10.3,
        'a'..='z' if letter != 'w' => 5.6,
        _ if letter.is_ascii() => 7.8,
        // The stand-in, such as (U+2660).
        _ => 50.0,
    }
}

fn text_width(text: &str) -> f64 {
    text.chars().map(letter_width).sum()
}

fn phrase_width(phrase: &Phrase) -> f64 {
    // A fraction is as wide as the wider of its halves, and a power of ten is written out.
    let math_width = |math: &str| {
        let power = if math.contains('e') { text_width(" x 10") } else { 0.0 };
        math.split('/').map(text_width).fold(0.0, f64::max) + power + text_width("(")
    };
    let fragment_widths = phrase.fragments.iter().map(|fragment| match fragment.math {
        Some(_) => fragment.text.split_inclusive('=').map(math_width).sum(),
        None => text_width(&fragment.text),
    });
    fragment_widths.sum()
}

/// Each column's width. One that could not stand beside the `naming_columns` wraps.
fn columns(table: &Table, naming_columns: usize) -> Vec<Column> {
    let natural_width = |(number, heading): (usize, &String)| {
        table.rows.iter().map(|row| phrase_width(&row[number])).fold(text_width(heading), f64::max)
    };
    let mut room = TEXT_WIDTH;
    let mut columns = Vec::new();
    for (number, natural) in table.headings().enumerate().map(natural_width).enumerate() {
        let is_prose = table.ends_in_prose && number + 1 == table.columns.len();
        // The room is shared equally among the naming columns that are left and one column of values.
        let most = room / (naming_columns.saturating_sub(number) + 1) as f64 - COLUMN_PADDING;
        let width = if is_prose { PROSE_WIDTH.min(most) } else { natural.min(most) };
        columns.push(Column { number, width, wraps: is_prose || natural > most });
        if number < naming_columns {
            room -= width + COLUMN_PADDING;
        }
    }
    columns
}

/// The columns in groups that fit across a page, each after the `naming_columns`. The groups are as
/// even as their number allows.
fn groups(columns: &[Column], naming_columns: usize) -> Vec<Vec<&Column>> {
    let (names, values) = columns.split_at(naming_columns.min(columns.len()));
    let of_at_most = |most: usize| {
        let mut groups = vec![Vec::from_iter(names)];
        for column in values {
            let last = &groups[groups.len() - 1];
            let width: f64 =
                last.iter().chain([&column]).map(|each| each.width + COLUMN_PADDING).sum();
            if last.len() > names.len() && (width > TEXT_WIDTH || last.len() == names.len() + most)
            {
                groups.push(Vec::from_iter(names));
            }
            groups.last_mut().into_iter().for_each(|last| last.push(column));
        }
        groups
    };
    let fewest = of_at_most(values.len());
    Some(of_at_most(values.len().div_ceil(fewest.len())))
        .filter(|even| even.len() == fewest.len())
        .unwrap_or(fewest)
}

fn tabular(table: &Table, columns: &[&Column], rows: &[Vec<Phrase>]) -> String {
    let specification = |column: &&Column| match table.columns[column.number].1 {
        _ if column.wraps => format!("p{{{:.0}pt}}", column.width.floor()),
        Align::Left => "l".into(),
        Align::Right => "r".into(),
    };
    let specification: String = columns.iter().map(specification).collect();
    let line = |cell: &dyn Fn(usize) -> Phrase| {
        let set = |column: &&Column| match column.wraps {
            // The box keeps `\raggedright` from redefining the row's end.
            true => format!(
                r"\parbox[t]{{\linewidth}}{{\raggedright {}\strut}}",
                typeset(&cell(column.number), breakable)
            ),
            false => typeset(&cell(column.number), escaped),
        };
        Vec::from_iter(columns.iter().map(set)).join(" & ") + " \\\\\n"
    };
    let headings = line(&|number| table.columns[number].0.clone().into());
    let rows: String = rows.iter().map(|row| line(&|number| row[number].clone())).collect();
    // Fractions in neighbouring rows would touch.
    let room = if rows.contains(r"\frac") { "\\renewcommand{\\arraystretch}{1.3}\n" } else { "" };
    format!(
        "\\begin{{center}}\n{room}\\begin{{tabular}}{{{specification}}}\n\\toprule\n\
         {headings}\\midrule\n{rows}\\bottomrule\n\\end{{tabular}}\n\\end{{center}}"
    )
}

pub fn tabulars(table: &Table) -> Vec<String> {
    let naming_columns = table.naming_columns.max(1);
    let columns = columns(table, naming_columns);
    let lines_in_a_row =
        if columns.iter().any(|column| column.wraps) { LINES_OF_A_WRAPPED_ROW } else { 1 };
    let mut tabulars = Vec::new();
    for group in groups(&columns, naming_columns) {
        let runs_of_rows = table.rows.chunks(MOST_ROWS / lines_in_a_row);
        tabulars.extend(runs_of_rows.map(|rows| tabular(table, &group, rows)));
    }
    tabulars
}
