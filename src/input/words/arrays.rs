//! NumPy arrays of integers or floats.

use std::io::Cursor;

use super::{
    BitStream, InputFormat, Layout, Supply, flips,
    floats::{FloatWords, Precision},
    integers,
};
use crate::{
    error::{Fallible, Fault, require},
    input::{
        Notes,
        cutoff::Cutoff,
        npy::{Arrays, Element, Kind},
        open_file::OpenFile,
        values,
    },
    numbers::bits::Bits,
    options::{BITS, INPUT_FORMAT, WORD},
    system::npy_header::NpyHeader,
};

const SAMPLE_BYTES: usize = 1 << 15;

struct ArrayWords {
    arrays: Arrays,
    element: Element,
    width: usize,
    floats: Option<FloatWords>,
}

/// The first elements as they are stored, whatever the array's order.
fn sample(input: &mut OpenFile) -> Fallible<Option<(Element, Vec<u8>)>> {
    let head = input.head(SAMPLE_BYTES)?;
    let read = || {
        let header = NpyHeader::read(&mut Cursor::new(head)).ok()?;
        let element = Element::of(header.descr.as_str()?)?;
        let data = &head[header.size as usize..];
        let elements =
            header.shape.iter().fold(1, |elements: u64, &axis| elements.saturating_mul(axis));
        Some((
            element,
            data[..elements.min((data.len() / element.bytes) as u64) as usize * element.bytes]
                .to_vec(),
        ))
    };
    Ok(read())
}

pub(super) fn open(
    mut input: OpenFile,
    layout: &Layout,
    cutoff: &Cutoff,
) -> Fallible<BitStream<'static>> {
    values::refuse_decks_and_dice(&mut input, SAMPLE_BYTES, layout)?;
    let is_words = |(element, bytes): &(Element, Vec<u8>)| {
        let is_flip = |bytes| [0.0, 1.0].contains(&element.number(bytes));
        let is_real = matches!(element.kind, Kind::Unsigned | Kind::Signed | Kind::Float);
        is_real
            && layout.format != Some(InputFormat::Text)
            && layout.skip.is_empty()
            && !bytes.chunks(element.bytes).all(is_flip)
    };
    let Some((element, bytes)) = sample(&mut input)?.filter(is_words) else {
        return flips::open(input, layout, cutoff);
    };
    let name = input.name.clone();
    let stored_width = 8 * element.bytes;
    require!(
        layout.format.is_none(),
        about = INPUT_FORMAT,
        [INPUT_FORMAT, " does not apply to {name}, since an array says what it holds; drop it"]
    );
    layout.allow_only(&[WORD, BITS], &name, "an array")?;
    require!(
        layout.word.is_none_or(|word| word == stored_width),
        about = WORD,
        [WORD, " differs from the {stored_width} bits of {name}; drop it"]
    );
    let (width, floats, what) = if element.kind == Kind::Float {
        let floats = FloatWords::new(
            &Vec::from_iter(bytes.chunks(element.bytes).map(|bytes| element.number(bytes))),
            Precision::Binary(element.float_digits()),
        );
        let width = layout.low_bits(floats.bits)?.0;
        (width, Some(floats), format!("floats, the leading {width} bits of each"))
    } else {
        let mut numbers = Vec::new();
        element.append_integers(&bytes, &mut numbers);
        let has_top_bit = |number: &i128| number >> (stored_width - 1) != 0;
        if layout.bits.is_none() && !numbers.iter().any(has_top_bit) {
            integers::width_of(&numbers, &[stored_width], Some(stored_width))
                .map_err(|problem| Fault::input(&name, problem).about(BITS))?;
        }
        let (width, part) = layout.low_bits(stored_width)?;
        (width, None, format!("{stored_width}-bit integers{part}"))
    };
    let words = ArrayWords { arrays: Arrays::new(input)?, element, width, floats };
    Ok(BitStream {
        stored_width,
        ..BitStream::new(words, width, format!("{name}, read as an array of {what}"))
    })
}

impl Supply for ArrayWords {
    fn fill(&mut self, bits: &mut Bits, wanted: usize, _: &mut Notes) -> Fallible<()> {
        let element = self.element;
        let name = self.arrays.name.clone();
        while bits.len() < wanted && self.arrays.has_more()? {
            if self.arrays.element != element {
                return Err(Fault::input(
                    name,
                    "its arrays are of different types; save them apart",
                ));
            }
            for bytes in self
                .arrays
                .read(((wanted - bits.len()) / self.width) as u64, str::to_string)?
                .chunks(element.bytes)
            {
                let word = match &mut self.floats {
                    Some(floats) => {
                        floats
                            .word(element.number(bytes))
                            .map_err(|problem| Fault::input(&name, problem))?
                            >> (floats.bits - self.width)
                    }
                    None => element.bits(bytes),
                };
                bits.push(word, self.width);
            }
        }
        Ok(())
    }
}
