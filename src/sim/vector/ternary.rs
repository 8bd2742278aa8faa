//! Functions of three rows. AVX-512 does any such function in one instruction, given its truth
//! table, but the compiler finds only some of them by itself.

use super::Width;

/// A function of these three constants is its own truth table.
const A: i32 = 0xf0;
const B: i32 = 0xcc;
const C: i32 = 0xaa;

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn in_one_instruction<const TABLE: i32>(simd: Avx512, rows: [[u64; 8]; 3]) -> [u64; 8] {
        use fearless_simd::{prelude::*, u64x8};

        let vector = |row: usize| u64x8::simd_from(simd, rows[row]).into();
        let result =
            std::arch::x86_64::_mm512_ternarylogic_epi64::<TABLE>(vector(0), vector(1), vector(2));
        u64x8::simd_from(simd, result).into()
    }
);

/// The function of `rows` that has this `TABLE`. `plain` is the same for other instruction sets.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn by_table<W: Width, const TABLE: i32>(width: W, rows: [W::Row; 3], plain: W::Row) -> W::Row {
    #[cfg(target_arch = "x86_64")]
    {
        use fearless_simd::prelude::*;

        if const { W::UNITS == 8 }
            && let Some(simd) = width.simd().level().as_avx512()
        {
            let mut words = [[0; 8]; 3];
            for (words, row) in words.iter_mut().zip(rows) {
                row.store_slice(words);
            }
            return W::Row::from_slice(width.simd(), &in_one_instruction::<TABLE>(simd, words));
        }
    }
    plain
}

/// `chosen` in `lanes`, and `other` elsewhere.
#[inline(always)]
pub(super) fn select<W: Width>(width: W, lanes: W::Row, chosen: W::Row, other: W::Row) -> W::Row {
    let plain = (lanes & chosen) | (!lanes & other);
    by_table::<W, { (A & B) | (!A & C) }>(width, [lanes, chosen, other], plain)
}

/// The lanes that are in `one` or `other`, but not in `barred`.
#[inline(always)]
pub(super) fn either_unless<W: Width>(
    width: W,
    one: W::Row,
    other: W::Row,
    barred: W::Row,
) -> W::Row {
    by_table::<W, { (A | B) & !C }>(width, [one, other, barred], (one | other) & !barred)
}

/// The sum and the carry of three bits in each lane. `running` passes through the fewest
/// operations, so a chain of additions should pass its running value there.
#[inline(always)]
pub(super) fn full_add<W: Width>(
    width: W,
    running: W::Row,
    a: W::Row,
    b: W::Row,
) -> (W::Row, W::Row) {
    let rows = [running, a, b];
    let either = a ^ b;
    let carry = (a & b) | (running & either);
    (
        by_table::<W, { A ^ B ^ C }>(width, rows, running ^ either),
        by_table::<W, { (A & B) | (A & C) | (B & C) }>(width, rows, carry),
    )
}
