//! How often each 16-bit value comes, and each byte.

use super::{Evidence, View, counts::Counts, percent};
use crate::{
    numbers::bits::Bits,
    stats::{Excess, Urn},
};

/// The counts at each of the four places in 64 bits.
#[derive(Default)]
pub struct Values([Counts; 4]);

/// The evidence of urns that are independent, so that one gambler can bet on them all.
fn of_urns(urns: &[Urn], what: &str) -> Option<Evidence> {
    let log_wealth = |balls| (urns.iter().map(|urn| urn.log_wealth(balls)).sum::<f64>(), balls);
    let (log, balls) = Urn::beliefs().map(log_wealth).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let spread = urns.iter().map(Urn::spread).sum::<f64>() / urns.len() as f64;
    let how = if balls < 0.0 { "evenly" } else { "unevenly" };
    let finding = format!(
        "{what} came too {how}: their counts had {} of the expected variance",
        percent(spread, 1.0)
    );
    Some(Evidence::one_of(4 * Urn::beliefs().count(), log, finding))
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
        for counts in &self.0 {
            pooled.iter_mut().zip(counts.iter()).for_each(|(sum, count)| *sum += count);
        }
        for (value, count) in pooled.iter().enumerate() {
            bytes[value % 256] += count;
            bytes[value / 256] += count;
        }
        let all_bytes = Some(Urn::new(bytes.into_iter())).filter(|urn| urn.draws >= 8.0)?;
        let each_byte =
            bytes.iter().map(|&count| Excess::of_hits(count as f64, all_bytes.draws / 256.0));
        let (bet, byte) = Excess::richest(each_byte.zip(0u32..))?;
        let missing: Vec<String> =
            (0..256).filter(|&byte| bytes[byte] == 0).map(|byte| format!("{byte:#04x}")).collect();
        let what = match missing.len() {
            2..=8 if bytes[byte as usize] == 0 => {
                format!("each of the bytes {} came", missing.join(", "))
            }
            _ => format!("the byte {byte:#04x} came"),
        };
        Evidence::strongest([
            Evidence::of_hits(4 * 256, bet, &what),
            of_urns(&[all_bytes], "bytes")?,
            of_urns(&[Urn::new(pooled.into_iter())], "16-bit values")?,
            of_urns(
                &self.0.each_ref().map(|counts| Urn::new(counts.iter())),
                "the 16-bit values at each place in 64 bits",
            )?,
        ])
    }
}
