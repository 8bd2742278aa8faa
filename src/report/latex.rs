//! A fragment for `\input`, which needs only the booktabs package.

use std::io::{self, Write};

use super::document::{self, Align, Block, Medium, Phrase, Table};
use crate::{game::latin_side, report::Contents};

/// A table cannot break across pages, so a long one is cut into several.
const MOST_ROWS: usize = 36;
const LINE_WIDTH: usize = 100;
const FIRST_LINE: &str = r"% Needs \usepackage{booktabs}.";
/// pdfLaTeX stops at most of Unicode, so there it gets a stand-in.
const LETTER_MACRO: &str = r"\providecommand{\penneyletter}[2]{\ifdefined\Umathchar#1\else#2\fi}";

/// Text in which nothing is markup, and no two characters join into another.
fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!(r"\{letter}"),
        '\\' => r"\textbackslash{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '<' => r"\textless{}".into(),
        '>' => r"\textgreater{}".into(),
        '|' => r"\textbar{}".into(),
        '`' => r"\textasciigrave{}".into(),
        '"' => r"\texttt{\char34}".into(),
        // At the start of a row, these would be taken for arguments of the line break before.
        '[' | '*' => format!("{{{letter}}}"),
        _ if letter.is_control() => " ".into(),
        'À'..='ÿ' if !"ÐðÞþ".contains(letter) => letter.into(),
        _ if letter.is_ascii() => letter.into(),
        _ => {
            let stand_in =
                latin_side(letter).map_or(format!("(U+{:04X})", u32::from(letter)), String::from);
            format!(r"\penneyletter{{{letter}}}{{{stand_in}}}")
        }
    };
    let mut escaped = String::new();
    for letter in text.chars() {
        if "-',".contains(letter) && escaped.ends_with(letter) {
            escaped += r"\/";
        }
        escaped += &escape(letter);
    }
    escaped
}

fn set(phrase: &Phrase) -> String {
    let spans = phrase.0.iter();
    spans
        .map(|span| {
            span.math.as_ref().map_or_else(|| escaped(&span.text), |math| format!("${math}$"))
        })
        .collect()
}

/// TeX limits the length of a line of its input.
fn paragraph(latex: &str) -> String {
    let options = textwrap::Options::new(LINE_WIDTH)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&format!(r"{{\noindent\raggedright {latex}\par}}"), options)
}

fn tabulars(table: &Table) -> Vec<String> {
    let column = |(at, (_, align)): (usize, &(String, Align))| match align {
        _ if table.ends_in_prose && at + 1 == table.columns.len() => r"p{0.5\linewidth}",
        Align::Left => "l",
        Align::Right => "r",
    };
    let columns: String = table.columns.iter().enumerate().map(column).collect();
    let row = |cells: Vec<String>| cells.join(" & ") + " \\\\\n";
    let headings = row(table.columns.iter().map(|column| escaped(&column.0)).collect());
    let tabular = |rows: &[Vec<Phrase>]| {
        let rows: String = rows.iter().map(|cells| row(cells.iter().map(set).collect())).collect();
        // Fractions in neighbouring rows would touch.
        let room =
            if rows.contains(r"\frac") { "\\renewcommand{\\arraystretch}{1.3}\n" } else { "" };
        format!(
            "\\begin{{center}}\n{room}\\begin{{tabular}}{{{columns}}}\n\\toprule\n{headings}\\midrule\n\
             {rows}\\bottomrule\n\\end{{tabular}}\n\\end{{center}}"
        )
    };
    table.rows.chunks(MOST_ROWS).map(tabular).collect()
}

pub fn write(contents: &Contents, out: &mut impl Write) -> io::Result<()> {
    let mut parts = Vec::new();
    for block in document::of(contents, Medium::PAPER) {
        match block {
            Block::Name(name) => parts.push(format!(r"\section*{{{}}}", escaped(&name))),
            Block::Heading(name) => parts.push(format!(r"\subsection*{{{}}}", escaped(&name))),
            Block::Title(title) => {
                parts.push(paragraph(&format!(r"\textbf{{{}}}", escaped(&title))))
            }
            Block::Line(line)
            | Block::Prose(line)
            | Block::Paragraph(line)
            | Block::Origin { whole: line, .. } => parts.push(paragraph(&escaped(&line))),
            Block::Equation(line) => parts.push(paragraph(&set(&line))),
            Block::Verdict(verdict, detail) => {
                parts.push(paragraph(&format!(
                    r"Verdict: \textbf{{{verdict}}} {}",
                    escaped(&detail)
                )));
            }
            Block::Table(table) => {
                parts.extend(table.caption.iter().map(|caption| paragraph(&escaped(caption))));
                parts.extend(tabulars(&table));
            }
            Block::Figure(lines) => {
                let line = |line: &String| {
                    format!(r"\mbox{{{}}}", escaped(line.trim_end()).replace(' ', "~"))
                };
                let lines = lines.iter().map(line).collect::<Vec<_>>().join("\\\\\n");
                parts.push(format!("\\begin{{flushleft}}\\ttfamily\n{lines}\n\\end{{flushleft}}"));
            }
        }
    }
    writeln!(out, "{FIRST_LINE}")?;
    if parts.iter().any(|part| part.contains(r"\penneyletter")) {
        writeln!(out, "{LETTER_MACRO}")?;
    }
    writeln!(out, "{}", parts.join("\n\n"))
}
