//! The pieces of JSON. A row is a list or an object that has wanted values of its own. What stands
//! outside those, such as a title, is a line as in any text.

use super::{
    Piece, PieceReader, Place, Sheet,
    json_walk::{JsonStep, JsonWalk},
};
use crate::{error::Fallible, input::Notes};

/// A piece ends after about this much text.
const MOST_TEXT: usize = 1 << 16;

pub(in crate::input) struct JsonPieces {
    walk: JsonWalk,
    /// A step that belongs to the next piece.
    held_back: Option<JsonStep>,
    rows: u64,
}

impl JsonPieces {
    /// With no `keys`, all values are wanted.
    pub fn new(sheet: Sheet, keys: Vec<String>) -> Self {
        Self { walk: JsonWalk::new(sheet, keys), held_back: None, rows: 0 }
    }
}

impl PieceReader for JsonPieces {
    fn read(&mut self, piece: &mut Piece, notes: &mut Notes) -> Fallible<bool> {
        piece.place = Place::Row(self.rows + 1);
        piece.ends_row = false;
        while piece.text.len() < MOST_TEXT && !piece.ends_row {
            match self.held_back.take().map_or_else(|| self.walk.step(notes), Ok)? {
                step @ (JsonStep::String | JsonStep::Number) => {
                    let is_number = step == JsonStep::Number;
                    if !piece.text.is_empty() && piece.are_cells_numbers != is_number {
                        self.held_back = Some(step);
                        break;
                    }
                    piece.are_cells_numbers = is_number;
                    piece.push_cell(&self.walk.found);
                }
                JsonStep::Outside => {
                    piece.push_text(self.walk.found.trim_ascii());
                    piece.is_whole_line = true;
                    piece.place = Place::Line(self.walk.sheet.lines.number());
                    piece.ends_row = self.walk.sheet.lines.ends_line();
                    return Ok(true);
                }
                JsonStep::Close => piece.ends_row = true,
                JsonStep::EndOfFile => return Ok(false),
            }
        }
        self.rows += u64::from(piece.ends_row && !piece.text.is_empty());
        Ok(true)
    }
}
