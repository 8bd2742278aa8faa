//! A table that counts 16-bit numbers, for the views whose bets are worked out from such counts.

const CELLS: usize = 1 << 16;

/// How often each 16-bit number has come, up to 2^48 times. Only the counts' low 16 bits are touched
/// often, so that the table stays in the cache.
pub(super) struct Counts {
    low: Box<[u16; CELLS]>,
    /// Each count over 2^16. It is empty until one of them gets that far.
    high: Vec<u32>,
}

impl Default for Counts {
    fn default() -> Self {
        // Unlike a boxed array, a vector of zeros takes no memory until it is written to.
        let low = vec![0; CELLS].try_into().expect("the length is right");
        Self { low, high: Vec::new() }
    }
}

impl Counts {
    /// Counts element `place` of each group.
    #[inline(never)]
    pub fn add_each<const GROUP: usize>(&mut self, groups: &[[u16; GROUP]], place: usize) {
        let low = &mut *self.low;
        let high = &mut self.high;
        let place = place % GROUP;
        let mut add = |group: &[u16; GROUP]| {
            let cell = usize::from(group[place]);
            low[cell] = low[cell].wrapping_add(1);
            if low[cell] == 0 {
                carry(high, cell);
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

    /// Adds the counts of `other`.
    pub fn absorb(&mut self, other: &Self) {
        self.high.resize(CELLS, 0);
        for ((low, high), more) in self.low.iter_mut().zip(&mut self.high).zip(other.to_vec()) {
            let count = u64::from(*low) + more;
            *low = count as u16;
            *high += (count >> 16) as u32;
        }
    }

    /// The count of each number, from 0 up.
    pub fn to_vec(&self) -> Vec<u64> {
        let mut counts: Vec<u64> = self.low.iter().map(|&low| low.into()).collect();
        for (count, &high) in counts.iter_mut().zip(&self.high) {
            *count |= u64::from(high) << 16;
        }
        counts
    }
}

#[cold]
fn carry(high: &mut Vec<u32>, cell: usize) {
    if high.is_empty() {
        *high = vec![0; CELLS];
    }
    high[cell] += 1;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_carry_past_16_and_32_bits_when_added_and_absorbed() {
        let mut counts = Counts { high: vec![0; CELLS], ..Counts::default() };
        counts.high[1] = 0xffff;
        counts.add(&[1, 2, 1].repeat(70_001));
        assert_eq!(counts.to_vec()[..3], [0, 0xffff_0000 + 140_002, 70_001]);

        let mut total = Counts::default();
        total.add(&[2; 65_000]);
        total.absorb(&counts);
        assert_eq!(total.to_vec()[..3], [0, 0xffff_0000 + 140_002, 135_001]);
    }
}
