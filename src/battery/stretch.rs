use std::sync::OnceLock;

use super::word::Word;
use crate::bits::Bits;

/// What a view is shown of the streams.
#[derive(Clone, Copy)]
pub(super) enum Lens {
    /// All of them, a word of each in turn.
    Whole,
    /// Of those, the lowest bit of each word. Flaws there are often drowned by the other bits.
    LowestBit(Word),
    /// The lowest four bits of each word, at the usual size.
    LowestFour(Word),
    /// One stream by itself.
    Stream(usize),
    /// Each stream's part of the stretch, one after another.
    EachStream,
}

impl Lens {
    /// What goes before a finding.
    pub fn introduction(self) -> String {
        match self {
            Self::Whole | Self::EachStream => String::new(),
            Self::LowestBit(word) => format!("taking only {}, ", word.place(0)),
            Self::LowestFour(word) => {
                format!("taking only the low 4 bits of each {}, ", word.noun())
            }
            Self::Stream(number) => format!("in stream {}, ", number + 1),
        }
    }
}

/// The next stretch of the streams, equally long in each.
pub(super) struct Stretch {
    streams: Vec<Bits>,
    word: Word,
    /// These are worked out by the first view that asks.
    interleaved: OnceLock<Bits>,
    lowest_bits: [OnceLock<Bits>; 2],
    lowest_four: OnceLock<Bits>,
}

impl Stretch {
    pub fn new(streams: Vec<Bits>, word: Word) -> Self {
        Self {
            streams,
            word,
            interleaved: OnceLock::new(),
            lowest_bits: Default::default(),
            lowest_four: OnceLock::new(),
        }
    }

    fn whole(&self) -> &Bits {
        let (width, interleaved) = match &self.streams[..] {
            [only] => return only,
            _ => (self.word.width, &self.interleaved),
        };
        interleaved.get_or_init(|| {
            let (words, mut bits) = (self.streams[0].len() / width, Bits::default());
            let mut each = (0..words).flat_map(|word| {
                self.streams.iter().map(move |stream| stream.get(word * width, width))
            });
            bits.extend_with(width, words * self.streams.len(), || each.next().unwrap_or(0));
            bits
        })
    }

    /// What `lens` shows, and the bytes of input that this stands for.
    pub fn through(&self, lens: Lens) -> (&[Bits], u64) {
        let bytes = |streams: usize| self.word.bytes((streams * self.streams[0].len()) as u64);
        let shown = match lens {
            Lens::EachStream => return (&self.streams, bytes(self.streams.len())),
            Lens::Stream(number) => return (&self.streams[number..=number], bytes(1)),
            Lens::Whole => self.whole(),
            Lens::LowestBit(word) => self.lowest_bits[usize::from(word.is_second_guess)]
                .get_or_init(|| self.whole().fields::<1>(word.width, 0)),
            Lens::LowestFour(word) => {
                self.lowest_four.get_or_init(|| self.whole().fields::<4>(word.width, 0))
            }
        };
        (std::slice::from_ref(shown), bytes(self.streams.len()))
    }
}
