use crate::{bits::Bits, transpose::transpose};

/// The stream's words.
#[derive(Clone, Copy, Debug)]
pub(super) struct Word {
    /// The bits that are tested, and those that a word takes up in the input.
    pub width: usize,
    pub stored_width: usize,
    /// `false` for recorded flips, which are only taken several at a time.
    pub is_real: bool,
}

impl Word {
    /// One bit position, in words.
    pub fn place(self, position: usize) -> String {
        if self.is_real {
            format!("bit {position} of each word")
        } else {
            format!("flip {} of every {}", position + 1, self.width)
        }
    }

    /// The lowest and the highest position.
    pub fn ends(self) -> Vec<usize> {
        if self.width == 1 { vec![0] } else { vec![0, self.width - 1] }
    }
}

/// The next stretch of the stream.
pub(super) struct Stretch {
    pub bits: Bits,
    width: usize,
    /// The start of the stretch, which is all that the costly views read.
    pub sample: Bits,
    /// Each bit position of the sample's words.
    pub planes: Vec<Bits>,
}

impl Stretch {
    /// The sample is one part in `thinning` of the stretch.
    pub fn new(bits: Bits, width: usize, thinning: usize) -> Self {
        let sampled =
            if thinning == 1 { bits.len() } else { bits.len() / width / thinning * width };
        let (sample, words) = (bits.slice(0, sampled), sampled / width);
        let mut planes = vec![Bits::default(); width];
        // Narrow words lie side by side in the square, a run of 64 to each band of columns.
        let runs = 64 / width;
        for first in (0..words).step_by(64 * runs) {
            let mut square = [0; 64];
            for at in 0..(words - first).min(64 * runs) {
                square[at % 64] |= sample.get((first + at) * width, width) << (at / 64 * width);
            }
            transpose(&mut square, |word| word);
            for (band, start) in square.chunks(width).zip((first..words).step_by(64).take(runs)) {
                for (plane, &row) in planes.iter_mut().zip(band) {
                    plane.push(row, (words - start).min(64));
                }
            }
        }
        Self { bits, width, sample, planes }
    }

    pub fn words(&self) -> impl Iterator<Item = u64> {
        (0..self.bits.len() / self.width).map(|word| self.bits.get(word * self.width, self.width))
    }

    /// Appends one bit of each of the stretch's words to `strand`, until it has `most`.
    pub fn extend_strand(&self, strand: &mut Bits, position: usize, most: usize) {
        if self.sample.len() == self.bits.len() {
            return strand.extend_up_to(&self.planes[position], most);
        }
        for word in self.words().take(most - strand.len()) {
            strand.push(word >> position, 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn a_plane_holds_one_bit_of_each_word(words in prop::collection::vec(any::<u64>(), 0..700), width in 1..=64usize) {
            let mut bits = Bits::default();
            words.iter().for_each(|&word| bits.push(word, width));
            for (position, plane) in Stretch::new(bits, width, 1).planes.iter().enumerate() {
                let mut expected = Bits::default();
                words.iter().for_each(|&word| expected.push(word >> position, 1));
                prop_assert_eq!(plane, &expected);
            }
        }
    }
}
