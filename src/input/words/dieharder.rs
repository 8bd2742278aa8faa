//! Dieharder's text format: comments, the fields `type`, `count` and `numbit`, then the numbers.

use std::io::Cursor;

use super::{
    BitStream, Layout,
    notation::Notation,
    sample::Sample,
    text::{Numbers, float_notation},
};
use crate::{
    error::{Fallible, Fault, quoted},
    input::{Selection, kind::HEAD_BYTES, lines::Lines, open_file::OpenFile},
    options::BITS,
};

pub(super) struct Header {
    lines: u64,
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
        let head = input.head(HEAD_BYTES)?.to_vec();
        let mut lines = Lines::new(OpenFile::of_pipe(&input.name, Cursor::new(head)));
        let mut header = Self { lines: 0, radix: Some(10), count: 0, numbit: 32 };
        while lines.advance()? {
            let line = lines.text().trim().to_ascii_lowercase();
            let wrong = |wanted: &str| {
                Fault::input(lines.place(), format!("{} should give {wanted}", quoted(&line)))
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
            header.lines = lines.number();
        }
        Ok(header)
    }

    pub fn open(self, mut input: OpenFile, layout: &Layout) -> Fallible<BitStream<'static>> {
        let name = input.name.clone();
        let numbit = self.numbit;
        layout.allow_only(&[BITS], &name, "dieharder's text")?;
        let sample = Sample::of(&mut input, &Selection::default(), self.lines)?;
        let (notation, width, what) = match self.radix {
            Some(radix) => {
                let (width, part) = layout.low_bits(numbit)?;
                (
                    Notation::Integer { radix, limit: numbit },
                    width,
                    format!("{numbit}-bit numbers{part}"),
                )
            }
            None => {
                let (notation, width) = float_notation(&sample, layout)?;
                (notation, width, format!("floats, the leading {width} bits of each"))
            }
        };
        let mut numbers = Numbers::new(input, &sample, layout, notation, width)?;
        if self.lines > 0 {
            numbers.sheet.skip_header(self.lines)?;
        }
        numbers.promised = self.count;
        let stream =
            BitStream::new(numbers, width, format!("{name}, read as dieharder text of {what}"));
        Ok(BitStream {
            stored_width: self.radix.map_or(width, |_| numbit).next_power_of_two().max(8),
            ..stream
        })
    }
}
