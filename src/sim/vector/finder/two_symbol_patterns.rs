//! The patterns of a coin or deck, in the forms that [`TwoSymbolFinder`](super::TwoSymbolFinder) matches.

use super::triples::{TriplePlaces, TripleTable};
use crate::{game::RaceSpec, limits::PATTERN_SYMBOLS, sim::vector::Width};

/// The patterns of one race, and the shortcuts that suit it.
pub(in crate::sim::vector) struct TwoSymbolPatterns<W: Width> {
    pub(super) each: Vec<TwoSymbolPattern>,
    pub(super) longest: usize,
    pub(super) best_reply: Option<BestReply>,
    /// Only for a large crowd.
    pub(super) triples: Option<Box<TripleTable<W>>>,
}

pub(in crate::sim::vector) struct TwoSymbolPattern {
    /// From the last symbol back: 0 for heads, and all ones for tails. XOR with that turns a row of
    /// heads into the row of that symbol.
    pub(super) masks: [u64; PATTERN_SYMBOLS],
    pub(super) triples: TriplePlaces,
    pub(super) length: usize,
}

/// Two patterns that overlap in all but one symbol, as a pattern and its best reply do. The part that
/// they share is matched once for both:
///
/// ```text
/// reply      T H T H
/// answered     H T H H
/// shared       H T H       the reply ends with it, and the answered pattern one step later
/// ```
pub(super) struct BestReply {
    pub shared: TwoSymbolPattern,
    /// The mask of the reply's first symbol.
    pub reply_first: u64,
    /// The mask of the answered pattern's last symbol.
    pub answered_last: u64,
    pub is_reply_second: bool,
}

impl<W: Width> TwoSymbolPatterns<W> {
    pub(super) fn new(width: W, race: &RaceSpec) -> Self {
        let each: Vec<_> =
            race.patterns.iter().map(|symbols| TwoSymbolPattern::new(symbols)).collect();
        let triples = TripleTable::<W>::pays_for(race)
            .then(|| Box::new(TripleTable::new(width, each.iter().map(|it| &it.triples))));
        let best_reply = BestReply::among(&race.patterns);
        Self { each, longest: race.longest(), best_reply, triples }
    }
}

fn mask_of(symbol: u8) -> u64 {
    u64::from(symbol).wrapping_sub(1)
}

impl TwoSymbolPattern {
    fn new(symbols: &[u8]) -> Self {
        let mut masks = [0; PATTERN_SYMBOLS];
        for (mask, &symbol) in masks.iter_mut().zip(symbols.iter().rev()) {
            *mask = mask_of(symbol);
        }
        Self { masks, triples: TriplePlaces::of(symbols), length: symbols.len() }
    }
}

impl BestReply {
    fn among(patterns: &[&[u8]]) -> Option<Self> {
        let &[first, second] = patterns else { return None };
        Self::new(second, first, true).or_else(|| Self::new(first, second, false))
    }

    fn new(reply: &[u8], answered: &[u8], is_reply_second: bool) -> Option<Self> {
        let (&reply_first, shared) = reply.split_first()?;
        let (&answered_last, beginning) = answered.split_last()?;
        (!shared.is_empty() && shared == beginning).then(|| Self {
            shared: TwoSymbolPattern::new(shared),
            reply_first: mask_of(reply_first),
            answered_last: mask_of(answered_last),
            is_reply_second,
        })
    }
}
