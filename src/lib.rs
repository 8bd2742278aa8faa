//! x
mod error;
mod exact;
mod fraction;
mod game;
mod limits;
mod seed;
mod sim;
mod stats;
mod stop;
mod stream;
#[cfg(test)]
mod testing;

pub use error::{Error, Result};
pub use exact::{
    Blackboard, EvenPoint, GraphEdge, GraphState, GraphTarget, LeadingNumber, Opening, Openings,
    RaceGraph, Replies, Reply, Series, Sweep, SweepRow,
};
pub use fraction::Fraction;
pub use game::{Game, Rules, Score, Setup, Source};
pub use sim::Backend;
pub use stats::Verdict;
pub use stop::Stop;
pub use stream::{BitStream, Generator, InputFormat, Layout, Recording};
