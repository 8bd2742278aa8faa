//! Tells a file's kind from its first bytes.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytes;
use json_event_parser::{JsonEvent, LowLevelJsonParser};

use super::{Selection, json_walk::is_trailing_comma, open_file::OpenFile, sheet::MOST_TITLES};
use crate::{
    error::{Fallible, Fault, message},
    options::{BY_COLUMN, COLUMN},
    system::npy_header,
};

pub(super) const HEAD_BYTES: usize = 4096;

/// Kinds that are not read, each by a signature too long for random bytes to have it by chance.
const FOREIGN: [(&[u8], &str); 7] = [
    (b"\x1f\x8b\x08", "compressed with gzip; unpack it, or pipe it in through `gzip -dc`"),
    (b"\xfd7zXZ", "compressed with xz; unpack it, or pipe it in through `xz -dc`"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it, or pipe it in through `zstd -dc`"),
    (b"\x80\x04\x95", "a Python pickle; save the data with numpy.save or as JSON"),
    (b"\x80\x05\x95", "a Python pickle; save the data with numpy.save or as JSON"),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook; save the sheet as CSV"),
    (b"PAR1", "a Parquet table; save it as CSV"),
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
pub(super) fn decoded(head: &[u8]) -> String {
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

impl Kind {
    pub fn of(input: &mut OpenFile) -> Fallible<Self> {
        let name = input.name.clone();
        let head = input.head(HEAD_BYTES)?;
        if let Some((_, what)) = FOREIGN.iter().find(|(signature, _)| head.starts_with(signature)) {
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
