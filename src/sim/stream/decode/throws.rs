//! Throws a coin or die from random bits, with exact chances.
//!
//! The faces share out the numbers from 0 to 1, and a *cut* is where one share ends. A throw reads
//! the binary digits of a uniform number until it is known whose share holds it. A fair die of
//! three faces has its cuts at 0.0101... and 0.1010..., and the bits 0 1 1 go like this:
//!
//! ```text
//! digit   the number is in   first cut   second cut
//! 0       [0, 1/2)           open        ruled out
//! 1       [1/4, 1/2)         open
//! 1       [3/8, 1/2)         reached                    so the face is the middle one
//! ```
//!
//! A cut is *open* while its digits so far are the number's. Once none is, the face's number is the
//! count of cuts that were reached.

use dashu_int::UBig;

use crate::{
    game::{Rules, SourceKind},
    numbers::bits::Bits,
    sim::Cut,
};

pub(crate) struct ThrowDecoder {
    /// Where each face's share of the numbers from 0 to 1 ends, and how many digits that takes.
    cuts: Vec<(Cut, usize)>,
}

/// A throw of which some digits have been read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct PartialThrow {
    /// How many cuts, from the first, the number is known to have reached.
    reached: u8,
    /// How many cuts, from the last, the number is known to be below.
    ruled_out: u8,
    /// The digits that have been read.
    digits: u16,
}

impl ThrowDecoder {
    pub fn for_throws_of(rules: &Rules) -> Self {
        match rules.source_kind() {
            SourceKind::Independent(weights) => Self::new(&weights.whole_numbers()),
            SourceKind::Markov(_) => unreachable!("a memory is not played on a stream"),
            SourceKind::Deck { .. } => unreachable!("a deck has a `CardDecoder`"),
        }
    }

    pub fn new(weights: &[UBig]) -> Self {
        let total: UBig = weights.iter().sum();
        let cut = |faces: usize| {
            let cut = Cut::new(&weights[..faces].iter().sum(), &total);
            let last_one = (0..Cut::DIGITS).rfind(|&place| cut.digit(place));
            (cut, last_one.map_or(0, |last| last + 1))
        };
        Self { cuts: (1..weights.len()).map(cut).collect() }
    }

    /// A decoder that reads back what [`encode`](Self::encode) writes, for so many different
    /// symbols. It is a fair die whose faces are padded to a power of two.
    pub fn of_encoded(symbols: usize) -> Self {
        Self::new(&vec![UBig::ONE; symbols.next_power_of_two()])
    }

    /// Packs recorded symbols into the bits that would throw them, so that a recording is played as
    /// random bits are. The decoder must come from [`of_encoded`](Self::of_encoded).
    pub fn encode(&self, symbols: &[u8]) -> Bits {
        let width = (self.cuts.len() + 1).ilog2() as usize;
        let mut bits = Bits::default();
        let (eights, rest) = if width == 1 { symbols.as_chunks() } else { (&[][..], symbols) };
        for &eight in eights {
            // The product moves bit 0 of byte k to bit 56 + k.
            bits.push(u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56, 8);
        }
        for symbol in rest {
            // A throw reads its highest digit first.
            bits.push((symbol.reverse_bits() >> (8 - width)).into(), width);
        }
        bits
    }

    /// Whether each bit is a throw as it stands.
    pub fn is_fair_coin(&self) -> bool {
        matches!(self.cuts[..], [(_, 1)])
    }

    /// Takes the next digit. If that decides the face, `throw` begins anew.
    #[inline]
    pub fn step(&self, throw: &mut PartialThrow, digit: bool) -> Option<u8> {
        if self.is_fair_coin() {
            return Some(digit.into());
        }
        let mut reached = usize::from(throw.reached);
        let mut open_until = self.cuts.len() - usize::from(throw.ruled_out);
        let place = usize::from(throw.digits);
        // The open cuts rise and agree so far, so those with a 0 here come before those with a 1.
        let zeros = self.cuts[reached..open_until].partition_point(|(cut, _)| !cut.digit(place));
        if digit {
            reached += zeros;
        } else {
            open_until = reached + zeros;
        }
        // An open cut that has no more digits has been reached, whatever follows.
        reached +=
            self.cuts[reached..open_until].partition_point(|&(_, digits)| digits <= place + 1);
        let partial = PartialThrow {
            reached: reached as u8,
            ruled_out: (self.cuts.len() - open_until) as u8,
            digits: throw.digits + 1,
        };
        *throw = if reached < open_until { partial } else { PartialThrow::default() };
        (reached == open_until).then_some(reached as u8)
    }

    /// The throws that `bits` decide.
    pub fn throws(&self, bits: &Bits) -> impl Iterator<Item = u8> {
        let mut throw = PartialThrow::default();
        (0..bits.len()).filter_map(move |at| self.step(&mut throw, bits.bit(at)))
    }
}
