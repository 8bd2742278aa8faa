//! Sorts a range's values into a few classes, whose chances are known exactly.

use crate::{battery::values::bands::Bands, input::ValueRange};

#[derive(Clone)]
pub(super) struct Classes {
    pub range: ValueRange,
    rule: Rule,
}

#[derive(Clone, Copy)]
enum Rule {
    Bands(Bands),
    /// The offset's remainder by this power of two.
    LowBits(u64),
}

/// The share of the offsets up to `last` that leave this `remainder` by `modulus`.
pub(super) fn share_of_remainder(last: u64, modulus: u64, remainder: u64) -> f64 {
    let count = last.checked_sub(remainder).map_or(0.0, |above| (above / modulus) as f64 + 1.0);
    count / (last as f64 + 1.0)
}

/// The values whose offsets leave this `remainder`: `an even value`, or `a value of 3 modulo 4`.
pub(super) fn remainder_name(range: &ValueRange, modulus: u64, remainder: u64) -> String {
    if let Some(faces) = range.faces().filter(|_| range.as_numbers().is_none()) {
        let faces = faces.iter().skip(remainder as usize).step_by(modulus as usize);
        return Vec::from_iter(faces.cloned()).join(" or ");
    }
    match (modulus, range.value(remainder).rem_euclid(modulus.into())) {
        (2, 0) => "an even value".into(),
        (2, _) => "an odd value".into(),
        (_, 0) => format!("a multiple of {modulus}"),
        (_, remainder) => format!("a value of {remainder} modulo {modulus}"),
    }
}

impl Classes {
    /// At most `most` bands of neighbouring values.
    pub fn bands(range: &ValueRange, most: usize) -> Self {
        Self { range: range.clone(), rule: Rule::Bands(Bands::new(range.last, most)) }
    }

    pub fn low_bits(range: &ValueRange, bits: u32) -> Self {
        Self { range: range.clone(), rule: Rule::LowBits(1 << bits) }
    }

    /// Appends the class of each offset. There are at most 256.
    pub fn append(&self, offsets: &[u64], to: &mut Vec<u8>) {
        match self.rule {
            Rule::Bands(bands) => to.extend(offsets.iter().map(|&offset| bands.of(offset) as u8)),
            Rule::LowBits(modulus) => {
                to.extend(offsets.iter().map(|&offset| (offset & (modulus - 1)) as u8));
            }
        }
    }

    pub fn count(&self) -> usize {
        match self.rule {
            Rule::Bands(bands) => bands.count(),
            Rule::LowBits(modulus) => modulus as usize,
        }
    }

    /// Whether each class is one value.
    pub fn are_single(&self) -> bool {
        matches!(self.rule, Rule::Bands(bands) if bands.are_single())
    }

    pub fn are_low_bits(&self) -> bool {
        matches!(self.rule, Rule::LowBits(_))
    }

    pub fn chances(&self) -> Vec<f64> {
        let chance = |class: usize| match self.rule {
            Rule::Bands(bands) => bands.share(class),
            Rule::LowBits(modulus) => share_of_remainder(self.range.last, modulus, class as u64),
        };
        (0..self.count()).map(chance).collect()
    }

    pub fn name(&self, class: usize) -> String {
        match self.rule {
            Rule::Bands(bands) => self.range.stretch_name(bands.first(class), bands.last(class)),
            Rule::LowBits(modulus) => remainder_name(&self.range, modulus, class as u64),
        }
    }
}
