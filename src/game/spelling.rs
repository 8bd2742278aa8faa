//! The names that stand for symbols. Symbol 1 is heads or red; a die's faces count from 0.

use super::{WILDCARD, faces};
use crate::{
    error::{Fallible, Fault, message, quoted, require},
    limits,
    numbers::sorting::sort_by_key,
    options::{DIE, SYMBOLS},
};

/// Each way to write the two sides, as symbols 0 and 1.
pub(crate) const SIDES: [[char; 2]; 5] =
    [['T', 'H'], ['0', '1'], ['反', '正'], ['B', 'R'], ['黑', '红']];
const COIN: [char; 2] = SIDES[0];
const CARDS: [[char; 2]; 2] = [SIDES[3], SIDES[4]];
/// [`SIDES`], as messages list them.
const KNOWN: &str = "H/T, 1/0, R/B, 正/反 or 红/黑";
/// What stands between one player's patterns, and for any symbol. The second of each is how a
/// Chinese keyboard types it.
const PLUSES: [char; 2] = ['+', '＋'];
const WILDCARDS: [&str; 2] = ["?", "？"];

/// Turns patterns from text into symbols' numbers, and back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spelling {
    /// Each symbol's name, by its number.
    names: Vec<String>,
    /// The symbols in the order of their names: numbers by size, and the rest alphabetically.
    alphabet: Vec<u8>,
    /// Whether any name has several characters, so that patterns need separators.
    has_long_names: bool,
    /// A die's faces are taken as typed; the two sides of a coin may be in either case.
    is_die: bool,
}

/// For a side that is spelled in Chinese, the letter to show where there is no font for it.
#[cfg(feature = "reports")]
pub(crate) fn latin_side(letter: char) -> Option<char> {
    match letter {
        '正' => Some('H'),
        '反' => Some('T'),
        '红' => Some('R'),
        '黑' => Some('B'),
        _ => None,
    }
}

impl Spelling {
    fn new(names: Vec<String>, is_die: bool) -> Self {
        let has_long_names = faces::are_long(&names);
        let mut alphabet: Vec<u8> = (0..names.len()).map(|symbol| symbol as u8).collect();
        sort_by_key(&mut alphabet, |&symbol| {
            let name = &names[usize::from(symbol)];
            (name.parse::<i64>().ok().filter(|_| has_long_names), name)
        });
        Self { names, alphabet, has_long_names, is_die }
    }

    pub fn faces(faces: Vec<String>) -> Self {
        Self::new(faces, true)
    }

    /// `R/B` for cards, and otherwise `H/T`.
    pub fn usual(cards: bool) -> Self {
        Self::sides(if cards { CARDS[0] } else { COIN })
    }

    fn sides(sides: [char; 2]) -> Self {
        Self::new(sides.map(String::from).into(), false)
    }

    /// The two-sided spelling that has this letter, in either case.
    fn containing(letter: char) -> Option<Self> {
        let found = SIDES.into_iter().find(|sides| sides.contains(&letter.to_ascii_uppercase()));
        found.map(Self::sides)
    }

    /// The spelling that `--symbols` names, such as `HT` or `r/b`.
    pub fn named(name: &str) -> Fallible<Self> {
        let letters: Vec<char> = name.chars().filter(|letter| letter.is_alphanumeric()).collect();
        if let [a, b] = letters[..]
            && !a.eq_ignore_ascii_case(&b)
            && let Some(spelling) = Self::containing(a)
            && Self::containing(b).as_ref() == Some(&spelling)
        {
            return Ok(spelling);
        }
        let problem = message![SYMBOLS, " ", quoted(name), " is not one of {KNOWN}"];
        Err(Fault::invalid(problem).about(SYMBOLS))
    }

    /// The two-sided spelling of the first letter in `patterns` that belongs to one.
    pub fn of_patterns(patterns: &[&str]) -> Option<Self> {
        patterns.iter().flat_map(|pattern| pattern.chars()).find_map(Self::containing)
    }

    pub fn means_cards(&self) -> bool {
        !self.is_die && CARDS.iter().any(|sides| self.names == sides.map(String::from))
    }

    pub fn spell(&self, symbols: &[u8]) -> String {
        let name = |&symbol: &u8| match symbol {
            WILDCARD => WILDCARDS[0],
            _ => &self.names[usize::from(symbol)],
        };
        Vec::from_iter(symbols.iter().map(name)).join(if self.has_long_names { "," } else { "" })
    }

    /// One player's patterns, as [`Self::read_player`] takes them.
    pub fn spell_player(&self, patterns: &[Vec<u8>]) -> String {
        match patterns {
            [only] => self.spell(only),
            _ => Vec::from_iter(patterns.iter().map(|pattern| self.spell(pattern))).join("+"),
        }
    }

    /// The symbol of this name. Case matters only on a die of one-character faces, and where two
    /// faces differ in nothing else.
    pub fn symbol(&self, name: &str) -> Option<u8> {
        let mut place = self.names.iter().position(|known| known == name);
        if place.is_none() && (!self.is_die || self.has_long_names) {
            place = self.names.iter().position(|known| known.eq_ignore_ascii_case(name));
        }
        place.map(|symbol| symbol as u8)
    }

