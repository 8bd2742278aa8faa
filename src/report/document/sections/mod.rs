//! The blocks for each subject. `race` includes `blackboard` and `lengths`; otherwise no section
//! imports another, and what two of them need belongs in `parts`.

pub mod batch;
mod blackboard;
pub mod closing;
pub mod formulas;
pub mod generators;
mod lengths;
pub mod matrix;
pub mod race;
pub mod reading;
pub mod strategy;
pub mod sweep;
mod whole_game;
