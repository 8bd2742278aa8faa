//! The size of the words that a stream is cut into, and how findings name their bits.

/// One way of cutting the stream into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct WordSize {
    /// The bits of a word that are tested.
    pub width: usize,
    /// The bits that a word takes up in the input.
    pub stored_width: usize,
    /// Whether the source has words of its own. Recorded flips are only taken several at a time.
    pub is_real: bool,
    /// Whether this size is tried besides the usual one, because the input did not give its size.
    pub is_second_guess: bool,
}

impl WordSize {
    /// A size that is tried whatever the input says, since a word may be several outputs of a
    /// generator, or a part of one.
    pub fn second_guess(self, width: usize) -> Self {
        if width == self.width {
            return self;
        }
        Self { width, stored_width: width, is_second_guess: true, ..self }
    }

    /// What a finding calls a word of this size.
    pub fn noun(self) -> String {
        if self.is_second_guess { format!("{}-bit word", self.width) } else { "word".into() }
    }

    /// What a finding calls one bit position.
    pub fn place(self, position: usize) -> String {
        if self.is_real {
            format!("bit {position} of each {}", self.noun())
        } else {
            format!("flip {} of every {}", position + 1, self.width)
        }
    }

    /// The lowest and the highest position.
    pub fn ends(self) -> Vec<usize> {
        if self.width == 1 { vec![0] } else { vec![0, self.width - 1] }
    }

    /// The bytes of input that hold `bits` tested bits.
    pub fn bytes(self, bits: u64) -> u64 {
        (u128::from(bits) * self.stored_width as u128 / self.width as u128 / 8) as u64
    }
}
