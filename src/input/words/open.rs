//! Finds what kind of words a file holds.

use super::{
    BitStream, InputFormat, Layout, arrays,
    dieharder::Header,
    flips, raw,
    sample::{SAMPLE_BYTES, Sample},
    text,
};
use crate::{
    error::Fallible,
    input::{
        Selection,
        cutoff::Cutoff,
        kind::{self, HEAD_BYTES, Kind},
        npy,
        open_file::OpenFile,
        values,
        vocabulary::Vocabulary,
    },
    system::location::Location,
};

pub(in crate::input) fn open(
    location: &Location,
    layout: &Layout,
    cutoff: &Cutoff,
) -> Fallible<BitStream<'static>> {
    layout.word_or_default()?;

    let mut input = OpenFile::open(location, cutoff)?;
    if layout.format == Some(InputFormat::Raw) {
        return raw::open(input, layout);
    }
    let size = input.size.map(|_| u64::MAX);
    let stream = match Kind::of(&mut input)? {
        Kind::Npy => arrays::open(input, layout, cutoff),
        Kind::Zip => {
            let selection = layout.selection();
            let array = npy::unpack(input, &Vocabulary::new(None, &selection.skip)?, &selection)?;
            arrays::open(
                array,
                &Layout { column: None, more_columns: Vec::new(), ..layout.clone() },
                cutoff,
            )
        }
        _ if layout.format.is_none() && !is_writing(&kind::decoded(input.head(HEAD_BYTES)?)) => {
            if layout.bits.is_none() {
                values::refuse_raw_decks_and_dice(&input.name.clone(), input.head(HEAD_BYTES)?)?;
            }
            return raw::open(input, layout);
        }
        Kind::Json | Kind::Text | Kind::Binary => open_text(input, layout, cutoff),
    }?;
    Ok(BitStream { size, ..stream })
}

/// Random bytes are almost never mostly printable, and text must never be tested as bytes.
fn is_writing(head: &str) -> bool {
    let is_plain = |letter: char| letter.is_ascii_graphic() || letter.is_ascii_whitespace();
    let letters = head.chars().count();
    let plain = head.chars().filter(|&letter| is_plain(letter)).count();
    // The head may end in the middle of a character.
    10 * plain >= 9 * letters
        || head
            .chars()
            .rev()
            .skip(1)
            .all(|letter| is_plain(letter) || (!letter.is_control() && letter != '\u{fffd}'))
}

fn open_text(
    mut input: OpenFile,
    layout: &Layout,
    cutoff: &Cutoff,
) -> Fallible<BitStream<'static>> {
    let is_dieharder = Header::begins(&kind::decoded(input.head(HEAD_BYTES)?));
    if layout.format.map_or(is_dieharder, |format| format == InputFormat::Dieharder) {
        return Header::read(&mut input)?.open(input, layout);
    }
    values::refuse_decks_and_dice(&mut input, SAMPLE_BYTES, layout)?;
    let selection = Selection { by_column: false, ..layout.selection() };
    let sample = Sample::of(&mut input, &selection, 0)?;
    match layout.format.map_or_else(|| sample.format(&selection), Ok)? {
        InputFormat::Hex => text::open_hex(input, &sample, layout),
        InputFormat::Decimal => text::open_integers(input, &sample, 10, layout),
        InputFormat::Float => text::open_floats(input, &sample, layout),
        InputFormat::Text | InputFormat::Raw | InputFormat::Dieharder => {
            flips::open(input, layout, cutoff)
        }
    }
}
