//! A document as a LaTeX fragment for `\input`, which needs only the booktabs package.

use std::io::{self, Write};

use super::document::{self, Align, Block, Medium, Phrase, Table};
use crate::{game::latin_side, report::Findings};

/// A table cannot break across pages, so a long one is cut into several.
const MOST_ROWS: usize = 36;
/// TeX limits the length of a line of its input, so paragraphs are wrapped.
const LINE_WIDTH: usize = 100;
const FIRST_LINE: &str = r"% Needs \usepackage{booktabs}.";
/// Takes a letter and its stand-in. pdfLaTeX stops at most of Unicode, so it sets the stand-in,
/// and the engines that know Unicode set the letter.
const LETTER_MACRO: &str = r"\providecommand{\penneyletter}[2]{\ifdefined\Umathchar#1\else#2\fi}";

fn escaped_letter(letter: char) -> String {
    match letter {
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
        // pdfLaTeX's default font has the rest of Latin-1's letters.
        'À'..='ÿ' if !"ÐðÞþ".contains(letter) => letter.into(),
        _ if letter.is_ascii() => letter.into(),
        _ => {
            let stand_in =
                latin_side(letter).map_or(format!("(U+{:04X})", u32::from(letter)), String::from);
            format!(r"\penneyletter{{{letter}}}{{{stand_in}}}")
        }
    }
}

/// Text in which nothing is markup, and no two characters join into another.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        // Doubled, these would become a dash or a quotation mark.
        if "-',".contains(letter) && escaped.ends_with(letter) {
            escaped += r"\/";
        }
        escaped += &escaped_letter(letter);
    }
    escaped
}

fn typeset(phrase: &Phrase) -> String {
    let mut latex = String::new();
    for fragment in &phrase.fragments {
        latex += &match &fragment.math {
            Some(math) => format!("${math}$"),
            None => escaped(&fragment.text),
        };
    }
    latex
}

fn paragraph(latex: &str) -> String {
    let options = textwrap::Options::new(LINE_WIDTH)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&format!(r"{{\noindent\raggedright {latex}\par}}"), options)
}

/// The argument of `tabular` that says how each column is set, such as `lrr`.
fn column_specification(table: &Table) -> String {
    let mut specification = String::new();
    for (number, (_, align)) in table.columns.iter().enumerate() {
        let is_prose = table.ends_in_prose && number + 1 == table.columns.len();
        specification += match align {
            _ if is_prose => r"p{0.5\linewidth}",
            Align::Left => "l",
            Align::Right => "r",
        };
    }
    specification
}

fn tabulars(table: &Table) -> Vec<String> {
    let columns = column_specification(table);
    let row = |cells: Vec<String>| cells.join(" & ") + " \\\\\n";
    let headings = row(table.headings().map(|heading| escaped(heading)).collect());
    let tabular = |rows: &[Vec<Phrase>]| {
        let rows: String =
            rows.iter().map(|cells| row(cells.iter().map(typeset).collect())).collect();
        // Fractions in neighbouring rows would touch.
        let room =
            if rows.contains(r"\frac") { "\\renewcommand{\\arraystretch}{1.3}\n" } else { "" };
        format!(
            "\\begin{{center}}\n{room}\\begin{{tabular}}{{{columns}}}\n\\toprule\n\
             {headings}\\midrule\n{rows}\\bottomrule\n\\end{{tabular}}\n\\end{{center}}"
        )
    };
    table.rows.chunks(MOST_ROWS).map(tabular).collect()
}

/// Lines in a fixed-width font, with every space kept.
fn figure(lines: &[String]) -> String {
    let unbroken =
        |line: &String| format!(r"\mbox{{{}}}", escaped(line.trim_end()).replace(' ', "~"));
    let lines = lines.iter().map(unbroken).collect::<Vec<_>>().join("\\\\\n");
    format!("\\begin{{flushleft}}\\ttfamily\n{lines}\n\\end{{flushleft}}")
}

pub fn write(findings: &Findings, out: &mut impl Write) -> io::Result<()> {
    let mut parts = Vec::new();
    for block in document::of(findings, Medium::PAPER) {
        match block {
            Block::ConfigTitle(name) => parts.push(format!(r"\section*{{{}}}", escaped(&name))),
            Block::ExperimentName(name) => {
                parts.push(format!(r"\subsection*{{{}}}", escaped(&name)))
            }
            Block::Title(title) => {
                parts.push(paragraph(&format!(r"\textbf{{{}}}", escaped(&title))))
            }
            Block::Line(line)
            | Block::Prose(line)
            | Block::Paragraph(line)
            | Block::Origin { whole: line, .. } => parts.push(paragraph(&escaped(&line))),
            Block::Equation(line) => parts.push(paragraph(&typeset(&line))),
            Block::Verdict(verdict, detail) => {
                parts.push(paragraph(&format!(
                    r"Verdict: \textbf{{{verdict}}} {}",
                    escaped(&detail)
                )));
            }
            Block::Table(table) => {
                if let Some(caption) = &table.caption {
                    parts.push(paragraph(&escaped(caption)));
                }
                parts.extend(tabulars(&table));
            }
            Block::Figure(lines) => parts.push(figure(&lines)),
        }
    }
    writeln!(out, "{FIRST_LINE}")?;
    if parts.iter().any(|part| part.contains(r"\penneyletter")) {
        writeln!(out, "{LETTER_MACRO}")?;
    }
    writeln!(out, "{}", parts.join("\n\n"))
}
