//! From an experiment to its record: planning, and playing units on threads or symbols in order.

mod deck_writer;
mod driver;
mod experiment;
mod followers;
mod plan;
mod play;
mod progress;
mod recorder;
mod resume;
mod shared_run;
mod size;
mod streamed;

pub use experiment::Experiment;
pub use plan::Plan;
pub(crate) use plan::PlannedRun;
pub(crate) use progress::News;
pub use progress::Progress;
pub use size::Size;
