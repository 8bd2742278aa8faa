//! The piece of the streams that the views read at a time, in each form that some view takes.

use super::word_size::WordSize;
use crate::numbers::bits::Bits;

/// Low bits are held back until there are this many, enough to repay loading the views' tables.
const ENOUGH_LOW_BITS: usize = 4 << 20;

/// What a view is shown of the streams.
#[derive(Clone, Copy)]
pub(super) enum Lens {
    /// All the streams, a word of each in turn.
    Whole,
    /// The lowest bit of each word of the whole. Flaws there are often drowned by the other bits.
    LowestBit(WordSize),
    /// The lowest four bits of each word, at the usual size.
    LowestFour(WordSize),
    /// One stream by itself.
    Stream(usize),
    /// Each stream's part of the stretch, one after another.
    EachStream,
}

impl Lens {
    /// The lenses that show low bits, in the order in which a stretch keeps them. Words of less
    /// than a byte have none.
    pub fn of_low_bits(word_sizes: &[WordSize]) -> Vec<Self> {
        let usual = word_sizes[0];
        if usual.width < 8 {
            return Vec::new();
        }
        let mut lenses = vec![Self::LowestFour(usual)];
        lenses.extend(word_sizes.iter().copied().map(Self::LowestBit));
        lenses
    }

    /// The words that go before a finding, to say which bits it is about.
    pub fn introduction(self) -> String {
        match self {
            Self::Whole | Self::EachStream => String::new(),
            Self::LowestBit(word_size) => format!("taking only {}, ", word_size.place(0)),
            Self::LowestFour(word_size) => {
                format!("taking only the low 4 bits of each {}, ", word_size.noun())
            }
            Self::Stream(number) => format!("in stream {}, ", number + 1),
        }
    }
}

pub(super) struct Stretch {
    /// The bits of a word, at the usual size.
    width: usize,
    /// Each stream's part of the stretch. The parts are equally long.
    streams: Vec<Bits>,
    /// A word of each stream in turn, if there are several streams.
    interleaved: Option<Bits>,
    /// In the order of [`Lens::of_low_bits`].
    low_bits: Vec<LowBits>,
}

/// What one lens of low bits has gathered, over one or more stretches.
struct LowBits {
    lens: Lens,
    gathered: Bits,
    /// Whether the views are shown the gathered bits in this stretch.
    is_shown: bool,
}

impl LowBits {
    fn shown(&self) -> Option<&Bits> {
        self.is_shown.then_some(&self.gathered)
    }
}

/// A word of `width` bits from each stream in turn.
fn interleaved(streams: &[Bits], width: usize) -> Bits {
    let mut bits = Bits::default();
    let mut word = 0;
    let mut stream = 0;
    bits.extend_with(width, streams[0].len() / width * streams.len(), || {
        let value = streams[stream].get(word * width, width);
        stream += 1;
        if stream == streams.len() {
            stream = 0;
            word += 1;
        }
        value
    });
    bits
}

impl Stretch {
    pub fn new(word_sizes: &[WordSize]) -> Self {
        let low_bits = Lens::of_low_bits(word_sizes)
            .into_iter()
            .map(|lens| LowBits { lens, gathered: Bits::default(), is_shown: false })
            .collect();
        Self { width: word_sizes[0].width, streams: Vec::new(), interleaved: None, low_bits }
    }

    /// Moves on to the next part of each stream. Before a look, nothing is held back.
    pub fn advance(&mut self, streams: Vec<Bits>, is_look: bool) {
        self.interleaved = (streams.len() > 1).then(|| interleaved(&streams, self.width));
        self.streams = streams;
        let whole = self.interleaved.as_ref().unwrap_or(&self.streams[0]);
        for LowBits { lens, gathered, is_shown } in &mut self.low_bits {
            if *is_shown {
                *gathered = Bits::default();
            }
            gathered.append(&match lens {
                Lens::LowestBit(word_size) => whole.fields::<1>(word_size.width, 0),
                _ => whole.fields::<4>(self.width, 0),
            });
            *is_shown = is_look || gathered.len() >= ENOUGH_LOW_BITS;
        }
    }

    /// The pieces that `lens` shows of this stretch: none while its bits are held back, one for
    /// each stream through [`Lens::EachStream`], and otherwise one.
    pub fn through(&self, lens: Lens) -> &[Bits] {
        let shown = match lens {
            Lens::EachStream => return &self.streams,
            Lens::Stream(number) => self.streams.get(number),
            Lens::Whole => self.interleaved.as_ref().or(self.streams.first()),
            Lens::LowestFour(_) => self.low_bits[0].shown(),
            Lens::LowestBit(word_size) => {
                self.low_bits[1 + usize::from(word_size.is_second_guess)].shown()
            }
        };
        shown.map_or(&[], std::slice::from_ref)
    }
}
