//! What the generator test reads other than bits: whole numbers in a range, and shuffles.
//!
//! Whatever the file's kind, `pieces` reads its rows as numbers or as text, and `rows` looks at the
//! first few to drop what is not data. `integers` or `shuffles` then checks each row. `unasked`
//! spots such files where they were given as bits.

mod die;
mod first_decks;
mod integers;
mod items;
mod misreadings;
mod pieces;
mod range;
mod rows;
mod shuffles;
mod text;
mod unasked;

pub(crate) use items::Items;
pub(crate) use range::ValueRange;
pub(super) use unasked::{
    advice_for_numbers, refuse_colours, refuse_decks_and_dice, refuse_raw_decks_and_dice,
};

use super::{Layout, Notes, cutoff::Cutoff, open_file::OpenFile};
use crate::{
    error::{Fallible, Fault},
    system::{location::Location, stop::Stop},
};

/// What the user says that a file holds.
#[derive(Clone, Debug)]
pub(crate) enum Contents {
    Range(ValueRange),
    /// `deck` cuts the items into rows, where the file's own rows are not the decks.
    Shuffles {
        deck: Option<usize>,
    },
}

/// What a stream's values are, once its file has been opened.
#[derive(Clone, Debug)]
pub(crate) enum Domain {
    /// Each value is given by how far it is above the lowest.
    Range(ValueRange),
    /// A deck is as many values as it has cards, each the number of one of the items.
    Shuffles(Items),
}

impl Domain {
    /// The values that count as one: a deck's cards, or a single number.
    pub fn width(&self) -> usize {
        match self {
            Self::Range(_) => 1,
            Self::Shuffles(items) => items.cards(),
        }
    }
}

/// Where a stream's values come from.
trait Supply {
    /// Appends the next few values; `false` at the end. Those before a fault are appended too.
    fn append(&mut self, values: &mut Vec<u64>, notes: &mut Notes) -> Fallible<bool>;
}

/// Whole numbers or shuffled decks, for the generator test.
pub(crate) struct ValueStream {
    pub domain: Domain,
    pub description: String,
    /// Whether it is a regular file or memory, which is sure to end.
    pub has_end: bool,
    supply: Box<dyn Supply>,
    /// Values that were read ahead, and any fault after them. That counts only once it is reached.
    ahead: Vec<u64>,
    fault: Option<Fault>,
    has_more: bool,
    notes: Notes,
}

impl ValueStream {
    pub fn open(
        location: &Location,
        contents: Contents,
        layout: &Layout,
        stop: &Stop,
    ) -> Fallible<Self> {
        let cutoff = Cutoff::default();
        cutoff.add_stop(stop);
        let input = OpenFile::open(location, &cutoff)?;
        let name = input.name.clone();
        let has_end = input.size.is_some();
        let mut notes = Notes::default();
        let (supply, domain, what): (Box<dyn Supply>, _, _) = match contents {
            Contents::Range(range) => {
                let supply: Box<dyn Supply> = match range.faces() {
                    Some(faces) => Box::new(die::Throws::open(input, faces, layout)?),
                    None => Box::new(integers::Integers::open(input, &range, layout, &mut notes)?),
                };
                let what = range.description();
                (supply, Domain::Range(range), what)
            }
            Contents::Shuffles { deck } => {
                let shuffles = shuffles::Shuffles::open(input, deck, layout, &mut notes)?;
                let items = shuffles.items().clone();
                let what = format!("shuffles of {} cards", items.cards());
                (Box::new(shuffles), Domain::Shuffles(items), what)
            }
        };
        Ok(Self {
            domain,
            description: format!("{name}, read as {what}"),
            has_end,
            supply,
            ahead: Vec::new(),
            fault: None,
            has_more: true,
            notes,
        })
    }

    /// The next `count` numbers or decks, or as many as are left.
    pub fn read(&mut self, count: usize) -> Fallible<Vec<u64>> {
        let wanted = count * self.domain.width();
        self.ahead.reserve(wanted);
        while self.ahead.len() < wanted && self.has_more {
            let appended = self.supply.append(&mut self.ahead, &mut self.notes);
            self.has_more = appended.unwrap_or_else(|fault| {
                self.fault = Some(fault);
                false
            });
        }
        if let Some(fault) = self.fault.take_if(|_| self.ahead.len() < wanted) {
            return Err(fault);
        }
        let later = self.ahead.split_off(wanted.min(self.ahead.len()));
        Ok(std::mem::replace(&mut self.ahead, later))
    }

    /// What the user should know of how the input was read.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.notes.take()
    }
}
