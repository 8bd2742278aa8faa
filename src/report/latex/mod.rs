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
/// The fixed-width letters that fit across an `article`, in its usual size and in a footnote's.
const FIGURE_WIDTH: usize = 65;
const SMALL_FIGURE_WIDTH: usize = 80;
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

/// Lines in a fixed-width font, with every space kept. Wide ones are set smaller, and then wrap.
fn figure(lines: &[String]) -> String {
    let unbroken = |line: &str| format!(r"\mbox{{{}}}", escaped(line.trim_end()).replace(' ', "~"));
    let is_wide = lines.iter().any(|line| line.trim_end().chars().count() > FIGURE_WIDTH);
    let size = if is_wide { r"\footnotesize" } else { "" };
    let options = textwrap::Options::new(SMALL_FIGURE_WIDTH).subsequent_indent("        ");
    let wrapped = lines.iter().flat_map(|line| textwrap::wrap(line, &options));
    let lines = Vec::from_iter(wrapped.map(|line| unbroken(&line))).join("\\\\\n");
    format!("\\begin{{flushleft}}\\ttfamily{size}\n{lines}\n\\end{{flushleft}}")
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
