//! Exact fractions, formulas in p, and helpers for bits and sorting.

pub(crate) mod bits;
pub(crate) mod bytes;
pub(crate) mod digits;
pub(crate) mod formula;
pub(crate) mod fraction;
pub(crate) mod linear;
pub(crate) mod masks;
pub(crate) mod sorting;
pub(crate) mod transpose;
