//! Dieharder's text format: comments, the fields `type`, `count` and `numbit`, then the numbers.

use super::{Notes, lines::Lines};
use crate::{
    Fault,
    error::{Fallible, quoted},
};

pub(super) struct Numbers {
    lines: Lines,
    /// The bits in each number.
    pub numbit: usize,
    /// The numbers that the header promises and that have not yet come.
    unread: u64,
    /// Whether the present line ended the header, and is still to be read.
    is_held_back: bool,
}

impl Numbers {
    pub fn new(mut lines: Lines) -> Fallible<Self> {
        let (mut numbit, mut unread, mut is_held_back) = (32, 0, false);
        while !is_held_back && lines.advance()? {
            let line = lines.text().trim().to_ascii_lowercase();
            let wrong = |wanted: &str| {
                Fault::input(lines.place(), format!("{} should give {wanted}", quoted(&line)))
            };
            match line.split_once(':').map(|(field, value)| (field.trim(), value.trim())) {
                Some(("type", value)) if !["d", "u", "i"].contains(&value) => {
                    return Err(wrong("type d, for decimal"));
                }
                Some(("count", value)) => {
                    unread = value.parse().map_err(|_| wrong("a whole number"))?
                }
                Some(("numbit", value)) => {
                    numbit = value
                        .parse()
                        .ok()
                        .filter(|bits| (1..=64).contains(bits))
                        .ok_or_else(|| wrong("1 to 64 bits"))?;
                }
                _ => is_held_back = line.parse::<f64>().is_ok(),
            }
        }
        Ok(Self { lines, numbit, unread, is_held_back })
    }

    pub fn next(&mut self, notes: &mut Notes) -> Fallible<Option<u64>> {
        while std::mem::take(&mut self.is_held_back) || self.lines.advance()? {
            let text = self.lines.text();
            let line = text.trim();
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let number = line.parse::<u64>().ok().filter(|number| number >> (self.numbit - 1) <= 1);
            let problem =
                || format!("{} is not a whole number of {} bits", quoted(line), self.numbit);
            self.unread = self.unread.saturating_sub(1);
            return number.map(Some).ok_or_else(|| Fault::input(self.lines.place(), problem()));
        }
        if let missing @ 1.. = std::mem::take(&mut self.unread) {
            notes.push(format!("{} ends {missing} numbers short of its count", self.lines.name()));
        }
        Ok(None)
    }
}
