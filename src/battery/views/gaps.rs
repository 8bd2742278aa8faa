//! Races with gaps, such as `H..H.....H` against `H..H.....T`, for every two gaps up to 256 words.
//!
//! A bit that is the XOR of two earlier ones decides all four such races, so the bet is on that XOR.

use fearless_simd::{Level, dispatch};

use super::{Evidence, View, Word, words};
use crate::{numbers::bits::Bits, system::threads};

const LONGEST_GAP: usize = 256;

/// The bit position that is looked back on, and whether the bit below it joins the bet. Where
/// words are sums of earlier ones, that bit tells of the carry, which would otherwise hide the XOR.
#[derive(Clone, Copy)]
struct Race {
    position: usize,
    with_carry: bool,
}

pub struct GapRaces {
    word: Word,
    races: Vec<Race>,
    words: Bits,
}

impl GapRaces {
    pub const WORDS: usize = 1 << 13;

    pub fn new(word: Word) -> Self {
        let mut races: Vec<Race> =
            word.ends().into_iter().map(|position| Race { position, with_carry: false }).collect();
        races.extend((word.width > 1).then(|| Race { position: word.width - 1, with_carry: true }));
        Self { word, races, words: Bits::default() }
    }

    /// The most lopsided pair of gaps. A nearer gap of 0 stands for a race with only one.
    fn evidence_of(&self, Race { position, with_carry }: Race, bets: usize) -> Option<Evidence> {
        let strand = |position: usize| self.words.fields::<1>(self.word.width, position);
        let own = strand(position);
        let mut earlier: Vec<Bits> =
            (0..=LONGEST_GAP).map(|gap| own.slice(LONGEST_GAP - gap, bets)).collect();
        let now = if with_carry {
            earlier[0].xor(&strand(position - 1).slice(LONGEST_GAP, bets))
        } else {
            earlier[0].clone()
        };
        earlier[0] = now.xor(&now);
        let with_nearer_gaps = |far: usize| {
            let rest = now.xor(&earlier[far]);
            let misses: Vec<u64> = dispatch!(Level::new(), _simd => {
                let mut misses = Vec::with_capacity(far);
                for near in &earlier[..far] {
                    misses.push(rest.differences(near));
                }
                misses
            });
            misses
                .into_iter()
                .enumerate()
                .map(|(near, misses)| ((2 * misses).abs_diff(bets as u64), far, near, misses))
                .max()
        };
        let each_far: Vec<_> = threads::map(LONGEST_GAP, |at| with_nearer_gaps(at + 1));
        let (_, far, near, misses) = each_far.into_iter().max()??;
        let subject = if with_carry { "its XOR with the bit below" } else { "it" };
        let what = match near {
            0 => format!("repeated the one {} back", words(far)),
            _ => format!("was the XOR of those {near} and {far} words back"),
        };
        let tests = self.races.len() * LONGEST_GAP * (LONGEST_GAP + 1) / 2;
        let what = format!("{}: {subject} {what}", self.word.place(position));
        Some(Evidence::of_fair_bets(tests, bets as u64 - misses, bets as u64, &what))
    }
}

impl View for GapRaces {
    fn read(&mut self, bits: &Bits) {
        self.words.append(bits);
    }

    fn evidence(&self) -> Option<Evidence> {
        let bets = (self.words.len() / self.word.width)
            .checked_sub(LONGEST_GAP)
            .filter(|&bets| bets > 0)?;
        Evidence::strongest(self.races.iter().filter_map(|&race| self.evidence_of(race, bets)))
    }
}
