//! Exact fractions, formulas in p, and helpers for bits.

pub(crate) mod bits;
pub(crate) mod bytes;
pub(crate) mod formula;
pub(crate) mod fraction;
pub(crate) mod masks;
pub(crate) mod transpose;
