//! The piece of the streams that the views read at a time, in each form that some view takes.

use super::word::Word;
use crate::numbers::bits::Bits;

/// Low bits are held back until there are this many, enough to repay loading the views' tables.
const ENOUGH_LOW_BITS: usize = 4 << 20;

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
    /// Those that show low bits, in the order in which a stretch has them.
    pub fn of_low_bits(words: &[Word]) -> Vec<Self> {
        let all = [Self::LowestFour(words[0])]
            .into_iter()
            .chain(words.iter().map(|&word| Self::LowestBit(word)));
        all.filter(|_| words[0].width >= 8).collect()
    }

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

pub(super) struct Stretch {
    words: Vec<Word>,
    /// Equally long.
    streams: Vec<Bits>,
    interleaved: Option<Bits>,
    /// For each lens of low bits: what it has gathered, and whether that is shown now.
    low_bits: Vec<(Bits, bool)>,
}

fn interleaved(streams: &[Bits], width: usize) -> Bits {
    let mut bits = Bits::default();
    let mut word = 0;
    let mut stream = 0;
    bits.extend_with(width, streams[0].len() / width * streams.len(), || {
        let value = streams[stream].get(word * width, width);
        (word, stream) =
            if stream + 1 == streams.len() { (word + 1, 0) } else { (word, stream + 1) };
        value
    });
    bits
}

impl Stretch {
    pub fn new(words: &[Word]) -> Self {
        let low_bits = vec![(Bits::default(), false); Lens::of_low_bits(words).len()];
        Self { words: words.into(), streams: Vec::new(), interleaved: None, low_bits }
    }

    /// Moves on to the next part of each stream. Before a look, nothing is held back.
    pub fn advance(&mut self, streams: Vec<Bits>, is_look: bool) {
        self.interleaved = (streams.len() > 1).then(|| interleaved(&streams, self.words[0].width));
        self.streams = streams;
        let whole = self.interleaved.as_ref().unwrap_or(&self.streams[0]);
        for (lens, (gathered, is_shown)) in
            Lens::of_low_bits(&self.words).into_iter().zip(&mut self.low_bits)
        {
            if *is_shown {
                *gathered = Bits::default();
            }
            gathered.append(&match lens {
                Lens::LowestBit(word) => whole.fields::<1>(word.width, 0),
                _ => whole.fields::<4>(self.words[0].width, 0),
            });
            *is_shown = is_look || gathered.len() >= ENOUGH_LOW_BITS;
        }
    }

    pub fn through(&self, lens: Lens) -> &[Bits] {
        let low_bits = |at: usize| Some(&self.low_bits[at].0).filter(|_| self.low_bits[at].1);
        let shown = match lens {
            Lens::EachStream => return &self.streams,
            Lens::Stream(number) => self.streams.get(number),
            Lens::Whole => self.interleaved.as_ref().or(self.streams.first()),
            Lens::LowestFour(_) => low_bits(0),
            Lens::LowestBit(word) => low_bits(1 + usize::from(word.is_second_guess)),
        };
        shown.map_or(&[], std::slice::from_ref)
    }
}
