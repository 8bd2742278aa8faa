//! Reads JSON: lists of strings, or of lists. A string of several symbols is a row, and so is a list
//! of single ones. What stands outside the lists, such as a title, is read as in any text.

use json_event_parser::{JsonEvent, JsonSyntaxError, LowLevelJsonParser};

use super::{
    Notes,
    rows::{Reached, RowReader},
    sheet::Sheet,
    vocabulary::Vocabulary,
};
use crate::{
    error::{Fallible, Fault, message, quoted},
    options::COLUMN,
    sim::stream::symbols::CHUNK,
};

const LONGEST_STRING: usize = 16 << 20;

/// Lists typed by hand often end in a comma. The parser reports it, and then goes on.
pub(super) fn is_trailing_comma(cause: &JsonSyntaxError) -> bool {
    cause.message().starts_with("Trailing comma")
}

pub(super) struct JsonRows {
    sheet: Sheet,
    /// Text taken from the sheet, and how much of it has been used.
    text: Vec<u8>,
    used: usize,
    /// `None` outside any list or object.
    parser: Option<LowLevelJsonParser>,
    vocabulary: Vocabulary,
    /// The keys whose values are read, and whether any has been found.
    keys: Vec<String>,
    has_found_key: bool,
    /// For the file and each open list or object, whether its present value is read.
    open: Vec<bool>,
    /// The rows begun, and whether the last is unfinished.
    row: u64,
    is_mid_row: bool,
}

/// What came of one step through the text.
#[derive(PartialEq, Eq)]
enum Step {
    WithinRow,
    EndOfRow,
    OutOfText,
}

impl JsonRows {
    pub fn new(sheet: Sheet, vocabulary: Vocabulary, keys: Vec<String>) -> Self {
        Self {
            sheet,
            text: Vec::new(),
            used: 0,
            parser: None,
            vocabulary,
            open: vec![keys.is_empty()],
            keys,
            has_found_key: false,
            row: 0,
            is_mid_row: false,
        }
    }

    /// Adds the sheet's next line, or more of a long one, to the unused text; `false` at the end.
    fn take_text(&mut self, notes: &mut Notes) -> Fallible<bool> {
        self.text.drain(..std::mem::take(&mut self.used));
        let unfinished = self.text.len();
        if unfinished > LONGEST_STRING {
            let problem = "a string is past the limit of 16 MiB; save it as plain text";
            return Err(Fault::input(self.sheet.place(), problem));
        }
        // The parser starts an unfinished string afresh each time, so doubling keeps the time linear.
        while self.text.len() <= LONGEST_STRING.min(2 * unfinished) && self.sheet.advance(notes)? {
            self.text.extend(self.sheet.line());
            if self.sheet.ends_row() {
                self.text.push(b'\n');
                break;
            }
        }
        Ok(self.text.len() > unfinished)
    }

    /// Starts the next list or object, or else reads the text that stands before it.
    fn step_outside(&mut self, symbols: &mut Vec<u8>, notes: &mut Notes) -> Fallible<Step> {
        let text = &self.text[self.used..];
        let start = symbols.len();
        if text.is_empty() {
            return Ok(Step::OutOfText);
        } else if let Some(first) = text.iter().position(|byte| !b" \t,".contains(byte))
            && b"[{".contains(&text[first])
        {
            self.used += first;
            self.parser = Some(LowLevelJsonParser::new());
            self.sheet.accept();
            return Ok(Step::WithinRow);
        }
        self.used = self.text.len();
        if let Err(problem) = self.vocabulary.read(text, symbols) {
            symbols.truncate(start);
            let text = String::from_utf8_lossy(text);
            self.sheet.reject_symbols(problem, &text, &mut self.vocabulary, notes)?;
        } else if symbols.len() > start {
            self.sheet.accept();
            self.enter_row();
        }
        Ok(if self.sheet.ends_row() && self.is_mid_row { Step::EndOfRow } else { Step::WithinRow })
    }

    fn step(&mut self, symbols: &mut Vec<u8>, notes: &mut Notes) -> Fallible<Step> {
        let Some(parser) = &mut self.parser else { return self.step_outside(symbols, notes) };
        let start = symbols.len();
        let depth = self.open.len() - 1;
        let parsed = parser.parse_next(&self.text[self.used..], false);
        self.used += parsed.consumed_bytes;
        let Some(event) = parsed.event else { return Ok(Step::OutOfText) };
        let read = match event {
            Err(cause) if is_trailing_comma(&cause) => Ok(()),
            Err(cause) => {
                let problem = format!("this is not valid JSON ({})", cause.message());
                return Err(Fault::input(self.sheet.place(), problem));
            }
            Ok(JsonEvent::StartArray | JsonEvent::StartObject) => {
                self.open.push(self.open[depth]);
                Ok(())
            }
            Ok(JsonEvent::EndArray | JsonEvent::EndObject) => {
                if depth == 1 {
                    self.parser = None;
                }
                let ends_row = self.open.pop() == Some(true) && self.is_mid_row;
                return Ok(if ends_row { Step::EndOfRow } else { Step::WithinRow });
            }
            Ok(JsonEvent::ObjectKey(key)) if self.keys.is_empty() => Err(message![
                "the JSON has keys, such as ",
                quoted(&key),
                "; name the one that holds the games with ",
                COLUMN
            ]),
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
        if symbols.len() > start || read.is_err() {
            self.enter_row();
        }
        read.map_err(|problem| Fault::input(self.place(), problem))?;
        Ok(if symbols.len() > start + 1 { Step::EndOfRow } else { Step::WithinRow })
    }

    fn enter_row(&mut self) {
        self.row += u64::from(!std::mem::replace(&mut self.is_mid_row, true));
    }

    fn check_ending(&self) -> Fallible<()> {
        if self.parser.is_some() {
            let problem = "the JSON stops before its closing bracket; is the file cut short?";
            return Err(Fault::input(self.sheet.place(), problem));
        }
        let Some(key) = self.keys.first().filter(|_| !self.has_found_key) else { return Ok(()) };
        let problem = format!("the JSON has no key {}", quoted(key));
        Err(Fault::input(self.sheet.name(), problem).about(COLUMN))
    }
}

impl RowReader for JsonRows {
    fn read(&mut self, symbols: &mut Vec<u8>, notes: &mut Notes) -> Fallible<Reached> {
        let start = symbols.len();
        while symbols.len() - start < CHUNK {
            let step = self.step(symbols, notes)?;
            notes.count_marks(self.vocabulary.take_skipped());
            if step == Step::EndOfRow {
                self.is_mid_row = false;
                return Ok(Reached::EndOfRow);
            } else if step == Step::OutOfText && !self.take_text(notes)? {
                return self.check_ending().map(|()| Reached::EndOfFile);
            }
        }
        Ok(Reached::MidRow)
    }

    fn place(&self) -> String {
        format!("{}, row {}", self.sheet.name(), self.row)
    }
}
