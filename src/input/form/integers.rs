//! The form of a file of whole numbers in a range, and how those of decks begin too.

use super::{
    Opened,
    kind::{HEAD_BYTES, Kind},
    start::{Opening, Shown, Start},
    titles::Likeness,
};
use crate::{
    error::{Fallible, Fault, message},
    input::{
        InputFormat, Layout, Notes, ValueRange,
        npy::Element,
        open_file::OpenFile,
        pieces::Piece,
        splitting::{Splitting, whole_number},
        symbols::Vocabulary,
    },
    options::{BIG_ENDIAN, COLUMN, INPUT_FORMAT, SKIP, WORD},
};

/// Raw words are taken as signed if they `may_be_negative`.
pub(super) fn start(
    mut input: OpenFile,
    layout: &Layout,
    may_be_negative: bool,
    is_enough: &dyn Fn(usize, usize) -> bool,
    notes: &mut Notes,
) -> Fallible<Start> {
    let name = input.name.clone();
    let mut kind = match layout.format {
        Some(InputFormat::Raw) => Kind::of_words(&mut input, layout.format)?,
        None | Some(InputFormat::Text | InputFormat::Decimal) => Kind::of(&mut input)?,
        Some(format) => {
            let problem = message![INPUT_FORMAT, " {format} is for bits; drop it"];
            return Err(Fault::input(name, problem).about(INPUT_FORMAT));
        }
    };
    // Small raw values can pass for text, but not for text that is mostly numbers.
    let is_in_a_number = |byte: &&u8| byte.is_ascii_digit() || b" ,;\t\r\n".contains(byte);
    let head = input.head(HEAD_BYTES)?;
    let has_numbers = 4 * head.iter().filter(is_in_a_number).count() > 3 * head.len();
    if [Kind::Text, Kind::Json].contains(&kind) && layout.word.is_some() && !has_numbers {
        kind = Kind::Binary;
    }
    if kind != Kind::Binary {
        layout.allow_only(&[COLUMN, SKIP], &name, "an array or text of whole numbers or cards")?;
    } else if layout.word.is_none() {
        let problem =
            message!["the file is binary; give the bits of its words, as in ", WORD, " 8"];
        return Err(Fault::input(name, problem).about(WORD));
    } else {
        layout.allow_only(&[WORD, BIG_ENDIAN, SKIP], &name, "raw words")?;
    }
    let opening = Opening {
        layout,
        vocabulary: &Vocabulary::new(None, &[])?,
        raw_word: Some(Element::integer(
            layout.word_or_default()? / 8,
            may_be_negative,
            layout.big_endian,
        )),
        raw_row_length: None,
        header_lines: 0,
        takes_only_key: false,
        is_enough,
    };
    Start::read(input, kind, &opening, notes)
}

pub(in crate::input) fn of_integers(
    input: OpenFile,
    range: &ValueRange,
    layout: &Layout,
    notes: &mut Notes,
) -> Fallible<Opened<()>> {
    let is_enough = |pieces, bytes| pieces >= 256 || pieces >= 4 && bytes >= 1 << 15;
    let mut start = start(input, layout, range.low < 0, &is_enough, notes)?;
    let is_value = |word: &str| {
        word.parse::<f64>().is_ok()
            || layout.skip.iter().any(|mark| mark.trim().eq_ignore_ascii_case(word))
    };
    let likeness = |rows: &[Piece]| {
        Likeness::of_items(Splitting::Words.items(&rows[0].text).into_iter().map(is_value))
    };
    // Headings from 0 are no data at all where the range has no 0.
    let has_zero = (range.low..=range.value(range.last)).contains(&0);
    let begins_with_zero =
        start.rows.first().is_some_and(|row| row.text.trim_start_matches('"').starts_with('0'));
    let chance = if begins_with_zero && !has_zero { 0.0 } else { 1.0 / range.size() as f64 };
    start.drop_titles(&likeness, chance, notes);
    if range.low <= -1000 || range.value(range.last) > 1000 {
        refuse_digit_groups(&start)?;
    }
    start.refuse_other_columns(false)?;
    let values = start.rows.iter().flat_map(|row| Splitting::Words.items(&row.text));
    let shown = Shown::new("whole numbers".into(), None, values);
    Ok(start.finish((), shown, notes))
}

/// Refuses numbers such as `12,345` or `12 345`, which would be read as two.
pub(super) fn refuse_digit_groups(start: &Start) -> Fallible<()> {
    let is_title = |text: &str| text.contains(char::is_alphabetic);
    let texts = || start.rows.iter().map(|row| row.text.trim()).filter(|text| !is_title(text));
    let is_group = |after: &str| after.bytes().take_while(u8::is_ascii_digit).count() == 3;
    let is_between_groups = |mark: char| {
        let mut afters = texts().flat_map(|text| text.split(mark).skip(1)).peekable();
        afters.peek().is_some() && afters.all(is_group)
    };
    let mut numbers =
        texts().flat_map(|text| Splitting::Words.items(text)).filter_map(whole_number);
    if [',', ' ', '\'', '\u{a0}', '\u{202f}'].into_iter().any(is_between_groups)
        && numbers.all(|number| number.abs() < 1000)
    {
        return Err(start
            .fault("the numbers seem to have marks between their thousands; save them without"));
    }
    Ok(())
}
