//! A word's lowest bit against the one up to 128 words back, where the echo comes and goes.
//!
//! A counter that is added to a generator turns an echo over on every other word, or on every other
//! two or four, which hides it from a plain count. So a gambler bets on a repeat at some of eight
//! *phases*, and against one at the rest. The phase is known beforehand, so her odds are even.

use super::{Evidence, View, WordSize, count_of_words, positions::Positions};
use crate::numbers::bits::Bits;

const LONGEST_LAG: usize = 128;
const PHASES: usize = 8;

pub struct PhasedEchoes {
    word_size: WordSize,
    /// The lowest bits of the last `LONGEST_LAG` words.
    recent: Bits,
    /// For each lag from 1 up, the bits at each phase that differed from the one that far back.
    differed: Vec<Positions>,
}

/// Whether the gambler with this `pattern` bets against a repeat. Her bets turn over with each
/// binary digit of the phase that her pattern has.
fn bets_against(pattern: usize, phase: usize) -> bool {
    (pattern & phase).count_ones() % 2 == 1
}

/// The wins and the bets of one gambler.
fn record(differed: &Positions, pattern: usize) -> (u64, u64) {
    let wins = |phase: usize| {
        if bets_against(pattern, phase) { differed.ones[phase] } else { differed.zeros(phase) }
    };
    ((0..PHASES).map(wins).sum(), differed.bits)
}

impl PhasedEchoes {
    pub const WORDS: usize = 1 << 20;

    pub fn new(word_size: WordSize) -> Self {
        let differed = vec![Positions::new(PHASES); LONGEST_LAG];
        Self { word_size, recent: Bits::default(), differed }
    }
}

impl View for PhasedEchoes {
    fn read(&mut self, bits: &Bits) {
        let mut strand = std::mem::take(&mut self.recent);
        strand.append(&bits.fields::<1>(self.word_size.width, 0));
        let new = strand.len().saturating_sub(LONGEST_LAG);
        if new > 0 {
            let now = strand.slice(LONGEST_LAG, new);
            for (differed, lag) in self.differed.iter_mut().zip(1..) {
                differed.read(&now.xor(&strand.slice(LONGEST_LAG - lag, new)));
            }
        }
        self.recent = strand.slice(new, strand.len() - new);
    }

    fn evidence(&self) -> Option<Evidence> {
        let gamblers = (1..=LONGEST_LAG).flat_map(|lag| (0..PHASES).map(move |each| (lag, each)));
        let record_of = |(lag, pattern): (usize, usize)| record(&self.differed[lag - 1], pattern);
        let (lag, pattern) = gamblers.rev().max_by_key(|&gambler| {
            let (wins, bets) = record_of(gambler);
            (2 * wins).abs_diff(bets)
        })?;
        let (wins, bets) = record_of((lag, pattern));
        let turns = (0..PHASES).map(|phase| if bets_against(pattern, phase) { '-' } else { '+' });
        let back = count_of_words(lag);
        let what = match pattern {
            0 => format!("it repeated the one {back} back"),
            _ => format!(
                "it repeated (+) or reversed (-) the one {back} back, by turns of {},",
                String::from_iter(turns)
            ),
        };
        let what = format!("{}: {what}", self.word_size.place(0));
        (bets > 0).then(|| Evidence::of_fair_bets(LONGEST_LAG * PHASES, wins, bets, &what))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// That is what makes the odds even.
    #[test]
    fn every_gambler_wins_on_just_one_side_of_the_newest_flip() {
        let word_size =
            WordSize { width: 1, stored_width: 1, is_real: false, is_second_guess: false };
        let after = |more: &Bits| {
            let mut view = PhasedEchoes::new(word_size);
            view.read(&Bits::from_words(vec![0x9e37_79b9_7f4a_7c15, 0x1234_5678, 77], 192));
            view.read(more);
            let lags = view.differed.into_iter();
            Vec::from_iter(lags.flat_map(|lag| (0..PHASES).map(move |each| record(&lag, each))))
        };
        for length in 0..PHASES {
            let [before, tails, heads] = [(0, length), (0, length + 1), (1 << length, length + 1)]
                .map(|(flips, length)| after(&Bits::from_words(vec![flips], length)));
            for ((before, tails), heads) in before.iter().zip(tails).zip(heads) {
                assert_eq!((tails.0 + heads.0, tails.1), (2 * before.0 + 1, before.1 + 1));
            }
        }
    }
}
