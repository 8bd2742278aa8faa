//! The shortest race, H against T: along the stream, and on each bit position.

use super::{Evidence, View, Word, positions::Positions};
use crate::numbers::bits::Bits;

/// A bit is called stuck once it has not moved in this many words.
const STUCK_AFTER: u64 = 40;

pub struct Balance {
    word: Word,
    positions: Positions,
}

impl Balance {
    pub fn new(word: Word) -> Self {
        Self { word, positions: Positions::new(word.width) }
    }

    fn is_stuck(&self, position: usize) -> bool {
        let bets = self.positions.bets(position);
        self.word.is_real
            && bets >= STUCK_AFTER
            && [0, bets].contains(&self.positions.ones[position])
    }

    /// Names the stuck bits, with the options that would leave just them out.
    fn advice(&self) -> Option<String> {
        let Word { width, stored_width, is_second_guess, .. } = self.word;
        let stuck: Vec<usize> = (0..width).filter(|&position| self.is_stuck(position)).collect();
        let first = *stuck.first()?;
        let others = stuck.len() - 1;
        let others =
            if others > 0 { format!(", and {others} more never change") } else { String::new() };
        let fits = |size: &usize| {
            (0..width).all(|position| self.is_stuck(position) == (position % size >= first))
        };
        let option = match [stored_width, 32, 16, 8]
            .into_iter()
            .filter(|&size| size <= stored_width)
            .find(fits)
        {
            _ if first == 0 => {
                "if the generator does not fill its low bits, shift them out and give --bits".into()
            }
            Some(size) if size == stored_width && !is_second_guess => {
                format!("if only the low {first} bits are meant to be random, add --bits {first}")
            }
            Some(size) => format!(
                "if only the low {first} of every {size} bits are meant to be random, add --word {size} --bits {first}"
            ),
            None => {
                "check --word, --bits and --big-endian against what the generator writes".into()
            }
        };
        Some(format!(
            "Bit {first} is always {}{others}; {option}",
            u8::from(self.positions.ones[first] > 0)
        ))
    }
}

impl View for Balance {
    fn read(&mut self, bits: &Bits) {
        self.positions.read(bits);
    }

    fn evidence(&self) -> Option<Evidence> {
        let Positions { ones, bits } = &self.positions;
        let position = self.positions.most_lopsided();
        let what = format!("{}: H came up", self.word.place(position));
        let bets = self.positions.bets(position);
        let of_position = (bets > 0)
            .then(|| Evidence::of_fair_bets(2 * self.word.width, ones[position], bets, &what));
        let of_stream = (*bits > 0).then(|| {
            Evidence::of_fair_bets(2, ones.iter().sum(), *bits, "all bits in order: H came up")
        });
        let mut evidence = Evidence::strongest(of_position.into_iter().chain(of_stream))?;
        evidence.advice = self.advice();
        evidence.finding = evidence.advice.clone().unwrap_or(evidence.finding);
        Some(evidence)
    }
}
