//! Reads a binary file that has a byte for each card, flip or throw.

use std::io::{BufRead, Read};

use super::{
    Notes,
    kind::HEAD_BYTES,
    open_file::OpenFile,
    rows::{Purpose, Reached, RowReader},
    vocabulary::Vocabulary,
};
use crate::{
    error::{Fallible, Fault, message},
    options::{DECK, INPUT_FORMAT},
    sim::stream::symbols::CHUNK,
};

const PACKED: &str = "the file is binary, but not a byte for each symbol. It seems to hold packed bits, which are not read, since \
    their order and padding vary; unpack them, as with numpy.unpackbits, and save a byte for each card or flip";

pub(super) struct ByteRows {
    name: String,
    reader: Box<dyn BufRead + Send>,
    vocabulary: Vocabulary,
    /// Whether the bytes are characters, and not numbers.
    is_lettered: bool,
    /// `None` for one endless row.
    row_length: Option<usize>,
    /// The bytes last read, and how many came before them.
    bytes: Vec<u8>,
    offset: u64,
}

impl ByteRows {
    pub fn new(mut input: OpenFile, vocabulary: Vocabulary, purpose: Purpose) -> Fallible<Self> {
        let name = input.name.clone();
        let head = input.head(HEAD_BYTES)?;
        let is_lettered = head.iter().all(u8::is_ascii_alphanumeric);
        let known = head
            .iter()
            .filter(|&&byte| vocabulary.clone().read_number(byte.into(), &mut Vec::new()).is_ok());
        if !is_lettered && 10 * known.count() < 9 * head.len() {
            let problem =
                message!["{PACKED}. Or, if it is a generator's output, add ", INPUT_FORMAT, " raw"];
            return Err(Fault::input(name, problem));
        }
        let row_length = match purpose {
            Purpose::Game(rules) => rules.horizon(),
            Purpose::Bits | Purpose::Throws(_) => None,
            Purpose::UnknownDeck => {
                let problem = message![
                    "a byte a card does not show where each deck ends; give ",
                    DECK,
                    ", as in ",
                    DECK,
                    " 52"
                ];
                return Err(Fault::input(name, problem).about(DECK));
            }
        };
        Ok(Self {
            name,
            reader: input.into_reader(),
            vocabulary,
            is_lettered,
            row_length,
            bytes: Vec::new(),
            offset: 0,
        })
    }
}

impl RowReader for ByteRows {
    fn read(&mut self, symbols: &mut Vec<u8>, notes: &mut Notes) -> Fallible<Reached> {
        self.offset += self.bytes.len() as u64;
        self.bytes.clear();
        let mut row = self.reader.by_ref().take(self.row_length.unwrap_or(CHUNK) as u64);
        if row.read_to_end(&mut self.bytes).map_err(Fault::reading(&self.name))? == 0 {
            return Ok(Reached::EndOfFile);
        }
        let read = if self.is_lettered {
            self.vocabulary.read(&self.bytes, symbols)
        } else {
            self.vocabulary.read_bytes(&self.bytes, symbols)
        };
        read.map_err(|problem| Fault::input(self.place(), problem))?;
        notes.count_marks(self.vocabulary.take_skipped());
        Ok(if self.row_length.is_some() { Reached::EndOfRow } else { Reached::MidRow })
    }

    fn place(&self) -> String {
        format!(
            "{}, bytes {} to {}",
            self.name,
            self.offset + 1,
            self.offset + self.bytes.len() as u64
        )
    }
}
