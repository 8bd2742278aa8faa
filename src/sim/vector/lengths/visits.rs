//! Measures long games one by one, since few end at each step. Every lane must throw at every step.

use fearless_simd::prelude::*;

use super::{
    super::{Width, histogram::Histogram},
    Steps,
};

pub(super) struct Visits {
    /// The steps before this block, and those before each lane's game.
    now: u64,
    began: Vec<u64>,
    /// The words of the block that have ends still to be visited, and their places in it.
    words: Vec<u64>,
    places: Vec<u64>,
    /// The ends themselves, each as 64 times its word's place, plus its lane.
    ends: Vec<u32>,
}

/// So many of a word's ends are listed whether it has them or not.
const USUAL_ENDS: usize = 4;

/// Ends are visited once about this many are listed.
const BATCH: usize = 1024;

impl Visits {
    pub fn new<W: Width>(steps: usize) -> Self {
        let room = vec![0; (steps + 1) * W::UNITS];
        Self {
            now: 0,
            began: vec![0; 64 * W::UNITS],
            words: room.clone(),
            places: room,
            ends: vec![0; BATCH + 64 + USUAL_ENDS],
        }
    }

    pub fn take<W: Width>(&mut self, width: W, steps: Steps<W>, histogram: &mut Histogram<W>) {
        width.run(
            #[inline(always)]
            || {
                // Listing them first takes no branch that could be mispredicted.
                let (mut places, mut count) = (width.row(|unit| unit as u64), 0);
                for &ends in steps.ends {
                    let has_ends = ends.simd_ne(width.none());
                    ends.compress(has_ends).store_slice(&mut self.words[count..][..W::UNITS]);
                    places.compress(has_ends).store_slice(&mut self.places[count..][..W::UNITS]);
                    count += has_ends.to_bitmask().count_ones() as usize;
                    places += width.splat(W::UNITS as u64);
                }
                let mut words = self.words[..count].iter().zip(&self.places).peekable();
                while words.peek().is_some() {
                    let mut listed = 0;
                    while listed < BATCH
                        && let Some((&word, &place)) = words.next()
                    {
                        let (mut lanes, mut at) = (word, listed);
                        loop {
                            for end in &mut self.ends[at..at + USUAL_ENDS] {
                                *end = 64 * place as u32 + lanes.trailing_zeros();
                                lanes &= lanes.wrapping_sub(1);
                            }
                            at += USUAL_ENDS;
                            if lanes == 0 {
                                break;
                            }
                        }
                        listed += word.count_ones() as usize;
                    }
                    for &end in &self.ends[..listed] {
                        let (step, lane) =
                            (end as usize / (64 * W::UNITS), end as usize % (64 * W::UNITS));
                        let (now, round, mut outcome) =
                            (self.now + step as u64 + 1, steps.rounds[step], 0);
                        for plane in steps.outcomes.iter().rev() {
                            outcome = 2 * outcome + (plane[round][lane / 64] >> (lane % 64) & 1);
                        }
                        histogram.add_game(
                            lane / 64,
                            outcome as usize,
                            now - std::mem::replace(&mut self.began[lane], now),
                        );
                    }
                }
            },
        );
        self.now += steps.ends.len() as u64;
    }
}
