//! A generator's words as numbers, in text or in an array.

use super::{Notation, Supply, tokens};
use crate::{
    error::{Fallible, Message},
    input::{
        Notes,
        form::Opened,
        npy::{Element, ElementKind},
        pieces::{Piece, Pieces},
    },
    numbers::bits::Bits,
};

pub(in crate::input) struct NumberForm {
    pub notation: Notation,
    /// The bits that are taken from each value.
    pub bits: usize,
    /// Those of a word that is tested, which differ only for bytes, and those that it takes up.
    pub word_bits: usize,
    pub stored_bits: usize,
    pub is_word_assumed: bool,
    /// Whether a half is written `0,5`.
    pub has_decimal_commas: bool,
    /// The numbers that a header promises.
    pub promised: u64,
    pub description: String,
}

impl NumberForm {
    pub fn new(notation: Notation, bits: usize, description: String) -> Self {
        Self {
            notation,
            bits,
            word_bits: bits,
            stored_bits: bits.next_power_of_two().max(8),
            is_word_assumed: false,
            has_decimal_commas: false,
            promised: 0,
            description,
        }
    }
}

pub(super) struct Numbers {
    form: NumberForm,
    pieces: Pieces,
    piece: Piece,
    /// How the first array stores its numbers.
    element: Option<Element>,
    /// The present piece's values, and how many of them have been used.
    values: Vec<u64>,
    used: usize,
    values_before: u64,
}

impl Numbers {
    pub fn new(Opened { notation: form, pieces }: Opened<NumberForm>) -> Self {
        let element = pieces.ahead.front().and_then(|piece| piece.element);
        Self {
            form,
            pieces,
            piece: Piece::default(),
            element,
            values: Vec::new(),
            used: 0,
            values_before: 0,
        }
    }

    fn read_piece(&mut self) -> Result<(), Message> {
        let Self { form, piece, values, .. } = self;
        if piece.element != self.element {
            return Err("its arrays are of different types; save them apart".into());
        } else if form.has_decimal_commas {
            piece.text = piece.text.replace(',', ".");
        }
        let Some(element) = piece.element else {
            return tokens(&piece.text).try_for_each(|token| form.notation.read(token, values));
        };
        let mut stored = piece.bytes.chunks(element.bytes);
        match (&form.notation, element.kind) {
            (Notation::Float { .. }, _) => {
                stored.try_for_each(|bytes| form.notation.read_float(element.number(bytes), values))
            }
            (_, ElementKind::Float) => {
                stored.try_for_each(|bytes| form.notation.read(&element.written(bytes), values))
            }
            _ => {
                values.extend(stored.map(|bytes| element.bits(bytes)));
                Ok(())
            }
        }
    }

    /// Reads the next piece that has any values; `false` at the end.
    fn advance(&mut self, notes: &mut Notes) -> Fallible<bool> {
        self.values_before += self.values.len() as u64;
        self.used = 0;
        self.values.clear();
        while self.values.is_empty() && self.pieces.read(&mut self.piece, notes)? {
            self.read_piece().map_err(|problem| {
                self.pieces.unreadable(&self.piece, self.values.len(), problem)
            })?;
        }
        let name = &self.pieces.name;
        if let Some(at) = self.form.notation.take_unexplained_one() {
            let number = self.values_before + at as u64 + 1;
            notes.push(format!(
                "{name}: value {number} is exactly 1, which rounding cannot explain; a number from 0 up to 1 should stay below it"
            ));
        }
        if self.values.is_empty()
            && let missing @ 1.. =
                std::mem::take(&mut self.form.promised).saturating_sub(self.values_before)
        {
            notes.push(format!("{name} ends {missing} numbers short of its count"));
        }
        Ok(!self.values.is_empty())
    }
}

impl Supply for Numbers {
    fn fill(&mut self, bits: &mut Bits, wanted: usize, notes: &mut Notes) -> Fallible<()> {
        while bits.len() < wanted && (self.used < self.values.len() || self.advance(notes)?) {
            bits.push(self.values[self.used], self.form.bits);
            self.used += 1;
        }
        Ok(())
    }
}
