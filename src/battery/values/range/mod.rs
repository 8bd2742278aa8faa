//! The views of whole numbers in a range. Each reads them as offsets from the lowest.

mod classes;
mod counts;
mod echoes;
mod ends;
mod remainders;
mod runs;
mod stretches;
mod waits;

use self::classes::Classes;
use super::{
    Lineup, ValueView, Views,
    bands::Bands,
    bets::{Bet, BetKind},
    fair_bits::FairBits,
    repeats::{self, Repeats},
    wording::{about, with_cause},
};
use crate::{
    battery::{RangeBand, RangeCounts, RngReport, standing::Standing},
    input::ValueRange,
    numbers::digits::grouped,
};

/// The report counts the values in at most this many bands.
const REPORTED_BANDS: usize = 128;

pub(super) struct RangeViews {
    range: ValueRange,
    lineup: Lineup<[u64]>,
    bands: Bands,
    counts: Vec<u64>,
}

impl RangeViews {
    pub fn new(range: &ValueRange) -> Self {
        let bands = Bands::new(range.last, REPORTED_BANDS);
        Self { range: range.clone(), lineup: lineup(range), bands, counts: vec![0; bands.count()] }
    }
}

fn lineup(range: &ValueRange) -> Lineup<[u64]> {
    let mut lineup = Lineup(Vec::new());
    lineup.add("counts", counts::Counts::new(range));
    if range.last > 1 {
        lineup.add("ends", ends::Ends::new(range));
        lineup.add("stretches", stretches::Stretches::new(range));
        lineup.add("remainders", remainders::Remainders::new(range));
    }
    if range.size() as f64 >= repeats::FEWEST_KEYS {
        lineup.add("repeats", RepeatedValues(Repeats::new(range.size() as f64)));
    }
    lineup.add("waits", waits::Waits::new(range));
    lineup.add("echoes", echoes::Echoes::new(range));

    // Longer runs need coarser classes, and coarse classes show a broad flaw sooner.
    let mut add_runs = |name, classes, length| lineup.add(name, runs::Runs::new(classes, length));
    add_runs("pairs", Classes::bands(range, 256), 2);
    add_runs("runs", Classes::bands(range, 32), 3);
    add_runs("runs", Classes::bands(range, 8), 5);
    if range.size() > 2 {
        add_runs("pairs", Classes::low_bits(range, 1), 2);
    }
    if range.size() > 4 {
        add_runs("pairs", Classes::bands(range, 4), 2);
        add_runs("pairs", Classes::low_bits(range, 2), 2);
    }
    if range.size() > 256 {
        add_runs("runs", Classes::low_bits(range, 4), 3);
    }
    lineup
}

impl Views for RangeViews {
    fn read(&mut self, offsets: &[u64], is_look: bool, bits: &mut FairBits) {
        self.lineup.read(offsets);
        if is_look {
            self.lineup.weigh("", None);
        }
        let (counts, bands) = (&mut self.counts[..], self.bands);
        offsets.iter().for_each(|&offset| counts[bands.of(offset)] += 1);
        let last = self.range.last;
        bits.add([offsets.iter().map(|&offset| (offset, last))]);
    }

    fn standings(&self) -> Vec<Standing<'_>> {
        self.lineup.standings().collect()
    }

    fn add_counts(&self, report: &mut RngReport) {
        let Self { range, bands, counts, .. } = self;
        let total = counts.iter().sum::<u64>() as f64;
        let name = |offset: u64| match range.faces() {
            Some(faces) => faces[offset as usize].clone(),
            None => range.value(offset).to_string(),
        };
        let band = |(band, &count): (usize, &u64)| RangeBand {
            first: name(bands.first(band)),
            last: name(bands.last(band)),
            count,
            expected: total * bands.share(band),
        };
        report.range = Some(RangeCounts { bands: counts.iter().enumerate().map(band).collect() });
    }
}

/// Whether values come again too often, as where most are never reached, or too seldom.
struct RepeatedValues(Repeats);

impl ValueView<[u64]> for RepeatedValues {
    fn read(&mut self, offsets: &[u64]) {
        self.0.read(offsets);
    }

    fn bets(&self) -> Vec<Bet<'_>> {
        let hits = self.0.hits();
        let finding = move || {
            let [seen, values] = [hits.seen as u64, self.0.keys].map(grouped);
            let fitting = || {
                format!(
                    "that fits {} different values, as from too few random bits",
                    self.0.fitting_size()
                )
            };
            let cause = match hits.ratio() {
                1.5.. => Some(fitting()),
                ..0.5 => Some("they may be drawn without replacement".into()),
                _ => None,
            };
            let finding = format!(
                "{seen} of {values} values had come before, expected {}",
                about(hits.expected)
            );
            with_cause(finding, cause.as_deref())
        };
        vec![Bet::new(BetKind::Rare(hits), finding)]
    }
}

/// A view that has read each sequence of `length` values from 1 to `size`, in two stretches.
#[cfg(test)]
fn on_every_input<View: ValueView<[u64]>>(
    size: usize,
    length: u32,
    make: impl Fn(&ValueRange) -> View,
) -> impl Iterator<Item = View> {
    let range = ValueRange::new(1, size as i128).unwrap();
    crate::game::testing::sequences(size, length).map(move |offsets| {
        let offsets = Vec::from_iter(offsets.into_iter().map(|offset| offset as u64));
        let mut view = make(&range);
        view.read(&offsets[..1]);
        view.read(&offsets[1..]);
        view
    })
}
