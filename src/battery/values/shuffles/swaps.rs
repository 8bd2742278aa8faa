//! The partners that one way of writing Fisher and Yates's shuffle must have drawn. They are
//! independent and uniform, so the bets on them all multiply, and a biased draw shows directly.
//!
//! A swap is known by its *reach*: the partner is a number from 0 up to that, which is the place
//! itself. The upward shuffle is seen in a mirror, so that it is like the downward one.

use super::{
    cycles::NEVER_ITSELF,
    naming::places,
    orderings::{Orderings, Shuffle},
};
use crate::{
    battery::values::{
        ValueView,
        bands::Bands,
        bets::{Bet, BetKind},
        wording::{happened, with_cause},
    },
    stats::Hits,
};

/// Each swap's partners are counted in at most this many columns. Where there are more, the last
/// column is the place itself, and the others are bands of the rest.
const COLUMNS: usize = 128;
/// A large deck has fewer columns, to bound the memory.
const MOST_CELLS: usize = 1 << 17;

pub(super) struct Swaps {
    shuffle: Shuffle,
    /// For each reach, the bands of the partners other than the place itself.
    bands: Vec<Bands>,
    columns: usize,
    decks: u64,
    /// For each reach, and each column.
    counts: Vec<u64>,
}

/// Some partners of one swap, and how often they were drawn.
struct Cell {
    reach: usize,
    first: u64,
    last: u64,
    hits: Hits,
}

impl Cell {
    fn is_itself(&self) -> bool {
        self.first == self.reach as u64
    }

    /// Which of so many equal `parts` of the swap's partners the middle of these is in.
    fn part(&self, parts: usize) -> usize {
        (self.first + self.last + 1) as usize * parts / (2 * (self.reach + 1))
    }
}

impl Swaps {
    pub fn new(shuffle: Shuffle, cards: usize) -> Self {
        Self::with_columns(shuffle, cards, COLUMNS.min(cards).min(MOST_CELLS / cards))
    }

    fn with_columns(shuffle: Shuffle, cards: usize, columns: usize) -> Self {
        let bands = (0..cards as u64)
            .map(|reach| Bands::new(reach.saturating_sub(1), columns - 1))
            .collect();
        Self { shuffle, bands, columns, decks: 0, counts: vec![0; cards * columns] }
    }

    fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        for (reach, row) in self.counts.chunks(self.columns).enumerate().skip(1) {
            let bands = self.bands[reach];
            let others = (0..bands.count()).map(|band| (bands.first(band), bands.last(band)));
            let itself = (reach as u64, reach as u64);
            cells.extend(others.chain([itself]).zip(row).map(|((first, last), &count)| {
                let share = (last - first + 1) as f64 / (reach + 1) as f64;
                Cell { reach, first, last, hits: Hits::new(count, self.decks as f64 * share) }
            }));
        }
        cells
    }

    /// The places, as the user counts them, that the view has from `first` to `last`.
    fn places(&self, first: u64, last: u64) -> String {
        let end = self.bands.len() as u64 - 1;
        if self.shuffle == Shuffle::Upwards {
            places(end - last, end - first)
        } else {
            places(first, last)
        }
    }

    /// A bet on the cells, added up by `group_of` each. `what` happened to a group, and may have a
    /// cause.
    fn bet_on_groups<'a>(
        &'a self,
        cells: &[Cell],
        group_of: &dyn Fn(&Cell) -> usize,
        what: impl Fn(usize, Hits) -> (String, Option<&'static str>) + 'a,
    ) -> Bet<'a> {
        let mut groups = Vec::new();
        for cell in cells {
            let group = group_of(cell);
            groups.resize(groups.len().max(group + 1), Hits::default());
            groups[group].add(cell.hits);
        }
        Bet::on_cells(BetKind::Table, groups, move |group, hits| {
            let (what, cause) = what(group, hits);
            with_cause(happened(&format!("{}, {what}", self.shuffle.introduction()), hits), cause)
        })
    }

    fn bet_on_each(&self, cells: &[Cell]) -> Bet<'_> {
        let starts = |cell: &Cell| {
            cell.reach * self.columns + column_of(&self.bands, cell.reach, cell.first)
        };
        self.bet_on_groups(cells, &starts, move |at, hits| {
            let (reach, column) = ((at / self.columns).max(1), at % self.columns);
            let own = self.places(reach as u64, reach as u64);
            let bands = self.bands[reach];
            let is_skipped = self.counts[reach * self.columns + bands.count()] == self.decks;
            let skipped =
                is_skipped.then_some("that swap may be skipped, as by a loop that stops one short");
            if column < bands.count() {
                let partner = self.places(bands.first(column), bands.last(column));
                return (format!("{own} took {partner}"), skipped);
            }
            (format!("{own} kept its card"), skipped.or((hits.seen == 0.0).then_some(NEVER_ITSELF)))
        })
    }

    /// A bet on which of so many equal `parts` of its range a partner is in, for each of so many
    /// `bands` of the swaps.
    fn bet_on_parts(&self, cells: &[Cell], bands: usize, parts: usize) -> Bet<'_> {
        let reaches = Bands::new(self.bands.len() as u64 - 2, bands);
        let group = |cell: &Cell| reaches.of(cell.reach as u64 - 1) * parts + cell.part(parts);
        self.bet_on_groups(cells, &group, move |at, hits| {
            let (band, part) = (at / parts, at % parts);
            let part = if self.shuffle == Shuffle::Upwards { parts - 1 - part } else { part };
            let own = self.places(reaches.first(band) + 1, reaches.last(band) + 1);
            let whence = match (parts, part) {
                (2, 0) => "the first half".into(),
                (2, _) => "the second half".into(),
                _ => format!("part {} of {parts}", part + 1),
            };
            let favours_low = (2 * part < parts) == (hits.ratio() > 1.0);
            let is_slight = (0.8..1.25).contains(&hits.ratio());
            let cause = (favours_low && is_slight).then_some(
                "low partners are favoured, as by a small random number modulo the range",
            );
            (format!("{own} took a partner from {whence} of the range"), cause)
        })
    }
}

