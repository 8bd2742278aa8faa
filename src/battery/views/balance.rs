//! The shortest race, H against T: along the stream, and on each bit position.
//!
//! A fresh bit is H half of the time, so the odds are even. The whole stream has half of the view's
//! share, and the positions split the other half. This view also notices bits that never change,
//! which often means that the input's words were described wrongly.

use super::{Evidence, View, WordSize, positions::Positions};
use crate::{
    error::{Message, message},
    numbers::bits::Bits,
    options::{BIG_ENDIAN, BITS, WORD},
};

/// A bit is called stuck once it has not moved in this many words.
const STUCK_AFTER: u64 = 40;

pub struct Balance {
    word_size: WordSize,
    positions: Positions,
}

impl Balance {
    pub fn new(word_size: WordSize) -> Self {
        Self { word_size, positions: Positions::new(word_size.width) }
    }

    fn is_stuck(&self, position: usize) -> bool {
        let bets = self.positions.bets(position);
        self.word_size.is_real
            && bets >= STUCK_AFTER
            && [0, bets].contains(&self.positions.ones[position])
    }

    /// Names the stuck bits, with the options that would leave just them out.
    fn advice(&self) -> Option<String> {
        let stuck: Vec<usize> =
            (0..self.word_size.width).filter(|&position| self.is_stuck(position)).collect();
        let first = *stuck.first()?;
        let value = u8::from(self.positions.ones[first] > 0);
        let others = match stuck.len() - 1 {
            0 => String::new(),
            others => format!(", and {others} more never change"),
        };
        Some(format!("Bit {first} is always {value}{others}; {}", self.remedy(first)))
    }

    /// The options that would leave out the stuck bits, of which the lowest is at `first`.
    fn remedy(&self, first: usize) -> Message {
        if first == 0 {
            return message![
                "if the generator does not fill its low bits, shift them out and give ",
                BITS
            ];
        }
        let WordSize { width, stored_width, is_second_guess, .. } = self.word_size;
        // A size of word explains the stuck bits if they are just those from `first` up in each.
        let explains = |&size: &usize| {
            size <= stored_width
                && (0..width).all(|position| self.is_stuck(position) == (position % size >= first))
        };
        match [stored_width, 32, 16, 8].into_iter().find(explains) {
            Some(size) if size == stored_width && !is_second_guess => {
                message![
                    "if only the low {first} bits are meant to be random, add ",
                    BITS,
                    " {first}"
                ]
            }
            Some(size) => message![
                "if only the low {first} of every {size} bits are meant to be random, add ",
                WORD,
                " {size} ",
                BITS,
                " {first}"
            ],
            None => message![
                "check ",
                WORD,
                ", ",
                BITS,
                " and ",
                BIG_ENDIAN,
                " against what the generator writes"
            ],
        }
    }
}

impl View for Balance {
    fn read(&mut self, bits: &Bits) {
        self.positions.read(bits);
    }

    fn evidence(&self) -> Option<Evidence> {
        let Positions { ones, bits } = &self.positions;
        let position = self.positions.most_lopsided();
        let what = format!("{}: H came up", self.word_size.place(position));
        let bets = self.positions.bets(position);
        let of_position = (bets > 0)
            .then(|| Evidence::of_fair_bets(2 * self.word_size.width, ones[position], bets, &what));
        let of_stream = (*bits > 0).then(|| {
            Evidence::of_fair_bets(2, ones.iter().sum(), *bits, "all bits in order: H came up")
        });
        let mut evidence = Evidence::strongest(of_position.into_iter().chain(of_stream))?;
        if let Some(advice) = self.advice() {
            evidence.finding = advice.clone();
            evidence.advice = Some(advice);
        }
        Some(evidence)
    }
}
