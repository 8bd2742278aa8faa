use std::{
    borrow::Cow,
    io::{self, BufRead, BufReader},
};

use crate::{
    error::{Fallible, Fault},
    input::open_file::OpenFile,
    sim::stream::symbols::CHUNK,
};

/// A text's lines, however they end. A very long line comes in pieces, cut between words.
pub(in crate::input) struct Lines {
    name: String,
    reader: Box<dyn BufRead + Send>,
    piece: Vec<u8>,
    /// The start of the next piece of the same line.
    carried: Vec<u8>,
    number: u64,
    ends_line: bool,
    after_carriage_return: bool,
}

impl Lines {
    pub fn new(input: OpenFile) -> Self {
        let name = input.name.clone();
        let text = input.into_text();
        Self {
            name,
            reader: Box::new(BufReader::with_capacity(CHUNK, text)),
            piece: Vec::new(),
            carried: Vec::new(),
            number: 0,
            ends_line: true,
            after_carriage_return: false,
        }
    }

    /// Moves to the next piece; `false` at the end.
    pub fn advance(&mut self) -> Fallible<bool> {
        let starts_line = self.ends_line;
        let found = self.read_piece().map_err(Fault::reading(&self.name))?;
        self.number += u64::from(found && starts_line);
        Ok(found)
    }

    fn read_piece(&mut self) -> io::Result<bool> {
        self.piece.clear();
        self.piece.append(&mut self.carried);
        while self.piece.len() < CHUNK {
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() {
                let is_mid_line = !std::mem::replace(&mut self.ends_line, true);
                return Ok(is_mid_line || !self.piece.is_empty());
            }
            let start =
                usize::from(std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n');
            let end = memchr::memchr2(b'\n', b'\r', &buffer[start..]);
            let end = end.map_or(buffer.len(), |length| start + length);
            self.piece.extend(&buffer[start..end]);
            let ending = buffer.get(end).copied();
            self.reader.consume(end + usize::from(ending.is_some()));
            if let Some(ending) = ending {
                self.ends_line = true;
                self.after_carriage_return = ending == b'\r';
                return Ok(true);
            }
        }
        let last = |wanted: fn(u8) -> bool| {
            self.piece.iter().rev().take(256).position(|&byte| wanted(byte))
        };
        let between_words = last(|byte| b" \t,;|".contains(&byte));
        let between_characters = || last(|byte| byte & 0xc0 != 0x80).map(|back| back + 1);
        let back = between_words.or_else(between_characters).unwrap_or(0);
        self.carried = self.piece.split_off(self.piece.len() - back);
        self.ends_line = false;
        Ok(true)
    }

    /// Offers the whole lines that are at hand to `take`, all at once, and passes over them if it
    /// returns `true`.
    pub fn offer(&mut self, take: &mut dyn FnMut(&[u8]) -> bool) -> Fallible<bool> {
        let buffer = self.reader.fill_buf().map_err(Fault::reading(&self.name))?;
        let length = buffer.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        let lines = &buffer[..length];
        if !self.ends_line || lines.is_empty() || !take(lines) {
            return Ok(false);
        }
        let count = |end: u8| lines.iter().map(|&byte| u32::from(byte == end)).sum::<u32>();
        let has_ended = std::mem::take(&mut self.after_carriage_return) && lines[0] == b'\n';
        let pairs: u32 =
            lines.iter().zip(&lines[1..]).map(|pair| u32::from(pair == (&b'\r', &b'\n'))).sum();
        self.number += u64::from(count(b'\n') + count(b'\r') - pairs - u32::from(has_ended));
        self.reader.consume(length);
        Ok(true)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.piece
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.piece)
    }

    pub fn ends_line(&self) -> bool {
        self.ends_line
    }

    /// The present line's, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn place(&self) -> String {
        format!("{}, line {}", self.name, self.number)
    }
}
