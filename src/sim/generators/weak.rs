//! Generators that are known to be weak, each giving its whole output from its own kind of seed.

/// `x -> multiplier x + increment`, modulo 2^`bits`.
fn lcg(multiplier: u64, increment: u64, bits: u32, mut state: u64) -> impl FnMut() -> u64 {
    move || {
        state = state.wrapping_mul(multiplier).wrapping_add(increment) & u64::MAX >> (64 - bits);
        state
    }
}

/// IBM's RANDU, which gives 31 bits.
pub(super) fn randu(seed: u32) -> impl FnMut() -> u64 {
    lcg(65539, 0, 31, u64::from(seed | 1))
}

/// The "minimal standard" generator, which gives 31 bits.
pub(super) fn minstd(seed: u32) -> impl FnMut() -> u64 {
    const MODULUS: u64 = (1 << 31) - 1;
    let mut state = (u64::from(seed) % MODULUS).max(1);
    move || {
        state = state * 16807 % MODULUS;
        state
    }
}

/// Microsoft's `rand()`, which gives 15 bits.
pub(super) fn msvc(seed: u32) -> impl FnMut() -> u64 {
    let mut next = lcg(214_013, 2_531_011, 31, seed.into());
    move || next() >> 16
}

/// glibc's `random()`, which gives 31 bits: each word is the sum of those 3 and 31 before it, less
/// its lowest bit.
pub(super) fn glibc(seed: u32) -> impl FnMut() -> u64 {
    let first = (seed & i32::MAX as u32).max(1);
    let mut fill = minstd(first);
    let mut ring: [u32; 31] = std::array::from_fn(|at| if at == 0 { first } else { fill() as u32 });
    let mut newer = 0;
    let mut next = move || {
        let oldest = (newer + 3) % 31;
        ring[oldest] = ring[oldest].wrapping_add(ring[newer]);
        newer = (newer + 1) % 31;
        u64::from(ring[oldest] >> 1)
    };
    // glibc discards ten rounds of the ring.
    for _ in 0..310 {
        next();
    }
    next
}

/// All 48 bits of the state of C's `drand48()`.
pub(super) fn drand48(seed: u32) -> impl FnMut() -> u64 {
    lcg(0x5_deec_e66d, 0xb, 48, u64::from(seed) << 16 | 0x330e)
}

/// All 48 bits of the state of `java.util.Random`.
pub(super) fn java(seed: u64) -> impl FnMut() -> u64 {
    lcg(0x5_deec_e66d, 0xb, 48, seed ^ 0x5_deec_e66d)
}

pub(super) fn lcg32(seed: u32) -> impl FnMut() -> u64 {
    lcg(1_664_525, 1_013_904_223, 32, seed.into())
}

pub(super) fn lcg64(seed: u64) -> impl FnMut() -> u64 {
    lcg(6_364_136_223_846_793_005, 1_442_695_040_888_963_407, 64, seed)
}

pub(super) fn xorshift32(seed: u32) -> impl FnMut() -> u64 {
    let mut state = seed.max(1);
    move || {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        state.into()
    }
}

/// Vigna's xorshift128+.
pub(super) fn xorshift128_plus(mut older: u64, mut newer: u64) -> impl FnMut() -> u64 {
    move || {
        let sum = older.wrapping_add(newer);
        let shifted = older ^ older << 23;
        older = newer;
        newer = shifted ^ shifted >> 18 ^ newer ^ newer >> 5;
        sum
    }
}

/// Tommy Ettinger's Mulberry32.
pub(super) fn mulberry32(mut counter: u32) -> impl FnMut() -> u64 {
    move || {
        counter = counter.wrapping_add(0x6d2b_79f5);
        let word = (counter ^ counter >> 15).wrapping_mul(counter | 1);
        let word = word ^ word.wrapping_add((word ^ word >> 7).wrapping_mul(word | 61));
        (word ^ word >> 14).into()
    }
}

