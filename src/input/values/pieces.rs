//! Files of any kind, as rows of numbers or of text. A long row comes in several pieces.

use std::io::{BufRead, Read};

use super::text::CELL_BREAK;
use crate::{
    error::{Fallible, Fault, message},
    input::{
        InputFormat, Layout, Notes, Selection,
        json_walk::{JsonStep, JsonWalk},
        kind::{HEAD_BYTES, Kind},
        npy::{self, Arrays, Element},
        open_file::OpenFile,
        sheet::Sheet,
        vocabulary::Vocabulary,
    },
    options::{BIG_ENDIAN, COLUMN, INPUT_FORMAT, SKIP, WORD},
};

/// A piece of an array or of raw words has at most this many values: a whole row of the largest
/// deck, but few enough to stay in the cache.
const MOST_VALUES: usize = 4096;
/// A piece of a JSON list ends after about this much text.
const MOST_TEXT: usize = 1 << 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Piece {
    /// Either these or the `text` are empty.
    pub numbers: Vec<i128>,
    /// A line or, where the file says what its cells are, those with a [`CELL_BREAK`] between them.
    pub text: String,
    pub ends_row: bool,
    pub place: Place,
}

/// Where a piece begins, counting from 1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Place {
    #[default]
    Start,
    Line(u64),
    Row(u64),
    Value(u64),
}

impl Place {
    /// Only lines can be titles, or have columns that are not data.
    pub fn is_line(self) -> bool {
        matches!(self, Self::Line(_))
    }

    /// The place of the piece's `value`th value, from 0.
    pub fn within(self, file: &str, value: usize) -> String {
        match self {
            Self::Start => file.into(),
            Self::Line(number) => format!("{file}, line {number}"),
            Self::Row(number) => format!("{file}, row {number}"),
            Self::Value(first) => format!("{file}, value {}", first + value as u64),
        }
    }
}

impl Piece {
    fn push_cell(&mut self, cell: &[u8]) {
        if !self.text.is_empty() {
            self.text.push(CELL_BREAK);
        }
        match std::str::from_utf8(cell) {
            Ok(text) => self.text.push_str(text),
            Err(_) => self.text.push_str(&String::from_utf8_lossy(cell)),
        }
    }
}

pub(super) trait PieceReader {
    /// Fills the empty `piece`; `false` at the end.
    fn read(&mut self, piece: &mut Piece, notes: &mut Notes) -> Fallible<bool>;

    /// Offers many lines of text at once, which is quicker where they are short. `true` if `take`
    /// took them.
    fn offer_lines(&mut self, _take: &mut dyn FnMut(&[u8]) -> bool) -> Fallible<bool> {
        Ok(false)
    }
}

/// Raw words are taken as signed if they `may_be_negative`.
pub(super) fn open(
    mut input: OpenFile,
    layout: &Layout,
    may_be_negative: bool,
) -> Fallible<Box<dyn PieceReader>> {
    let name = input.name.clone();
    let selection = layout.selection();
    let kind = match layout.format {
        Some(InputFormat::Raw) => Kind::Binary,
        None | Some(InputFormat::Text | InputFormat::Decimal) => Kind::of(&mut input)?,
        Some(format) => {
            let problem = message![INPUT_FORMAT, " {format} is for bits; drop it"];
            return Err(Fault::input(name, problem).about(INPUT_FORMAT));
        }
    };
    // Small raw values can pass for text, but not for text that is mostly numbers.
    let is_in_a_number = |byte: &&u8| byte.is_ascii_digit() || b" ,;\t\r\n".contains(byte);
    let head = input.head(HEAD_BYTES)?;
    let has_numbers = 4 * head.iter().filter(is_in_a_number).count() > 3 * head.len();
    let is_raw = match kind {
        Kind::Text | Kind::Json => layout.word.is_some() && !has_numbers,
        Kind::Npy | Kind::Zip => false,
        Kind::Binary => true,
    };
    if is_raw {
        return Ok(Box::new(RawPieces::open(input, layout, may_be_negative)?));
    }
    layout.allow_only(&[COLUMN, SKIP], &name, "an array or text of whole numbers or cards")?;
    kind.check(&name, &selection)?;
    Ok(match kind {
        Kind::Npy => Box::new(ArrayPieces::new(input)?),
        Kind::Zip => {
            let vocabulary = Vocabulary::new(None, &[])?;
            Box::new(ArrayPieces::new(npy::unpack(input, &vocabulary, &selection)?)?)
        }
        Kind::Json => {
            let sheet = Sheet::new(input, &Selection::default(), true)?;
            Box::new(JsonPieces { walk: JsonWalk::new(sheet, selection.columns()), rows: 0 })
        }
        Kind::Text | Kind::Binary => Box::new(Sheet::new(input, &selection, true)?),
    })
}

impl PieceReader for Sheet {
    fn offer_lines(&mut self, take: &mut dyn FnMut(&[u8]) -> bool) -> Fallible<bool> {
        Sheet::offer_lines(self, take)
    }

