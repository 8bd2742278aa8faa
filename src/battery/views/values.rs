//! How often each 16-bit value comes, and each byte.
//!
//! There are four kinds of bet, with equal shares. One is that a certain byte comes too often or
//! too seldom, paid at its true chance of 1 in 256. The others are that the counts are too even or
//! too uneven: of bytes, of 16-bit values, and of those at each place in 64 bits. These are bets on
//! an [`Urn`], whose wealth is a ratio of chances and so has a mean of at most 1.

use super::{Additive, Evidence, View, counts::Counts};
use crate::{
    numbers::bits::Bits,
    stats::{Excess, Urn},
};

const KINDS_OF_BET: usize = 4;

/// The counts of the 16-bit values at each of the four places in 64 bits.
#[derive(Default)]
pub struct Values([Counts; 4]);

/// The evidence of the one byte whose count is furthest off, among `draws` bytes.
fn of_single_bytes(counts: &[u64; 256], draws: f64) -> Option<Evidence> {
    let bets = counts.iter().map(|&count| Excess::of_hits(count as f64, draws / 256.0));
    let (bet, byte) = Excess::richest(bets.zip(0usize..))?;
    let missing: Vec<String> =
        (0..256).filter(|&byte| counts[byte] == 0).map(|byte| format!("{byte:#04x}")).collect();
    let what = if counts[byte] == 0 && (2..=8).contains(&missing.len()) {
        format!("each of the bytes {} came", missing.join(", "))
    } else {
        format!("the byte {byte:#04x} came")
    };
    Some(Evidence::of_hits(KINDS_OF_BET * 256, bet, &what))
}

impl View for Values {
    fn read(&mut self, bits: &Bits) {
        let (groups, rest) = bits.values::<u16>().as_chunks::<4>();
        for (place, counts) in self.0.iter_mut().enumerate() {
            counts.add_each(groups, place);
            counts.add(rest.get(place..=place).unwrap_or_default());
        }
    }

    fn evidence(&self) -> Option<Evidence> {
        let mut pooled = vec![0; 1 << 16];
        let mut bytes = [0; 256];
        let by_place = self.0.each_ref().map(|counts| {
            let counts = counts.to_vec();
            pooled.iter_mut().zip(&counts).for_each(|(sum, count)| *sum += count);
            Urn::new(counts.into_iter())
        });
        for (value, count) in pooled.iter().enumerate() {
            bytes[value % 256] += count;
            bytes[value / 256] += count;
        }
        let all_bytes = Urn::new(bytes.into_iter());
        if all_bytes.draws < 8.0 {
            return None;
        }
        let of_urns = |urns: &[Urn], what| Evidence::of_urns(KINDS_OF_BET, urns, what);
        Evidence::strongest([
            of_single_bytes(&bytes, all_bytes.draws)?,
            of_urns(&[all_bytes], "bytes")?,
            of_urns(&[Urn::new(pooled.into_iter())], "16-bit values")?,
            of_urns(&by_place, "the 16-bit values at each place in 64 bits")?,
        ])
    }
}

impl Additive for Values {
    fn absorb(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(counts, other)| counts.absorb(other));
    }
}
