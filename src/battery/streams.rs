//! The input of the generator test: reading its streams in step, and describing them.

use super::word_size::WordSize;
use crate::{
    error::{Fallible, require},
    input::{BitStream, Notes},
    limits,
    numbers::bits::Bits,
    options::FILE,
};

/// One stream, or several that are read in step.
pub(super) struct Streams<'a> {
    each: Vec<BitStream<'a>>,
    notes: Vec<String>,
}

impl<'a> Streams<'a> {
    pub fn new(each: Vec<BitStream<'a>>) -> Fallible<Self> {
        let count = each.len();
        let limit = limits::STREAMS;
        require!(
            (1..=limit).contains(&count),
            about = FILE,
            "1 to {limit} streams can be tested together, not {count}"
        );
        for other in &each[1..] {
            let ours = &each[0].description;
            let theirs = &other.description;
            require!(
                (other.width, other.stored_width) == (each[0].width, each[0].stored_width),
                about = FILE,
                "streams that are tested together need words of one size, \
                 unlike {ours} and {theirs}"
            );
        }
        Ok(Self { each, notes: Vec::new() })
    }

    pub fn count(&self) -> usize {
        self.each.len()
    }

    /// The sizes of word that the streams are cut into, the usual one first. Where 32 bits were
    /// only assumed, 64 are tried too.
    pub fn word_sizes(&self) -> Vec<WordSize> {
        let BitStream { width, stored_width, has_words, is_width_assumed, .. } = self.each[0];
        let usual = WordSize { width, stored_width, is_real: has_words, is_second_guess: false };
        if is_width_assumed { vec![usual, usual.second_guess(64)] } else { vec![usual] }
    }

    /// The bytes of the shortest stream, if any is a file; `u64::MAX` if its size is not known.
    pub fn size(&self) -> Option<u64> {
        self.each.iter().filter_map(|stream| stream.size).min()
    }

    /// The next `words` words of each, or as many as all have left.
    pub fn read(&mut self, words: usize) -> Fallible<Vec<Bits>> {
        let mut read: Vec<Bits> =
            self.each.iter_mut().map(|stream| stream.read(words)).collect::<Fallible<_>>()?;
        let width = self.each[0].width;
        let shortest = (0..read.len()).min_by_key(|&stream| read[stream].len()).unwrap_or(0);
        let bits = read[shortest].len();
        if read.iter().any(|other| other.len() > bits) {
            self.notes.push(format!(
                "stream {} ended first, so the rest of the others was not tested",
                shortest + 1
            ));
        }
        if read.len() > 1 && bits < words * width {
            for stream in &mut read {
                *stream = stream.slice(0, bits - bits % width);
            }
        }
        Ok(read)
    }

    /// The built-in generator and the first seed, if the streams are its neighbouring seeds.
    pub fn generator(&self) -> Option<(&'static str, Option<u64>)> {
        let BitStream { rng, seed, .. } = self.each[0];
        let is_next = |(stream, number): (&BitStream, u64)| {
            stream.rng == rng && stream.seed == seed.map(|seed| seed + number)
        };
        rng.filter(|_| self.each.iter().zip(0..).all(is_next)).map(|rng| (rng, seed))
    }

    pub fn description(&self) -> String {
        let numbered =
            |(stream, number): (&BitStream, usize)| format!("({number}) {}", stream.description);
        match &self.each[..] {
            [only] => only.description.clone(),
            [first, ..] if self.generator().is_some() => {
                format!("{} streams of {}", self.count(), first.description)
            }
            all => format!(
                "{} streams: {}",
                self.count(),
                Vec::from_iter(all.iter().zip(1..).map(numbered)).join("; ")
            ),
        }
    }

    pub fn take_notes(&mut self) -> Notes {
        let mut notes = Notes::default();
        self.each.iter_mut().for_each(|stream| notes.absorb(stream.take_notes()));
        notes.extend(self.notes.drain(..));
        notes
    }
}
