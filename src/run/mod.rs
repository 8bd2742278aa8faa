//! From an experiment to its record: planning, and playing units on threads or symbols in order.
//!
//! `plan` refuses `conflicts`, settles the `size` from the `work` of a game, and may `resume` a
//! saved run. `play` then plays the engine's units, with `driver` and `shared_run`, or symbols in
//! order, with `streamed` and `followers`. `recorder` and `game_files` write the files.

mod conflicts;
mod deck_writer;
mod driver;
mod experiment;
mod followers;
mod game_files;
mod plan;
mod play;
mod points_writer;
mod progress;
mod recorder;
mod resume;
mod shared_run;
mod size;
mod streamed;
mod work;

pub use experiment::Experiment;
pub use plan::Plan;
pub(crate) use plan::PlannedRun;
pub(crate) use progress::News;
pub use progress::Progress;
pub use size::Size;
