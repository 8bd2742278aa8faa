//! The back ends by name, and the `Engine` that plays units on one of them.

use std::{fmt, str::FromStr};

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
use fearless_simd::Level;

#[cfg(feature = "gpu")]
use super::gpu::Gpu;
use super::{
    BatchSupply, Bins, Job, Tally, Unit, UnitRange,
    random::seed_of_step,
    reference,
    vector::{self, Native, Width},
};
use crate::{
    error::{Error, Fallible, Fault, Result, message},
    game::Game,
    options::BACKEND,
};

/// What plays the games. For one seed, all give the same counts.
///
/// ```
/// use penney::{Backend, Experiment, Game};
///
/// let wins = |backend| -> penney::Result<_> {
///     let experiment = Experiment::new(Game::new(["HH", "TH"])?).games(1000).seed(1);
///     Ok(experiment.backend(backend).run()?.race().players[0].measured.unwrap().count)
/// };
/// assert_eq!(wins(Backend::Auto)?, wins(Backend::Reference)?);
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// The fastest that this machine has.
    #[default]
    Auto,
    /// Bit-sliced, on any processor.
    Portable,
    /// 256 games an instruction, on x86.
    Avx2,
    /// 512 games an instruction, on x86 from Ice Lake and Zen 4.
    Avx512,
    /// 128 games an instruction, on 64-bit Arm.
    Neon,
    /// A graphics card, in builds with the `gpu` feature.
    Gpu,
    /// One symbol at a time: the slow, plain code that the others are tested against.
    Reference,
    /// 128 games an instruction, in WebAssembly.
    Simd128,
}

const NAMES: [(Backend, &str); 8] = [
    (Backend::Auto, "auto"),
    (Backend::Portable, "portable"),
    (Backend::Avx2, "avx2"),
    (Backend::Avx512, "avx512"),
    (Backend::Neon, "neon"),
    (Backend::Simd128, "simd128"),
    (Backend::Gpu, "gpu"),
    (Backend::Reference, "reference"),
];

impl Backend {
    /// The bit-sliced back ends that this processor has, fastest first.
    pub fn available() -> Vec<Self> {
        Instructions::available().into_iter().map(|(backend, _)| backend).collect()
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(NAMES.iter().find(|(backend, _)| backend == self).map_or("", |named| named.1))
    }
}

impl FromStr for Backend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        let unknown = || {
            Error::Invalid(format!("the back ends are {}", NAMES.map(|named| named.1).join(", ")))
        };
        named.map(|named| named.0).ok_or_else(unknown)
    }
}

/// What every processor of this architecture has. SSE2 compiles in half the time of plain words.
#[cfg(target_arch = "x86_64")]
type Baseline = fearless_simd::Sse2;
#[cfg(not(any(target_arch = "x86_64", target_feature = "simd128")))]
type Baseline = fearless_simd::Fallback;

/// Proof that the processor has an instruction set.
#[derive(Clone, Copy, Debug)]
enum Instructions {
    /// A page that needs SIMD128 to load at all would only be larger for having this too.
    #[cfg(not(target_feature = "simd128"))]
    Portable(Baseline),
    #[cfg(target_feature = "simd128")]
    Simd128(fearless_simd::WasmSimd128),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
}

impl Instructions {
    fn available() -> Vec<(Backend, Self)> {
        let found = [
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx512().map(|simd| (Backend::Avx512, Self::Avx512(simd))),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx2().map(|simd| (Backend::Avx2, Self::Avx2(simd))),
            #[cfg(target_arch = "aarch64")]
            Level::new().as_neon().map(|simd| (Backend::Neon, Self::Neon(simd))),
            #[cfg(target_feature = "simd128")]
            Level::new().as_wasm_simd128().map(|simd| (Backend::Simd128, Self::Simd128(simd))),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_sse2().map(|simd| (Backend::Portable, Self::Portable(simd))),
            #[cfg(not(any(target_arch = "x86_64", target_feature = "simd128")))]
            Some((Backend::Portable, Self::Portable(Baseline::new()))),
        ];
        found.into_iter().flatten().collect()
    }
}

