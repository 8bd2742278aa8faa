use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Error, Result, error::require, limits};

/// A pool of that many threads, or of one for each CPU that the process may use.
pub(crate) fn pool(threads: Option<usize>) -> Result<ThreadPool> {
    let threads =
        threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
    let limit = limits::THREADS;
    require!((1..=limit).contains(&threads), "--threads {threads} is not from 1 to {limit}");
    let built = ThreadPoolBuilder::new().num_threads(threads).build();
    built.map_err(|cause| {
        Error::Invalid(format!("--threads {threads} cannot be started ({cause}); try fewer"))
    })
}
