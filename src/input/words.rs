//! The bits that the generator test reads: from a generator, raw words, or text.

use std::{
    fmt,
    io::{BufRead, Read},
    path::Path,
    str::FromStr,
};

use encoding_rs_io::DecodeReaderBytes;
use rand::Rng;

use super::{Notes, Recording, dieharder::Numbers, lines::Lines, open_file::OpenFile};
use crate::{
    Error, Fault, Generator, Result, Stop,
    bits::Bits,
    bytes::word_of,
    error::{Fallible, require},
    keys::{BIG_ENDIAN, BITS, COLUMN, INPUT_FORMAT, WORD},
    location::Location,
    symbols::Symbols,
};

/// How much of a file is looked at to tell what kind it is.
const HEAD_BYTES: usize = 4096;

/// How a file holds its bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// Binary words.
    Raw,
    /// Text of 0 and 1, or any other recorded flips.
    Text,
    /// Dieharder's text: a header, then one decimal number a line.
    Dieharder,
}

impl FromStr for InputFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "raw" => Ok(Self::Raw),
            "text" | "bits" | "flips" => Ok(Self::Text),
            "dieharder" => Ok(Self::Dieharder),
            _ => Err(Error::Invalid("the input formats are raw, text and dieharder".into())),
        }
    }
}

impl InputFormat {
    /// Random bytes are almost never mostly printable, and text must never be tested as bytes.
    fn of(input: &mut OpenFile) -> Fallible<Self> {
        if input.is_npy()? || input.is_zip()? {
            return Ok(Self::Text);
        }
        let (head, mut decoded) = (input.head(HEAD_BYTES)?, Vec::new());
        let is_decoded = DecodeReaderBytes::new(head).read_to_end(&mut decoded).is_ok();
        let text = String::from_utf8_lossy(if is_decoded { &decoded } else { head });
        let is_plain = |letter: char| letter.is_ascii_graphic() || letter.is_ascii_whitespace();
        let (letters, plain) =
            (text.chars().count(), text.chars().filter(|&letter| is_plain(letter)).count());
        // The head may end in the middle of a character.
        let is_writing = text
            .chars()
            .rev()
            .skip(1)
            .all(|letter| is_plain(letter) || (!letter.is_control() && letter != '\u{fffd}'));
        let has_field = |name| {
            text.split(['\n', '\r']).any(|line| line.trim().to_ascii_lowercase().starts_with(name))
        };
        Ok(if has_field("numbit:") || (has_field("type:") && has_field("count:")) {
            Self::Dieharder
        } else if is_writing || 10 * plain >= 9 * letters {
            Self::Text
        } else {
            Self::Raw
        })
    }
}

/// How to read a file's bits. What is left unset is found from the file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Layout {
    /// The kind of file.
    pub format: Option<InputFormat>,
    /// The bits in a word: 8, 16, 32 or 64. By default 32.
    pub word: Option<usize>,
    /// How many low bits of each word count. By default all.
    pub bits: Option<usize>,
    /// Whether a raw word's first byte is its highest.
    pub big_endian: bool,
    /// The spreadsheet column that holds the flips.
    pub column: Option<String>,
}

enum Supply<'a> {
    Generator(Box<dyn FnMut() -> u64 + 'a>),
    Raw { name: String, reader: Box<dyn BufRead + Send>, big_endian: bool },
    Flips { recording: Box<Recording>, unused: Vec<u8>, has_more: bool },
    Numbers(Numbers),
}

/// A stream of words for the generator test, each read from its low bit.
pub struct BitStream<'a> {
    supply: Supply<'a>,
    /// The bits of a word that are tested, and those that it takes up in the input.
    pub(crate) width: usize,
    pub(crate) stored_width: usize,
    pub(crate) description: String,
    pub(crate) rng: Option<&'static str>,
    pub(crate) seed: Option<u64>,
    /// The size of a regular file, in the bytes that are counted, or `u64::MAX` if it is not known.
    pub(crate) size: Option<u64>,
    notes: Notes,
}

impl<'a> BitStream<'a> {
    fn new(supply: Supply<'a>, width: usize, stored_width: usize, description: String) -> Self {
        Self {
            supply,
            width,
            stored_width,
            description,
            rng: None,
            seed: None,
            size: None,
            notes: Notes::default(),
        }
    }

    /// The low `bits` bits, from 1 to 64, of each value that `next` returns.
    pub fn from_fn(bits: usize, next: impl FnMut() -> u64 + 'a) -> Result<Self> {
        require!((1..=64).contains(&bits), "{BITS} {bits} is not from 1 to 64");
        let supply = Supply::Generator(Box::new(next));
        Ok(Self::new(supply, bits, bits.next_power_of_two().max(8), format!("{bits}-bit words")))
    }

    /// The 64-bit words of any generator that implements rand's trait.
    pub fn from_rng(mut generator: impl Rng + 'a) -> Self {
        Self::new(
            Supply::Generator(Box::new(move || generator.next_u64())),
            64,
            64,
            "64-bit words".into(),
        )
    }

    /// A built-in generator, from this seed or a fresh one.
    pub fn from_generator(generator: Generator, seed: Option<u64>) -> Result<Self> {
        Ok(Self::of_generator(generator, seed)?)
    }

    pub(crate) fn of_generator(generator: Generator, seed: Option<u64>) -> Fallible<Self> {
        let (seed, bits) = (generator.settle_seed(seed)?, generator.word_bits());
        let description = format!("{generator}, {bits}-bit words");
        Ok(Self {
            rng: Some(generator.name()),
            seed,
            ..Self::new(Supply::Generator(generator.words(seed)), bits, bits, description)
        })
    }

