//! The first step in reading any saved result: its text, its format and the command that wrote it.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;

use crate::{
    error::{Fallible, Fault},
    record::{FORMAT, NEWEST_FORMAT},
    system::location::Location,
};

/// What every format has, and so is read first.
#[derive(Deserialize)]
struct Envelope {
    format: u64,
    command: String,
    #[serde(default)]
    game: serde_json::Value,
}

/// The JSON of any result, in a format that this version reads.
pub(crate) struct SavedText {
    pub name: String,
    pub text: Vec<u8>,
    /// The command that wrote it.
    pub command: String,
    format: u32,
    /// Whether it is of a coin of any bias.
    pub has_formulas: bool,
}

impl SavedText {
    pub fn read(file: &Location) -> Fallible<Self> {
        let text = read_if_an_object(file).map_err(Fault::reading(file))?;
        let Envelope { format, command, game } =
            serde_json::from_slice(&text).map_err(|cause| {
                let why = if text.is_empty() {
                    "it does not start with {".into()
                } else {
                    cause.to_string()
                };
                Fault::input(file, format!("this is not a result of penney's ({why})"))
            })?;
        if !(FORMAT.into()..=NEWEST_FORMAT.into()).contains(&format) {
            let advice = if format > NEWEST_FORMAT.into() {
                "a newer penney wrote it, so upgrade"
            } else {
                "no penney wrote it"
            };
            return Err(Fault::input(
                file,
                format!(
                    "it has format {format}, and this version reads up to {NEWEST_FORMAT}; {advice}"
                ),
            ));
        }
        let has_formulas = game["heads"] == "p";
        Ok(Self { name: file.to_string(), text, command, format: format as u32, has_formulas })
    }

    /// Refuses a newer format than this version writes for the same result: the file must then hold
    /// something that was not understood.
    pub fn check_format(&self, expected: u32) -> Fallible<()> {
        if self.format <= expected {
            return Ok(());
        }
        let problem = format!(
            "it has format {}, where this version writes {expected}; a newer penney wrote it, so upgrade",
            self.format
        );
        Err(Fault::input(&self.name, problem))
    }
}

/// The file as UTF-8, or nothing if it does not start as a JSON object does. So any other file is
/// refused without being read, however large it is.
fn read_if_an_object(file: &Location) -> io::Result<Vec<u8>> {
    let decoded =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file.open()?);
    let mut reader = BufReader::new(decoded);
    let mut text = Vec::new();
    if reader.fill_buf()?.trim_ascii_start().first().is_none_or(|&first| first == b'{') {
        reader.read_to_end(&mut text)?;
    }
    Ok(text)
}
