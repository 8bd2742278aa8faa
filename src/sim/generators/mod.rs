//! The named random number generators.

mod named;

mod weak;

pub use named::Generator;
pub(crate) use named::Words;
