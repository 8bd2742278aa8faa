//! A file's pieces, of which the first are read ahead, so that titles can be told from data.

use std::collections::VecDeque;

use super::{
    pieces::{self, Piece, PieceReader},
    text::{self, CELL_BREAK, Splitting},
};
use crate::{
    error::{Fallible, Fault, Message, quoted},
    input::{Layout, Notes, open_file::OpenFile, sheet::MOST_TITLES},
};

pub(super) struct Rows {
    pub name: String,
    reader: Box<dyn PieceReader>,
    /// The pieces that have been read ahead, and any fault after them.
    pub ahead: VecDeque<Piece>,
    fault: Option<Fault>,
    /// The last title that was dropped, which may be a row of headings.
    pub heading: Option<String>,
    titles: usize,
    /// Whether each line begins with a row number, under an empty heading.
    has_row_numbers: bool,
    is_mid_row: bool,
}

impl Rows {
    pub fn open(input: OpenFile, layout: &Layout, may_be_negative: bool) -> Fallible<Self> {
        Ok(Self {
            name: input.name.clone(),
            reader: pieces::open(input, layout, may_be_negative)?,
            ahead: VecDeque::new(),
            fault: None,
            heading: None,
            titles: 0,
            has_row_numbers: false,
            is_mid_row: false,
        })
    }

    /// Reads ahead until so many `pieces` and `items` are at hand, or the file ends. A fault is kept
    /// until it is reached, unless it comes before any data.
    pub fn read_ahead(&mut self, pieces: usize, items: usize, notes: &mut Notes) -> Fallible<()> {
        let size = |piece: &Piece| piece.numbers.len() + Splitting::Words.items(&piece.text).len();
        let mut at_hand: usize = self.ahead.iter().map(size).sum();
        while (self.ahead.len() < pieces || at_hand < items) && self.fault.is_none() {
            let mut piece = Piece::default();
            match self.read_from_file(&mut piece, notes) {
                Ok(true) => at_hand += size(&piece),
                Ok(false) => break,
                Err(fault) if self.ahead.is_empty() => return Err(fault),
                Err(fault) => {
                    self.fault = Some(fault);
                    break;
                }
            }
            self.ahead.push_back(piece);
        }
        Ok(())
    }

    /// Drops the first rows for as long as they may be titles and `is_title` says so. That is given
    /// the pieces from the row in question on.
    pub fn drop_titles(&mut self, is_title: &dyn Fn(&[Piece]) -> bool, notes: &mut Notes) {
        while let [first, next, ..] = self.ahead.make_contiguous()
            && first.place.is_line()
            && first.ends_row
            && self.titles < MOST_TITLES
        {
            let heads_row_numbers = !self.has_row_numbers
                && text::has_empty_first_cell(&first.text)
                && !text::has_empty_first_cell(&next.text);
            if !heads_row_numbers && !is_title(self.ahead.make_contiguous()) {
                break;
            }
            self.drop_first("title line", notes);
            self.titles += 1;
            if heads_row_numbers {
                self.has_row_numbers = true;
                let mut is_mid_row = false;
                for piece in &mut self.ahead {
                    drop_row_number(piece, &mut is_mid_row);
                }
            }
        }
    }

    /// Drops any row numbers, with the headings that show them to be that.
    pub fn drop_row_numbers(&mut self, notes: &mut Notes) {
        self.drop_titles(&|_| false, notes);
    }

    /// Drops the first piece, with a note that says `what` it was taken for.
    pub fn drop_first(&mut self, what: &str, notes: &mut Notes) {
        let Some(piece) = self.ahead.pop_front() else { return };
        let text = piece.text.replace(CELL_BREAK, ",");
        let place = piece.place.within(&self.name, 0);
        notes.push(format!("{place}: skipped the {what} {}", quoted(text.trim())));
        self.heading = Some(text);
    }

    /// Makes `piece` the next; `false` at the end.
    pub fn read(&mut self, piece: &mut Piece, notes: &mut Notes) -> Fallible<bool> {
        if let Some(next) = self.ahead.pop_front() {
            *piece = next;
            return Ok(true);
        }
        self.fault.take().map_or_else(|| self.read_from_file(piece, notes), Err)
    }

    /// As [`PieceReader::offer_lines`], if those come next and are all data.
    pub fn offer_lines(&mut self, take: &mut dyn FnMut(&[u8]) -> bool) -> Fallible<bool> {
        let are_next = self.ahead.is_empty() && self.fault.is_none();
        Ok(are_next && !self.has_row_numbers && self.reader.offer_lines(take)?)
    }

    /// Passes over empty rows.
    fn read_from_file(&mut self, piece: &mut Piece, notes: &mut Notes) -> Fallible<bool> {
        loop {
            piece.numbers.clear();
            piece.text.clear();
            if !self.reader.read(piece, notes)? {
                return Ok(false);
            }
            let was_mid_row = self.is_mid_row;
            if self.has_row_numbers {
                drop_row_number(piece, &mut self.is_mid_row);
            }
            self.is_mid_row = !piece.ends_row;
            if was_mid_row || !piece.numbers.is_empty() || !text::is_blank(&piece.text) {
                return Ok(true);
            }
        }
    }

    /// What is wrong at the `value`th value of the `piece`.
    pub fn fault(&self, piece: &Piece, value: usize, problem: Message) -> Fault {
        Fault::input(piece.place.within(&self.name, value), problem)
    }
}

fn drop_row_number(piece: &mut Piece, is_mid_row: &mut bool) {
    if !std::mem::replace(is_mid_row, !piece.ends_row) {
        piece.text.drain(..piece.text.len() - text::after_first_cell(&piece.text).len());
    }
}
