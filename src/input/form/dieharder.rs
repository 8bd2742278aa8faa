//! Dieharder's text format: comments, the fields `type`, `count` and `numbit`, then the numbers.

use super::{start::Start, table::Table, words::of_floats};
use crate::{
    error::{Fallible, Fault, quoted},
    input::{
        Layout,
        open_file::OpenFile,
        words::{Notation, NumberForm},
    },
    options::BITS,
};

pub(super) struct Header {
    pub lines: u64,
    /// `None` for floats.
    radix: Option<u32>,
    count: u64,
    numbit: usize,
}

impl Header {
    pub fn begins(head: &str) -> bool {
        let has_field = |name| {
            head.split(['\n', '\r']).any(|line| line.trim().to_ascii_lowercase().starts_with(name))
        };
        has_field("numbit:") || (has_field("type:") && has_field("count:"))
    }

    pub fn read(input: &mut OpenFile) -> Fallible<Self> {
        let mut header = Self { lines: 0, radix: Some(10), count: 0, numbit: 32 };
        for (number, line) in Table::of(input)?.lines() {
            let line = line.trim().to_ascii_lowercase();
            let wrong = |wanted: &str| {
                Fault::input(
                    format!("{}, line {number}", input.name),
                    format!("{} should give {wanted}", quoted(&line)),
                )
            };
            match line.split_once(':').map(|(field, value)| (field.trim(), value.trim())) {
                Some(("type", "d" | "u" | "i")) => header.radix = Some(10),
                Some(("type", "x")) => header.radix = Some(16),
                Some(("type", "o")) => header.radix = Some(8),
                Some(("type", "b")) => header.radix = Some(2),
                Some(("type", "f" | "e" | "g")) => header.radix = None,
                Some(("type", _)) => return Err(wrong("the type d, f, x, o or b")),
                Some(("count", value)) => {
                    header.count = value.parse().map_err(|_| wrong("a whole number"))?
                }
                Some(("numbit", value)) => {
                    header.numbit = value
                        .parse()
                        .ok()
                        .filter(|bits| (1..=64).contains(bits))
                        .ok_or_else(|| wrong("1 to 64 bits"))?;
                }
                _ => continue,
            }
            header.lines = number;
        }
        Ok(header)
    }

    pub fn form(&self, start: &Start, layout: &Layout) -> Fallible<NumberForm> {
        layout.allow_only(&[BITS], start.name(), "dieharder's text")?;
        let form = match self.radix {
            Some(radix) => {
                let limit = self.numbit;
                let (bits, part) = layout.low_bits(limit)?;
                let form = NumberForm::new(
                    Notation::Integer { radix, limit },
                    bits,
                    format!("{limit}-bit numbers{part}"),
                );
                NumberForm { stored_bits: limit.next_power_of_two().max(8), ..form }
            }
            None => of_floats(start, layout)?,
        };
        let description = format!("dieharder text of {}", form.description);
        Ok(NumberForm { promised: self.count, description, ..form })
    }
}