/// Evaluates `$body` with `$width` as the instruction set's [`Width`]. fearless_simd's own dispatch
/// would also compile every kernel for SSE4.2, which is no wider than the portable back end.
macro_rules! with_width {
    ($instructions:expr, $width:ident => $body:expr) => {
        match $instructions {
            #[cfg(not(target_feature = "simd128"))]
            Instructions::Portable(simd) => with_width!(@ simd, $width, $body),
            #[cfg(target_feature = "simd128")]
            Instructions::Simd128(simd) => with_width!(@ simd, $width, $body),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(simd) => with_width!(@ simd, $width, $body),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(simd) => with_width!(@ simd, $width, $body),
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon(simd) => with_width!(@ simd, $width, $body),
        }
    };
    (@ $simd:ident, $width:ident, $body:expr) => {{
        let $width = Native($simd);
        $body
    }};
}

/// What a run would ask of the processor, by which `auto` decides on a GPU.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "gpu"), expect(dead_code))]
pub(crate) struct Outlook {
    pub seconds: f64,
    pub units_per_thread: f64,
}

/// A back end that is ready to play.
#[derive(Debug)]
pub(crate) struct Engine {
    backend: Backend,
    /// The processor's, even where it is not what plays the units.
    instructions: Instructions,
    #[cfg(feature = "gpu")]
    gpu: Option<Gpu>,
}

impl Engine {
    /// Without an `outlook`, `auto` keeps to the processor.
    pub fn new(
        wanted: Backend,
        game: &Game,
        bins: Option<Bins>,
        outlook: Option<Outlook>,
    ) -> Fallible<Self> {
        let available = Instructions::available();
        let (backend, instructions) = match wanted {
            Backend::Auto => available[0],
            Backend::Gpu | Backend::Reference => (wanted, available[0].1),
            _ => *available.iter().find(|(backend, _)| *backend == wanted).ok_or_else(|| {
                let names: Vec<String> =
                    available.iter().map(|(name, _)| name.to_string()).collect();
                let problem = "is not on this machine, which has";
                Fault::backend(message![BACKEND, " {wanted} {problem} ", names.join(" and ")])
            })?,
        };
        #[cfg(feature = "gpu")]
        {
            let gpu = match wanted {
                Backend::Gpu => Some(Gpu::open(game, bins, true)?),
                Backend::Auto
                    if outlook.is_some_and(|outlook| Gpu::is_repaid_by(game, outlook)) =>
                {
                    Gpu::open(game, bins, false).ok()
                }
                _ => None,
            };
            Ok(Self {
                backend: if gpu.is_some() { Backend::Gpu } else { backend },
                instructions,
                gpu,
            })
        }
        #[cfg(not(feature = "gpu"))]
        {
            let _only_a_gpu_cares = (game, bins, outlook);
            if wanted == Backend::Gpu {
                return Err(Fault::backend(message![
                    BACKEND,
                    " gpu is not in this build; install penney with --features gpu"
                ]));
            }
            Ok(Self { backend, instructions })
        }
    }

    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// The name of the GPU in use.
    pub fn adapter(&self) -> Option<String> {
        #[cfg(feature = "gpu")]
        if let Some(gpu) = &self.gpu {
            return Some(gpu.name().into());
        }
        None
    }

    /// What the user should know of the back end.
    pub fn note(&self) -> Option<String> {
        #[cfg(feature = "gpu")]
        if let Some(gpu) = self.gpu.as_ref().filter(|gpu| gpu.is_software()) {
            return Some(format!(
                "{} is a software adapter, which is slower than the CPU back ends",
                gpu.name()
            ));
        }
        None
    }

