//! The shortest race, H against T: along the stream, and on each bit position.

use super::{Evidence, Stretch, View, Word};

/// A bit is called stuck once it has not moved in this many words.
const STUCK_AFTER: u64 = 40;

pub(super) struct Balance {
    word: Word,
    /// The ones and the bits of the whole stream.
    stream: (u64, u64),
    ones: Vec<u64>,
    words: u64,
}

impl Balance {
    pub fn new(word: Word) -> Self {
        Self { word, stream: (0, 0), ones: vec![0; word.width], words: 0 }
    }

    fn is_stuck(&self, position: usize) -> bool {
        self.word.is_real
            && self.words >= STUCK_AFTER
            && [0, self.words].contains(&self.ones[position])
    }

    /// Names the stuck bits, with the options that would leave just them out.
    fn advice(&self) -> Option<String> {
        let Word { width, stored_width, .. } = self.word;
        let stuck: Vec<usize> = (0..width).filter(|&position| self.is_stuck(position)).collect();
        let (first, others) = (*stuck.first()?, stuck.len() - 1);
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
            Some(size) if size == stored_width => {
                format!("if only the low {first} bits are meant to be random, add --bits {first}")
            }
            Some(size) => format!(
                "if only the low {first} of every {size} bits are meant to be random, add --word {size} --bits {first}"
            ),
            None => {
                "check --word, --bits and --big-endian against what the generator writes".into()
            }
        };
        Some(format!("Bit {first} is always {}{others}; {option}", u8::from(self.ones[first] > 0)))
    }
}

impl View for Balance {
    fn name(&self) -> &'static str {
        "balance"
    }

    fn read(&mut self, stretch: &Stretch) {
        self.stream =
            (self.stream.0 + stretch.bits.ones(), self.stream.1 + stretch.bits.len() as u64);
        self.ones.iter_mut().zip(&stretch.planes).for_each(|(ones, plane)| *ones += plane.ones());
        self.words += stretch.planes[0].len() as u64;
    }

    fn evidence(&mut self) -> Option<Evidence> {
        let position = (0..self.word.width)
            .max_by_key(|&position| (2 * self.ones[position]).abs_diff(self.words))?;
        let what = format!("{}: H came up", self.word.place(position));
        let of_position = (self.words > 0).then(|| {
            Evidence::of_fair_bets(2 * self.word.width, self.ones[position], self.words, &what)
        });
        let of_stream =
            Evidence::of_fair_bets(2, self.stream.0, self.stream.1, "all bits in order: H came up");
        let mut evidence = Evidence::strongest(of_position.into_iter().chain([of_stream]))?;
        evidence.advice = self.advice();
        evidence.finding = evidence.advice.clone().unwrap_or(evidence.finding);
        Some(evidence)
    }
}
