//! The ways in which people write down flips, cards and throws.

use super::Colours;
use crate::{
    error::{Fallible, Message, message, quoted, require},
    game::SIDES,
    input::{
        npy::{Element, ElementKind},
        pieces::Piece,
        splitting::CELL_BREAK,
    },
    options::{DIE, SKIP},
};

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

const SEPARATOR: u8 = 254;
const UNKNOWN: u8 = 255;
const PACKED: &str = "it seems to be a whole game packed into one integer, which is not read, since the order of its bits varies; \
    unpack it, as with format(number, '052b'), and save a 0 or 1 for each card or flip";

/// What was wrong with some text or a number.
type Read = Result<(), Message>;

/// Turns text and numbers into symbols. A file keeps to one spelling, which is what catches a column
/// of row numbers beside the flips. Until that is known, the first symbol fixes it.
#[derive(Clone)]
pub(in crate::input) struct Vocabulary {
    is_die: bool,
    /// For cards that are not written as their colours.
    colours: Option<Colours>,
    /// Empty until the spelling is known.
    names: Vec<String>,
    /// Whether each field is one symbol. Otherwise symbols may also stand side by side.
    has_long_names: bool,
    /// The number that stands for each symbol in an array.
    numbers: Vec<Option<f64>>,
    /// What is to be dropped, and how many have been.
    marks: Vec<String>,
    skipped: u64,
    /// On a die of digits: whether numbers of one, of two and of more digits have been seen.
    number_lengths: Option<[bool; 3]>,
    /// Each ASCII byte's symbol, for lines of nothing but letters and separators.
    plain: [u8; 256],
}