    /// A file, or `-` for standard input. Setting `stop` ends the input even while it is silent.
    pub fn open(path: impl AsRef<Path>, layout: &Layout, stop: &Stop) -> Result<Self> {
        Ok(Self::at(&Location::Path(path.as_ref().into()), layout, stop)?)
    }

    pub(crate) fn at(location: &Location, layout: &Layout, stop: &Stop) -> Fallible<Self> {
        let word = layout.word.unwrap_or(32);
        require!(
            [8, 16, 32, 64].contains(&word),
            "{WORD} {word} is not 8, 16, 32 or 64; for other widths add {BITS}"
        );
        let cutoff = super::cutoff::Cutoff::default();
        cutoff.add_stop(stop);
        let mut input = OpenFile::open(location, &cutoff)?;
        let (name, size) = (input.name.clone(), input.size);
        let format = layout.format.map_or_else(|| InputFormat::of(&mut input), Ok)?;
        let low_bits = |stored: usize| -> Fallible<_> {
            let bits = layout.bits.unwrap_or(stored);
            require!(
                (1..=stored).contains(&bits),
                "{BITS} {bits} is not from 1 to {stored}, the size of a word"
            );
            Ok((bits, if bits < stored { format!(", low {bits} bits") } else { String::new() }))
        };
        let unfit = match format {
            InputFormat::Raw => layout.column.as_ref().map(|_| COLUMN),
            _ if layout.big_endian => Some(BIG_ENDIAN),
            InputFormat::Text => layout.bits.map(|_| BITS),
            InputFormat::Dieharder => {
                layout.column.as_ref().map(|_| COLUMN).or(layout.word.map(|_| WORD))
            }
        };
        if let Some(option) = unfit {
            let kind = if format == InputFormat::Raw { "raw words" } else { "this text" };
            return Err(Fault::input(
                name,
                format!("{option} does not apply to {kind}; drop it, or set {INPUT_FORMAT}"),
            )
            .about(option));
        }
        let stream = match format {
            InputFormat::Raw => {
                let ((bits, part), order) =
                    (low_bits(word)?, if layout.big_endian { "big" } else { "little" });
                let description =
                    format!("{name}, read as raw {order}-endian {word}-bit words{part}");
                let supply = Supply::Raw {
                    name,
                    reader: input.into_reader(),
                    big_endian: layout.big_endian,
                };
                return Ok(Self { size, ..Self::new(supply, bits, word, description) });
            }
            InputFormat::Text => {
                let recording =
                    Box::new(Recording::of_input(input, layout.column.clone())?.stop_on(stop));
                let supply = Supply::Flips { recording, unused: Vec::new(), has_more: true };
                Self::new(supply, word, word, format!("{name}, read as text, a bit for each flip"))
            }
            InputFormat::Dieharder => {
                let numbers = Numbers::new(Lines::new(input))?;
                let numbit = numbers.numbit;
                let (bits, part) = low_bits(numbit)?;
                let description =
                    format!("{name}, read as dieharder text of {numbit}-bit numbers{part}");
                Self::new(
                    Supply::Numbers(numbers),
                    bits,
                    numbit.next_power_of_two().max(8),
                    description,
                )
            }
        };
        Ok(Self { size: size.map(|_| u64::MAX), ..stream })
    }

    /// What the user should know of how the input was read.
    pub(crate) fn take_notes(&mut self) -> Vec<String> {
        let mut notes = self.notes.take();
        if let Supply::Flips { recording, .. } = &mut self.supply {
            notes.extend(recording.take_notes());
        }
        notes
    }

    /// Whether the words are the source's own, and not just flips taken several at a time.
    pub(crate) fn has_words(&self) -> bool {
        !matches!(self.supply, Supply::Flips { .. })
    }

    /// The next `words` words, or as many bits as are left.
    pub(crate) fn read(&mut self, words: usize) -> Fallible<Bits> {
        let (mut bits, width) = (Bits::default(), self.width);
        match &mut self.supply {
            Supply::Generator(next) => (0..words).for_each(|_| bits.push(next(), width)),
            Supply::Raw { name, reader, big_endian } => {
                let (mut bytes, size) = (Vec::new(), self.stored_width / 8);
                reader
                    .take((words * size) as u64)
                    .read_to_end(&mut bytes)
                    .map_err(Fault::reading(name))?;
                for word in bytes.chunks_exact(size) {
                    bits.push(word_of(word, *big_endian), width);
                }
                if let left @ 1.. = bytes.len() % size {
                    self.notes.push(format!(
                        "the last {left} bytes are less than a word, and were not tested"
                    ));
                }
            }
            Supply::Flips { recording, unused, has_more } => {
                while bits.len() < words * width && (*has_more || !unused.is_empty()) {
                    if unused.is_empty() {
                        *has_more = recording.read(unused).map_err(with_format_advice)?;
                    }
                    let taken = unused.len().min(words * width - bits.len());
                    unused.drain(..taken).for_each(|flip| bits.push(flip.into(), 1));
                }
            }
            Supply::Numbers(numbers) => {
                while bits.len() < words * width
                    && let Some(number) = numbers.next(&mut self.notes)?
                {
                    bits.push(number, width);
                }
            }
        }
        Ok(bits)
    }
}

/// Text that is not flips may have been meant as something else.
fn with_format_advice(fault: Fault) -> Fault {
    let Error::Input { place, problem } = fault.error() else { return fault };
    let advice = format!("set {INPUT_FORMAT} to dieharder (one number a line) or raw");
    Fault::input(
        place,
        format!("{problem}; the file was read as text of flips; if it is not, {advice}"),
    )
}

impl fmt::Debug for BitStream<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("BitStream").field(&self.description).finish()
    }
}
