//! A table with a cell for each pair of patterns.
//!
//! On its own, a matrix says how the row fares against the column. Beside a heat map it is
//! transposed, since the map has my choice across and my opponent's down.

use crate::{
    game::Rules,
    report::document::model::{Medium, Phrase, Table},
};

/// The axes of a heat map, and of the matrix beside it.
pub const ACROSS_AXIS_NAME: &str = "My choice";
pub const DOWN_AXIS_NAME: &str = "Opponent's choice";

/// Two patterns of one length draw only if the game can end first, or each has a coin of its own.
pub fn pairs_can_draw(rules: &Rules) -> bool {
    rules.horizon().is_some() || rules.own_coins()
}

/// The words with which a caption says how to read a cell: "the row beats the column".
pub fn cell_meaning(medium: Medium, verb: &str) -> String {
    if medium.has_heat_maps {
        format!("my choice (across) {verb} my opponent's (down)")
    } else {
        format!("the row {verb} the column")
    }
}

/// `cell` is given the numbers of a pattern and of its opponent.
pub fn pair_matrix(
    medium: Medium,
    caption: &str,
    patterns: &[String],
    cell: &dyn Fn(usize, usize) -> Option<Phrase>,
) -> Table {
    let spanning_heading = medium.has_heat_maps.then_some(ACROSS_AXIS_NAME);
    let corner = if medium.has_heat_maps { DOWN_AXIS_NAME } else { "" };
    let mut table =
        Table { spanning_heading, ..Table::captioned(caption) }.left(corner, patterns.to_vec());
    for (column, heading) in patterns.iter().enumerate() {
        let cell_in =
            |row| if medium.has_heat_maps { cell(column, row) } else { cell(row, column) };
        table = table.right(heading, (0..patterns.len()).map(cell_in));
    }
    table
}
