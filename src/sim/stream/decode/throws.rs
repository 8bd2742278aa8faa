//! A throw reads the binary digits of a uniform number until it is known whose share holds it.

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
    /// The cuts that the number is known to have reached, and the last ones, that it is known to be below.
    reached: u8,
    ruled_out: u8,
    digits: u16,
}

impl ThrowDecoder {
    pub fn for_throws_of(rules: &Rules) -> Self {
        match rules.source_kind() {
            SourceKind::Independent(weights) => Self::new(&weights.whole_numbers()),
            SourceKind::Deck { .. } => unreachable!("a deck has a `CardDecoder`"),
        }
    }

    pub fn new(weights: &[UBig]) -> Self {
        let total: UBig = weights.iter().sum();
        let cut = |faces: usize| {
            let cut = Cut::new(&weights[..faces].iter().sum(), &total);
            (cut, (0..Cut::DIGITS).rfind(|&place| cut.digit(place)).map_or(0, |last| last + 1))
        };
        Self { cuts: (1..weights.len()).map(cut).collect() }
    }

    /// One that reads back what [`encode`](Self::encode) writes of so many different symbols.
    pub fn of_encoded(symbols: usize) -> Self {
        Self::new(&vec![UBig::ONE; symbols.next_power_of_two()])
    }

    pub fn encode(&self, symbols: &[u8]) -> Bits {
        let width = (self.cuts.len() + 1).ilog2() as usize;
        let mut bits = Bits::default();
        let (eights, rest) = if width == 1 { symbols.as_chunks() } else { (&[][..], symbols) };
        // The product moves bit 0 of byte k to bit 56 + k.
        eights.iter().for_each(|&eight| {
            bits.push(u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56, 8)
        });
        rest.iter()
            .for_each(|symbol| bits.push((symbol.reverse_bits() >> (8 - width)).into(), width));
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
        let zeros = self.cuts[reached..open_until].partition_point(|(cut, _)| !cut.digit(place));
        if digit {
            reached += zeros;
        } else {
            open_until = reached + zeros;
        }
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