    /// Whether a plus separates patterns, as it does unless it is part of a face.
    fn has_pluses(&self) -> bool {
        !self.names.iter().any(|name| name.contains(PLUSES[0]))
    }

    /// The text of each of one player's patterns.
    pub fn split_player<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let has_pluses = self.has_pluses();
        let is_in_a_face = |letter| self.names.iter().any(|name| name.contains(letter));
        text.split(|letter| has_pluses && PLUSES.contains(&letter) && !is_in_a_face(letter))
            .collect()
    }

    /// Reads one player's patterns, which have a plus between them. One that is typed twice is kept
    /// once.
    pub fn read_player(&self, text: &str) -> Fallible<Vec<Vec<u8>>> {
        let typed = self.split_player(text);
        require!(
            typed.len() == 1 || typed.iter().all(|pattern| !pattern.trim().is_empty()),
            "{} needs a pattern on both sides of each +, with no space around it in a shell, as in HH+TT",
            quoted(text)
        );
        let mut patterns = Vec::new();
        for text in typed {
            let pattern = self.read_with_wildcards(text)?;
            if !patterns.contains(&pattern) {
                patterns.push(pattern);
            }
        }
        Ok(patterns)
    }

    /// Reads one pattern in which every symbol is named.
    pub fn read(&self, text: &str) -> Fallible<Vec<u8>> {
        match &self.read_player(text)?[..] {
            [pattern] if !pattern.contains(&WILDCARD) => Ok(pattern.clone()),
            _ => Err(Fault::invalid(format!(
                "a reply is found only to one pattern without + or ?, not to {}; `odds` races it against any other",
                quoted(text)
            ))),
        }
    }

    /// Reads a pattern that has separators between all of its symbols, or between none.
    fn read_with_wildcards(&self, text: &str) -> Fallible<Vec<u8>> {
        let is_separator = |letter: char| {
            (letter.is_whitespace() || ",;-_/|，、".contains(letter))
                && !self.names.iter().any(|name| name.contains(letter))
        };
        let groups: Vec<&str> =
            text.split(is_separator).map(str::trim).filter(|group| !group.is_empty()).collect();
        let names = if self.has_long_names {
            groups.clone()
        } else {
            // Each character is a name.
            groups.iter().flat_map(|group| group.matches(|_| true)).collect()
        };
        let has_wildcards = self.symbol(WILDCARDS[0]).is_none();
        let symbol = |name: &str| {
            let wildcard = (has_wildcards && WILDCARDS.contains(&name)).then_some(WILDCARD);
            self.symbol(name).or(wildcard).ok_or_else(|| self.unknown_symbol(text, name))
        };
        let symbols: Vec<u8> = names.into_iter().map(symbol).collect::<Fallible<_>>()?;
        let shown = quoted(text);
        let length = symbols.len();
        let limit = limits::PATTERN_SYMBOLS;
        require!(length > 0, "pattern {shown} is empty; name at least one symbol");
        require!(
            groups.len() == 1 || groups.len() == length,
            "pattern {shown} has separators between only some symbols; {}",
            faces::advice(&self.names).unwrap_or_else(|| self.advice_on_several_patterns())
        );
        require!(length <= limit, "pattern {shown} has {length} symbols; the limit is {limit}");
        Ok(symbols)
    }

    fn advice_on_several_patterns(&self) -> String {
        let for_one = if self.has_pluses() {
            "for one player with either pattern, write HH+TT; "
        } else {
            ""
        };
        format!(
            "{for_one}for several players, give each pattern as its own argument, as in HHH THH"
        )
    }

    /// The fault for a `pattern` in which `name` stands for no symbol.
    fn unknown_symbol(&self, pattern: &str, name: &str) -> Fault {
        let pattern = quoted(pattern);
        let shown = quoted(name);
        let problem = if self.is_die {
            let advice = if self.has_long_names {
                format!("; put commas between the symbols, as in {}", self.spell(&[0, 1]))
            } else {
                faces::advice(&self.names).map_or(String::new(), |advice| format!("; {advice}"))
            };
            let die = faces::typed(&self.names);
            message!["pattern {pattern} has {shown}, which is not on the die {die}{advice}"]
        } else if name.chars().any(|letter| Self::containing(letter).is_some()) {
            let zero = &self.names[0];
            let one = &self.names[1];
            message!["pattern {pattern} mixes {shown} with {one}/{zero}; keep to one spelling"]
        } else {
            message![
                "pattern {pattern} has {shown}; spell it with {KNOWN}, or name faces with ",
                DIE
            ]
        };
        Fault::invalid(problem)
    }

    /// The pattern of `length` symbols that comes `rank`th in alphabetical order.
    pub fn nth_pattern(&self, length: usize, rank: usize) -> Vec<u8> {
        let alphabet = &self.alphabet;
        let mut pattern = vec![0; length];
        let mut rest = rank;
        for symbol in pattern.iter_mut().rev() {
            *symbol = alphabet[rest % alphabet.len()];
            rest /= alphabet.len();
        }
        pattern
    }

    /// How many patterns of `length` symbols there are, if that fits a `usize`.
    pub fn pattern_count(&self, length: usize) -> Option<usize> {
        self.names.len().checked_pow(length.try_into().ok()?)
    }
}
