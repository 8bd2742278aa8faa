//! Walks through JSON to the values that are wanted: all of them, or those under some keys.

use json_event_parser::{JsonEvent, JsonSyntaxError, LowLevelJsonParser};

use super::Sheet;
use crate::{
    error::{Fallible, Fault, message, quoted},
    input::Notes,
    options::COLUMN,
};

const LONGEST_STRING: usize = 16 << 20;

/// Lists typed by hand often end in a comma. The parser reports it, and then goes on.
pub(in crate::input) fn is_trailing_comma(cause: &JsonSyntaxError) -> bool {
    cause.message().starts_with("Trailing comma")
}

/// pandas writes a column as an object, whose keys are the rows' numbers.
pub(in crate::input) fn is_index(key: &str) -> bool {
    key.bytes().all(|digit| digit.is_ascii_digit())
}

pub(super) struct JsonWalk {
    pub sheet: Sheet,
    /// The string, number or text that the last step came to.
    pub found: Vec<u8>,
    /// Text taken from the sheet, and how much of it has been used.
    text: Vec<u8>,
    used: usize,
    /// `None` outside any list or object.
    parser: Option<LowLevelJsonParser>,
    /// The keys whose values are read, and whether any has been found.
    keys: Vec<String>,
    has_found_key: bool,
    /// For the file and each open list or object, whether its present value is read.
    open: Vec<bool>,
    /// For the same, an object's present key.
    open_keys: Vec<Option<String>>,
}

/// What a step has come to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum JsonStep {
    /// `null` is taken as a string.
    String,
    /// `true` and `false` are taken as 1 and 0.
    Number,
    /// Text that stands outside any list or object, such as a title.
    Outside,
    /// The end of a list or an object.
    Close,
    EndOfFile,
}

impl JsonWalk {
    pub fn new(sheet: Sheet, keys: Vec<String>) -> Self {
        Self {
            sheet,
            found: Vec::new(),
            text: Vec::new(),
            used: 0,
            parser: None,
            open: vec![keys.is_empty()],
            open_keys: vec![None],
            keys,
            has_found_key: false,
        }
    }

    pub fn step(&mut self, notes: &mut Notes) -> Fallible<JsonStep> {
        self.found.clear();
        loop {
            let step =
                if self.parser.is_some() { self.step_inside()? } else { self.step_outside() };
            if let Some(step) = step {
                return Ok(step);
            } else if !self.take_text(notes)? {
                return self.check_ending().map(|()| JsonStep::EndOfFile);
            }
            if self.parser.is_none() {
                self.enter_any_list();
            }
        }
    }

    /// Adds the sheet's next line, or more of a long one, to the unused text; `false` at the end.
    fn take_text(&mut self, notes: &mut Notes) -> Fallible<bool> {
        self.text.drain(..std::mem::take(&mut self.used));
        let unfinished = self.text.len();
        if unfinished > LONGEST_STRING {
            let problem = "a string is past the limit of 16 MiB; save it as plain text";
            return Err(Fault::input(self.sheet.lines.place(), problem));
        }
        // The parser starts an unfinished string afresh each time, so doubling keeps the time linear.
        while self.text.len() <= LONGEST_STRING.min(2 * unfinished) && self.sheet.advance(notes)? {
            self.text.extend(self.sheet.lines.bytes());
            if self.sheet.lines.ends_line() {
                self.text.push(b'\n');
                break;
            }
        }
        Ok(self.text.len() > unfinished)
    }

    /// Starts the parser if a list or an object comes next.
    fn enter_any_list(&mut self) {
        let text = &self.text[self.used..];
        if let Some(first) = text.iter().position(|byte| !b" \t,".contains(byte))
            && b"[{".contains(&text[first])
        {
            self.used += first;
            self.parser = Some(LowLevelJsonParser::new());
        }
    }

    /// `None` if the text at hand is used up.
    fn step_outside(&mut self) -> Option<JsonStep> {
        self.found.extend(&self.text[self.used..]);
        self.used = self.text.len();
        (!self.found.is_empty()).then_some(JsonStep::Outside)
    }

    /// `None` if the text at hand is used up.
    fn step_inside(&mut self) -> Fallible<Option<JsonStep>> {
        while let Some(parser) = &mut self.parser {
            let depth = self.open.len() - 1;
            let parsed = parser.parse_next(&self.text[self.used..], false);
            self.used += parsed.consumed_bytes;
            let Some(event) = parsed.event else { break };
            let mut found = |step, text: &str| {
                self.found.extend(text.as_bytes());
                Ok(Some(step))
            };
            match event {
                Err(cause) if is_trailing_comma(&cause) => {}
                Err(cause) => {
                    let problem = format!("this is not valid JSON ({})", cause.message());
                    return Err(Fault::input(self.sheet.lines.place(), problem));
                }
                Ok(JsonEvent::StartArray | JsonEvent::StartObject) => {
                    self.open.push(self.open[depth]);
                    self.open_keys.push(None);
                }
                Ok(JsonEvent::EndArray | JsonEvent::EndObject) => {
                    self.open_keys.pop();
                    if depth == 1 {
                        self.parser = None;
                        self.enter_any_list();
                    }
                    self.open.pop();
                    return Ok(Some(JsonStep::Close));
                }
                Ok(JsonEvent::ObjectKey(key)) => {
                    let key = key.into_owned();
                    self.take_key(key)?;
                }
                Ok(_) if !self.open[depth] => {}
                Ok(JsonEvent::String(text)) => return found(JsonStep::String, &text),
                Ok(JsonEvent::Null) => return found(JsonStep::String, "null"),
                Ok(JsonEvent::Number(digits)) => return found(JsonStep::Number, &digits),
                Ok(JsonEvent::Boolean(flag)) => {
                    return found(JsonStep::Number, if flag { "1" } else { "0" });
                }
            }
        }
        Ok(None)
    }

    /// An object whose keys are numbers is read as a list, but a key within another key is never a
    /// column's.
    fn take_key(&mut self, key: String) -> Fallible<()> {
        let depth = self.open.len() - 1;
        let outer_key = self.open_keys[depth - 1].as_ref().filter(|_| is_index(&key));
        if self.keys.is_empty() && (outer_key.is_some() || !is_index(&key)) {
            let problem = message![
                "the JSON has keys, such as ",
                quoted(outer_key.unwrap_or(&key)),
                "; name the one that holds the data with ",
                COLUMN
            ];
            return Err(Fault::input(self.sheet.lines.place(), problem));
        }
        let is_wanted =
            outer_key.is_none() && self.keys.iter().any(|wanted| wanted.eq_ignore_ascii_case(&key));
        self.has_found_key |= is_wanted;
        self.open[depth] = is_wanted || is_index(&key) && self.open[depth - 1];
        self.open_keys[depth] = Some(key);
        Ok(())
    }

    fn check_ending(&self) -> Fallible<()> {
        if self.parser.is_some() {
            let problem = "the JSON stops before its closing bracket; is the file cut short?";
            return Err(Fault::input(self.sheet.lines.place(), problem));
        }
        let Some(key) = self.keys.first().filter(|_| !self.has_found_key) else { return Ok(()) };
        let problem = format!("the JSON has no key {}", quoted(key));
        Err(Fault::input(self.sheet.lines.name(), problem).about(COLUMN))
    }
}
