//! The bits that the generator test reads: from a generator, raw words, an array, or text.

mod flips;
mod float_words;
mod notation;
mod numbers;
mod raw;

use std::{fmt, path::Path};

pub(super) use float_words::{FloatWords, Grid, to_digits};
pub(super) use notation::{Notation, integer, magnitude_bits, tokens, without_prefix};
pub(super) use numbers::NumberForm;
use rand::Rng;

use super::{
    Layout, Notes,
    cutoff::Cutoff,
    form::{self, WordForm},
    open_file::OpenFile,
    symbols,
};
use crate::{
    error::{Fallible, Result, require},
    numbers::bits::Bits,
    options::BITS,
    sim::generators::Generator,
    system::{location::Location, stop::Stop},
};

/// Where a stream's bits come from.
trait Supply {
    /// Fills the empty `bits` until there are `wanted`, or no more.
    fn fill(&mut self, bits: &mut Bits, wanted: usize, notes: &mut Notes) -> Fallible<()>;
}

/// The low bits of what a function returns.
struct Calls<F>(F, usize);

impl<F: FnMut() -> u64> Supply for Calls<F> {
    fn fill(&mut self, bits: &mut Bits, wanted: usize, _: &mut Notes) -> Fallible<()> {
        bits.extend_with(self.1, wanted / self.1, &mut self.0);
        Ok(())
    }
}

/// A built-in generator, and the bits of its words.
struct Generated(crate::sim::generators::RunningGenerator, usize);

impl Supply for Generated {
    fn fill(&mut self, bits: &mut Bits, wanted: usize, _: &mut Notes) -> Fallible<()> {
        self.0.append_to(bits, self.1, wanted / self.1);
        Ok(())
    }
}

/// A stream of words for the generator test, each read from its low bit.
///
/// ```
/// use penney::{BitStream, RngTest, Verdict};
///
/// let mut counter = 0;
/// let stream = BitStream::from_fn(32, || {
///     counter += 1;
///     counter
/// })?;
/// assert_eq!(RngTest::new().bytes(4096).run(stream)?.verdict, Verdict::Fail);
/// # Ok::<(), penney::Error>(())
/// ```
pub struct BitStream<'a> {
    supply: Box<dyn Supply + 'a>,
    /// Whether the words are the source's own, and not just flips taken several at a time.
    pub(crate) has_words: bool,
    /// Whether the words have 32 bits only for want of any other size being given.
    pub(crate) is_width_assumed: bool,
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
    fn new(supply: impl Supply + 'a, width: usize, description: String) -> Self {
        Self {
            supply: Box::new(supply),
            has_words: true,
            is_width_assumed: false,
            width,
            stored_width: width.next_power_of_two().max(8),
            description,
            rng: None,
            seed: None,
            size: None,
            notes: Notes::default(),
        }
    }

    /// The low `bits` bits, from 1 to 64, of each value that `next` returns.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`](crate::Error::Invalid) if `bits` is not from 1 to 64.
    pub fn from_fn(bits: usize, next: impl FnMut() -> u64 + 'a) -> Result<Self> {
        require!((1..=64).contains(&bits), about = BITS, [BITS, " {bits} is not from 1 to 64"]);
        Ok(Self::new(Calls(next, bits), bits, format!("{bits}-bit words")))
    }

    /// The 64-bit words of any generator that implements rand's trait.
    pub fn from_rng(mut generator: impl Rng + 'a) -> Self {
        Self::new(Calls(move || generator.next_u64(), 64), 64, "64-bit words".into())
    }

    /// A built-in generator, from this seed or a fresh one.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`](crate::Error::Invalid) if the seed is 2^53 or more, or is given for
    /// `os`, which takes none.
    pub fn from_generator(generator: Generator, seed: Option<u64>) -> Result<Self> {
        Ok(Self::of_generator(generator, generator.settle_seed(seed)?))
    }

    /// `seed` has been settled.
    pub(crate) fn of_generator(generator: Generator, seed: Option<u64>) -> Self {
        let bits = generator.word_bits();
        let description = format!("{generator}, {bits}-bit words");
        Self {
            rng: Some(generator.name()),
            seed,
            ..Self::new(Generated(generator.words(seed), bits), bits, description)
        }
    }

    /// A file, or `-` for standard input. Setting `stop` ends the input even while it is silent.
    ///
    /// # Errors
    ///
    /// [`Error::Io`](crate::Error::Io) if the file cannot be read.
    /// [`Error::Invalid`](crate::Error::Invalid) if a size in `layout` is out of range, and
    /// [`Error::Input`](crate::Error::Input) if the file's start is malformed or does not suit
    /// `layout`. A fault further on is found only when the test reads that far.
    pub fn open(path: impl AsRef<Path>, layout: &Layout, stop: &Stop) -> Result<Self> {
        Ok(Self::at(&Location::Path(path.as_ref().into()), layout, stop)?)
    }

    pub(crate) fn at(location: &Location, layout: &Layout, stop: &Stop) -> Fallible<Self> {
        let cutoff = Cutoff::default();
        cutoff.add_stop(stop);
        Self::until(&cutoff, location, layout)
    }

    pub(super) fn until(cutoff: &Cutoff, location: &Location, layout: &Layout) -> Fallible<Self> {
        let input = OpenFile::open(location, cutoff)?;
        let size = input.size.map(|_| u64::MAX);
        let mut notes = Notes::default();
        let stream = match form::of_words(input, layout, &mut notes)? {
            WordForm::Raw(input) => raw::open(input, layout)?,
            WordForm::Flips(opened) => {
                let description =
                    format!("{}, read as text, a bit for each flip", opened.pieces.name);
                let flips = flips::Flips::new(symbols::reader(*opened));
                let stream = Self::new(flips, layout.word_or_default()?, description);
                Self { has_words: false, is_width_assumed: layout.word.is_none(), size, ..stream }
            }
            WordForm::Numbers(opened) => {
                let NumberForm { word_bits, stored_bits, is_word_assumed, .. } = opened.notation;
                let description =
                    format!("{}, read as {}", opened.pieces.name, opened.notation.description);
                let stream = Self::new(numbers::Numbers::new(*opened), word_bits, description);
                Self {
                    stored_width: stored_bits,
                    is_width_assumed: is_word_assumed,
                    size,
                    ..stream
                }
            }
        };
        Ok(Self { notes, ..stream })
    }

    /// What the user should know of how the input was read.
    pub(crate) fn take_notes(&mut self) -> Notes {
        std::mem::take(&mut self.notes)
    }

    /// The next `words` words, or as many bits as are left.
    pub(crate) fn read(&mut self, words: usize) -> Fallible<Bits> {
        let mut bits = Bits::default();
        self.supply.fill(&mut bits, words * self.width, &mut self.notes).map(|()| bits)
    }
}

impl fmt::Debug for BitStream<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("BitStream").field(&self.description).finish()
    }
}
