//! A table that counts 16-bit numbers, for the views whose bets are worked out from such counts.

const CELLS: usize = 1 << 16;

/// How often each 16-bit number has come. Only the counts' low 16 bits are touched often, so the
/// table stays in the cache, and yet it never overflows.
pub(super) struct Counts {
    low: Box<[u16; CELLS]>,
    high: Vec<u64>,
}

impl Default for Counts {
    fn default() -> Self {
        Self { low: Box::new([0; CELLS]), high: vec![0; CELLS] }
    }
}

impl Counts {
    /// Counts element `place` of each group.
    #[inline(never)]
    pub fn add_each<const GROUP: usize>(&mut self, groups: &[[u16; GROUP]], place: usize) {
        let low = &mut *self.low;
        let high = &mut self.high[..CELLS];
        let place = place % GROUP;
        let mut add = |group: &[u16; GROUP]| {
            let cell = usize::from(group[place]);
            low[cell] = low[cell].wrapping_add(1);
            if low[cell] == 0 {
                carry(&mut high[cell]);
            }
        };
        // Eight at a time, so that the loop is unrolled.
        let (eights, rest) = groups.as_chunks::<8>();
        eights.iter().for_each(|eight| eight.iter().for_each(&mut add));
        rest.iter().for_each(add);
    }

    pub fn add(&mut self, cells: &[u16]) {
        self.add_each::<1>(cells.as_chunks().0, 0);
    }

    /// The count of each number, from 0 up.
    pub fn iter(&self) -> impl Iterator<Item = u64> {
        self.low.iter().zip(&self.high).map(|(&low, high)| high << 16 | u64::from(low))
    }
}

#[cold]
fn carry(high: &mut u64) {
    *high += 1;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_carry_past_16_and_32_bits() {
        let mut counts = Counts::default();
        counts.high[1] = 0xffff;
        counts.add(&[1, 2, 1].repeat(70_001));
        assert_eq!(Vec::from_iter(counts.iter().take(3)), [0, 0xffff_0000 + 140_002, 70_001]);
    }
}
