//! A document as a LaTeX fragment for `\input`, which needs only the booktabs package.

mod escaping;
mod tables;

use std::io::{self, Write};

use escaping::{breakable, escaped, typeset};
use tables::tabulars;

use super::document::{self, Block, Medium};
use crate::report::Report;

/// TeX limits the length of a line of its input, so paragraphs are wrapped.
const LINE_WIDTH: usize = 100;
const FIRST_LINE: &str = r"% Needs \usepackage{booktabs}.";
/// Takes a letter and its stand-in. pdfLaTeX stops at most of Unicode, so it sets the stand-in,
/// and the engines that know Unicode set the letter.
const LETTER_MACRO: &str = r"\providecommand{\penneyletter}[2]{\ifdefined\Umathchar#1\else#2\fi}";

fn paragraph(latex: &str) -> String {
    let options = textwrap::Options::new(LINE_WIDTH)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&format!(r"{{\noindent\raggedright {latex}\par}}"), options)
}

/// Lines in a fixed-width font, with every space kept.
fn figure(lines: &[String]) -> String {
    let unbroken =
        |line: &String| format!(r"\mbox{{{}}}", escaped(line.trim_end()).replace(' ', "~"));
    let lines = lines.iter().map(unbroken).collect::<Vec<_>>().join("\\\\\n");
    format!("\\begin{{flushleft}}\\ttfamily\n{lines}\n\\end{{flushleft}}")
}

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let mut parts = Vec::new();
    for block in document::of(report, Medium::PAPER) {
        match block {
            Block::OwnTitle(name) => parts.push(format!(r"\section*{{{}}}", breakable(&name))),
            Block::ExperimentName(name) => {
                parts.push(format!(r"\subsection*{{{}}}", breakable(&name)))
            }
            Block::Title(title) => {
                parts.push(paragraph(&format!(r"\textbf{{{}}}", breakable(&title))))
            }
            Block::Line(line)
            | Block::Prose(line)
            | Block::Paragraph(line)
            | Block::Origin { whole: line, .. } => parts.push(paragraph(&breakable(&line))),
            Block::Equation(line) => parts.push(paragraph(&typeset(&line, breakable))),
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
