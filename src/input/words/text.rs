//! Numbers as text: hex, decimal integers and floats.

use super::{
    BitStream, Layout, Supply,
    floats::{FloatWords, Precision},
    integers,
    notation::{Notation, integer, places, without_hex_prefix},
    sample::{Sample, tokens},
};
use crate::{
    error::{Fallible, Fault, message},
    input::{Notes, open_file::OpenFile, sheet::Sheet},
    numbers::bits::Bits,
    options::{BITS, COLUMN, WORD},
};

pub(super) struct Numbers {
    pub sheet: Sheet,
    notation: Notation,
    /// The bits of each value.
    width: usize,
    has_decimal_commas: bool,
    has_chosen_columns: bool,
    /// The present row's values, and how many of them have been used.
    values: Vec<u64>,
    used: usize,
    /// The numbers that a header promises and that have not yet come.
    pub promised: u64,
}

impl Numbers {
    pub fn new(
        input: OpenFile,
        sample: &Sample,
        layout: &Layout,
        notation: Notation,
        width: usize,
    ) -> Fallible<Self> {
        let selection = layout.selection();
        let has_decimal_commas = sample.has_decimal_commas;
        let sheet = Sheet::new(input, &selection, true)?;
        let has_chosen_columns = !selection.columns().is_empty();
        Ok(Self {
            sheet,
            notation,
            width,
            has_decimal_commas,
            has_chosen_columns,
            values: Vec::new(),
            used: 0,
            promised: 0,
        })
    }

    /// Reads the next row that has any values; `false` at the end.
    fn advance(&mut self, notes: &mut Notes) -> Fallible<bool> {
        self.used = 0;
        self.values.clear();
        while self.values.is_empty() && self.sheet.advance(notes)? {
            let text = if self.has_decimal_commas {
                self.sheet.text().replace(',', ".")
            } else {
                self.sheet.text()
            };
            let read = self.sheet.row().and_then(|_| {
                tokens(&text).try_for_each(|token| self.notation.read(token, &mut self.values))
            });
            if let Err(problem) = read {
                let looks_like_data =
                    10 * self.values.len() > 7 * tokens(&text).count() && self.values.len() > 4;
                self.sheet.reject(problem, looks_like_data, notes)?;
                self.values.clear();
                if let Notation::HexBytes { high_digit, .. } = &mut self.notation {
                    *high_digit = None;
                }
            } else if !self.values.is_empty()
                && let Some(columns) = self.sheet.accept()
                && !self.has_chosen_columns
                && columns == tokens(&text).count()
                && text.contains([',', ';', '\t'])
            {
                let problem = message![
                    "the sheet has {columns} headed columns; pick one with ",
                    COLUMN,
                    ", or all with ",
                    COLUMN,
                    " 1-{columns}"
                ];
                return Err(Fault::input(self.sheet.name(), problem).about(COLUMN));
            }
        }
        self.promised = self.promised.saturating_sub(self.values.len() as u64);
        if self.values.is_empty()
            && let missing @ 1.. = std::mem::take(&mut self.promised)
        {
            notes.push(format!("{} ends {missing} numbers short of its count", self.sheet.name()));
        }
        Ok(!self.values.is_empty())
    }
}

impl Supply for Numbers {
    fn fill(&mut self, bits: &mut Bits, wanted: usize, notes: &mut Notes) -> Fallible<()> {
        while bits.len() < wanted && (self.used < self.values.len() || self.advance(notes)?) {
            bits.push(self.values[self.used], self.width);
            self.used += 1;
        }
        Ok(())
    }
}

fn check_labels(name: &str, sample: &Sample) -> Fallible<()> {
    let problem = message![
        "the first number of each row only rises, like an index or an offset; leave it out with ",
        COLUMN,
        " 2-"
    ];
    if sample.has_row_labels() { Err(Fault::input(name, problem).about(COLUMN)) } else { Ok(()) }
}

