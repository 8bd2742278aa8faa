//! Exact throws and shuffles from random bits that are read in order.
//!
//! What a seed of a named generator gives is defined here, so it is part of what `RANDOM_VERSION`
//! fixes.

mod cards;
mod symbols;
mod throws;

pub(crate) use symbols::{BitSource, DecodedSymbols};
pub(crate) use throws::{PartialThrow, ThrowDecoder};
