//! Words, lines and columns that more than one section needs. No part imports another.

pub mod evenness;
pub mod mean_lengths;
pub mod outcomes;
pub mod pair_matrix;
pub mod reply_table;
pub mod verdict;
pub mod wording;
