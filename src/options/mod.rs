//! The options, under the names that every front end shares.

/// An option. In a message, write it as `{SEED}` and not as `--seed`: it then stays marked as an
/// option, and each front end can spell it in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    pub name: &'static str,
    pub takes: Takes,
}

/// The kind of value that an option has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Takes {
    /// True or false.
    Flag,
    Word,
    Words,
    /// Several words, which may also be given as one with commas.
    List,
    Path,
    Paths,
}

impl Key {
    /// For a note, which is saved as it stands and so cannot be respelled.
    pub fn plain(self) -> String {
        format!("--{}", self.name)
    }
}

macro_rules! keys {
    ($($takes:ident: $($constant:ident = $name:literal),+;)+) => {
        $($(pub(crate) const $constant: Key = Key { name: $name, takes: Takes::$takes };)+)+
    };
}

keys! {
    Flag: ALL = "all", BIG_ENDIAN = "big-endian", BY_COLUMN = "by-column", EXPLAIN = "explain", LENGTHS = "lengths",
        LIST = "list";
    Word: BACKEND = "backend", BEST_OF = "best-of", BIT = "bit", BITS = "bits", BYTES = "bytes", CONFIDENCE = "confidence", FLIPS = "flips", GAMES = "games",
        HEADS = "heads", INPUT_FORMAT = "input-format", LENGTH = "length", PATTERN = "pattern",
        PRECISION = "precision", RNG = "rng", SCORE = "score", SEED = "seed", SHARD = "shard",
        START = "start", STEPS = "steps", STREAMS = "streams", SYMBOLS = "symbols", THREADS = "threads", TIME = "time", TOP = "top",
        WORD = "word";
    Words: COLUMN = "column", PATTERNS = "patterns", SKIP = "skip";
    List: DECK = "deck", DIE = "die", EXPECT = "expect", OBSERVED = "observed", WEIGHTS = "weights";
    Path: SAVE = "save", SAVE_DECKS = "save-decks";
    Paths: FILE = "file", FILES = "files", INPUT = "input", OUTPUT = "output";
}

#[cfg(feature = "configs")]
keys! {
    Path: CONFIG = "config";
}
