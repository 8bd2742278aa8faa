//! Whether a swap's partner depends on the two before it, as it does where the shuffle is right but
//! its generator has a coarse lattice.
//!
//! Swaps have different numbers of partners. A partner is put on a common scale by giving it five
//! more random bits, from a fixed generator. It is then equally likely to be in each of 32 bands.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::orderings::{Orderings, Shuffle};
use crate::{
    battery::values::{
        ValueView,
        bets::{Bet, BetKind},
        wording::happened,
    },
    stats::Hits,
};

const BANDS: usize = 32;
/// This view is slow, and what it is for shows early, so it reads only about this many swaps.
const RATION: usize = 1 << 21;

pub(super) struct SwapRuns {
    shuffle: Shuffle,
    generator: Xoshiro256PlusPlus,
    swaps: usize,
    /// A run is numbered by its three bands as digits, with the last lowest.
    latest: usize,
    counts: Vec<u64>,
}

/// The band of one of `reach + 1` partners, given a uniform `fraction` below [`BANDS`].
fn band_of(partner: u16, reach: usize, fraction: usize) -> usize {
    (usize::from(partner) * BANDS + fraction) / (reach + 1)
}

impl SwapRuns {
    pub fn new(shuffle: Shuffle) -> Self {
        // The seed is no number that a user would choose for the shuffle that is being tested.
        let generator = Xoshiro256PlusPlus::seed_from_u64(0x1319_8a2e_0370_7344);
        Self { shuffle, generator, swaps: 0, latest: 0, counts: vec![0; BANDS.pow(3)] }
    }

    fn add(&mut self, band: usize) {
        self.latest = (self.latest * BANDS + band) % self.counts.len();
        self.counts[self.latest] += 1;
        self.swaps += 1;
    }
}

impl ValueView<Orderings> for SwapRuns {
    fn read(&mut self, orderings: &Orderings) {
        if self.swaps >= RATION {
            return;
        }
        for partners in orderings.partners_of(self.shuffle).chunks(orderings.size) {
            for (reach, &partner) in partners.iter().enumerate().skip(1).rev() {
                let fraction = self.generator.next_u32() as usize % BANDS;
                self.add(band_of(partner, reach, fraction));
            }
        }
    }

    fn bets(&self) -> Vec<Bet<'_>> {
        let after_one_pair = |counts: &[u64]| {
            let expected = counts.iter().sum::<u64>() as f64 / BANDS as f64;
            Vec::from_iter(counts.iter().map(|&count| Hits::new(count, expected)))
        };
        let cells = self.counts.chunks(BANDS).flat_map(after_one_pair).collect();
        vec![Bet::on_cells(BetKind::Table, cells, |run, hits| {
            let what = "one run of three partners came";
            let finding = happened(&format!("{}, {what}", self.shuffle.introduction()), hits);
            // In the top band, a partner is the place itself or next to it.
            let cause = if run + 1 == self.counts.len() && hits.ratio() > 1.0 {
                "some decks may be left unshuffled"
            } else {
                "each may depend on those before, as from a weak generator"
            };
            format!("{finding}; {cause}")
        })]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{battery::values::testing::assert_fair_bets, game::testing::sequences};

    #[test]
    fn each_band_is_equally_likely_for_any_number_of_partners() {
        for reach in [1, 2, 31, 32, 51, 4095] {
            let mut counts = [0; BANDS];
            for partner in 0..=reach as u16 {
                (0..BANDS).for_each(|fraction| counts[band_of(partner, reach, fraction)] += 1);
            }
            assert_eq!(counts, [reach + 1; BANDS]);
        }
    }

    #[test]
    fn the_bet_is_fair_on_equally_likely_bands() {
        assert_fair_bets(sequences(BANDS, 1).map(|bands| {
            let mut view = SwapRuns::new(Shuffle::Downwards);
            view.add(bands[0]);
            view
        }));
    }
}
