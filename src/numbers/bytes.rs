//! Whole numbers from bytes of either order.

/// The number that `bytes` spell, modulo 2^64.
#[inline]
pub(crate) fn word_of(bytes: &[u8], big_endian: bool) -> u64 {
    let append = |word: u64, byte: &u8| word << 8 | u64::from(*byte);
    if big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rev().fold(0, append) }
}