pub(super) fn splitmix32(mut counter: u32) -> impl FnMut() -> u64 {
    move || {
        counter = counter.wrapping_add(0x9e37_79b9);
        let word = (counter ^ counter >> 16).wrapping_mul(0x85eb_ca6b);
        let word = (word ^ word >> 13).wrapping_mul(0xc2b2_ae35);
        (word ^ word >> 16).into()
    }
}

/// Each word is the XOR of those 147 and 250 before it. `fill` gives the first 250.
pub(super) fn r250(mut fill: impl FnMut() -> u64) -> impl FnMut() -> u64 {
    let mut ring: [u32; 250] = std::array::from_fn(|_| fill() as u32);
    // A triangle of bits makes the 32 columns linearly independent.
    for bit in 0..32 {
        ring[7 * bit + 3] = ring[7 * bit + 3] & u32::MAX >> bit | 1 << (31 - bit);
    }
    let mut oldest = 249;
    move || {
        oldest = (oldest + 1) % 250;
        ring[oldest] ^= ring[(oldest + 103) % 250];
        ring[oldest].into()
    }
}

/// Marsaglia's two 16-bit multiply-with-carry generators, side by side.
pub(super) fn mwc1616(mut upper: u32, mut lower: u32) -> impl FnMut() -> u64 {
    move || {
        upper = 36969 * (upper & 0xffff) + (upper >> 16);
        lower = 18000 * (lower & 0xffff) + (lower >> 16);
        (upper << 16).wrapping_add(lower).into()
    }
}

/// Eight flips a word, lowest first. Each is heads with chance 0.501, or if `sticky`, the same as
/// the one before with that chance.
pub(super) fn bent_coin(sticky: bool, mut uniform: impl FnMut() -> u64) -> impl FnMut() -> u64 {
    let mut flip = false;
    move || {
        let mut word = 0;
        for place in 0..8 {
            let favoured = flip || !sticky;
            flip = favoured == (uniform() < u64::MAX / 1000 * 501);
            word |= u64::from(flip) << place;
        }
        word
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_three(next: impl FnMut() -> u64) -> Vec<u64> {
        std::iter::repeat_with(next).take(3).collect()
    }

    fn nth(next: impl FnMut() -> u64, number: usize) -> u64 {
        std::iter::repeat_with(next).take(number).fold(0, |_, word| word)
    }

    #[test]
    fn each_begins_with_its_published_values() {
        assert_eq!(first_three(randu(1)), [65539, 393_225, 1_769_499]);
        assert_eq!(first_three(minstd(1)), [16807, 282_475_249, 1_622_650_073]);
        assert_eq!(first_three(msvc(1)), [41, 18467, 6334]);
        assert_eq!(first_three(glibc(1)), [1_804_289_383, 846_930_886, 1_681_692_777]);
        assert_eq!(nth(drand48(1), 2) >> 16, 1_952_030_186);
        assert_eq!(first_three(lcg32(0)), [0x3c6e_f35f, 0x4750_2932, 0xd1cc_f6e9]);
        assert_eq!(nth(lcg64(0), 2), 1_876_011_003_808_476_466);
        assert_eq!(nth(xorshift32(2_463_534_242), 1), 723_471_715);
        assert_eq!(first_three(splitmix32(0)), [2_462_723_854, 1_020_716_019, 454_327_756]);
        assert_eq!(nth(mulberry32(1), 3) as f64 / 2f64.powi(32), 0.527_447_039_959_952_2);
        assert_eq!(nth(xorshift128_plus(0x075b_cd15, 0x159a_55e5), 4), 0xf33c_eab1_7662_da00);
        assert_eq!(
            [1, 2].map(|number| (nth(java(42), number) >> 16) as i32),
            [-1_170_105_035, 234_785_527]
        );
    }

    #[test]
    fn the_long_running_checks_of_their_authors_hold() {
        assert_eq!(nth(minstd(1), 10_000), 1_043_618_065);
        // From the GNU Scientific Library, which fills the ring with this LCG.
        assert_eq!(nth(r250(lcg(69069, 0, 32, 1)), 10_000), 1_100_653_588);
        assert_eq!(nth(mwc1616(12345, 65435), 2_000_256), 904_977_562);
    }
}