#[inline(always)]
fn column_of(bands: &[Bands], reach: usize, partner: u64) -> usize {
    if partner == reach as u64 { bands[reach].count() } else { bands[reach].of(partner) }
}

impl ValueView<Orderings> for Swaps {
    fn read(&mut self, orderings: &Orderings) {
        let size = orderings.size;
        for partners in orderings.partners_of(self.shuffle).chunks(size) {
            let rows = self.counts.chunks_exact_mut(self.columns).zip(partners);
            if self.columns == size {
                rows.for_each(|(row, &partner)| row[usize::from(partner)] += 1);
            } else {
                for (reach, (row, &partner)) in rows.enumerate() {
                    row[column_of(&self.bands, reach, partner.into())] += 1;
                }
            }
        }
        self.decks += orderings.decks();
    }

    fn bets(&self) -> Vec<Bet<'_>> {
        let cells = self.cells();
        // A swap's nearest and furthest partner, whatever its place. Slips by one show there.
        let end_of = |cell: &Cell| {
            if cell.is_itself() {
                0
            } else if cell.first == 0 {
                1
            } else {
                2
            }
        };
        let at_ends = self.bet_on_groups(&cells, &end_of, |end, hits| match end {
            0 => ("a place kept its card".into(), (hits.seen == 0.0).then_some(NEVER_ITSELF)),
            1 => {
                let cause = match hits.ratio() {
                    0.0 if self.shuffle == Shuffle::Upwards => {
                        Some("the last place may be left out of the draw")
                    }
                    0.0 => Some("the first place may be left out of the draw"),
                    0.3..0.7 => Some("the partner may be rounded, which halves the ends' shares"),
                    _ => None,
                };
                ("a place took its furthest partner".into(), cause)
            }
            _ => ("a place took a partner that was not at either end of its range".into(), None),
        });
        let in_parts = [(1, 2), (1, 16), (4, 4), (256, 2)]
            .map(|(bands, parts)| self.bet_on_parts(&cells, bands, parts));
        [self.bet_on_each(&cells), at_ends].into_iter().chain(in_parts).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battery::values::{shuffles::testing::on_every_input, testing::assert_fair_bets};

    #[test]
    fn the_bets_are_fair_for_each_shuffle_and_with_shared_columns() {
        for shuffle in Shuffle::ALL {
            assert_fair_bets(on_every_input(3, 3, || Swaps::new(shuffle, 3)));
            assert_fair_bets(on_every_input(5, 1, || Swaps::with_columns(shuffle, 5, 3)));
        }
    }

    #[test]
    fn each_shuffle_is_undone_into_its_own_draws() {
        let partners = [0, 0, 2, 1, 4, 2];
        for shuffle in Shuffle::ALL {
            let mut deck = Vec::from_iter(0..6);
            for step in 1..6 {
                match shuffle {
                    Shuffle::Downwards => deck.swap(6 - step, partners[6 - step]),
                    Shuffle::Upwards => deck.swap(step - 1, 5 - partners[6 - step]),
                    Shuffle::InsideOut => deck.swap(step, partners[step]),
                }
            }
            let mut swaps = Swaps::new(shuffle, 6);
            swaps.read(&Orderings::new(deck, 6));
            assert!(
                (1..6).all(|reach| swaps.counts[6 * reach + partners[reach]] == 1),
                "{shuffle:?}"
            );
        }
    }
}
