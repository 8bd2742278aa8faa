//! What the generator test reads other than bits: whole numbers in a range, and shuffles.

mod integers;
mod items;
mod range;
mod shuffles;

pub(crate) use items::Items;
pub(super) use items::plain_name;
pub(crate) use range::ValueRange;

use super::{
    Layout, Notes,
    cutoff::Cutoff,
    form::{self, Purpose},
    open_file::OpenFile,
    symbols::{self, Reached, RowReader},
};
use crate::{
    error::{Fallible, Fault},
    game::faces,
    options::{BY_COLUMN, COLUMN, SKIP},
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

/// A die's throws.
impl Supply for Box<dyn RowReader> {
    fn append(&mut self, values: &mut Vec<u64>, notes: &mut Notes) -> Fallible<bool> {
        let mut symbols = Vec::new();
        let reached = self.read(&mut symbols, notes)?;
        values.extend(symbols.into_iter().map(u64::from));
        Ok(reached != Reached::EndOfFile)
    }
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
                    Some(faces) => {
                        notes.extend(faces::note(faces));
                        layout.allow_only(&[COLUMN, BY_COLUMN, SKIP], &name, "named faces")?;
                        Box::new(symbols::reader(form::of_symbols(
                            input,
                            Purpose::Throws(faces),
                            layout,
                            &mut notes,
                        )?))
                    }
                    None => Box::new(integers::Integers::new(
                        form::of_integers(input, &range, layout, &mut notes)?.pieces,
                        &range,
                        &layout.skip,
                    )),
                };
                let what = range.description();
                (supply, Domain::Range(range), what)
            }
            Contents::Shuffles { deck } => {
                let shuffles =
                    shuffles::Shuffles::new(form::of_decks(input, deck, layout, &mut notes)?);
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
    pub fn take_notes(&mut self) -> Notes {
        std::mem::take(&mut self.notes)
    }
}
