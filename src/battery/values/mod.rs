//! The test of whole numbers in a `range`, and of `shuffles`.
//!
//! Each has views of its own, whose findings are in the user's own values. Most keep a table of
//! counts and place `bets` on it, so they can read everything. The values are also turned into
//! `fair_bits` for the views of bits. Those do not replace the others, since that spreads a small
//! bias thin.

mod bands;
mod bets;
mod fair_bits;
mod feed;
mod panel;
mod range;
mod repeats;
mod shuffles;
#[cfg(test)]
mod testing;
mod wording;

pub(super) use feed::ValueFeed;
pub(super) use panel::ValuePanel;

use self::bets::Bet;
use super::{
    RngReport,
    standing::{Standing, raise_peak},
    views::Evidence,
};
use crate::system::threads;

/// One way of looking at numbers or decks.
trait ValueView<Data: ?Sized>: Send {
    fn read(&mut self, data: &Data);

    /// Its bets on all that it has read. They are the same ones at every look, and share equally.
    fn bets(&self) -> Vec<Bet<'_>>;

    /// A cause that it has seen the plain mark of, and that explains what the other views see too.
    fn diagnosis(&self) -> Option<&'static str> {
        None
    }
}

/// A view, and the strongest evidence that it has had at any look.
struct NamedView<Data: ?Sized> {
    name: &'static str,
    view: Box<dyn ValueView<Data>>,
    peak: Option<Evidence>,
}

/// The views that read one form of the values.
struct Lineup<Data: ?Sized>(Vec<NamedView<Data>>);

impl<Data: ?Sized + Sync> Lineup<Data> {
    fn add(&mut self, name: &'static str, view: impl ValueView<Data> + 'static) {
        self.0.push(NamedView { name, view: Box::new(view), peak: None });
    }

    fn read(&mut self, data: &Data) {
        threads::for_each(&mut self.0, |(_, named)| named.view.read(data));
    }

    fn diagnosis(&self) -> Option<&'static str> {
        self.0.iter().find_map(|named| named.view.diagnosis())
    }

    /// Takes a look. The `introduction` goes before each finding, and any `diagnosis` after it.
    fn weigh(&mut self, introduction: &str, diagnosis: Option<&str>) {
        // One at a time, since the bets on a large deck take much memory.
        for named in &mut self.0 {
            if let Some(mut now) = bets::strongest(&named.view.bets()) {
                now.finding = wording::with_diagnosis(now.finding, diagnosis);
                now.finding.insert_str(0, introduction);
                raise_peak(&mut named.peak, now);
            }
        }
    }

    fn standings(&self) -> impl Iterator<Item = Standing<'_>> {
        self.0.iter().map(|named| Standing {
            weight: 1,
            name: named.name.into(),
            peak: named.peak.as_ref(),
            bytes: None,
        })
    }
}

/// All the views of a range, or all those of shuffles.
trait Views: Send {
    /// Reads whole numbers or decks, as a `ValueStream` gives them, and passes on their bits.
    fn read(&mut self, values: &[u64], is_look: bool, bits: &mut fair_bits::FairBits);

    fn standings(&self) -> Vec<Standing<'_>>;

    /// Adds the counts that the report's picture shows.
    fn add_counts(&self, report: &mut RngReport);
}