    fn read(&mut self, piece: &mut Piece, notes: &mut Notes) -> Fallible<bool> {
        if !self.advance(notes)? {
            return Ok(false);
        }
        piece.place = Place::Line(self.line_number());
        piece.ends_row = self.ends_row();
        if self.has_columns() {
            // A title may well lack the column, and what follows it may have another delimiter.
            match self.row() {
                Ok(cells) => cells.into_iter().for_each(|cell| piece.push_cell(cell)),
                Err(problem) => self.reject(problem, false, notes)?,
            }
        } else {
            piece.push_cell(self.line());
        }
        if !self.has_begun() && self.line_number() > Self::LINES_BEFORE_DATA {
            self.accept();
        }
        Ok(true)
    }
}

/// A row is a list that has values of its own, or an object with a wanted key.
struct JsonPieces {
    walk: JsonWalk,
    rows: u64,
}

impl PieceReader for JsonPieces {
    fn read(&mut self, piece: &mut Piece, notes: &mut Notes) -> Fallible<bool> {
        piece.place = Place::Row(self.rows + 1);
        piece.ends_row = false;
        while piece.text.len() < MOST_TEXT && !piece.ends_row {
            match self.walk.step(notes)? {
                JsonStep::String | JsonStep::Number => piece.push_cell(&self.walk.found),
                JsonStep::Outside => {
                    piece.push_cell(self.walk.found.trim_ascii());
                    piece.place = Place::Line(self.walk.sheet.line_number());
                    piece.ends_row = true;
                    return Ok(true);
                }
                JsonStep::Close { .. } => piece.ends_row = true,
                JsonStep::EndOfFile => return Ok(false),
            }
        }
        self.rows += u64::from(piece.ends_row && !piece.text.is_empty());
        Ok(true)
    }
}

/// The last axis is a row.
struct ArrayPieces {
    arrays: Arrays,
    rows: u64,
    values: u64,
}

impl ArrayPieces {
    fn new(input: OpenFile) -> Fallible<Self> {
        Ok(Self { arrays: Arrays::new(input)?, rows: 0, values: 0 })
    }
}

impl PieceReader for ArrayPieces {
    fn read(&mut self, piece: &mut Piece, _: &mut Notes) -> Fallible<bool> {
        if !self.arrays.has_more()? {
            return Ok(false);
        }
        let element = self.arrays.element;
        let row_length = self.arrays.shape.last().copied().unwrap_or(1);
        let place = match self.arrays.shape.len() {
            ..=1 => Place::Value(self.values + 1),
            _ => Place::Row(self.rows + 1),
        };
        let most = ((self.arrays.unread - 1) % row_length + 1).min(MOST_VALUES as u64);
        let bytes = self.arrays.read(most, |name| place.within(name, 0))?;
        self.values += (bytes.len() / element.bytes) as u64;
        if element.is_string() {
            let mut cell = String::new();
            for bytes in bytes.chunks(element.bytes) {
                element.string(bytes, &mut cell);
                piece.push_cell(cell.as_bytes());
            }
        } else if !element.append_integers(bytes, &mut piece.numbers) {
            piece.numbers.clear();
            let cells: Result<Vec<_>, _> =
                bytes.chunks(element.bytes).map(|bytes| float_text(element, bytes)).collect();
            let place = || place.within(&self.arrays.name, 0);
            for cell in cells.map_err(|problem| Fault::input(place(), problem))? {
                piece.push_cell(cell.as_bytes());
            }
        }
        piece.place = place;
        piece.ends_row = self.arrays.unread.is_multiple_of(row_length);
        self.rows += u64::from(piece.ends_row);
        Ok(true)
    }
}

/// Floats that are not all whole numbers are read as text, in which each is named or refused.
fn float_text(element: Element, bytes: &[u8]) -> Result<String, String> {
    let number = element.number(bytes);
    if number.is_finite() && number.abs() > element.largest_exact_integer() {
        return Err(format!(
            "{number:e} is too large for the array's floats to have kept all its digits; \
             save the values as integers"
        ));
    }
    Ok(number.to_string())
}

/// Raw words are one endless row.
struct RawPieces {
    name: String,
    reader: Box<dyn BufRead + Send>,
    element: Element,
    bytes: Vec<u8>,
    values: u64,
}

impl RawPieces {
    fn open(input: OpenFile, layout: &Layout, is_signed: bool) -> Fallible<Self> {
        let name = input.name.clone();
        layout.allow_only(&[WORD, BIG_ENDIAN, SKIP], &name, "raw words")?;
        if layout.word.is_none() {
            let problem =
                message!["the file is binary; give the bits of its words, as in ", WORD, " 8"];
            return Err(Fault::input(name, problem).about(WORD));
        }
        let element = Element::integer(layout.word_or_default()? / 8, is_signed, layout.big_endian);
        Ok(Self { name, reader: input.into_reader(), element, bytes: Vec::new(), values: 0 })
    }
}

impl PieceReader for RawPieces {
    fn read(&mut self, piece: &mut Piece, notes: &mut Notes) -> Fallible<bool> {
        self.bytes.clear();
        let mut words = self.reader.by_ref().take((MOST_VALUES * self.element.bytes) as u64);
        words.read_to_end(&mut self.bytes).map_err(Fault::reading(&self.name))?;
        if let left @ 1.. = self.bytes.len() % self.element.bytes {
            notes.push(format!("the last {left} bytes are less than a word, and were left out"));
        }
        self.element.append_integers(&self.bytes, &mut piece.numbers);
        piece.place = Place::Value(self.values + 1);
        piece.ends_row = false;
        self.values += piece.numbers.len() as u64;
        Ok(!piece.numbers.is_empty())
    }
}
