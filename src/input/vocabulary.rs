//! The ways in which people write down flips, cards and throws.

use crate::{error::quoted, game::SIDES};

/// Words for the two sides, and the letter that each stands for.
const WORDS: [(&str, char); 12] = [
    ("heads", 'H'),
    ("head", 'H'),
    ("tails", 'T'),
    ("tail", 'T'),
    ("red", 'R'),
    ("black", 'B'),
    ("true", '1'),
    ("false", '0'),
    ("正面", '正'),
    ("反面", '反'),
    ("红色", '红'),
    ("黑色", '黑'),
];
const SEPARATORS: &str = ",;|/:_\"'`[](){}，、；。“”‘’\u{feff}\u{200b}\u{1a}";
/// These separate symbols too, except where they are part of a number.
const IN_NUMBERS: [char; 3] = ['-', '.', '–'];

const SKIP: u8 = 254;
const UNKNOWN: u8 = 255;

/// Turns text into symbols. The first symbol of a coin or deck fixes the spelling of the rest,
/// which is what catches a column of row numbers beside the flips.
#[derive(Clone)]
pub(super) struct Vocabulary {
    is_die: bool,
    /// Empty until the spelling is known.
    letters: Vec<char>,
    /// Each ASCII byte's symbol, for lines of nothing but letters and separators.
    plain: [u8; 256],
}

impl Vocabulary {
    /// For a die with these faces, or else for two sides in any spelling.
    pub fn new(faces: Option<&str>) -> Self {
        let mut vocabulary =
            Self { is_die: faces.is_some(), letters: Vec::new(), plain: [UNKNOWN; 256] };
        vocabulary.fix(faces.unwrap_or("").chars().collect());
        vocabulary
    }

    fn fix(&mut self, letters: Vec<char>) {
        self.letters = letters;
        for byte in 0..128u8 {
            let otherwise = if self.separates(byte.into()) { SKIP } else { UNKNOWN };
            self.plain[usize::from(byte)] = self.symbol(byte.into()).unwrap_or(otherwise);
        }
    }

    fn symbol(&self, letter: char) -> Option<u8> {
        let exact = self.letters.iter().position(|&known| known == letter);
        let any_case =
            || self.letters.iter().position(|known| known.to_lowercase().eq(letter.to_lowercase()));
        exact.or_else(any_case).map(|symbol| symbol as u8)
    }

    fn separates(&self, letter: char) -> bool {
        (letter.is_whitespace() || SEPARATORS.contains(letter)) && !self.letters.contains(&letter)
    }

    /// Appends the symbols in `text`, or else appends nothing and says what is wrong.
    pub fn read(&mut self, text: &[u8], symbols: &mut Vec<u8>) -> Result<(), String> {
        let start = symbols.len();
        let meanings = text.iter().map(|&byte| self.plain[usize::from(byte)]);
        symbols.extend(meanings.filter(|&meaning| meaning != SKIP));
        if !symbols[start..].contains(&UNKNOWN) && !has_decimal_commas(text) {
            return Ok(());
        }
        symbols.truncate(start);
        let text = String::from_utf8_lossy(text);
        let text =
            if has_decimal_commas(text.as_bytes()) { text.replace(',', ".").into() } else { text };
        let was_open = self.letters.is_empty();
        let read = self.words(&text).into_iter().try_for_each(|word| self.read_word(word, symbols));
        if read.is_err() {
            symbols.truncate(start);
            if was_open {
                self.fix(Vec::new());
            }
        }
        read
    }

    fn words<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let joins = |letter: char| IN_NUMBERS.contains(&letter) && !self.letters.contains(&letter);
        let mut words = Vec::new();
        for word in text.split(|letter| self.separates(letter)) {
            if word.parse::<f64>().is_ok() {
                words.push(word);
            } else {
                words.extend(word.split(joins).filter(|part| !part.is_empty()));
            }
        }
        words
    }

    fn read_word(&mut self, word: &str, symbols: &mut Vec<u8>) -> Result<(), String> {
        let named = WORDS.iter().find(|(name, _)| !self.is_die && name.eq_ignore_ascii_case(word));
        let is_decimal = word.contains(|mark| ".eE".contains(mark) && self.symbol(mark).is_none());
        let number = word.parse::<f64>().ok().filter(|_| is_decimal);
        let digit = number
            .and_then(|number| ('0'..='9').zip(0..).find(|&(_, value)| number == f64::from(value)));
        match named.map(|named| named.1).or(digit.map(|digit| digit.0)) {
            Some(letter) => self.read_letter(letter, word, symbols),
            None => word.chars().try_for_each(|letter| self.read_letter(letter, word, symbols)),
        }
    }

    fn read_letter(
        &mut self,
        letter: char,
        word: &str,
        symbols: &mut Vec<u8>,
    ) -> Result<(), String> {
        let sides = || SIDES.iter().find(|sides| sides.contains(&letter.to_ascii_uppercase()));
        if self.letters.is_empty()
            && let Some(sides) = sides()
        {
            self.fix(sides.to_vec());
        }
        if let Some(symbol) = self.symbol(letter) {
            symbols.push(symbol);
            return Ok(());
        }
        // In a long run of letters, only the wrong one is worth showing.
        let shown =
            if word.chars().count() > 12 { quoted(&letter.to_string()) } else { quoted(word) };
        Err(if self.is_die {
            format!("{shown} is not on the die {}", String::from_iter(&self.letters))
        } else if let [zero, one] = self.letters[..]
            && sides().is_some()
        {
            format!("{shown} is not spelled with {one}/{zero}, as the flips before it are")
        } else {
            format!("{shown} is not a flip or a card (H/T, 1/0, R/B, heads/tails, red/black)")
        })
    }

    /// Whether `word` would be read, were it the first in the file.
    fn is_symbol(&self, word: &str) -> bool {
        let faces = self.is_die.then(|| String::from_iter(&self.letters));
        Self::new(faces.as_deref()).read_word(word, &mut Vec::new()).is_ok()
    }

    /// Whether a line that cannot be read is mostly symbols, and so a mistake and not a title.
    pub fn looks_like_data(&self, text: &str) -> bool {
        let likeness = |word: &&str| {
            let letters: Vec<char> = word.chars().take(200).collect();
            let known = letters.iter().filter(|letter| self.is_symbol(&letter.to_string())).count();
            let share = known as f64 / letters.len() as f64;
            if self.is_symbol(word) {
                1.0
            } else if share > 0.7 {
                share
            } else {
                0.0
            }
        };
        let words = &self.words(text)[..];
        let words = &words[..words.len().min(200)];
        words.iter().map(likeness).sum::<f64>() > 0.7 * words.len() as f64
    }
}

/// Whether every cell is a whole number as European spreadsheets write it: `1,0;0,0`.
fn has_decimal_commas(text: &[u8]) -> bool {
    let is_whole = |cell: &[u8]| match cell.trim_ascii() {
        [digit, b',', zeros @ ..] => {
            digit.is_ascii_digit() && !zeros.is_empty() && zeros.iter().all(|&z| z == b'0')
        }
        other => other.is_empty(),
    };
    let is_delimiter = |byte: &u8| b";\t".contains(byte);
    text.get(1) == Some(&b',')
        && text.iter().any(is_delimiter)
        && text.split(is_delimiter).all(is_whole)
}
