//! Transposes a square of bits, which turns 64 sequences into 64 steps of lanes.

use std::ops::{BitAnd, BitXor, Shl, Shr};

/// Flips a square of 64 by 64 bits about its diagonal: bit `j` of word `i` becomes bit `i` of word
/// `j`. A `Word` is a `u64`, or a vector of them for several squares at once, made by `splat`.
#[inline(always)]
pub(crate) fn transpose<Word>(square: &mut [Word; 64], splat: impl Fn(u64) -> Word)
where
    Word: Copy + BitAnd<Output = Word> + BitXor<Output = Word>,
    Word: Shl<u32, Output = Word> + Shr<u32, Output = Word>,
{
    // Swap the two off-diagonal quarters, then do the same within each quarter, and so on down.
    macro_rules! swap_quarters {
        ($($side:literal),+) => {$(
            // Alternating runs of `$side` ones and `$side` zeros, from the lowest bit up.
            let low_halves = splat(u64::MAX / ((1 << $side) + 1));
            for pair in 0..32 {
                let upper = pair + pair / $side * $side;
                let lower = upper + $side;
                let differs = ((square[upper] >> $side) ^ square[lower]) & low_halves;
                square[upper] = square[upper] ^ (differs << $side);
                square[lower] = square[lower] ^ differs;
            }
        )+};
    }
    swap_quarters!(32, 16, 8, 4, 2, 1);
}
