//! What penney asks of the machine: files, memory in their place, threads and fresh seeds.

pub(crate) mod atomic_file;
pub(crate) mod location;
pub(crate) mod npy_header;
pub(crate) mod seed;
pub(crate) mod sidecar;
pub(crate) mod spreadsheet;
pub(crate) mod stop;
pub(crate) mod threads;
pub(crate) mod workers;
