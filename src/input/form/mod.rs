//! Decides what a file holds, from its start and the options. Nothing else in `input/` guesses.
//!
//! 1. `kind` tells text, JSON, arrays and raw bytes apart, and `table` finds a text's chosen columns.
//! 2. `start` reads the first rows, and gives them all as text.
//! 3. `symbols`, `words`, `integers` or `decks` finds their notation.
//! 4. `titles` finds the lines before the data, and `labels` any columns that are not data.
//!
//! Where two readings are both likely, it refuses, and names the option that settles it.

mod counting;
mod decks;
mod dieharder;
mod floats;
mod integers;
mod kind;
mod labels;
mod preview;
mod split_cards;
mod start;
mod symbols;
mod table;
mod titles;
mod unasked;
mod widths;
mod words;

pub(super) use decks::{DeckForm, of_decks};
pub(super) use integers::of_integers;
pub(super) use kind::decoded;
pub(crate) use preview::first_cells_of_columns;
pub(super) use symbols::{Purpose, of_symbols};
pub(super) use words::{WordForm, of_words};

use super::pieces::Pieces;

/// A file whose form has been decided. The user is told of that through the notes.
pub(super) struct Opened<Notation> {
    pub notation: Notation,
    /// These begin at the data, and have only its columns.
    pub pieces: Pieces,
}
