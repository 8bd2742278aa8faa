//! The sizes past which input is refused.

pub const PATTERN_SYMBOLS: usize = 64;
pub const PLAYERS: usize = 64;
/// With a deck or a fixed number of flips.
pub const FINITE_PLAYERS: usize = 8;
pub const FACES: usize = 64;
pub const FRACTION_DIGITS: usize = 30;
/// Cards in a deck, or flips in a game.
pub const HORIZON: usize = 4096;
/// Expected symbols in one run: 2^63.
pub const RUN_SYMBOLS: f64 = (1u64 << 63) as f64;
pub const TABLE_PATTERNS: usize = 1024;
pub const SIMULATED_TABLE_PATTERNS: usize = 256;
/// Seeds stay below 2^53, so that every JSON reader keeps them whole.
pub const SEEDS: u64 = 1 << 53;
pub const THREADS: usize = 4096;
pub const SHARDS: u64 = 1_000_000;
/// Streams in one generator test.
pub const STREAMS: usize = 1024;
