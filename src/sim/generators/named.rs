//! The list of built-in generators, and how each is started from a 64-bit seed.

use std::{fmt, str::FromStr};

use rand::{Rng, SeedableRng, rand_core::UnwrapErr, rngs::SysRng};
use rand_xoshiro::{Xoshiro256Plus, Xoshiro256PlusPlus};

use super::weak;
use crate::{
    error::{Error, Fallible, Result, require},
    numbers::bits::Bits,
    options::{RNG, SEED},
    system::seed,
};

/// A generator under way. It is asked for many words at a time, so that its step is inlined.
pub(crate) trait WordSource: Send {
    /// Appends the low `width` bits of the next `count` words.
    fn append_to(&mut self, bits: &mut Bits, width: usize, count: usize);
}

impl<F: FnMut() -> u64 + Send> WordSource for F {
    fn append_to(&mut self, bits: &mut Bits, width: usize, count: usize) {
        bits.extend_with(width, count, self);
    }
}

/// Any generator under way.
pub(crate) type RunningGenerator = Box<dyn WordSource>;

/// A built-in random number generator, good or weak.
///
/// ```
/// let randu: penney::Generator = "randu".parse()?;
/// assert_eq!(randu.word_bits(), 16);
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Generator {
    name: &'static str,
    word_bits: usize,
    description: &'static str,
    start: fn(u64) -> RunningGenerator,
}

fn of_u64s(mut generator: impl Rng + Send + 'static) -> RunningGenerator {
    Box::new(move || generator.next_u64())
}

/// The engine's own generator. It also fills the states of some weak ones, and tosses their coins.
fn xoshiro(seed: u64) -> impl FnMut() -> u64 + Send {
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
    move || generator.next_u64()
}

fn of_u32s(mut generator: impl Rng + Send + 'static) -> RunningGenerator {
    Box::new(move || generator.next_u32().into())
}

/// Drops the low `bits` of each output.
fn without_low(bits: u32, mut next: impl FnMut() -> u64 + Send + 'static) -> RunningGenerator {
    Box::new(move || next() >> bits)
}

/// Folds a seed into 32 bits. One below 2^32 stays as it is.
fn seed32(seed: u64) -> u32 {
    (seed ^ seed >> 32) as u32
}

/// The operating system's generator, asked for many words at a time.
fn operating_system(_seed: u64) -> RunningGenerator {
    let mut words = vec![0u64; 512];
    let mut used = words.len();
    Box::new(move || {
        if used == words.len() {
            UnwrapErr(SysRng).fill_bytes(bytemuck::cast_slice_mut(&mut words));
            used = 0;
        }
        used += 1;
        words[used - 1]
    })
}

fn mwc1616(seed: u64) -> RunningGenerator {
    // Any state from 1 to below the smaller modulus is on a long cycle.
    let mut states = xoshiro(seed);
    let mut state = || (states() >> 34) as u32 + 1;
    Box::new(weak::mwc1616(state(), state()))
}

fn xorshift128_plus(seed: u64) -> RunningGenerator {
    let mut states = rand_xoshiro::SplitMix64::seed_from_u64(seed);
    Box::new(weak::xorshift128_plus(states.next_u64(), states.next_u64()))
}

const fn entry(
    name: &'static str,
    word_bits: usize,
    description: &'static str,
    start: fn(u64) -> RunningGenerator,
) -> Generator {
    Generator { name, word_bits, description, start }
}

