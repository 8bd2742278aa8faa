use half::f16;

use crate::numbers::bytes::word_of;

/// Longer strings than this are not games.
const MOST_BYTES: usize = 1 << 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum Kind {
    Unsigned,
    Signed,
    Float,
    Complex,
    /// Strings, padded with zeros, of four bytes a character and of one.
    Unicode,
    Bytes,
}

/// How one element of an array is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) struct Element {
    pub kind: Kind,
    pub bytes: usize,
    big_endian: bool,
}

impl Element {
    /// From a type such as `<u4`: the byte order, the kind, and the size.
    pub fn of(descr: &str) -> Option<Self> {
        let (kind, size) = descr.strip_prefix(['<', '>', '|'])?.split_at_checked(1)?;
        let (kind, bytes) = match (kind, size.parse().ok()?) {
            ("b" | "u", bytes @ 1..=8) => (Kind::Unsigned, bytes),
            ("i", bytes @ 1..=8) => (Kind::Signed, bytes),
            ("f", bytes @ (2 | 4 | 8)) => (Kind::Float, bytes),
            ("c", bytes @ (8 | 16)) => (Kind::Complex, bytes),
            ("U", characters @ 1..MOST_BYTES) => (Kind::Unicode, 4 * characters),
            ("S", bytes @ 1..MOST_BYTES) => (Kind::Bytes, bytes),
            _ => return None,
        };
        Some(Self { kind, bytes, big_endian: descr.starts_with('>') })
    }

    /// A raw word.
    pub fn integer(bytes: usize, is_signed: bool, big_endian: bool) -> Self {
        Self { kind: if is_signed { Kind::Signed } else { Kind::Unsigned }, bytes, big_endian }
    }

    /// For floats: up to this, every whole number can be held.
    pub fn largest_exact_integer(self) -> f64 {
        2f64.powi(self.float_digits() as i32)
    }

    /// For floats: the binary digits of their precision.
    pub fn float_digits(self) -> usize {
        match (self.kind, self.bytes) {
            (Kind::Float, 2) => 11,
            (Kind::Float, 4) | (Kind::Complex, 8) => 24,
            _ => 53,
        }
    }

    /// Appends the whole elements in `bytes`, and returns whether they are all exact whole numbers.
    pub fn append_integers(self, bytes: &[u8], numbers: &mut Vec<i128>) -> bool {
        let elements = bytes.chunks_exact(self.bytes);
        if ![Kind::Unsigned, Kind::Signed].contains(&self.kind) {
            let is_exact = |number: &f64| {
                number.fract() == 0.0 && number.abs() <= self.largest_exact_integer()
            };
            let wanted = numbers.len() + elements.len();
            let floats = elements.map(|bytes| self.number(bytes));
            numbers.extend(floats.take_while(is_exact).map(|number| i128::from(number as i64)));
            return numbers.len() == wanted;
        }
        // Flipping a sign bit and taking it off again extends it.
        let sign = i128::from(self.kind == Kind::Signed) << (8 * self.bytes - 1);
        let number = |bits: u64| (i128::from(bits) ^ sign) - sign;
        // With their size known, the usual elements are read in one step.
        match (self.bytes, self.big_endian) {
            (1, _) => numbers.extend(bytes.iter().map(|&byte| number(byte.into()))),
            (2, false) => numbers.extend(
                bytes.as_chunks().0.iter().map(|&bytes| number(u16::from_le_bytes(bytes).into())),
            ),
            (4, false) => numbers.extend(
                bytes.as_chunks().0.iter().map(|&bytes| number(u32::from_le_bytes(bytes).into())),
            ),
            (8, false) => numbers
                .extend(bytes.as_chunks().0.iter().map(|&bytes| number(u64::from_le_bytes(bytes)))),
            _ => numbers.extend(elements.map(|bytes| number(self.bits(bytes)))),
        }
        true
    }

    pub fn is_string(self) -> bool {
        matches!(self.kind, Kind::Unicode | Kind::Bytes)
    }

    pub fn bits(self, bytes: &[u8]) -> u64 {
        word_of(bytes, self.big_endian)
    }

    /// Not a number, for what is no real number.
    pub fn number(self, bytes: &[u8]) -> f64 {
        let bits = self.bits(bytes);
        match (self.kind, bytes.len()) {
            (Kind::Complex, size) => {
                let part = |bytes| Self { kind: Kind::Float, ..self }.number(bytes);
                if part(&bytes[size / 2..]) == 0.0 { part(&bytes[..size / 2]) } else { f64::NAN }
            }
            (Kind::Float, 2) => f16::from_bits(bits as u16).into(),
            (Kind::Float, 4) => f32::from_bits(bits as u32).into(),
            (Kind::Float, _) => f64::from_bits(bits),
            (Kind::Signed, size) => ((bits << (64 - 8 * size)) as i64 >> (64 - 8 * size)) as f64,
            (Kind::Unsigned, _) => bits as f64,
            (Kind::Unicode | Kind::Bytes, _) => f64::NAN,
        }
    }

    /// Makes `text` the string in `bytes`.
    pub fn string(self, bytes: &[u8], text: &mut String) {
        let codes = bytes
            .chunks(if self.kind == Kind::Unicode { 4 } else { 1 })
            .map(|code| self.bits(code) as u32);
        text.clear();
        text.extend(
            codes
                .filter(|&code| code != 0)
                .map(|code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)),
        );
    }
}
