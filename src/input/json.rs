//! Reads JSON: a list of strings, or of lists. A string of several symbols is a row, and so is a list
//! of single ones.

use std::io::Read;

use json_event_parser::{JsonEvent, ReaderJsonParser};

use super::{
    Notes,
    open_file::OpenFile,
    rows::{Reached, RowReader},
    vocabulary::Vocabulary,
};
use crate::{
    Fault,
    error::{Fallible, quoted},
    keys::COLUMN,
    symbols::CHUNK,
};

/// Whether `head`, which may be cut off anywhere, is the start of one list or object. Python's and
/// NumPy's own printed lists are not, nor is a list on each line; those are read as text.
pub(super) fn begins(head: &str) -> bool {
    /// Fails where the head ends, so that the parser does not take that for the end of the file.
    struct Unseen;

    impl Read for Unseen {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::ErrorKind::UnexpectedEof.into())
        }
    }

    let head = head.trim_start_matches('\u{feff}').trim_start();
    let mut parser = ReaderJsonParser::new(head.as_bytes().chain(Unseen));
    while head.starts_with(['[', '{'])
        && let Some(event) = parser.parse_next()
    {
        if let Err(cause) = event {
            return matches!(cause, json_event_parser::JsonParseError::Io(_));
        }
    }
    false
}

pub(super) struct JsonRows {
    name: String,
    parser: ReaderJsonParser<Box<dyn Read + Send>>,
    vocabulary: Vocabulary,
    /// The keys whose values are read, and whether any has been found.
    keys: Vec<String>,
    has_found_key: bool,
    /// For each open list or object, whether its present value is read.
    open: Vec<bool>,
    /// The rows begun, and whether the last is unfinished.
    row: u64,
    is_mid_row: bool,
}

impl JsonRows {
    pub fn new(input: OpenFile, vocabulary: Vocabulary, keys: Vec<String>) -> Self {
        let (name, open) = (input.name.clone(), vec![keys.is_empty()]);
        let parser = ReaderJsonParser::new(input.into_text());
        Self {
            name,
            parser,
            vocabulary,
            keys,
            has_found_key: false,
            open,
            row: 0,
            is_mid_row: false,
        }
    }

    /// Takes the next event, and returns whether it ends a row; `None` at the end of the file.
    fn step(&mut self, symbols: &mut Vec<u8>) -> Option<Result<bool, String>> {
        let (start, depth) = (symbols.len(), self.open.len() - 1);
        let read = match self.parser.parse_next()? {
            Err(cause) => Err(format!("this is not valid JSON ({cause})")),
            Ok(JsonEvent::StartArray | JsonEvent::StartObject) => {
                self.open.push(self.open[depth]);
                Ok(())
            }
            Ok(JsonEvent::EndArray | JsonEvent::EndObject) => {
                return Some(Ok(self.open.pop() == Some(true) && self.is_mid_row));
            }
            Ok(JsonEvent::ObjectKey(key)) if self.keys.is_empty() => Err(format!(
                "the JSON has keys, such as {}; name the one that holds the games with {COLUMN}",
                quoted(&key)
            )),
            Ok(JsonEvent::ObjectKey(key)) => {
                self.open[depth] = self.keys.iter().any(|wanted| wanted.eq_ignore_ascii_case(&key));
                self.has_found_key |= self.open[depth];
                Ok(())
            }
            Ok(_) if !self.open[depth] => Ok(()),
            Ok(JsonEvent::String(text)) => self.vocabulary.read(text.as_bytes(), symbols),
            Ok(JsonEvent::Number(digits)) => {
                self.vocabulary.read_number(digits.parse().unwrap_or(f64::NAN), symbols)
            }
            Ok(JsonEvent::Boolean(flag)) => {
                self.vocabulary.read_number(u8::from(flag).into(), symbols)
            }
            Ok(JsonEvent::Null) => self.vocabulary.read(b"null", symbols),
        };
        if (symbols.len() > start || read.is_err())
            && !std::mem::replace(&mut self.is_mid_row, true)
        {
            self.row += 1;
        }
        Some(read.map(|()| symbols.len() > start + 1))
    }
}

impl RowReader for JsonRows {
    fn read(&mut self, symbols: &mut Vec<u8>, notes: &mut Notes) -> Fallible<Reached> {
        let start = symbols.len();
        while let Some(step) = self.step(symbols) {
            notes.count_marks(self.vocabulary.take_skipped());
            if step.map_err(|problem| Fault::input(self.place(), problem))? {
                self.is_mid_row = false;
                return Ok(Reached::EndOfRow);
            } else if symbols.len() - start >= CHUNK {
                return Ok(Reached::MidRow);
            }
        }
        match self.keys.first().filter(|_| !self.has_found_key) {
            Some(key) => {
                Err(Fault::input(&self.name, format!("the JSON has no key {}", quoted(key)))
                    .about(COLUMN))
            }
            None => Ok(Reached::EndOfFile),
        }
    }

    fn place(&self) -> String {
        format!("{}, row {}", self.name, self.row)
    }
}