/// Pairs of digits, and runs too long to be words, are bytes as a raw file would have them.
pub(super) fn open_hex(
    input: OpenFile,
    sample: &Sample,
    layout: &Layout,
) -> Fallible<BitStream<'static>> {
    let mut lengths: Vec<usize> =
        sample.tokens().map(|token| without_hex_prefix(token).len()).collect();
    lengths.sort_unstable();
    let usual = lengths.get(lengths.len() / 2).copied().unwrap_or(0);
    if usual != 2 && usual <= 16 || layout.bits.is_some() && usual == 2 {
        return open_integers(input, sample, 16, layout);
    }
    let name = input.name.clone();
    let word = layout.word_or_default()?;
    layout.allow_only(&[WORD, COLUMN], &name, "bytes in hex")?;
    check_labels(&name, sample)?;
    let notation = Notation::HexBytes {
        usual: (usual == 2 || lengths.len() > 2).then_some(usual),
        high_digit: None,
    };
    let description = format!("{name}, read as bytes in hex, in little-endian {word}-bit words");
    let bytes = Numbers::new(input, sample, layout, notation, 8)?;
    Ok(BitStream {
        is_width_assumed: layout.word.is_none(),
        ..BitStream::new(bytes, word, description)
    })
}

pub(super) fn open_integers(
    input: OpenFile,
    sample: &Sample,
    radix: u32,
    layout: &Layout,
) -> Fallible<BitStream<'static>> {
    let name = input.name.clone();
    let what = if radix == 16 { "hex" } else { "decimal" };
    layout.allow_only(&[WORD, BITS, COLUMN], &name, "numbers as text")?;
    check_labels(&name, sample)?;
    let numbers: Vec<i128> = sample.tokens().filter_map(|token| integer(token, radix)).collect();
    let has_lost_digits =
        |token: &&str| radix == 10 && (places(token) < 0 || integer(token, 10).is_none());
    if 2 * sample.tokens().filter(has_lost_digits).count() > sample.tokens().count() {
        return Err(Fault::input(
            name,
            "these are not whole numbers of up to 64 bits with all their digits; write each out in full, or in hex",
        ));
    }
    // In hex, the number of digits shows the width too.
    let digits = sample
        .tokens()
        .map(|token| 4 * without_hex_prefix(token).len())
        .max()
        .filter(|&bits| radix == 16 && bits <= 64);
    let usual: Vec<usize> = [8, 16, 32, 64].into_iter().chain(digits).collect();
    let (width, limit) = match (layout.bits, layout.word) {
        (Some(_), word) => (layout.low_bits(word.unwrap_or(64))?.0, 64),
        (None, Some(word))
            if integers::width_of(&numbers, &usual, None).is_ok_and(|width| width >= word) =>
        {
            (word, word)
        }
        _ => integers::width_of(&numbers, &usual, None)
            .map(|width| (width, width))
            .map_err(|problem| Fault::input(&name, problem).about(BITS))?,
    };
    let numbers = Numbers::new(input, sample, layout, Notation::Integer { radix, limit }, width)?;
    Ok(BitStream::new(
        numbers,
        width,
        format!("{name}, read as {what} numbers, {width} bits of each"),
    ))
}

/// The notation of the floats in `sample`, and the bits that are tested of each.
pub(super) fn float_notation(sample: &Sample, layout: &Layout) -> Fallible<(Notation, usize)> {
    let parsed = || {
        sample
            .tokens()
            .filter_map(|token| Some((token, token.parse::<f64>().ok()?)))
            .filter(|(_, number)| (0.0..=1.0).contains(number))
    };
    // Printed to so many significant digits, the largest numbers have the fewest places.
    let places = parsed()
        .filter(|(_, number)| *number >= 0.1)
        .map(|(token, _)| places(token))
        .max()
        .unwrap_or(17)
        .max(1) as usize;
    let is_shortest_single =
        |(_, number): (&str, f64)| (number as f32).to_string().parse() == Ok(number);
    let is_single = places >= 8 && parsed().all(is_shortest_single);
    let numbers: Vec<f64> = parsed()
        .map(|(_, number)| if is_single { f64::from(number as f32) } else { number })
        .collect();
    let words = FloatWords::new(
        &numbers,
        if is_single { Precision::Binary(24) } else { Precision::Decimal(places) },
    );
    let width = layout.low_bits(words.bits)?.0;
    Ok((Notation::Float { dropped_bits: words.bits - width, words, is_single }, width))
}

pub(super) fn open_floats(
    input: OpenFile,
    sample: &Sample,
    layout: &Layout,
) -> Fallible<BitStream<'static>> {
    layout.allow_only(&[BITS, COLUMN], &input.name, "floats")?;
    check_labels(&input.name, sample)?;
    let (notation, width) = float_notation(sample, layout)?;
    let description = format!("{}, read as floats, the leading {width} bits of each", input.name);
    Ok(BitStream::new(Numbers::new(input, sample, layout, notation, width)?, width, description))
}
