//! What the engine is measured against: the generator alone, and the loops that one would write first.

use std::hint::black_box;

use fearless_simd::{Level, dispatch, prelude::*};
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

/// `SETS` generators take turns, so that one's steps fill the gaps in another's.
#[inline(always)]
fn draw_rows<S: Simd, const SETS: usize>(simd: S, rows: usize) -> usize {
    let mut seeds = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut sets =
        [(); SETS].map(|()| [(); 5].map(|()| S::u64s::from_fn(simd, |_| seeds.next_u64())));
    for _ in 0..rows / SETS {
        for [a, b, c, d, seen] in &mut sets {
            *seen ^= (((*a + *d) << 23u32) | ((*a + *d) >> 41u32)) + *a;
            let shifted = *b << 17u32;
            *c ^= *a;
            *d ^= *b;
            *b ^= *c;
            *a ^= *d;
            *c ^= shifted;
            *d = (*d << 45u32) | (*d >> 19u32);
        }
    }
    black_box(sets.map(|set| set[4]));
    rows * 64 * S::u64s::LEN
}

/// Vectorised xoshiro256++ and nothing else, which no simulation can beat. Returns the bits drawn.
pub fn bare_generator<const SETS: usize>() -> f64 {
    dispatch!(Level::new(), simd => draw_rows::<_, SETS>(simd, 40_000_000)) as f64
}

/// The window and the cards in it, for patterns of three.
#[derive(Default)]
struct Window(u8, u8);

impl Window {
    /// Whether the first or the second pattern has just appeared, if either has.
    fn push(&mut self, symbol: u8, pair: [u8; 2]) -> Option<bool> {
        *self = Self((self.0 << 1 | symbol) & 7, self.1.saturating_add(1));
        (self.1 >= 3 && pair.contains(&self.0)).then(|| std::mem::take(self).0 == pair[0])
    }
}

/// HHH v THH, one flip at a time. Returns the flips.
pub fn plain_flips() -> f64 {
    const WORDS: usize = 1_000_000;
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(1);
    let pair = black_box([0b111, 0b011]);
    let mut window = Window::default();
    let mut wins = 0;
    for word in std::iter::repeat_with(|| generator.next_u64()).take(WORDS) {
        wins +=
            (0..64).filter(|bit| window.push((word >> bit & 1) as u8, pair) == Some(true)).count();
    }
    black_box(wins);
    (64 * WORDS) as f64
}

/// Shuffles, and scans the deck for the tricks of each pair. Returns the decks.
pub fn plain_decks(red: usize, black: usize, pairs: &[[u8; 2]]) -> f64 {
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut deck = [vec![1u8; red], vec![0; black]].concat();
    let mut wins = 0;
    let decks = 30_000_000 / (red + black) / pairs.len();
    for _ in 0..decks {
        deck.shuffle(&mut generator);
        for &pair in black_box(pairs) {
            let mut window = Window::default();
            let tricks = deck.iter().filter_map(|&card| window.push(card, pair));
            wins +=
                usize::from(tricks.map(|is_first| if is_first { 1 } else { -1 }).sum::<i32>() > 0);
        }
    }
    black_box(wins);
    decks as f64
}
