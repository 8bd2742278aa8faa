//! The patterns of a coin or deck, in the forms that `sides` matches.

use super::Width;
use crate::{game::RaceSpec, limits::PATTERN_SYMBOLS};

pub(super) const LONGEST_WINDOW: usize = 16;

/// A pattern from its last symbol back, as what turns a row of heads into a row of that symbol.
pub(super) struct Flips {
    pub flips: [u64; PATTERN_SYMBOLS],
    /// Its window as places among [`Triples`], and how many.
    pub triples: ([u8; LONGEST_WINDOW.div_ceil(3)], usize),
    pub length: usize,
}

/// For each step from the start of the longest window on, the lanes that have just had each three symbols.
pub(super) type Triples<W> = [<W as Width>::Row; 2 * TRIPLES_A_WINDOW];
pub(super) const TRIPLES_A_WINDOW: usize = 8 * LONGEST_WINDOW;

/// Writes the lanes that have each triple, given the rows of heads from the newest back.
#[inline(always)]
pub(super) fn decode<W: Width>([a, b, c]: [W::Row; 3], triples: &mut [W::Row]) {
    for (pair, lanes) in [!a & !b, a & !b, !a & b, a & b].into_iter().enumerate() {
        triples[pair] = lanes & !c;
        triples[4 + pair] = lanes & c;
    }
}

/// Two patterns of which one is a best reply: a symbol, and then all of the other but its last.
/// That run is matched once for both.
pub(super) struct Reply {
    /// Just beyond its length, it has the reply's first symbol.
    pub run: Flips,
    /// The other pattern's last symbol.
    pub answered: u64,
    pub is_second: bool,
}

impl Reply {
    fn among(patterns: &[&[u8]]) -> Option<Self> {
        let &[a, b] = patterns else { return None };
        let answers = |(reply, other, _): &(&[u8], &[u8], bool)| {
            reply.len() > 1 && reply[1..] == other[..other.len() - 1]
        };
        let (reply, other, is_second) = [(b, a, true), (a, b, false)].into_iter().find(answers)?;
        Some(Self {
            run: Flips { length: reply.len() - 1, ..Flips::of(reply) },
            answered: Flips::of(other).flips[0],
            is_second,
        })
    }
}

/// The patterns of a race.
pub(super) struct Sides<W: Width> {
    pub patterns: Vec<Flips>,
    pub longest: usize,
    pub reply: Option<Reply>,
    /// For a crowd of players, with a bit for each number of steps back at which some pattern has a triple.
    pub triples: Option<(Box<Triples<W>>, u32)>,
}

impl<W: Width> Sides<W> {
    pub fn new(width: W, race: &RaceSpec) -> Self {
        // A triple costs a load, which is less than three symbols only where those take two operations each.
        let is_crowd =
            race.shortest() >= 3 && race.total_length() >= if W::UNITS == 8 { 200 } else { 40 };
        let patterns: Vec<Flips> = race.patterns.iter().map(|pattern| Flips::of(pattern)).collect();
        let places = patterns.iter().flat_map(|pattern| &pattern.triples.0[..pattern.triples.1]);
        let backs = places
            .fold(0, |backs, &place| backs | 1 << (LONGEST_WINDOW - 1 - usize::from(place / 8)));
        Self {
            triples: is_crowd.then(|| (Box::new([width.none(); 2 * TRIPLES_A_WINDOW]), backs)),
            patterns,
            longest: race.longest(),
            reply: Reply::among(&race.patterns),
        }
    }
}

impl Flips {
    fn of(pattern: &[u8]) -> Self {
        let flip = |back| {
            pattern.iter().rev().nth(back).map_or(0, |&symbol| u64::from(symbol).wrapping_sub(1))
        };
        let window = pattern.len().min(LONGEST_WINDOW);
        let place = |number: usize| {
            // The last triple may overlap the one before.
            let back = (3 * number).min(window.saturating_sub(3));
            (8 * (LONGEST_WINDOW - 1 - back)) as u8
                + (0..3).map(|place| u8::from(flip(back + place) == 0) << place).sum::<u8>()
        };
        Self {
            flips: std::array::from_fn(flip),
            triples: (std::array::from_fn(place), window.div_ceil(3)),
            length: pattern.len(),
        }
    }

    /// The lanes that have all its triples, at `STEPS` places that are `apart`.
    #[inline(always)]
    pub fn in_triples<W: Width, const STEPS: usize>(
        &self,
        mut lanes: [W::Row; STEPS],
        triples: &Triples<W>,
        apart: usize,
    ) -> [W::Row; STEPS] {
        for &place in self.triples.0.iter().take(self.triples.1) {
            for (step, lanes) in lanes.iter_mut().enumerate() {
                *lanes &= triples[usize::from(place % 128) + step * apart];
            }
        }
        lanes
    }
}