    /// Plays the supply's batches until there are no more, or the job is stopped.
    pub fn play(&self, job: &Job, supply: &mut dyn BatchSupply) -> Fallible<()> {
        #[cfg(feature = "gpu")]
        if let Some(gpu) = &self.gpu {
            return gpu.play(job, supply);
        }
        while !(job.is_stopped)()
            && let Some(batch) = supply.claim(self.units_at_once())
        {
            let units: Vec<Unit> = batch.ranges.iter().flat_map(|range| range.iter()).collect();
            let Some(tallies) = self.play_units(job, &units) else { break };
            let mut tallies = tallies.into_iter();
            let sum = |range: &UnitRange| {
                tallies.by_ref().take(range.units as usize).reduce(|mut sum, tally| {
                    sum.add(&tally);
                    sum
                })
            };
            let sums = batch.ranges.iter().filter_map(sum).collect();
            supply.hand_in(batch, sums)?;
        }
        Ok(())
    }

    /// The most units that the processor plays side by side.
    pub(super) fn units_at_once(&self) -> usize {
        fn units<W: Width>(_: W) -> usize {
            W::UNITS
        }
        match self.backend {
            Backend::Reference => 1,
            _ => with_width!(self.instructions, width => units(width)),
        }
    }

    /// The tally of each unit, from the processor; `None` if the job is stopped first.
    pub(super) fn play_units(&self, job: &Job, units: &[Unit]) -> Option<Vec<Tally>> {
        let game = job.game;
        // With own coins, which coin a pattern watches depends on its opponent.
        let plays_pairs_apart =
            game.is_table() && game.rules().own_coins() && game.rules().horizon().is_some();
        if !game.is_sweep() && !plays_pairs_apart {
            return self.play_on_one_source(job, units);
        }
        let mut tallies = vec![Tally { races: Vec::new() }; units.len()];
        for (game, number) in game.race_games().zip(0..) {
            let seed = if plays_pairs_apart { job.seed } else { seed_of_step(job.seed, number) };
            let played = self.play_on_one_source(&Job { game: &game, seed, ..*job }, units)?;
            for (tally, mut own) in tallies.iter_mut().zip(played) {
                if plays_pairs_apart {
                    // A table does not count tricks.
                    own.races[0].total = 0;
                }
                tally.races.extend(own.races);
            }
        }
        Some(tallies)
    }

    fn play_on_one_source(&self, job: &Job, units: &[Unit]) -> Option<Vec<Tally>> {
        match self.backend {
            Backend::Reference => units.iter().map(|&unit| reference::play(job, unit)).collect(),
            _ => with_width!(self.instructions, width => vector::play(width, job, units)),
        }
    }

    /// Hands on the decks of a unit, in order and several at a time, as a byte for each card.
    pub fn deal(&self, job: &Job, unit: Unit, take: &mut dyn FnMut(&[u8])) {
        with_width!(self.instructions, width => vector::deal(width, job, unit, take));
    }

    /// Hands on the points of a unit of one race, in order and several games at a time, as a number
    /// for each player. An endless race gives its winner a point.
    pub fn points(&self, job: &Job, unit: Unit, take: &mut dyn FnMut(&[u32])) {
        if job.game.rules().horizon().is_some() {
            return with_width!(self.instructions, width => vector::points(width, job, unit, take));
        }
        let players = job.game.player_count();
        let row = |outcome: usize| (0..players).map(move |player| u32::from(player == outcome));
        take(&Vec::from_iter(
            reference::outcomes_in_order(job, unit).into_iter().flatten().flat_map(row),
        ));
    }

    /// The same for whole games that come from elsewhere, as [`Self::score_sequences`] takes them.
    pub fn points_of_sequences(&self, game: &Game, symbols: &[u8]) -> Vec<u32> {
        with_width!(self.instructions, width => vector::points_of_sequences(width, game, symbols))
    }

    /// Scores whole games that come from elsewhere, one after another, a byte for each symbol.
    pub fn score_sequences(&self, game: &Game, bins: Option<Bins>, symbols: &[u8]) -> Tally {
        with_width!(self.instructions, width => vector::score_sequences(width, game, bins, symbols))
    }
}
