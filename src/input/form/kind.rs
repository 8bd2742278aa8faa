//! Tells a file's kind from its first bytes.

use std::{collections::BTreeSet, io::Read};

use encoding_rs_io::DecodeReaderBytes;
use json_event_parser::{JsonEvent, LowLevelJsonParser};

use super::titles::MOST_TITLES;
use crate::{
    error::{Fallible, Fault, message},
    input::{
        InputFormat, Selection,
        open_file::OpenFile,
        pieces::{is_index, is_trailing_comma},
    },
    options::{BY_COLUMN, COLUMN},
    system::npy_header,
};

pub(super) const HEAD_BYTES: usize = 4096;

/// Kinds that are not read, by signatures that are too long for random bytes to have by chance.
const FOREIGN: [(&[&[u8]], &str); 10] = [
    (
        &[b"\x1f\x8b\x08", b"\x1f\x9d\x90"],
        "compressed with gzip; unpack it, or pipe it in through `gzip -dc`",
    ),
    (
        &[b"\xfd7zXZ", b"\x5d\x00\x00\x80\x00"],
        "compressed with xz; unpack it, or pipe it in through `xz -dc`",
    ),
    (&[b"\x28\xb5\x2f\xfd"], "compressed with zstd; unpack it, or pipe it in through `zstd -dc`"),
    (&[b"BZh"], "compressed with bzip2; unpack it, or pipe it in through `bzip2 -dc`"),
    (&[b"7z\xbc\xaf", b"Rar!\x1a", b"\x04\x22\x4d\x18"], "a compressed archive; unpack it"),
    (
        &[
            b"\x80\x04\x95",
            b"\x80\x05\x95",
            b"\x80\x02]q",
            b"\x80\x03]q",
            b"\x80\x02c",
            b"\x80\x03c",
            b"\x80\x02}q",
            b"\x80\x03}q",
            b"\x80\x03B",
            b"]q\x00(",
            b"(lp0\n",
            b"cnumpy",
        ],
        "a Python pickle; save the data with numpy.save or as JSON",
    ),
    (&[b"\xd0\xcf\x11\xe0"], "an Excel workbook; save the sheet as CSV"),
    (&[b"PAR1", b"ARROW1", b"SQLite format"], "a Parquet, Arrow or SQLite table; save it as CSV"),
    (&[b"\x89HDF", b"MATLAB "], "an HDF5 or MATLAB file; save the data with numpy.save or as CSV"),
    (&[b"\x89PNG", b"%PDF-"], "a picture or a document; save the data as text"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Npy,
    Zip,
    Json,
    Text,
    Binary,
}

/// The first bytes as text, in whatever encoding their mark names.
pub(in crate::input) fn decoded(head: &[u8]) -> String {
    let mut decoded = Vec::new();
    let is_decoded = DecodeReaderBytes::new(head).read_to_end(&mut decoded).is_ok();
    String::from_utf8_lossy(if is_decoded { &decoded } else { head }).into_owned()
}

/// Whether `head`, which may be cut off anywhere, is JSON after any titles and comments. Python's
/// and NumPy's own printed lists are not, and a flat list on each line is as well read as text.
fn is_json(head: &str) -> bool {
    let is_aside = |line: &str| line.starts_with('#') || line.chars().all(|letter| letter == '`');
    let opens = |line: &&str| line.starts_with(['[', '{']);
    let lines = head.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
    let lines: Vec<&str> = lines.filter(|line| !is_aside(line)).collect();
    let Some(titles) = lines.iter().take(MOST_TITLES + 1).position(opens) else { return false };

    let text = lines[titles..].join("\n");
    let mut rest = &text[..];
    let mut parser = LowLevelJsonParser::new();
    let mut depth = 0;
    let mut is_flat = text.starts_with('[');
    loop {
        let parsed = parser.parse_next(rest.as_bytes(), false);
        match parsed.event {
            None => return true,
            Some(Err(cause)) if !is_trailing_comma(&cause) => return false,
            Some(Ok(JsonEvent::StartArray | JsonEvent::StartObject)) => depth += 1,
            Some(Ok(JsonEvent::EndArray | JsonEvent::EndObject)) => depth -= 1,
            Some(_) => {}
        }
        rest = &rest[parsed.consumed_bytes..];
        is_flat = is_flat && depth < 2;
        if depth == 0 {
            return rest.is_empty() || !is_flat && opens(&rest.trim_start());
        }
    }
}

/// The one key that JSON has in its `head`, apart from rows' numbers. That can only be the data's.
pub(super) fn only_key(head: &str) -> Option<String> {
    // The strings are every other piece between quotes.
    let parts = Vec::from_iter(head.split('"').skip(1));
    let keys = parts.as_chunks().0.iter().filter(|[_, after]| after.trim_start().starts_with(':'));
    let mut keys = BTreeSet::from_iter(keys.map(|[key, _]| *key).filter(|key| !is_index(key)));
    keys.pop_first().filter(|_| keys.is_empty()).map(String::from)
}

/// Whether bytes that may be random are rather text, which must never be tested as bytes.
fn is_writing(head: &str) -> bool {
    let is_plain = |letter: char| letter.is_ascii_graphic() || letter.is_ascii_whitespace();
    let letters = head.chars().count();
    let plain = head.chars().filter(|&letter| is_plain(letter)).count();
    let controls = head.chars().filter(|&letter| letter.is_control() && !is_plain(letter)).count();
    // The head may end in the middle of a character.
    let is_unicode =
        controls == 0 && !head.chars().rev().skip(1).any(|letter| letter == '\u{fffd}');
    let is_in_another_encoding = controls == 0 && letters >= 200 && head.contains('\n');
    10 * plain >= 9 * letters || is_unicode || is_in_another_encoding
}

/// Whether it is UTF-16 or UTF-32 that no mark announces.
fn is_wide_text(head: &[u8]) -> bool {
    let letters = Vec::from_iter(head.iter().copied().filter(|&byte| byte != 0));
    let is_in_numbers = |byte: &&u8| byte.is_ascii_alphanumeric() || b" ,;.-\t\r\n".contains(byte);
    letters.len() >= 32
        && 2 * letters.len() <= head.len() + 4
        && 100 * letters.iter().filter(is_in_numbers).count() >= 95 * letters.len()
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Npy | Self::Zip => "array",
            Self::Json => "json",
            Self::Text => "text",
            Self::Binary => "raw",
        }
    }

    /// The kind of a file of a generator's words, which may be any bytes.
    pub fn of_words(input: &mut OpenFile, format: Option<InputFormat>) -> Fallible<Self> {
        if format == Some(InputFormat::Raw) {
            let is_array = input.head(npy_header::MAGIC.len())? == npy_header::MAGIC;
            return Ok(if is_array { Self::Npy } else { Self::Binary });
        }
        Ok(match Self::of(input)? {
            kind @ (Self::Npy | Self::Zip) => kind,
            _ if format.is_none() && !is_writing(&decoded(input.head(HEAD_BYTES)?)) => Self::Binary,
            Self::Json => Self::Json,
            Self::Text | Self::Binary => Self::Text,
        })
    }

    pub fn of(input: &mut OpenFile) -> Fallible<Self> {
        let name = input.name.clone();
        let head = input.head(HEAD_BYTES)?;
        if let Some((_, what)) = FOREIGN
            .iter()
            .find(|(signatures, _)| signatures.iter().any(|signature| head.starts_with(signature)))
        {
            return Err(Fault::input(name, format!("the file is {what}")));
        }
        // One byte in nine of random data is a control code, and text has next to none.
        let text = decoded(head);
        let controls = text
            .bytes()
            .filter(|&byte| byte < b' ' && !b"\t\n\r\x0c\x1a\x1b".contains(&byte))
            .count();
        let is_one_run =
            name.to_lowercase().ends_with(".bin") && head.iter().all(u8::is_ascii_alphanumeric);
        Ok(if head.starts_with(npy_header::MAGIC) {
            Self::Npy
        } else if head.starts_with(b"PK\x03\x04") {
            Self::Zip
        } else if 40 * controls > text.chars().count() && is_wide_text(head) {
            return Err(Fault::input(
                name,
                "the file seems to be text in UTF-16 or UTF-32; save it as UTF-8",
            ));
        } else if 40 * controls > text.chars().count() || is_one_run {
            Self::Binary
        } else if is_json(&text) {
            Self::Json
        } else {
            Self::Text
        })
    }

    /// Refuses a selection that this kind has no use for.
    pub fn check(self, name: &str, selection: &Selection) -> Fallible<()> {
        let is_idle = |key: &_| match self {
            Self::Text => false,
            Self::Zip | Self::Json => *key == BY_COLUMN,
            Self::Npy | Self::Binary => [BY_COLUMN, COLUMN].contains(key),
        };
        match selection.keys().find(is_idle) {
            Some(key) => Err(Fault::input(
                name,
                message![key, " is for a sheet saved as CSV, and this is not one"],
            )
            .about(key)),
            None => Ok(()),
        }
    }
}
