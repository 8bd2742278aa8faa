use std::str::FromStr;

use crate::{
    error::{Error, Fallible, Fault, Result, message, require},
    input::Selection,
    numbers::digits::counted_plainly,
    options::{BIG_ENDIAN, BITS, INPUT_FORMAT, Key, WORD},
};

/// How a file holds its bits.
///
/// ```
/// use penney::InputFormat;
///
/// assert_eq!("hex".parse::<InputFormat>()?, InputFormat::Hex);
/// assert_eq!(InputFormat::Raw.to_string(), "raw");
/// assert!("octal".parse::<InputFormat>().is_err());
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum InputFormat {
    /// Binary words.
    Raw,
    /// Text of 0 and 1, or any other recorded flips.
    Text,
    /// Dieharder's text: a header, then one number a line.
    Dieharder,
    /// Text of hexadecimal words or bytes.
    Hex,
    /// Text of decimal integers.
    Decimal,
    /// Text of numbers from 0 up to 1.
    Float,
    /// Text of integers in base 2, which may lack their leading zeros.
    Base2,
}

impl std::fmt::Display for InputFormat {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        serde::Serialize::serialize(self, formatter)
    }
}

impl FromStr for InputFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "raw" => Ok(Self::Raw),
            "text" | "bits" | "flips" => Ok(Self::Text),
            "dieharder" => Ok(Self::Dieharder),
            "hex" => Ok(Self::Hex),
            "decimal" => Ok(Self::Decimal),
            "float" => Ok(Self::Float),
            "base2" => Ok(Self::Base2),
            _ => Err(Error::Invalid(
                "the input formats are raw, text, hex, decimal, base2, float and dieharder".into(),
            )),
        }
    }
}

/// How to read a file's bits. What is left unset is found from the file.
///
/// ```
/// use penney::{BitStream, InputFormat, Layout, RngTest, Stop};
///
/// let folder = tempfile::tempdir()?;
/// let file = folder.path().join("words.bin");
/// std::fs::write(&file, [0; 4096])?;
///
/// let mut layout = Layout::default();
/// layout.format = Some(InputFormat::Raw);
/// layout.word = Some(16);
/// layout.big_endian = true;
/// let report = RngTest::new().run(BitStream::open(&file, &layout, &Stop::new())?)?;
/// assert!(report.source.contains("big-endian 16-bit words"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Layout {
    /// The kind of file.
    pub format: Option<InputFormat>,
    /// The bits in a word: 8, 16, 32 or 64. By default 32.
    pub word: Option<usize>,
    /// How many low bits of each word count, or leading bits of each float. By default all.
    pub bits: Option<usize>,
    /// Whether a raw word's first byte is its highest.
    pub big_endian: bool,
    /// The spreadsheet column that holds the data, or the array of an `.npz`.
    pub column: Option<String>,
    /// Any further columns.
    pub more_columns: Vec<String>,
    /// Whether a spreadsheet of flips is read downwards.
    pub by_column: bool,
    /// The marks that are dropped from flips.
    pub skip: Vec<String>,
    /// For a game: the numbers of the red cards.
    pub(crate) red: Option<String>,
}

impl Layout {
    pub(super) fn selection(&self) -> Selection {
        let Self { column, more_columns, by_column, skip, .. } = self.clone();
        Selection { column, more_columns, by_column, skip, ..Selection::default() }
    }

    pub(super) fn word_or_default(&self) -> Fallible<usize> {
        let word = self.word.unwrap_or(32);
        require!(
            [8, 16, 32, 64].contains(&word),
            about = WORD,
            [WORD, " {word} is not 8, 16, 32 or 64; for other widths add ", BITS]
        );
        Ok(word)
    }

    /// The bits that are tested of a word that has `most`, and what to say of that.
    pub(super) fn low_bits(&self, most: usize) -> Fallible<(usize, String)> {
        let bits = self.bits.unwrap_or(most);
        require!(
            (1..=most).contains(&bits),
            about = BITS,
            [BITS, " {bits} is not from 1 to {most}, the size of a word"]
        );
        Ok((
            bits,
            if bits < most {
                format!(", low {}", counted_plainly(bits, "bit"))
            } else {
                String::new()
            },
        ))
    }

    /// Refuses any option but the `fitting` ones for the file `name`, which is `what`.
    pub(super) fn allow_only(&self, fitting: &[Key], name: &str, what: &str) -> Fallible<()> {
        let own = [
            (WORD, self.word.is_some()),
            (BITS, self.bits.is_some()),
            (BIG_ENDIAN, self.big_endian),
        ];
        let mut given = own
            .into_iter()
            .filter_map(|(key, is_given)| is_given.then_some(key))
            .chain(self.selection().keys());
        match given.find(|key| !fitting.contains(key)) {
            Some(key) => Err(Fault::input(
                name,
                message![key, " does not apply to {what}; drop it, or set ", INPUT_FORMAT],
            )
            .about(key)),
            None => Ok(()),
        }
    }
}
