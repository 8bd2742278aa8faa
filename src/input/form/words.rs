//! The form of a file of a generator's words.

use super::{
    Opened,
    dieharder::Header,
    floats::find_grid,
    kind::{self, HEAD_BYTES, Kind},
    start::{Opening, Shown, Start},
    symbols,
    titles::Likeness,
    unasked, widths,
};
use crate::{
    error::{Fallible, require},
    input::{
        InputFormat, Layout, Notes,
        npy::{Element, ElementKind},
        open_file::OpenFile,
        pieces::Piece,
        splitting::Splitting,
        symbols::Vocabulary,
        words::{Notation, NumberForm, tokens, without_prefix},
    },
    numbers::{bytes::word_of, digits::counted_plainly},
    options::{BIG_ENDIAN, BITS, BY_COLUMN, COLUMN, SKIP, WORD},
};

const SAMPLE_BYTES: usize = 1 << 16;
/// Random bytes begin with so many printable ones once in ten million files.
const TELLING_TEXT: usize = 18;

pub(in crate::input) enum WordForm {
    Raw(OpenFile),
    Flips(Box<Opened<Vocabulary>>),
    Numbers(Box<Opened<NumberForm>>),
}

pub(in crate::input) fn of_words(
    mut input: OpenFile,
    layout: &Layout,
    notes: &mut Notes,
) -> Fallible<WordForm> {
    layout.word_or_default()?;
    let may_be_floats =
        layout.format.is_none_or(|format| format == InputFormat::Float) && layout.word.is_none();
    let raw_word = if may_be_floats { raw_floats(input.head(HEAD_BYTES)?) } else { None };
    let kind =
        if raw_word.is_some() { Kind::Binary } else { Kind::of_words(&mut input, layout.format)? };
    if kind == Kind::Binary && raw_word.is_none() {
        return of_raw(input, layout, notes);
    }
    let is_dieharder = Header::begins(&kind::decoded(input.head(HEAD_BYTES)?));
    let is_dieharder =
        layout.format.map_or(is_dieharder, |format| format == InputFormat::Dieharder);
    let header =
        (is_dieharder && kind == Kind::Text).then(|| Header::read(&mut input)).transpose()?;
    let open = Vocabulary::new(None, &layout.skip)?;
    let opening = Opening {
        layout,
        vocabulary: &open,
        raw_word,
        raw_row_length: None,
        header_lines: header.as_ref().map_or(0, |header| header.lines),
        takes_only_key: true,
        is_enough: &|_, bytes| bytes >= SAMPLE_BYTES,
    };
    let mut start = Start::read(input, kind, &opening, notes)?;
    let has_decimal_commas = has_decimal_commas(&start);
    if has_decimal_commas {
        start.rows.iter_mut().for_each(|row| row.text = row.text.replace(',', "."));
    }

    let sides = symbols::two_sides(&start, open);
    let format = match (layout.format, &header) {
        (_, Some(_)) => InputFormat::Dieharder,
        (Some(format), None) if start.element.is_none() || format == InputFormat::Text => format,
        _ => format_of(&start, &sides, layout),
    };
    if ![InputFormat::Float, InputFormat::Base2, InputFormat::Dieharder].contains(&format) {
        unasked::refuse_decks_and_dice(&start, &sides, layout)?;
    }
    let form = match (format, &header) {
        (_, Some(header)) => header.form(&start, layout),
        (InputFormat::Float, _) => of_floats(&start, layout),
        (InputFormat::Hex, _) => widths::of_hex(&start, layout),
        (InputFormat::Base2, _) => widths::of_integers(&start, 2, layout),
        (InputFormat::Decimal, _) => widths::of_integers(&start, 10, layout),
        (InputFormat::Text | InputFormat::Raw | InputFormat::Dieharder, _) => {
            layout.allow_only(&[WORD, COLUMN, BY_COLUMN, SKIP], start.name(), "flips")?;
            symbols::drop_titles(&mut start, &sides, notes);
            return symbols::finish(start, sides, false, notes)
                .map(|flips| WordForm::Flips(flips.into()));
        }
    };
    // Other columns come first, since they may be why the numbers fit no form.
    if header.is_none() {
        let is_number = |token: &str| match &form {
            Ok(form) => form.notation.clone().read(token, &mut Vec::new()).is_ok(),
            Err(_) => token.starts_with(|first: char| first.is_ascii_digit() || first == '-'),
        };
        let bits = form
            .as_ref()
            .ok()
            .filter(|_| format != InputFormat::Float)
            .map_or(64, |form| form.bits);
        let likeness = |rows: &[Piece]| Likeness::of_items(tokens(&rows[0].text).map(is_number));
        start.drop_titles(&likeness, (-(bits as f64)).exp2(), notes);
        start.refuse_other_columns(has_decimal_commas)?;
    }
    let mut form = form?;
    form.has_decimal_commas = has_decimal_commas;
    let values = start.rows.iter().flat_map(|row| tokens(&row.text));
    let shown = Shown::new(form.notation.description(), Some(form.bits), values);
    Ok(WordForm::Numbers(start.finish(form, shown, notes).into()))
}

