//! The characters that stand for symbols. Symbol 1 is heads or red; a die's faces count from 0.

use crate::{
    Fault,
    error::{Fallible, quoted, require},
    keys::{DIE, SYMBOLS},
    limits,
};

/// Each way to write the two sides, as symbols 0 and 1.
pub(crate) const SIDES: [[char; 2]; 5] =
    [['T', 'H'], ['0', '1'], ['反', '正'], ['B', 'R'], ['黑', '红']];
const COIN: [char; 2] = SIDES[0];
const CARDS: [[char; 2]; 2] = [SIDES[3], SIDES[4]];
const KNOWN: &str = "H/T, 1/0, R/B, 正/反 or 红/黑";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spelling {
    letters: Vec<char>,
    /// The symbols in the alphabetical order of their letters.
    alphabet: Vec<u8>,
    /// A die's faces are taken as typed; the two sides of a coin may be in either case.
    literal: bool,
}

impl Spelling {
    fn new(letters: Vec<char>, literal: bool) -> Self {
        let mut alphabet: Vec<u8> = (0..letters.len()).map(|symbol| symbol as u8).collect();
        alphabet.sort_by_key(|&symbol| letters[usize::from(symbol)]);
        Self { letters, alphabet, literal }
    }

    pub fn faces(faces: &str) -> Self {
        Self::new(faces.chars().collect(), true)
    }

    pub fn usual(cards: bool) -> Self {
        Self::sides(if cards { CARDS[0] } else { COIN })
    }

    fn sides(sides: [char; 2]) -> Self {
        Self::new(sides.to_vec(), false)
    }

    fn containing(letter: char) -> Option<Self> {
        let found = SIDES.into_iter().find(|sides| sides.contains(&letter.to_ascii_uppercase()));
        found.map(Self::sides)
    }

    /// The spelling that `--symbols` names, such as `HT` or `r/b`.
    pub fn named(name: &str) -> Fallible<Self> {
        let letters: Vec<char> = name.chars().filter(|letter| letter.is_alphanumeric()).collect();
        let spellings: Vec<_> = letters.iter().map(|&letter| Self::containing(letter)).collect();
        match (&spellings[..], &letters[..]) {
            ([Some(first), Some(second)], [a, b])
                if first == second && !a.eq_ignore_ascii_case(b) =>
            {
                Ok(first.clone())
            }
            _ => Err(Fault::invalid(format!("{SYMBOLS} {} is not one of {KNOWN}", quoted(name)))),
        }
    }

    /// The spelling in which `patterns` begin.
    pub fn of_patterns(patterns: &[&str]) -> Option<Self> {
        patterns.iter().flat_map(|pattern| pattern.chars()).find_map(Self::containing)
    }

    pub fn means_cards(&self) -> bool {
        !self.literal && CARDS.iter().any(|sides| self.letters == sides)
    }

    pub fn letters(&self) -> &[char] {
        &self.letters
    }

    pub fn spell(&self, symbols: &[u8]) -> String {
        symbols.iter().map(|&symbol| self.letters[usize::from(symbol)]).collect()
    }

    fn symbol(&self, letter: char) -> Option<u8> {
        let letter = if self.literal { letter } else { letter.to_ascii_uppercase() };
        self.letters.iter().position(|&known| known == letter).map(|symbol| symbol as u8)
    }

    /// Reads a pattern that has separators between all of its symbols, or between none.
    pub fn read(&self, text: &str) -> Fallible<Vec<u8>> {
        let is_separator = |letter: char| {
            self.symbol(letter).is_none()
                && (letter.is_whitespace() || ",;-_/|，、".contains(letter))
        };
        let groups: Vec<&str> = text.split(is_separator).filter(|g| !g.is_empty()).collect();
        let letters = groups.iter().flat_map(|group| group.chars());
        let symbols: Vec<u8> = letters
            .map(|letter| self.symbol(letter).ok_or_else(|| self.foreign(text, letter)))
            .collect::<Fallible<_>>()?;
        let (shown, length, limit) = (quoted(text), symbols.len(), limits::PATTERN_SYMBOLS);
        require!(length > 0, "pattern {shown} is empty; name at least one symbol");
        require!(
            groups.len() == 1 || groups.len() == length,
            "pattern {shown} has separators between only some symbols; \
             for several players, give each pattern as its own argument, as in HHH THH"
        );
        require!(length <= limit, "pattern {shown} has {length} symbols; the limit is {limit}");
        Ok(symbols)
    }

    fn foreign(&self, pattern: &str, letter: char) -> Fault {
        let (pattern, shown) = (quoted(pattern), quoted(&letter.to_string()));
        let letters: String = self.letters.iter().collect();
        Fault::invalid(if self.literal {
            format!("pattern {pattern} has {shown}, which is not on the die {letters}")
        } else if Self::containing(letter).is_some() {
            let (zero, one) = (self.letters[0], self.letters[1]);
            format!("pattern {pattern} mixes {shown} with {one}/{zero}; keep to one spelling")
        } else {
            format!(
                "pattern {pattern} has {shown}; spell it with {KNOWN}, or name faces with {DIE}"
            )
        })
    }

    /// The pattern of `length` symbols that comes `rank`th in alphabetical order.
    pub fn nth_pattern(&self, length: usize, rank: usize) -> Vec<u8> {
        let alphabet = &self.alphabet;
        let (mut pattern, mut rest) = (vec![0; length], rank);
        for symbol in pattern.iter_mut().rev() {
            *symbol = alphabet[rest % alphabet.len()];
            rest /= alphabet.len();
        }
        pattern
    }

    /// How many patterns of `length` symbols there are, if that fits a `usize`.
    pub fn pattern_count(&self, length: usize) -> Option<usize> {
        self.letters.len().checked_pow(length.try_into().ok()?)
    }
}
