//! Text and mathematics as LaTeX reads them.

use crate::{game::latin_side, report::document::Phrase};

/// A longer word than this, such as a long pattern, may break between any of its letters.
const LONGEST_UNBROKEN_WORD: usize = 24;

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
pub fn escaped(text: &str) -> String {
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

/// [`escaped`] text that fits any line, however long its words.
pub fn breakable(text: &str) -> String {
    let word = |word: &str| match word.chars().count() {
        ..=LONGEST_UNBROKEN_WORD => escaped(word),
        _ => Vec::from_iter(word.chars().map(escaped_letter)).join(r"\allowbreak{}"),
    };
    Vec::from_iter(text.split(' ').map(word)).join(" ")
}

/// `text` is [`escaped`] or [`breakable`].
pub fn typeset(phrase: &Phrase, text: fn(&str) -> String) -> String {
    let mut latex = String::new();
    for fragment in &phrase.fragments {
        latex += &match &fragment.math {
            Some(math) => format!("${math}$"),
            None => text(&fragment.text),
        };
    }
    latex
}