/// How the bytes hold floats from 0 to 1, if they do. Random words are hardly ever such floats, and
/// text has no control codes.
fn raw_floats(head: &[u8]) -> Option<Element> {
    ["<f8", "<f4", ">f8", ">f4", "<f2"].into_iter().filter_map(Element::of).find(|element| {
        let numbers =
            Vec::from_iter(head.chunks_exact(element.bytes).map(|bytes| element.number(bytes)));
        let large = numbers.iter().filter(|&&number| number > 0.25).count();
        let small = numbers.iter().filter(|&&number| number < 0.5).count();
        numbers.len() >= 32
            && numbers.iter().all(|number| (0.0..=1.0).contains(number))
            && 2 * large > numbers.len()
            && 4 * small > numbers.len()
            && kind::decoded(head)
                .contains(|letter: char| letter.is_control() && !letter.is_whitespace())
    })
}

fn of_raw(mut input: OpenFile, layout: &Layout, notes: &mut Notes) -> Fallible<WordForm> {
    let name = input.name.clone();
    layout.allow_only(&[WORD, BITS, BIG_ENDIAN], &name, "raw words")?;
    let word = layout.word_or_default()?;
    let bits = layout.low_bits(word)?.0;
    // A format that is given is believed, and a pipe is then not kept waiting.
    let head = input.head(if layout.format.is_some() { 64 } else { HEAD_BYTES })?;
    if layout.format.is_none() && layout.bits.is_none() {
        unasked::refuse_raw_decks_and_dice(&name, head)?;
    }
    let is_text = |byte: &&u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let text = &head[..head.iter().take_while(is_text).count()];
    // The data may begin with a few printable bytes by chance.
    let lines = text.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
    let length = if text.len() - lines < TELLING_TEXT { lines } else { text.len() };
    let mut notation = format!("raw {word}-bit words");
    if length >= TELLING_TEXT && text.len() < head.len() {
        notation += &format!(", which begin with {length} bytes of text");
        let skip = length + 1;
        notes.push(format!(
            "{name} begins with {length} bytes of text, which are tested too; to leave them out, pipe it through `tail -c +{skip}`"
        ));
    }
    let digits = word / 4;
    let words = head
        .chunks_exact(word / 8)
        .map(|bytes| format!("{:0digits$x}", word_of(bytes, layout.big_endian)));
    notes.read_as(Shown::new(notation, Some(bits), words).of_file(&name, Kind::Binary));
    Ok(WordForm::Raw(input))
}

/// Whether a half is written `0,5`.
fn has_decimal_commas(start: &Start) -> bool {
    let is_fraction = |cell: &&str| {
        let (whole, decimals) = cell.trim_matches('"').split_once(',').unwrap_or_default();
        (whole == "0" || decimals.contains(['e', 'E']))
            && decimals.len() > 1
            && decimals.parse::<f64>().is_ok()
    };
    let cells = start.later_rows().iter().flat_map(|row| {
        row.text
            .split(|letter: char| letter.is_whitespace() || letter.is_control() || letter == ';')
    });
    let cells = Vec::from_iter(cells.filter(|cell| !cell.is_empty()));
    2 * cells.iter().copied().filter(is_fraction).count() > cells.len()
}

pub(super) fn later_tokens(start: &Start) -> Vec<&str> {
    start.later_rows().iter().flat_map(|row| tokens(&row.text)).collect()
}

