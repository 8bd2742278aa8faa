//! The piece of the streams that the views read at a time, in each form that some view takes.

use super::word_size::WordSize;
use crate::numbers::bits::Bits;

/// What a view is shown of the streams.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lens {
    /// All the streams, a word of each in turn.
    Whole,
    /// The lowest bit of each word of the whole. Flaws there are often drowned by the other bits.
    LowestBit(WordSize),
    /// The lowest four bits of each word of the whole.
    LowestFour(WordSize),
    /// One stream by itself.
    Stream(usize),
    /// Each stream's part of the stretch, one after another.
    EachStream,
}

impl Lens {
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

pub(super) struct Stretch<'a> {
    /// Each stream's part of the stretch. The parts are equally long.
    streams: &'a [Bits],
    /// The bits of the lenses that show something other than those parts.
    derived: Vec<(Lens, Bits)>,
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

impl<'a> Stretch<'a> {
    /// Makes ready what each of `lenses` shows of `streams`, whose words have `width` bits.
    pub fn new(streams: &'a [Bits], width: usize, lenses: &[Lens]) -> Self {
        let interleaved = (streams.len() > 1).then(|| interleaved(streams, width));
        let whole = interleaved.as_ref().unwrap_or(&streams[0]);
        let low_bits = |&lens: &Lens| match lens {
            Lens::LowestBit(word_size) => Some((lens, whole.fields::<1>(word_size.width, 0))),
            Lens::LowestFour(word_size) => Some((lens, whole.fields::<4>(word_size.width, 0))),
            Lens::Whole | Lens::Stream(_) | Lens::EachStream => None,
        };
        let mut derived: Vec<(Lens, Bits)> = lenses.iter().filter_map(low_bits).collect();
        derived.extend(interleaved.map(|whole| (Lens::Whole, whole)));
        Self { streams, derived }
    }

    /// The pieces that `lens` shows: one for each stream through [`Lens::EachStream`], else one.
    pub fn through(&self, lens: Lens) -> &[Bits] {
        match (self.derived.iter().find(|(of, _)| *of == lens), lens) {
            (Some((_, bits)), _) => std::slice::from_ref(bits),
            (None, Lens::Stream(number)) => &self.streams[number..=number],
            (None, _) => self.streams,
        }
    }
}
