//! The named random number generators, and exact throws and shuffles made from their bits.

mod named;
mod symbols;
mod weak;

pub use named::Generator;
pub(crate) use named::Words;
pub(crate) use symbols::GeneratedSymbols;
