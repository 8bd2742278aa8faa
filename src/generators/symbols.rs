//! Exact throws and shuffles from a generator's bits, read in order, each word from its low bit.

use dashu_int::UBig;

use super::named::{Generator, Words};
use crate::{
    Rules,
    error::Fallible,
    sim::Cut,
    symbols::{CHUNK, Symbols},
};

pub(crate) struct GeneratedSymbols {
    words: Words,
    word_bits: usize,
    word: u64,
    bits_left: usize,
    deck: Option<(usize, usize)>,
    /// The symbols that are generated together: a whole game, if games end.
    row: usize,
    /// Where each face's share of the numbers from 0 to 1 ends, and how many digits that takes.
    cuts: Vec<(Cut, usize)>,
}

impl GeneratedSymbols {
    pub fn new(generator: Generator, seed: Option<u64>, rules: &Rules) -> Self {
        let weights = rules.source().weights();
        let total: UBig = weights.iter().sum();
        let cut = |faces: usize| {
            let cut = Cut::new(&weights[..faces].iter().sum(), &total);
            (cut, (0..Cut::DIGITS).rfind(|&place| cut.digit(place)).map_or(0, |last| last + 1))
        };
        Self {
            words: generator.words(seed),
            word_bits: generator.word_bits(),
            word: 0,
            bits_left: 0,
            deck: rules.deck(),
            row: rules.horizon().unwrap_or(1),
            cuts: (1..weights.len()).map(cut).collect(),
        }
    }

    #[inline]
    fn bit(&mut self) -> bool {
        if self.bits_left == 0 {
            let mut bits = crate::bits::Bits::default();
            self.words.append_to(&mut bits, self.word_bits, 64 / self.word_bits);
            (self.word, self.bits_left) = (bits.words()[0], 64);
        }
        let bit = self.word & 1 == 1;
        (self.word, self.bits_left) = (self.word >> 1, self.bits_left - 1);
        bit
    }

    /// Reads the binary digits of a uniform number until it is known whose share holds it.
    fn throw(&mut self) -> u8 {
        let (mut passed, mut open_until, mut place) = (0, self.cuts.len(), 0);
        while passed < open_until {
            let zeros = self.cuts[passed..open_until].partition_point(|(cut, _)| !cut.digit(place));
            if self.bit() {
                passed += zeros;
            } else {
                open_until = passed + zeros;
            }
            place += 1;
            passed += self.cuts[passed..open_until].partition_point(|&(_, digits)| digits <= place);
        }
        passed as u8
    }

    /// True with chance `reds / cards`: the first 1 picks a digit of that fraction.
    fn is_red(&mut self, mut reds: usize, cards: usize) -> bool {
        for _ in 0..Cut::DIGITS {
            if reds == 0 || reds == cards {
                break;
            }
            let digit = 2 * reds >= cards;
            if self.bit() {
                return digit;
            }
            reds = 2 * reds % cards;
        }
        reds == cards
    }

    /// Appends `count` symbols, which for a deck are a whole number of decks.
    pub fn generate(&mut self, count: usize, symbols: &mut Vec<u8>) {
        if let Some((red, black)) = self.deck {
            for _ in 0..count / self.row {
                let mut reds = red;
                for cards in (1..=red + black).rev() {
                    let is_red = self.is_red(reds, cards);
                    reds -= usize::from(is_red);
                    symbols.push(is_red.into());
                }
            }
        } else if let [(_, 1)] = self.cuts[..] {
            symbols.extend((0..count).map(|_| u8::from(self.bit())));
        } else {
            symbols.extend((0..count).map(|_| self.throw()));
        }
    }
}

impl Symbols for GeneratedSymbols {
    fn read(&mut self, symbols: &mut Vec<u8>) -> Fallible<bool> {
        self.generate((CHUNK / self.row).max(512) * self.row, symbols);
        Ok(true)
    }
}
