//! Turns a supply of random bits into symbols, in whole games.
//!
//! A game takes a number of bits that is not known beforehand. So each is decoded as if zeros
//! followed the bits in hand, and is kept only if it did not reach them. Otherwise it is decoded
//! again once more bits have come:
//!
//! ```text
//! in hand   | game 1 | game 2   | gam        games 1 and 2 are handed on
//! next time                     | game 3 | game 4 ...
//! ```

use fearless_simd::{Level, dispatch};

use super::{PartialThrow, ThrowDecoder, cards::CardDecoder};
use crate::{
    error::Fallible,
    game::{Rules, SourceKind},
    numbers::bits::Bits,
    sim::stream::symbols::{CHUNK, Symbols},
};

enum Decoder {
    Throws(ThrowDecoder),
    Cards(CardDecoder),
}

/// A generator or a file, as the bits that it gives.
pub(crate) trait BitSource {
    /// Some more bits; `None` at the end.
    fn read(&mut self) -> Fallible<Option<Bits>>;
}

/// Random bits as a byte for each symbol.
pub(crate) struct DecodedSymbols<S> {
    pub source: S,
    decoder: Decoder,
    /// The symbols of a *row*, which are decoded together: a whole game if games end, or else one.
    row_length: usize,
    /// The bits in hand, of which the first `used` have been decoded.
    bits: Bits,
    used: usize,
}

impl Decoder {
    /// Fills `row` from the bits from `at` on, and returns where it stopped. That is past their end
    /// if they were too few.
    #[inline(always)]
    fn fill(&self, bits: &Bits, mut at: usize, row: &mut [u8]) -> usize {
        match self {
            Self::Cards(decoder) => return decoder.deal(bits, at, row),
            Self::Throws(decoder) if decoder.is_fair_coin() => {
                for flips in row.chunks_mut(64) {
                    let word = bits.get(at, 64);
                    for (flip, place) in flips.iter_mut().zip(0..64) {
                        *flip = (word >> place & 1) as u8;
                    }
                    at += flips.len();
                }
            }
            Self::Throws(decoder) => {
                let mut throw = PartialThrow::default();
                let mut thrown = 0;
                while thrown < row.len() {
                    let face = decoder.step(&mut throw, bits.bit(at));
                    // An undecided throw is written too, and then overwritten, to spare a branch.
                    row[thrown] = face.unwrap_or(0);
                    thrown += usize::from(face.is_some());
                    at += 1;
                }
            }
        }
        at
    }
}

impl<S: BitSource> DecodedSymbols<S> {
    pub fn new(source: S, rules: &Rules) -> Self {
        let decoder = match rules.source_kind() {
            SourceKind::Deck { red, black } => Decoder::Cards(CardDecoder::new(red, black)),
            SourceKind::Independent(_) | SourceKind::Markov(_) => {
                Decoder::Throws(ThrowDecoder::for_throws_of(rules))
            }
        };
        Self {
            source,
            decoder,
            row_length: rules.horizon().unwrap_or(1),
            bits: Bits::default(),
            used: 0,
        }
    }

    /// Appends up to `rows` rows, from the bits in hand or else from the next that come. `false` if
    /// there are no more.
    pub fn decode(&mut self, rows: usize, symbols: &mut Vec<u8>) -> Fallible<bool> {
        let start = symbols.len();
        let mut decoded = 0;
        symbols.resize(start + rows * self.row_length, 0);
        loop {
            dispatch!(Level::new(), _simd => {
                for row in symbols[start..].chunks_exact_mut(self.row_length) {
                    let end = self.decoder.fill(&self.bits, self.used, row);
                    if end > self.bits.len() {
                        break;
                    }
                    self.used = end;
                    decoded += 1;
                }
            });
            let more = if decoded == 0 { self.source.read()? } else { None };
            let Some(more) = more else {
                symbols.truncate(start + decoded * self.row_length);
                return Ok(decoded > 0);
            };
            self.bits = self.bits.slice(self.used, self.bits.len() - self.used);
            self.bits.append(&more);
            self.used = 0;
        }
    }
}

impl<S: BitSource> Symbols for DecodedSymbols<S> {
    fn read(&mut self, symbols: &mut Vec<u8>) -> Fallible<bool> {
        // A few chunks, but at least a game for every lane of the widest vector, unless so many
        // would take too much memory.
        const MOST_LANES: usize = 512;
        const MOST_SYMBOLS: usize = 1 << 22;
        let rows = (4 * CHUNK / self.row_length).max(MOST_LANES);
        self.decode(rows.min(MOST_SYMBOLS / self.row_length), symbols)
    }
}
