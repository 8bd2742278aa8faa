use half::f16;

use crate::numbers::bytes::word_of;

/// Longer strings than this are not games.
const MOST_BYTES: usize = 1 << 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum ElementKind {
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
    pub kind: ElementKind,
    pub bytes: usize,
    big_endian: bool,
}

impl Element {
    /// From a type such as `<u4`: the byte order, the kind, and the size.
    pub fn of(descr: &str) -> Option<Self> {
        let (kind, size) = descr.strip_prefix(['<', '>', '|'])?.split_at_checked(1)?;
        let (kind, bytes) = match (kind, size.parse().ok()?) {
            ("b" | "u", bytes @ 1..=8) => (ElementKind::Unsigned, bytes),
            ("i", bytes @ 1..=8) => (ElementKind::Signed, bytes),
            ("f", bytes @ (2 | 4 | 8)) => (ElementKind::Float, bytes),
            ("c", bytes @ (8 | 16)) => (ElementKind::Complex, bytes),
            ("U", characters @ 1..MOST_BYTES) => (ElementKind::Unicode, 4 * characters),
            ("S", bytes @ 1..MOST_BYTES) => (ElementKind::Bytes, bytes),
            _ => return None,
        };
        Some(Self { kind, bytes, big_endian: descr.starts_with('>') })
    }

    /// A raw word.
    pub fn integer(bytes: usize, is_signed: bool, big_endian: bool) -> Self {
        Self {
            kind: if is_signed { ElementKind::Signed } else { ElementKind::Unsigned },
            bytes,
            big_endian,
        }
    }

    /// For floats: up to this, every whole number can be held.
    fn largest_exact_integer(self) -> f64 {
        2f64.powi(self.float_digits() as i32)
    }

    /// For floats: the binary digits of their precision.
    fn float_digits(self) -> usize {
        match (self.kind, self.bytes) {
            (ElementKind::Float, 2) => 11,
            (ElementKind::Float, 4) | (ElementKind::Complex, 8) => 24,
            _ => 53,
        }
    }

    /// Appends the whole elements in `bytes`, and returns whether they are all exact whole numbers.
    pub fn append_integers(self, bytes: &[u8], numbers: &mut Vec<i128>) -> bool {
        let elements = bytes.chunks_exact(self.bytes);
        if ![ElementKind::Unsigned, ElementKind::Signed].contains(&self.kind) {
            let is_exact = |number: &f64| {
                number.fract() == 0.0 && number.abs() <= self.largest_exact_integer()
            };
            let wanted = numbers.len() + elements.len();
            let floats = elements.map(|bytes| self.number(bytes));
            numbers.extend(floats.take_while(is_exact).map(|number| i128::from(number as i64)));
            return numbers.len() == wanted;
        }
        // Flipping a sign bit and taking it off again extends it.
        let sign = i128::from(self.kind == ElementKind::Signed) << (8 * self.bytes - 1);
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
        matches!(self.kind, ElementKind::Unicode | ElementKind::Bytes)
    }

    pub fn bits(self, bytes: &[u8]) -> u64 {
        word_of(bytes, self.big_endian)
    }

    fn signed(self, bytes: &[u8]) -> i64 {
        let unused = 64 - 8 * bytes.len();
        (self.bits(bytes) << unused) as i64 >> unused
    }

    /// Not a number, for what is no real number.
    pub fn number(self, bytes: &[u8]) -> f64 {
        let bits = self.bits(bytes);
        match (self.kind, bytes.len()) {
            (ElementKind::Complex, size) => {
                let part = |bytes| Self { kind: ElementKind::Float, ..self }.number(bytes);
                if part(&bytes[size / 2..]) == 0.0 { part(&bytes[..size / 2]) } else { f64::NAN }
            }
            (ElementKind::Float, 2) => f16::from_bits(bits as u16).into(),
            (ElementKind::Float, 4) => f32::from_bits(bits as u32).into(),
            (ElementKind::Float, _) => f64::from_bits(bits),
            (ElementKind::Signed, _) => self.signed(bytes) as f64,
            (ElementKind::Unsigned, _) => bits as f64,
            (ElementKind::Unicode | ElementKind::Bytes, _) => f64::NAN,
        }
    }

    /// The string in `bytes`, or the number with all its digits.
    pub fn written(self, bytes: &[u8]) -> String {
        let code_bytes = match self.kind {
            ElementKind::Unicode => 4,
            ElementKind::Bytes => 1,
            ElementKind::Unsigned => return self.bits(bytes).to_string(),
            ElementKind::Signed => return self.signed(bytes).to_string(),
            // Where whole numbers have lost digits, this notation says so.
            ElementKind::Float | ElementKind::Complex => {
                let number = self.number(bytes);
                let has_lost_digits = number.abs() > self.largest_exact_integer();
                return if has_lost_digits { format!("{number:.5e}") } else { number.to_string() };
            }
        };
        let codes = bytes.chunks(code_bytes).map(|code| self.bits(code) as u32);
        let letter = |code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
        codes.filter(|&code| code != 0).map(letter).collect()
    }
}
