/// One way of cutting the stream into words.
#[derive(Clone, Copy, Debug)]
pub(super) struct Word {
    /// The bits that are tested, and those that a word takes up in the input.
    pub width: usize,
    pub stored_width: usize,
    /// `false` for recorded flips, which are only taken several at a time.
    pub is_real: bool,
    /// Whether the stream is followed at this size besides its usual one.
    pub is_second_guess: bool,
}

impl Word {
    /// What one is called.
    pub fn noun(self) -> String {
        if self.is_second_guess { format!("{}-bit word", self.width) } else { "word".into() }
    }

    /// One bit position, in words.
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
