//! Whether a certain byte follows another too often, as where something has rewritten line ends or
//! put in escapes.
//!
//! Each pair of bytes has a gambler, who bets on the second whenever the first has just come. A
//! fresh byte lets her win with a chance of 1 in 256.

use super::{Evidence, View};
use crate::{numbers::bits::Bits, stats::Excess};

const PAIRS: usize = 1 << 16;

/// A finding says "nearly always" from this share up.
const NEARLY_ALL: f64 = 0.9;

#[derive(Clone, Copy, Default)]
struct Pair {
    count: u32,
    /// The bytes that the view had read before its first.
    first_at: u32,
}

fn total<'a>(pairs: impl Iterator<Item = &'a Pair>) -> u32 {
    pairs.map(|pair| pair.count).sum()
}

#[derive(Default)]
pub struct Followers {
    /// At `256 * first + second`. It is empty until there is something to read.
    pairs: Vec<Pair>,
    last: Option<u8>,
    bytes: u32,
    /// The bytes of the stream that came before this view's first.
    passed: u64,
}

impl Followers {
    fn bets(&self) -> impl Iterator<Item = Excess> {
        self.pairs.chunks(256).flat_map(|row| {
            let expected = f64::from(total(row.iter())) / 256.0;
            row.iter().map(move |pair| Excess::of_hits(pair.count.into(), expected))
        })
    }

    /// What happened each time that the `first` byte was followed by the `second`.
    fn event(&self, first: usize, second: usize) -> String {
        let count = self.pairs[256 * first + second].count;
        let how_often = |chances: u32| match f64::from(count) / f64::from(chances) {
            1.0.. => Some("always"),
            NEARLY_ALL.. => Some("nearly always"),
            _ => None,
        };
        let firsts = total(self.pairs[256 * first..][..256].iter());
        let seconds = total(self.pairs[second..].iter().step_by(256));
        match (how_often(seconds), how_often(firsts)) {
            (Some(often), _) => format!("the byte {second:#04x} {often} came after {first:#04x}:"),
            (_, Some(often)) => format!("the byte {first:#04x} {often} came before {second:#04x}:"),
            _ => format!("the byte {second:#04x} came after {first:#04x}"),
        }
    }
}

impl View for Followers {
    fn start_at(&mut self, bits: u64) {
        self.passed = bits / 8;
    }

    fn read(&mut self, bits: &Bits) {
        self.pairs.resize(PAIRS, Pair::default());
        for &byte in bits.values::<u8>() {
            if let Some(last) = self.last.replace(byte) {
                let pair = &mut self.pairs[usize::from(u16::from_be_bytes([last, byte]))];
                pair.first_at = if pair.count == 0 { self.bytes - 1 } else { pair.first_at };
                pair.count += 1;
            }
            self.bytes += 1;
        }
    }

    fn evidence(&self) -> Option<Evidence> {
        let too_many = self.bets().zip(0usize..).filter(|(bet, _)| bet.amount > 0.0);
        let (bet, pair) = Excess::richest(too_many)?;
        let mut evidence = Evidence::of_hits(PAIRS, bet, &self.event(pair / 256, pair % 256));
        let first_at = self.passed + u64::from(self.pairs[pair].first_at);
        evidence.finding += &match self.passed {
            0 => format!("; first at offset {first_at}"),
            _ => format!("; one such pair is at offset {first_at}"),
        };
        Some(evidence)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::assert_fair;

    #[test]
    fn the_bets_on_the_newest_byte_are_fair() {
        let outcome = |newest: u64| {
            let mut followers = Followers::default();
            followers.read(&Bits::from_words(vec![newest << 8 | 1], 16));
            (1.0 / 256.0, Vec::from_iter(followers.bets().take(512)))
        };
        assert_fair(&Vec::from_iter((0..256).map(outcome)), &[0.01, 2.0, 5.0]);
    }
}