fn same_in_any_case(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

fn letters(word: &str) -> impl Iterator<Item = &str> {
    word.matches(|_| true)
}

impl Vocabulary {
    /// For a die with these faces, or else for two sides in any spelling.
    pub fn new(faces: Option<Vec<String>>, marks: &[String]) -> Fallible<Self> {
        let numbers = faces.as_ref().map_or(vec![Some(0.0), Some(1.0)], |faces| {
            faces.iter().map(|face| face.parse().ok()).collect()
        });
        let is_die = faces.is_some();
        let names = faces.unwrap_or_default();
        let has_long_names = names.iter().any(|name| name.chars().count() > 1);
        for mark in marks {
            require!(
                !mark.trim().is_empty() && !names.contains(mark),
                about = SKIP,
                [SKIP, " ", quoted(mark), " is not a mark apart from the faces"]
            );
        }
        let mut vocabulary = Self {
            is_die,
            colours: None,
            names: Vec::new(),
            has_long_names,
            number_lengths: (is_die && !has_long_names && numbers.iter().all(Option::is_some))
                .then_some([false; 3]),
            numbers,
            marks: marks.iter().map(|mark| mark.trim().into()).collect(),
            skipped: 0,
            plain: [UNKNOWN; 256],
        };
        vocabulary.fix(names);
        Ok(vocabulary)
    }

    fn fix(&mut self, names: Vec<String>) {
        self.names = names;
        for letter in (0..128u8).map(char::from) {
            let is_in_a_mark = self
                .marks
                .iter()
                .any(|mark| mark.to_lowercase().contains(letter.to_ascii_lowercase()));
            let symbol = self.symbol(letter.encode_utf8(&mut [0])).filter(|_| !self.has_long_names);
            let meaning = symbol.or(self.separates(letter).then_some(SEPARATOR));
            self.plain[letter as usize] = meaning.filter(|_| !is_in_a_mark).unwrap_or(UNKNOWN);
        }
    }

    pub fn with_sides(mut self, sides: Vec<String>) -> Self {
        self.fix(sides);
        self
    }

    /// With -1 for tails.
    pub fn with_signs(self) -> Self {
        Self { has_long_names: true, numbers: vec![Some(-1.0), Some(1.0)], ..self }
            .with_sides(vec!["-1".into(), "1".into()])
    }

    pub fn with_colours(self, colours: Colours) -> Self {
        Self { colours: Some(colours), numbers: Vec::new(), ..self }
            .with_sides(vec!["B".into(), "R".into()])
    }

    /// The same, but for two sides in any spelling.
    pub fn unspelled(self) -> Self {
        if self.has_zeros_and_ones() { self.with_sides(Vec::new()) } else { self }
    }

    /// Whether there are two sides, which an array holds as 0 and 1.
    pub fn has_zeros_and_ones(&self) -> bool {
        !self.is_die && self.numbers == [Some(0.0), Some(1.0)]
    }

    /// The spelling, once it is known.
    pub fn sides(&self) -> Option<&[String]> {
        Some(&self.names[..]).filter(|names| !names.is_empty())
    }

    pub fn is_word_for_a_side(word: &str) -> bool {
        WORDS.iter().any(|(name, _)| name.eq_ignore_ascii_case(word))
    }

    /// About the chance of any one symbol, as it is written.
    pub fn chance(&self) -> f64 {
        if self.colours.is_some() { 0.25 } else { 1.0 / self.numbers.len() as f64 }
    }

    pub fn name(&self, symbol: u8) -> String {
        self.names.get(usize::from(symbol)).cloned().unwrap_or_else(|| symbol.to_string())
    }

    pub fn description(&self, is_deck: bool) -> &'static str {
        match self.colours {
            Some(Colours::Named(_)) => "named cards, with hearts and diamonds red",
            Some(Colours::Numbered(_)) => "numbered cards",
            None if self.is_die => "throws",
            None if is_deck => "cards",
            None => "flips",
        }
    }

    /// The marks dropped since this was last asked.
    pub fn take_skipped(&mut self) -> u64 {
        std::mem::take(&mut self.skipped)
    }

    fn symbol(&self, name: &str) -> Option<u8> {
        let in_any_case = || self.names.iter().position(|known| same_in_any_case(known, name));
        self.names
            .iter()
            .position(|known| known == name)
            .or_else(in_any_case)
            .map(|symbol| symbol as u8)
    }

    fn is_mark(&self, word: &str) -> bool {
        self.marks.iter().any(|mark| same_in_any_case(mark, word))
            && !self.names.iter().any(|name| name == word)
    }

    /// Whether a face has this character in it, or a mark is just this.
    pub fn has_letter(&self, letter: char) -> bool {
        self.names.iter().any(|name| name.contains(letter))
            || self.marks.iter().any(|mark| mark.chars().eq([letter]))
    }

    fn separates(&self, letter: char) -> bool {
        (letter.is_whitespace() || SEPARATORS.contains(letter)) && !self.has_letter(letter)
    }

    /// Appends all the symbols of a piece.
    pub fn read_piece(&mut self, piece: &Piece, symbols: &mut Vec<u8>) -> Read {
        if let Some(element) = piece.element {
            return self.read_elements(element, &piece.bytes, symbols);
        } else if piece.is_whole_line {
            return self.read(piece.text.as_bytes(), symbols);
        }
        piece.text.split(CELL_BREAK).filter(|cell| !cell.is_empty()).try_for_each(|cell| {
            if piece.are_cells_numbers {
                self.read_number(cell.parse().unwrap_or(f64::NAN), symbols)
            } else {
                self.read(cell.as_bytes(), symbols)
            }
        })
    }

    fn read_card(&mut self, card: &str, symbols: &mut Vec<u8>) -> Read {
        match &self.colours {
            Some(colours) if !self.is_mark(card) => symbols.push(colours.of(card)?),
            _ => self.skipped += 1,
        }
        Ok(())
    }

    /// Appends the symbols in `text`.
    pub fn read(&mut self, text: &[u8], symbols: &mut Vec<u8>) -> Read {
        if let Some(splitting) = self.colours.as_ref().map(Colours::splitting) {
            return splitting
                .try_each(&String::from_utf8_lossy(text), |card| self.read_card(card, symbols));
        }
        let start = symbols.len();
        let meanings = text.iter().map(|&byte| self.plain[usize::from(byte)]);
        symbols.extend(meanings.filter(|&meaning| meaning != SEPARATOR));
        let is_plain = !symbols[start..].contains(&UNKNOWN) && !has_decimal_commas(text);
        if !is_plain {
            symbols.truncate(start);
            let text = self.tidied(text);
            self.words(&text).into_iter().try_for_each(|word| self.read_word(word, symbols))?;
        }
        self.check_number_lengths(text)
    }

    /// Without decimal commas, and without those marks that have separators in them, such as `n/a`.
    fn tidied(&mut self, bytes: &[u8]) -> String {
        let mut text = String::from_utf8_lossy(bytes).into_owned();
        if has_decimal_commas(bytes) {
            text = text.replace(',', ".");
        }
        for mark in self.marks.iter().filter(|mark| {
            mark.contains(|letter| SEPARATORS.contains(letter) || " -.".contains(letter))
        }) {
            if mark.chars().count() > 1 && mark.parse::<f64>().is_err() {
                for (at, _) in text.to_ascii_lowercase().match_indices(&mark.to_ascii_lowercase()) {
                    text.replace_range(at..at + mark.len(), &"\t".repeat(mark.len()));
                    self.skipped += 1;
                }
            }
        }
        text
    }

    /// A log of rolls that has both `7` and `10` is not a run of digits with odd spacing.
    fn check_number_lengths(&mut self, text: &[u8]) -> Read {
        let Some(mut seen @ [_, _, false]) =
            self.number_lengths.filter(|_| !has_decimal_commas(text))
        else {
            return Ok(());
        };
        for word in self.words(&String::from_utf8_lossy(text)) {
            if word.bytes().all(|digit| digit.is_ascii_digit()) && !self.is_mark(word) {
                seen[word.len().min(3) - 1] = true;
            }
        }
        self.number_lengths = Some(seen);
        if seen == [true, true, false] {
            return Err(message![
                "the numbers have one digit or two, but each face has one; if each number is one throw, name the die as in ",
                DIE,
                " d10"
            ]);
        }
        Ok(())
    }

    fn words<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let joins = |letter: char| IN_NUMBERS.contains(&letter) && !self.has_letter(letter);
        let mut words = Vec::new();
        for word in text.split(|letter| self.separates(letter)).map(str::trim) {
            if word.parse::<f64>().is_ok() {
                words.push(word);
            } else {
                words.extend(word.split(joins).filter(|part| !part.is_empty()));
            }
        }
        words
    }

    fn read_word(&mut self, word: &str, symbols: &mut Vec<u8>) -> Read {
        if self.is_mark(word) {
            self.skipped += 1;
            return Ok(());
        } else if self.has_long_names {
            let symbol = self.symbol(word).or_else(|| self.numbered(word.parse().ok()?));
            return symbol
                .map(|symbol| symbols.push(symbol))
                .ok_or_else(|| self.unknown(word, word));
        }
        let named = WORDS.iter().find(|(name, _)| !self.is_die && name.eq_ignore_ascii_case(word));
        let is_decimal =
            letters(word).any(|mark| ".eE".contains(mark) && self.symbol(mark).is_none());
        let number = word.parse::<f64>().ok().filter(|_| is_decimal);
        let digit = number
            .and_then(|number| ('0'..='9').zip(0..).find(|&(_, value)| number == f64::from(value)));
        match named.map(|named| named.1).or(digit.map(|digit| digit.0)) {
            Some(letter) => self.read_letter(letter.encode_utf8(&mut [0; 4]), word, symbols),
            None => letters(word).try_for_each(|letter| self.read_letter(letter, word, symbols)),
        }
    }

    fn read_letter(&mut self, letter: &str, word: &str, symbols: &mut Vec<u8>) -> Read {
        if self.is_mark(letter) {
            self.skipped += 1;
            return Ok(());
        } else if self.names.is_empty()
            && let Some(sides) = sides_with(letter)
        {
            if let Some(side) = sides.iter().find(|side| self.is_mark(side)) {
                return Err(message![SKIP, " {side} would drop one of the two sides"]);
            }
            self.fix(sides.into());
        }
        self.symbol(letter)
            .map(|symbol| symbols.push(symbol))
            .ok_or_else(|| self.unknown(letter, word))
    }

    /// What is wrong with `word`, of which `part` is no symbol.
    fn unknown(&self, part: &str, word: &str) -> Message {
        if word.contains(|letter: char| letter.is_control() || letter == '\u{fffd}') {
            return "this has bytes that are not text; save it as UTF-8".into();
        } else if !self.is_die
            && (10..=20).contains(&word.len())
            && word.bytes().all(|digit| digit.is_ascii_digit())
            && word.matches(['0', '1']).count() + 2 < word.len()
        {
            return message!["{word} is not a flip or a card; {PACKED}"];
        }
        // In a long run of letters, only the wrong one is worth showing.
        let is_run = word.chars().count() > 12;
        let shown = quoted(if is_run { part } else { word });
        let problem = if self.is_die {
            format!(
                "{shown} is not on the die {}",
                self.names.join(if self.has_long_names { "," } else { "" })
            )
        } else if let [zero, one] = &self.names[..]
            && sides_with(part).is_some()
        {
            return message!["{shown} is not spelled with {one}/{zero}, as the other flips are"];
        } else {
            format!("{shown} is not a flip or a card (H/T, 1/0, R/B, heads/tails, red/black)")
        };
        let is_only_fault = word.parse::<f64>().is_err()
            && letters(word).all(|letter| letter == part || self.symbol(letter).is_some());
        message![
            "{problem}; to drop such marks, add ",
            SKIP,
            " ",
            quoted(if is_run || is_only_fault { part } else { word })
        ]
    }

    fn numbered(&self, number: f64) -> Option<u8> {
        self.numbers.iter().position(|&known| known == Some(number)).map(|symbol| symbol as u8)
    }

    /// Appends the symbol that a number in an array stands for.
    pub fn read_number(&mut self, number: f64, symbols: &mut Vec<u8>) -> Read {
        let is_it = |mark: &String| {
            mark.parse::<f64>().is_ok_and(|mark| mark == number || mark.is_nan() && number.is_nan())
        };
        match self.numbered(number) {
            Some(symbol) => symbols.push(symbol),
            None if self.marks.iter().any(is_it) => self.skipped += 1,
            None if self.colours.is_some() => return self.read_card(&number.to_string(), symbols),
            None if self.is_die => {
                return Err(self.unknown(&number.to_string(), &number.to_string()));
            }
            None if number.abs() >= 65_536.0 => {
                return Err(message!["{number} is not a flip or a card; {PACKED}"]);
            }
            None => {
                let meaning = "1 is heads or red, and 0 tails or black";
                return Err(message![
                    "{number} is not a symbol of this game; {meaning}. If these are packed bits, unpack them with numpy.unpackbits; to drop a mark, add ",
                    SKIP,
                    " {number}"
                ]);
            }
        }
        Ok(())
    }

    /// Appends the symbols of an array's elements.
    pub fn read_elements(&mut self, element: Element, bytes: &[u8], symbols: &mut Vec<u8>) -> Read {
        let are_bytes = element.bytes == 1 && element.kind != ElementKind::Bytes;
        if are_bytes
            && self.has_zeros_and_ones()
            && bytes.iter().fold(0, |seen, byte| seen | byte) < 2
        {
            symbols.extend(bytes);
            return Ok(());
        }
        bytes.chunks_exact(element.bytes).try_for_each(|bytes| {
            if element.is_string() {
                self.read(element.written(bytes).as_bytes(), symbols)
            } else {
                self.read_number(element.number(bytes), symbols)
            }
        })
    }

    /// Whether a line that cannot be read is mostly symbols, and so a mistake and not a title.
    pub fn is_mostly_symbols(&self, text: &str) -> bool {
        let is_symbol = |word: &str| match &self.colours {
            Some(colours) => colours.of(word).is_ok(),
            None => self.clone().read_word(word, &mut Vec::new()).is_ok(),
        };
        let likeness = |word: &&str| {
            let known: Vec<bool> = letters(word).take(200).map(is_symbol).collect();
            let share =
                known.iter().filter(|&&is_known| is_known).count() as f64 / known.len() as f64;
            if is_symbol(word) {
                1.0
            } else if share > 0.7 {
                share
            } else {
                0.0
            }
        };
        let text = text.replace(CELL_BREAK, "\t");
        let words = &self.words(&text)[..];
        let words = &words[..words.len().min(200)];
        words.iter().map(likeness).sum::<f64>() > 0.7 * words.len() as f64
    }
}

/// The two sides, in the spelling that has this letter.
fn sides_with(letter: &str) -> Option<[String; 2]> {
    let mut spellings = SIDES.iter().map(|sides| sides.map(String::from));
    spellings.find(|sides| sides.iter().any(|side| side.eq_ignore_ascii_case(letter)))
}

/// Whether every cell is a whole number as European spreadsheets write it: `1,0;0,0`.
fn has_decimal_commas(text: &[u8]) -> bool {
    let is_whole = |cell: &[u8]| match cell.trim_ascii() {
        [b'0'..=b'9', b',', zeros @ ..] | [b'0'..=b'9', b'0'..=b'9', b',', zeros @ ..] => {
            !zeros.is_empty() && zeros.iter().all(|&zero| zero == b'0')
        }
        other => other.is_empty(),
    };
    let is_delimiter = |byte: &u8| b";\t".contains(byte);
    text.iter().take(3).any(|&byte| byte == b',')
        && text.iter().any(is_delimiter)
        && text.split(is_delimiter).all(is_whole)
}
