//! The rows of `best`. In each, `exact` is the chance that the row's `pattern` wins.

use super::cells::{CsvRow, CsvRows, DRAW, WIN, add_chance, text};
use crate::{
    exact::{Opening, Openings, Replies, Reply},
    numbers::fraction::Fraction,
};

/// A row for each reply to one pattern.
pub fn reply_rows(found: &Replies) -> CsvRows<'_> {
    Box::new(found.replies.iter().map(|reply| {
        let mut row = vec![("pattern", text(&reply.pattern))];
        add_rank_and_chances(&mut row, reply, &reply.win);
        row
    }))
}

/// A row for each reply to each opening.
pub fn opening_rows(found: &Openings) -> CsvRows<'_> {
    Box::new(
        found.openings.iter().flat_map(|opening| {
            opening.replies.iter().map(move |reply| opening_row(opening, reply))
        }),
    )
}

fn opening_row(opening: &Opening, reply: &Reply) -> CsvRow {
    let mut row = vec![("pattern", text(&opening.pattern)), ("reply", text(&reply.pattern))];
    // The opening wins when the reply loses.
    add_rank_and_chances(&mut row, reply, &reply.loss);
    row
}

fn add_rank_and_chances(row: &mut CsvRow, reply: &Reply, win: &Fraction) {
    row.push(("rank", reply.rank.to_string()));
    add_chance(row, WIN, win);
    add_chance(row, DRAW, &reply.draw);
}
