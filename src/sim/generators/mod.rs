//! The named random number generators: `named` lists them all, and `weak` implements those that no
//! dependency does. What a seed gives here is part of what `RANDOM_VERSION` fixes.

mod named;
mod weak;

pub use named::Generator;
pub(crate) use named::RunningGenerator;