/// Whether these are numbers in base 2 that lack their leading zeros. Then all begin with 1, and
/// about half are the longest.
pub(super) fn are_unpadded_bits(tokens: &[&str]) -> bool {
    let longest = tokens.iter().map(|token| token.len()).max().unwrap_or(0);
    let share = |length| {
        tokens.iter().filter(|token| token.len() == length).count() as f64 / tokens.len() as f64
    };
    let is_unpadded = |token: &&str| {
        *token == "0" || token.starts_with('1') && token.bytes().all(|digit| b"01".contains(&digit))
    };
    tokens.len() >= 24
        && longest >= 3
        && tokens.iter().all(is_unpadded)
        && (0.3..0.8).contains(&share(longest))
        && share(longest - 1) > 0.1
}

/// What most of the rows are, so that a stray line is reported as that and does not change the format.
fn format_of(start: &Start, sides: &Vocabulary, layout: &Layout) -> InputFormat {
    let rows = start.later_rows();
    let tokens = later_tokens(start);
    let share = |is_it: &dyn Fn(&str) -> bool| {
        tokens.iter().filter(|token| is_it(token)).count() as f64 / tokens.len() as f64
    };
    let is_hex =
        |token: &str| without_prefix(token, 16).bytes().all(|digit| digit.is_ascii_hexdigit());
    let is_decimal = |token: &str| {
        token.trim_start_matches(['-', '+']).bytes().all(|digit| digit.is_ascii_digit())
    };
    let is_fraction = |token: &str| {
        !is_hex(token) && token.parse::<f64>().is_ok_and(|number| number.fract() != 0.0)
    };
    let is_nearly_bits = |token: &str| 10 * token.matches(['0', '1']).count() >= 9 * token.len();
    let unspelled = sides.clone().unspelled();
    let flips = || {
        rows.iter().take(256).filter(|row| symbols::symbols_in(row, &unspelled).is_some()).count()
    };

    if let Some(element) = start.element {
        return if flips() == rows.len().min(256)
            || !layout.skip.is_empty()
            || element.kind == ElementKind::Complex
        {
            InputFormat::Text
        } else if share(&is_fraction) > 0.0 {
            InputFormat::Float
        } else {
            InputFormat::Decimal
        };
    }
    let is_base_2 = |token: &str| {
        without_prefix(token, 2).len() < token.len() && is_nearly_bits(without_prefix(token, 2))
    };
    if share(&is_base_2) > 0.5 || are_unpadded_bits(&tokens) {
        InputFormat::Base2
    } else if 2 * flips() >= rows.len().min(256) || share(&is_nearly_bits) > 0.9 {
        InputFormat::Text
    } else if share(&is_fraction) > 0.2 {
        InputFormat::Float
    } else if share(&is_hex) > 0.5 && share(&|token| is_hex(token) && !is_decimal(token)) > 0.1 {
        InputFormat::Hex
    } else if share(&|token| token.parse::<f64>().is_ok()) > 0.4 {
        InputFormat::Decimal
    } else {
        InputFormat::Text
    }
}

pub(super) fn of_floats(start: &Start, layout: &Layout) -> Fallible<NumberForm> {
    let stored_bits = start.element.map(|element| 8 * element.bytes);
    let fitting: &[_] = if stored_bits.is_some() { &[BITS, COLUMN, WORD] } else { &[BITS, COLUMN] };
    layout.allow_only(fitting, start.name(), "floats")?;
    check_word(start, layout)?;
    let words = find_grid(
        start.later_items(Splitting::Words).into_iter().filter_map(|item| item.parse().ok()),
    );
    let bits = layout.low_bits(words.bits)?.0;
    let array = if stored_bits.is_some() { "an array of " } else { "" };
    let description =
        format!("{array}floats, the leading {} of each", counted_plainly(bits, "bit"));
    let form = NumberForm::new(
        Notation::Float { dropped_bits: words.bits - bits, words },
        bits,
        description,
    );
    Ok(NumberForm { stored_bits: stored_bits.unwrap_or(form.stored_bits), ..form })
}

/// An array says what size its words are. A game that uses every raw bit asks for bytes, but any
/// size gives it the same bits.
pub(super) fn check_word(start: &Start, layout: &Layout) -> Fallible<()> {
    let Some(bits) = start.element.map(|element| 8 * element.bytes) else { return Ok(()) };
    let name = start.name();
    require!(
        layout.word.is_none_or(|word| word == bits || word == 8 && layout.format == Some(InputFormat::Raw)),
        about = WORD,
        [WORD, " differs from the {bits} bits of {name}; drop it"]
    );
    Ok(())
}
