//! The views of shuffles.
//!
//! Most read `orderings`, in which a card is known by its place in the starting order. They are
//! shown each deck twice: against that order, and against the deck before. A program that shuffles
//! one array again and again shows its fault only in the second.

mod copies;
mod cycles;
mod laws;
mod naming;
mod neighbours;
mod orderings;
mod orders;
mod partners;
mod places;
mod repeats;
mod rising;
mod swap_runs;
mod swaps;

use self::{
    naming::Naming,
    orderings::{Labeller, Orderings, Shuffle},
};
use super::{Lineup, Views, bands::Bands, fair_bits::FairBits};
use crate::{
    battery::{RngReport, ShuffleCounts, standing::Standing},
    input::Items,
};

/// The report counts cards and places in at most this many bands.
const REPORTED_BANDS: usize = 64;
const FROM_THE_DECK_BEFORE: &str = "taking each deck as a shuffle of the one before, ";

pub(super) struct ShuffleViews {
    items: Items,
    labeller: Labeller,
    /// These read the items as they are, with equal ones not told apart.
    of_items: Lineup<[u16]>,
    of_orderings: Lineup<Orderings>,
    of_changes: Lineup<Orderings>,
    /// The places of the last deck's cards.
    last_places: Vec<u16>,
    bands: Bands,
    /// For each band of cards, and each of places.
    counts: Vec<u64>,
}

impl ShuffleViews {
    pub fn new(items: &Items) -> Self {
        let mut of_items = Lineup(Vec::new());
        if let Some(orders) = orders::Orders::new(Naming::of_items(items)) {
            of_items.add("orders", orders);
        }
        if let Some(repeats) = repeats::RepeatedDecks::new(items) {
            of_items.add("repeats", repeats);
        }
        if items.has_copies() {
            of_items.add("equal cards", copies::Copies::new(items));
        }
        let mut of_changes = lineup(&Naming::of_places(items.cards()));
        if let Some(orders) = orders::Orders::new(Naming::of_places(items.cards())) {
            of_changes.add("orders", orders);
        }
        let bands = Bands::new(items.cards() as u64 - 1, REPORTED_BANDS);
        Self {
            items: items.clone(),
            labeller: Labeller::new(items),
            of_items,
            of_orderings: lineup(&Naming::of_items(items)),
            of_changes,
            last_places: Vec::new(),
            bands,
            counts: vec![0; bands.count().pow(2)],
        }
    }

    fn weigh(&mut self) {
        let of_orderings = || self.of_orderings.diagnosis().or_else(|| self.of_changes.diagnosis());
        let diagnosis = self.of_items.diagnosis().or_else(of_orderings);
        self.of_items.weigh("", diagnosis);
        self.of_orderings.weigh("", diagnosis);
        self.of_changes.weigh(FROM_THE_DECK_BEFORE, diagnosis);
    }

    fn count_places(&mut self, orderings: &Orderings) {
        let bands = Vec::from_iter((0..orderings.size as u64).map(|place| self.bands.of(place)));
        let count = self.bands.count();
        let counts = &mut self.counts[..];
        for deck in orderings.cards.chunks(orderings.size) {
            for (&card, band) in deck.iter().zip(&bands) {
                counts[bands[usize::from(card)] * count + band] += 1;
            }
        }
    }
}

fn lineup(naming: &Naming) -> Lineup<Orderings> {
    let mut lineup = Lineup(Vec::new());
    lineup.add("cycles", cycles::Cycles::new(naming.cards()));
    if naming.cards() > 2 {
        lineup.add("places", places::Places::new(naming.clone()));
        lineup.add("neighbours", neighbours::Neighbours::new(naming.clone()));
        lineup.add("rising sequences", rising::Rising::new(naming.cards()));
        for shuffle in Shuffle::ALL {
            lineup.add("swaps", swaps::Swaps::new(shuffle, naming.cards()));
        }
        for shuffle in [Shuffle::Downwards, Shuffle::Upwards] {
            lineup.add("runs of swaps", swap_runs::SwapRuns::new(shuffle));
        }
    }
    lineup
}

impl Views for ShuffleViews {
    fn read(&mut self, values: &[u64], is_look: bool, bits: &mut FairBits) {
        let size = self.items.cards();
        let items = Vec::from_iter(values.iter().map(|&item| item as u16));
        self.of_items.read(&items);

        let orderings = Orderings::new(self.labeller.told_apart(items), size);
        let changes = orderings.changes(&mut self.last_places);
        self.of_orderings.read(&orderings);
        self.of_changes.read(&changes);
        if is_look {
            self.weigh();
        }
        self.count_places(&orderings);

        // In the order in which the usual shuffle draws them.
        let decks = orderings.partners.chunks(size);
        bits.add(decks.map(|partners| {
            partners
                .iter()
                .enumerate()
                .rev()
                .map(|(place, &partner)| (partner.into(), place as u64))
        }));
    }

    fn standings(&self) -> Vec<Standing<'_>> {
        let of_orderings = self.of_orderings.standings().chain(self.of_changes.standings());
        of_orderings.chain(self.of_items.standings()).collect()
    }

    fn add_counts(&self, report: &mut RngReport) {
        let Self { items, bands, counts, .. } = self;
        let name = |item: u16| items.names[usize::from(item)].clone();
        report.shuffles = Some(ShuffleCounts {
            starting_order: items.starting_order().into_iter().map(name).collect(),
            band_starts: (0..bands.count()).map(|band| bands.first(band) as usize).collect(),
            counts: counts.chunks(bands.count()).map(Vec::from).collect(),
        });
    }
}

#[cfg(test)]
mod testing {
    use super::*;
    use crate::{battery::values::ValueView, game::testing::sequences};

    /// Every order of the `items`, each once.
    pub fn orders_of(items: &[u16]) -> Vec<Vec<u16>> {
        let sorted = |deck: &[u16]| {
            let mut deck = deck.to_vec();
            deck.sort_unstable();
            deck
        };
        let all = sequences(usize::from(items[items.len() - 1]) + 1, items.len() as u32);
        let all = all.map(|deck| Vec::from_iter(deck.into_iter().map(|item| item as u16)));
        all.filter(|deck| sorted(deck) == items).collect()
    }

    /// Each way in which so many `decks` of the `items` can fall, one deck after another.
    pub fn every_input(items: &[u16], decks: u32) -> impl Iterator<Item = Vec<u16>> + use<> {
        let orders = orders_of(items);
        sequences(orders.len(), decks)
            .map(move |picks| picks.iter().flat_map(|&pick| orders[pick].clone()).collect())
    }

    /// A view that has read each way in which so many `decks` of so many different `cards` can fall.
    pub fn on_every_input<View: ValueView<Orderings>>(
        cards: usize,
        decks: u32,
        make: impl Fn() -> View,
    ) -> impl Iterator<Item = View> {
        every_input(&Vec::from_iter(0..cards as u16), decks).map(move |input| {
            let mut view = make();
            view.read(&Orderings::new(input, cards));
            view
        })
    }

    pub fn items(deck: &str) -> Items {
        Items::of(deck.chars().map(String::from).collect())
    }
}
