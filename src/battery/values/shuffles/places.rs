//! Which card comes to which place: one by one, in blocks, and by how far it has moved.
//!
//! One block's count is fair by itself. But the blocks of a deck depend on each other, so a bet on
//! many at once turns the cards up one by one instead. Each card that has not yet come is as likely
//! as any other to come next. A card is still to come at a place if it lies there or later. So the
//! table's counts, added up from that place on, give those chances too.

use super::{
    naming::{Naming, places},
    orderings::Orderings,
};
use crate::{
    battery::values::{
        ValueView,
        bands::Bands,
        bets::{Bet, BetKind, furthest},
        wording::happened,
    },
    numbers::digits::counted,
    stats::Hits,
};

/// The table has a column for each item or, if there are more than this, for a band of them.
const MOST_COLUMNS: usize = 256;
/// A large deck has fewer columns, to bound the memory.
const MOST_CELLS: usize = 1 << 18;
/// The most bands of places, and of columns, in each way of cutting the table into blocks.
const BLOCKINGS: [(usize, usize); 6] = [(4096, 256), (16, 16), (4, 4), (2, 2), (256, 2), (2, 256)];
/// The most bands in each way of grouping the distances that cards have moved.
const MOVE_BANDS: [usize; 2] = [256, 16];

pub(super) struct Places {
    naming: Naming,
    /// The items that share each column of the table.
    columns: Bands,
    column_of_card: Vec<u8>,
    decks: u64,
    /// The table: a row for each place, with how often each column's cards came there.
    counts: Vec<u64>,
}

/// One cell of the table, as it is bet on by itself, and as it is with others.
#[derive(Clone, Copy, Default)]
struct Cell {
    alone: Hits,
    in_turn: Hits,
}

impl Places {
    pub fn new(naming: Naming) -> Self {
        let most = MOST_COLUMNS.min(MOST_CELLS / naming.cards());
        Self::with_columns(naming, most)
    }

    fn with_columns(naming: Naming, most: usize) -> Self {
        let columns = Bands::new(naming.copies().len() as u64 - 1, most);
        let column_of_card =
            naming.item_of_card.iter().map(|&item| columns.of(item.into()) as u8).collect();
        Self {
            counts: vec![0; naming.cards() * columns.count()],
            naming,
            columns,
            column_of_card,
            decks: 0,
        }
    }

    /// The table, added up into so many `groups` by the group of each place and column.
    fn grouped(&self, groups: usize, group_of: &dyn Fn(usize, usize) -> usize) -> Vec<Cell> {
        let cards = self.naming.cards();
        let widths = Vec::from_iter(self.column_of_card.chunk_by(u8::eq).map(<[u8]>::len));
        let mut to_come = Vec::from_iter(widths.iter().map(|&width| self.decks * width as u64));
        let mut cells = vec![Cell::default(); groups];
        for (place, row) in self.counts.chunks(widths.len()).enumerate() {
            let per_card = self.decks as f64 / cards as f64;
            let per_card_to_come = 1.0 / (cards - place) as f64;
            for (column, &count) in row.iter().enumerate() {
                let cell = &mut cells[group_of(place, column)];
                cell.alone.add(Hits::new(count, per_card * widths[column] as f64));
                cell.in_turn.add(Hits::new(count, per_card_to_come * to_come[column] as f64));
                to_come[column] -= count;
            }
        }
        cells
    }

    fn bets_on_blocks(&self, (most_rows, most_columns): (usize, usize)) -> [Bet<'_>; 2] {
        let rows = Bands::new(self.naming.cards() as u64 - 1, most_rows);
        let across = Bands::new(self.columns.count() as u64 - 1, most_columns);
        let width = across.count();
        let block =
            |place: usize, column: usize| rows.of(place as u64) * width + across.of(column as u64);
        let (alone, in_turn) = split(self.grouped(rows.count() * width, &block));
        let at = furthest(&alone);
        let hits = alone[at];
        let finding = move || {
            let first = self.columns.first(across.first(at % width) as usize);
            let last = self.columns.last(across.last(at % width) as usize);
            let to = places(rows.first(at / width), rows.last(at / width));
            happened(&format!("{} came to {to}", self.naming.items(first, last)), hits)
        };
        [Bet::new(BetKind::AnyCell(alone), finding), Bet::new(BetKind::Table(in_turn), finding)]
    }

