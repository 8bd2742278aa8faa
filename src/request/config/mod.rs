//! Config files: TOML in which each experiment fills in a request.

mod entry;
mod file;
mod kept_file;
mod keys;
mod settings;

pub(super) use entry::{ConfigEntry, Overrides};
pub(super) use file::{Config, Preface};
pub(super) use kept_file::KeptSize;
