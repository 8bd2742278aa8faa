//! A file's first rows, from which its form is decided.

use super::{
    Opened,
    kind::{self, HEAD_BYTES, Kind},
    table::Table,
    titles::MOST_TITLES,
};
use crate::{
    error::{Fallible, Fault, Message},
    input::{
        Layout, Notes, ReadAs,
        npy::{self, Element},
        open_file::OpenFile,
        pieces::{ArrayPieces, Columns, JsonPieces, Piece, PieceReader, Pieces, RawPieces, Sheet},
        splitting::Splitting,
        symbols::Vocabulary,
    },
};

/// A value that is shown to the user is cut after this many characters.
const LONGEST_SHOWN: usize = 24;
/// Values are shown until they have this many characters.
const SHOWN_CHARACTERS: usize = 16;

pub(super) struct Start {
    pub kind: Kind,
    /// The first rows, as text whatever the file's kind.
    pub rows: Vec<Piece>,
    /// How an array or a raw file stores its numbers.
    pub element: Option<Element>,
    /// Empty unless the file is text.
    pub table: Table,
    /// The columns or keys that are read; none for all.
    pub columns: Vec<String>,
    pub pieces: Pieces,
}

/// What must be known before the first row can be read.
pub(super) struct Opening<'a> {
    pub layout: &'a Layout,
    /// Says which array of an archive holds games, and whether `#` begins a comment.
    pub vocabulary: &'a Vocabulary,
    /// The words of a binary file, and how many make a row.
    pub raw_word: Option<Element>,
    pub raw_row_length: Option<usize>,
    pub header_lines: u64,
    /// Whether JSON that has only one key needs no option to name it.
    pub takes_only_key: bool,
    /// Whether so many pieces, of so many bytes in all, are enough to go by.
    pub is_enough: &'a dyn Fn(usize, usize) -> bool,
}

impl Start {
    pub fn read(
        mut input: OpenFile,
        kind: Kind,
        opening: &Opening,
        notes: &mut Notes,
    ) -> Fallible<Self> {
        let selection = opening.layout.selection();
        kind.check(&input.name, &selection)?;
        let has_comments = !opening.vocabulary.has_letter('#');
        let mut columns = selection.columns();
        let mut table = Table::default();
        let mut has_row_numbers = false;
        if kind == Kind::Zip {
            input = npy::unpack(input, opening.vocabulary, &columns)?;
        }
        let name = input.name.clone();
        let reader: Box<dyn PieceReader> = match kind {
            Kind::Npy | Kind::Zip => Box::new(ArrayPieces::new(input)?),
            Kind::Binary => {
                let word = opening.raw_word.unwrap_or(Element::integer(1, false, false));
                Box::new(RawPieces::new(input, word, opening.raw_row_length))
            }
            Kind::Json => {
                if columns.is_empty() && opening.takes_only_key {
                    columns.extend(kind::only_key(&kind::decoded(input.head(HEAD_BYTES)?)));
                }
                Box::new(JsonPieces::new(Sheet::new(input, 0, None, has_comments), columns.clone()))
            }
            Kind::Text => {
                table = Table::of(&mut input)?;
                let mut chosen = selection.by_column.then(Columns::all);
                if !columns.is_empty() {
                    table.find_headings(
                        chosen.insert(Columns::new(columns.clone())?),
                        &name,
                        notes,
                    )?;
                } else {
                    has_row_numbers = table.find_row_numbers(&name, notes);
                }
                let header_lines = table.heading_line.unwrap_or(opening.header_lines);
                let chosen = chosen.map(|columns| (columns, table.delimiter));
                Box::new(Sheet::new(input, header_lines, chosen, has_comments))
            }
        };
        let mut pieces = Pieces::new(name, reader);
        pieces.may_have_gaps = selection.by_column;
        pieces.has_row_numbers = has_row_numbers;
        pieces.read_ahead(opening.is_enough, notes)?;
        let element = pieces.ahead.front().and_then(|piece| piece.element);
        let mut rows = Vec::from_iter(pieces.ahead.iter().map(Piece::as_text));
        if has_row_numbers {
            rows.iter_mut().for_each(Piece::drop_row_number);
        }
        let is_shortened = |row: &&Piece| {
            row.text.contains(['[', ']']) && row.text.contains(" ... ") || row.text.trim() == "..."
        };
        if let Some(row) = rows.iter().find(is_shortened).filter(|_| rows[0].text.contains('[')) {
            let problem = "NumPy has left out most of the values as ...; save them with numpy.save";
            return Err(pieces.fault(row, 0, problem.into()));
        }
        Ok(Self { kind, rows, element, table, columns, pieces })
    }

    pub fn name(&self) -> &str {
        &self.pieces.name
    }

    /// The rows that are too far down to be titles, or else the last. A title is not the longest
    /// line, unless all are short.
    pub fn later_rows(&self) -> &[Piece] {
        let longest = self.rows.iter().map(|row| row.text.len()).max().unwrap_or(0).max(200);
        let may_be_title = |row: &&Piece| row.place.line().is_some() && row.text.len() < longest;
        let most = if self.table.heading_line.is_some() { 0 } else { MOST_TITLES };
        let first = self.rows.iter().take(most.min(self.rows.len().saturating_sub(1)));
        &self.rows[first.take_while(may_be_title).count()..]
    }

    pub fn later_items(&self, splitting: Splitting) -> Vec<&str> {
        self.later_rows().iter().flat_map(|row| splitting.items(&row.text)).collect()
    }

    pub fn fault(&self, problem: impl Into<Message>) -> Fault {
        Fault::input(self.name(), problem)
    }

    /// Ends the deciding, and tells the user that the file is read in this `notation`.
    pub fn finish<Notation>(
        self,
        notation: Notation,
        shown: Shown,
        notes: &mut Notes,
    ) -> Opened<Notation> {
        let first_line = self.rows.first().and_then(|row| row.place.line());
        notes.read_as(ReadAs {
            lines_before_data: first_line.map_or(0, |line| line - 1),
            columns: if self.kind == Kind::Zip { Vec::new() } else { self.columns },
            ..shown.of_file(&self.pieces.name, self.kind)
        });
        Opened { notation, pieces: self.pieces }
    }
}

/// What the user is shown of a file's values.
pub(super) struct Shown {
    notation: String,
    bits: Option<usize>,
    first_values: Vec<String>,
}

impl Shown {
    pub fn new(
        notation: String,
        bits: Option<usize>,
        values: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        let mut first_values = Vec::new();
        let mut characters = 0;
        for value in values {
            let letters = value.as_ref().chars().filter(|letter| !letter.is_control());
            let value = String::from_iter(letters.take(LONGEST_SHOWN));
            characters += value.len() + 1;
            first_values.push(value);
            if characters >= SHOWN_CHARACTERS && first_values.len() >= 3 {
                break;
            }
        }
        Self { notation, bits, first_values }
    }

    pub fn of_file(self, name: &str, kind: Kind) -> ReadAs {
        let Self { notation, bits, first_values } = self;
        ReadAs {
            file: name.into(),
            kind: kind.name().into(),
            notation,
            bits,
            first_values,
            ..ReadAs::default()
        }
    }
}