    /// The cells by how many places further on their cards have come, going round from the last
    /// place to the first. A column counts as its middle card.
    fn by_move(&self, bands: Bands) -> Vec<Cell> {
        let cards = self.naming.cards();
        let middles = Vec::from_iter((0..self.columns.count() as u16).map(|column| {
            let start =
                |column: u16| self.column_of_card.partition_point(|&of| u16::from(of) < column);
            (start(column) + start(column + 1) - 1) / 2
        }));
        self.grouped(bands.count(), &|place, column| {
            bands.of(((cards + place - middles[column]) % cards) as u64)
        })
    }

    fn bet_on_moves(&self, most_bands: usize) -> Bet<'_> {
        let cards = self.naming.cards();
        let bands = Bands::new(cards as u64 - 1, most_bands);
        let (alone, in_turn) = split(self.by_move(bands));
        let at = furthest(&alone);
        let hits = alone[at];
        Bet::new(BetKind::Table(in_turn), move || {
            let (first, last) = (bands.first(at) as usize, bands.last(at) as usize);
            let (near, far, way) = if first + last < cards {
                (first, last, "later")
            } else {
                (cards - last, cards - first, "earlier")
            };
            let about = if self.columns.count() < cards { "about " } else { "" };
            let what = match (near, far) {
                (0, 0) => format!("a card stayed {about}in its place"),
                _ if near == far => {
                    format!(
                        "a card came {about}{} {way}, going round,",
                        counted(far as u64, "place")
                    )
                }
                _ => format!("a card came {about}{near} to {far} places {way}, going round,"),
            };
            happened(&what, hits)
        })
    }
}

fn split(cells: Vec<Cell>) -> (Vec<Hits>, Vec<Hits>) {
    cells.into_iter().map(|cell| (cell.alone, cell.in_turn)).unzip()
}

impl ValueView<Orderings> for Places {
    fn read(&mut self, orderings: &Orderings) {
        let width = self.columns.count();
        for deck in orderings.cards.chunks(orderings.size) {
            for (row, &card) in self.counts.chunks_exact_mut(width).zip(deck) {
                row[usize::from(self.column_of_card[usize::from(card)])] += 1;
            }
        }
        self.decks += orderings.decks();
    }

    fn bets(&self) -> Vec<Bet<'_>> {
        let blocks = BLOCKINGS.into_iter().flat_map(|blocking| self.bets_on_blocks(blocking));
        blocks.chain(MOVE_BANDS.map(|most| self.bet_on_moves(most))).collect()
    }

    /// Drawing each partner from the whole deck makes a step in the table along its diagonal: a card
    /// comes just to one side of its place about a third more often than just to the other.
    fn diagnosis(&self) -> Option<&'static str> {
        let cards = self.naming.cards();
        let moves = self.by_move(Bands::new(cards as u64 - 1, cards));
        // The step fades with distance, so only moves of up to an eighth of the deck are compared.
        let reach = cards.div_ceil(8).min((cards - 1) / 2);
        let [later, earlier] = [&moves[1..=reach], &moves[cards - reach..]].map(|side| {
            let mut sum = Hits::default();
            side.iter().for_each(|cell| sum.add(cell.alone));
            sum
        });
        let step = (later.ratio() / earlier.ratio()).ln().abs();
        // About 3.5 standard errors. A much smaller or larger step is some other fault's.
        let is_sure = step * later.expected.sqrt() > 5.0;
        let cause =
            "that fits swaps whose partners are drawn from the whole deck, not from what is left";
        (is_sure && (0.1..0.5).contains(&step)).then_some(cause)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battery::values::{
        shuffles::testing::{items, on_every_input},
        testing::assert_fair_bets,
    };

    #[test]
    fn the_bets_are_fair_with_equal_cards_and_with_shared_columns() {
        for (deck, decks, columns) in
            [("abc", 3, 3), ("abcde", 1, 5), ("aabbb", 1, 2), ("abcde", 1, 3)]
        {
            let make = || Places::with_columns(Naming::of_items(&items(deck)), columns);
            assert_fair_bets(on_every_input(deck.len(), decks, make));
        }
    }
}
