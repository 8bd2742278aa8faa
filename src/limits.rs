//! The sizes past which input is refused.

pub const PATTERN_SYMBOLS: usize = 64;
pub const PLAYERS: usize = 64;
/// Of all the players in a race together.
pub const PATTERNS: usize = 4096;
/// In the chain that gives the exact values of a race that is not plain.
pub const CHAIN_STATES: usize = 8192;
pub const CHAIN_MOVES: usize = 1 << 18;
/// With a deck or a fixed number of flips.
pub const FINITE_PLAYERS: usize = 8;
/// In the picture of a race's states.
pub const DIAGRAM_PLAYERS: usize = 8;
pub const DIAGRAM_STATES: usize = 32;
pub const DIAGRAM_ARROWS: usize = 128;
pub const FACES: usize = 64;
pub const FRACTION_DIGITS: usize = 30;
pub const CARDS: usize = 4096;
/// In a game of a fixed number of them.
pub const FLIPS: usize = 100_000;
/// Biases, or numbers of flips, in a sweep.
pub const STEPS: usize = 1001;
/// In a race whose chances are wanted as formulas.
pub const FORMULA_PLAYERS: usize = 8;
pub const FORMULA_TABLE_PATTERNS: usize = 128;
/// Of a formula that is typed: its text, and the polynomials that it multiplies out to.
pub const FORMULA_CHARACTERS: usize = 10_000;
pub const FORMULA_DEGREE: usize = 512;
pub const FORMULA_DIGITS: usize = 400;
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
