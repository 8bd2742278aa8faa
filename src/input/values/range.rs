//! Values that should all be equally likely: whole numbers from one to another, or a die's faces.

use crate::{
    error::{Error, Result},
    numbers::digits::grouped,
};

/// A value is handled as its *offset*, which is how far it is above the lowest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ValueRange {
    pub low: i128,
    /// The offset of the highest value. There is one value more than that.
    pub last: u64,
    faces: Option<Vec<String>>,
}

impl ValueRange {
    /// With both ends included.
    pub fn new(low: i128, high: i128) -> Result<Self> {
        let invalid = |problem: &str| Error::Invalid(problem.into());
        if high <= low {
            return Err(invalid("the first number must be below the second, as in 1..100"));
        }
        let last = high.checked_sub(low).and_then(|last| last.try_into().ok());
        let last = last.ok_or_else(|| invalid("that is past the limit of 2^64 values"))?;
        Ok(Self { low, last, faces: None })
    }

    /// There are at least two `faces`. Where they are numbers in a row, those are the values.
    pub fn of_faces(faces: Vec<String>) -> Self {
        let first = faces[0].parse::<i64>().map_or(0, i128::from);
        let are_in_a_row = faces.iter().zip(first..).all(|(face, at)| *face == at.to_string());
        Self {
            low: if are_in_a_row { first } else { 0 },
            last: faces.len() as u64 - 1,
            faces: Some(faces),
        }
    }

    /// The same values as plain numbers, if they are numbers.
    pub fn as_numbers(&self) -> Option<Self> {
        let numbers = Self { faces: None, ..self.clone() };
        let is_same = |(offset, face): (u64, &String)| numbers.name(offset) == *face;
        (0..).zip(self.faces.iter().flatten()).all(is_same).then_some(numbers)
    }

    pub fn faces(&self) -> Option<&[String]> {
        self.faces.as_deref()
    }

    /// How many values there are.
    pub fn size(&self) -> u128 {
        u128::from(self.last) + 1
    }

    pub fn value(&self, offset: u64) -> i128 {
        self.low + i128::from(offset)
    }

    /// The value as the user wrote it, but with a long number's digits in groups.
    pub fn name(&self, offset: u64) -> String {
        let value = self.value(offset);
        match (&self.faces, u64::try_from(value.unsigned_abs())) {
            (Some(faces), _) => faces[offset as usize].clone(),
            (None, Ok(size @ 10_000..)) => {
                format!("{}{}", if value < 0 { "-" } else { "" }, grouped(size))
            }
            (None, _) => value.to_string(),
        }
    }

    /// `7`, or `1 to 56`.
    pub fn stretch_name(&self, first: u64, last: u64) -> String {
        if first == last {
            self.name(first)
        } else {
            format!("{} to {}", self.name(first), self.name(last))
        }
    }

    pub fn description(&self) -> String {
        match &self.faces {
            Some(faces) => format!("throws of a die with {} faces", faces.len()),
            None => format!("whole numbers from {}", self.stretch_name(0, self.last)),
        }
    }
}