#[rustfmt::skip]
const GENERATORS: [Generator; 25] = [
    entry("xoshiro256++", 64, "good; the engine's own", |seed| Box::new(xoshiro(seed))),
    entry("pcg32", 32, "good; PCG XSH RR 64/32", |seed| of_u32s(rand_pcg::Pcg32::seed_from_u64(seed))),
    entry("pcg64", 64, "good; PCG XSL RR 128/64", |seed| of_u64s(rand_pcg::Pcg64::seed_from_u64(seed))),
    entry("chacha20", 32, "good; the stream cipher", |seed| of_u32s(rand::rngs::ChaCha20Rng::seed_from_u64(seed))),
    entry("os", 64, "good; the operating system's, which takes no seed", operating_system),
    entry("xoshiro256+", 64, "linear in its low bit", |seed| of_u64s(Xoshiro256Plus::seed_from_u64(seed))),
    entry("mt19937", 32, "linear; the Mersenne Twister", |seed| of_u32s(rand_mt::Mt::new(seed32(seed)))),
    entry("randu", 16, "weak; IBM's RANDU, top 16 bits", |seed| without_low(15, weak::randu(seed32(seed)))),
    entry("minstd", 16, "weak; multiplier 16807, top 16 bits", |seed| without_low(15, weak::minstd(seed32(seed)))),
    entry("msvc", 8, "weak; Microsoft's rand() & 255", |seed| Box::new(weak::msvc(seed32(seed)))),
    entry("glibc-low", 16, "weak; glibc's random(), low 16 bits", |seed| Box::new(weak::glibc(seed32(seed)))),
    entry("glibc-high", 16, "weak; glibc's random(), top 16 bits", |seed| without_low(15, weak::glibc(seed32(seed)))),
    entry("drand48", 32, "weak; top 32 bits", |seed| without_low(16, weak::drand48(seed32(seed)))),
    entry("lcg32", 32, "weak; multiplier 1664525 modulo 2^32", |seed| Box::new(weak::lcg32(seed32(seed)))),
    entry("lcg64", 64, "weak; Knuth's MMIX, modulo 2^64", |seed| Box::new(weak::lcg64(seed))),
    entry("xorshift32", 32, "weak; shifts 13, 17, 5", |seed| Box::new(weak::xorshift32(seed32(seed)))),
    entry("xorshift128", 32, "weak; Marsaglia's", |seed| of_u32s(rand_xorshift::XorShiftRng::seed_from_u64(seed))),
    entry("r250", 32, "weak; a shift register of 250 words", |seed| Box::new(weak::r250(xoshiro(seed)))),
    entry("mwc1616", 32, "weak; multipliers 36969 and 18000", mwc1616),
    entry("biased-coin", 8, "weak; heads with chance 0.501", |seed| Box::new(weak::bent_coin(false, xoshiro(seed)))),
    entry("sticky-coin", 8, "weak; repeats with chance 0.501", |seed| Box::new(weak::bent_coin(true, xoshiro(seed)))),
    entry("mulberry32", 32, "weak; a mixed 32-bit counter, common in JavaScript", |seed| Box::new(weak::mulberry32(seed32(seed)))),
    entry("splitmix32", 32, "weak; a 32-bit counter through MurmurHash3's finaliser", |seed| Box::new(weak::splitmix32(seed32(seed)))),
    entry("xorshift128+", 64, "linear in its low bit; shifts 23, 18, 5", xorshift128_plus),
    entry("java.util.Random", 32, "weak; nextInt()", |seed| without_low(16, weak::java(seed))),
];

impl Generator {
    /// Every built-in generator, the good ones first.
    ///
    /// ```
    /// assert_eq!(penney::Generator::all()[0].name(), "xoshiro256++");
    /// ```
    pub fn all() -> &'static [Self] {
        &GENERATORS
    }

    /// The name that `--rng` takes.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// How many low bits of each output are used.
    pub fn word_bits(&self) -> usize {
        self.word_bits
    }

    /// What it is, in a few words.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// The seed that it runs from: the one given, a fresh one, or for `os` none.
    pub(crate) fn settle_seed(&self, given: Option<u64>) -> Fallible<Option<u64>> {
        if self.name != "os" {
            return seed::settle(given).map(Some);
        }
        require!(given.is_none(), about = SEED, [RNG, " os takes no ", SEED, "; drop it"]);
        Ok(None)
    }

    /// Starts the generator from a seed that [`Self::settle_seed`] gave.
    pub(crate) fn words(&self, seed: Option<u64>) -> RunningGenerator {
        (self.start)(seed.unwrap_or(0))
    }
}

impl fmt::Display for Generator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name)
    }
}

impl FromStr for Generator {
    type Err = Error;

    /// Finds a generator by its name, in upper or lower case.
    ///
    /// # Errors
    ///
    /// Fails if no generator has that name. The message lists those that there are.
    fn from_str(name: &str) -> Result<Self> {
        let found = GENERATORS.into_iter().find(|known| known.name.eq_ignore_ascii_case(name));
        let names = || GENERATORS.map(|known| known.name).join(", ");
        found.ok_or_else(|| Error::Invalid(format!("the generators are {}", names())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mersenne_twister_takes_its_usual_seed() {
        let mut bits = Bits::default();
        "mt19937".parse::<Generator>().unwrap().words(Some(5489)).append_to(&mut bits, 32, 2);
        assert_eq!(bits.values::<u32>(), [3_499_211_612, 581_869_302]);
    }
}
