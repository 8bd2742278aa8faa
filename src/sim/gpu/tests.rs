//! The GPU against the CPU. These need an adapter, and fail without one.

use std::{cell::Cell, collections::VecDeque};

use proptest::prelude::*;

use super::*;
use crate::{
    error::Error,
    game::{
        Setup,
        testing::{coin, races, seeded},
    },
    sim::{Backend, Batch, Engine, Tally, Unit, UnitRange},
};

const fn range(number: u64, stride: u64, units: u64, games: u64) -> UnitRange {
    UnitRange { first: Unit { number, games }, stride, units }
}

const RANGES: [UnitRange; 4] = [
    range(0, 1, 1, 1),
    range(1, 1, 1, 64),
    range((1 << 40) - 1, 999_999, 3, 100),
    range(7, 1, 1, 5000),
];

/// Hands out some ranges in as many batches as the back end asks for, and adds up each one's tally.
struct RangeSupply {
    unclaimed: VecDeque<(u64, UnitRange)>,
    sums: Vec<Tally>,
}

impl RangeSupply {
    fn new(job: &Job, ranges: &[UnitRange]) -> Self {
        let unclaimed = (0..).zip(ranges.iter().copied()).collect();
        Self { unclaimed, sums: vec![job.empty_tally(); ranges.len()] }
    }
}

impl BatchSupply for RangeSupply {
    /// A batch's position is the number of its first range.
    fn claim(&mut self, most_units: usize) -> Option<Batch> {
        let mut batch = Batch { position: self.unclaimed.front()?.0, ranges: Vec::new() };
        let mut room = most_units as u64;
        while room > 0
            && let Some((number, mut rest)) = self.unclaimed.pop_front()
        {
            let units = rest.units.min(room);
            batch.ranges.push(UnitRange { units, ..rest });
            room -= units;
            rest.units -= units;
            rest.first.number += units * rest.stride;
            if rest.units > 0 {
                self.unclaimed.push_front((number, rest));
            }
        }
        Some(batch)
    }

    fn hand_in(&mut self, batch: Batch, tallies: Vec<Tally>) -> Fallible<()> {
        for (sum, tally) in self.sums[batch.position as usize..].iter_mut().zip(&tallies) {
            sum.add(tally);
        }
        Ok(())
    }
}

fn assert_device_equals_the_cpu(gpu: &Gpu, game: &Game, seed: u64, ranges: &[UnitRange]) {
    let job = Job { game, seed, bins: None, is_stopped: &|| false };
    let [mut on_cpu, mut on_gpu] = [(); 2].map(|()| RangeSupply::new(&job, ranges));
    Engine::new(Backend::Portable, game, None, None).unwrap().play(&job, &mut on_cpu).unwrap();
    gpu.play(&job, &mut on_gpu).unwrap();
    assert_eq!(on_gpu.sums, on_cpu.sums, "{game}");
    assert!(on_gpu.sums.iter().map(Tally::games).eq(ranges.iter().map(|range| range.games())));
}

fn assert_equals_the_cpu(game: &Game, seed: u64, ranges: &[UnitRange]) {
    assert_device_equals_the_cpu(&Gpu::open(game, None, true).unwrap(), game, seed, ranges);
}

fn deck(red: usize, black: usize, score: Score) -> Setup {
    Setup::new().source(Source::Deck { red, black }).score(score)
}

fn coin_races() -> impl Strategy<Value = Game> {
    let biases = prop::sample::select(vec!["1/2", "3/8", "0.6", "0.501"]);
    biases.prop_flat_map(|heads| races(Setup::new(), coin(heads), 4, 5))
}

fn card_races() -> impl Strategy<Value = Game> {
    let scores = prop::sample::select(vec![Score::Tricks, Score::Cards]);
    (1..40usize, 1..40usize, scores).prop_flat_map(|(red, black, score)| {
        races(Setup::new().score(score), Source::Deck { red, black }, 4, 4)
    })
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn coin_races_equal_the_cpu(game in coin_races(), seed in any::<u64>()) {
        assert_equals_the_cpu(&game, seed, &RANGES);
    }

    #[test]
    fn card_races_equal_the_cpu(game in card_races(), seed in any::<u64>()) {
        assert_equals_the_cpu(&game, seed, &RANGES);
    }
}

#[test]
fn tables_equal_the_cpu() {
    let games = [
        Setup::new().table(2),
        Setup::new().source(coin("0.6")).table(3),
        deck(26, 26, Score::Cards).table(2),
        // Several slices, of which the last is short.
        deck(4, 5, Score::Tricks).table(6),
        deck(50, 53, Score::Tricks).table(2),
    ];
    for game in games {
        assert_equals_the_cpu(&game.unwrap(), 3, &RANGES[..3]);
    }
}

#[test]
fn games_at_the_limits_equal_the_cpu() {
    let heads = |count| "H".repeat(count);
    let games = [
        deck(32, 32, Score::Tricks).race(["RRB", "BRB"]),
        deck(1, 1, Score::Cards).race(["R"]),
        deck(2048, 2048, Score::Cards).race(["RRB", "BRB"]),
        deck(2048, 2048, Score::Tricks).table(1),
        Setup::new().source(coin("0.97")).race([heads(64), format!("T{}", heads(63))]),
    ];
    for game in games {
        assert_equals_the_cpu(&game.unwrap(), 3, &RANGES[..3]);
    }
}

#[test]
fn an_adapter_without_64_bit_integers_equals_the_cpu() {
    let gpu = Gpu { device: Device::open(true, wgpu::Features::empty()).unwrap() };
    assert!(!gpu.device.has_64_bit_integers());
    let game = Setup::new().source(coin("0.501")).race(["HHH", "THH"]).unwrap();
    assert_device_equals_the_cpu(&gpu, &game, 5, &RANGES);
}

#[test]
fn units_that_outlast_many_dispatches_or_fill_many_batches_equal_the_cpu() {
    let race = Game::new(["HHH", "THH"]).unwrap();
    assert_equals_the_cpu(&race, 1, &[range(0, 1, 300, 70), range(300, 2, 6000, 3)]);
    for game in [
        Ok(race),
        Setup::new().source(coin("0.501")).race(["HHH", "THH"]),
        Game::new(["BBB", "RBB"]),
    ] {
        assert_equals_the_cpu(&game.unwrap(), 1, &[range(9, 1, 1, 1 << 20)]);
    }
}

#[test]
fn sums_carry_past_32_bits() {
    let game = Game::new(["HHHHHH", "TTTTTH"]).unwrap();
    let job = Job { game: &game, seed: 1, bins: None, is_stopped: &|| false };
    let games = 1 << 20;
    let mut supply = RangeSupply::new(
        &job,
        &[range(0, 1, 64, games), range(64, 1, 64, games), range(0, 1, 128, games)],
    );
    Gpu::open(&game, None, true).unwrap().play(&job, &mut supply).unwrap();
    let [one, other, both] = [0, 1, 2].map(|at| supply.sums[at].races[0].total);
    assert!(one < 1 << 32 && other < 1 << 32 && both > 1 << 32);
    assert_eq!(one + other, both);
}

#[test]
fn a_stop_is_obeyed_within_a_batch_which_then_counts_for_nothing() {
    let game = Game::new(["HHH", "THH"]).unwrap();
    let asked = Cell::new(0);
    let job = Job {
        game: &game,
        seed: 1,
        bins: None,
        is_stopped: &|| asked.replace(asked.get() + 1) == 2,
    };
    let mut supply = RangeSupply::new(&job, &[range(0, 1, 2, 1 << 31)]);
    Gpu::open(&game, None, true).unwrap().play(&job, &mut supply).unwrap();
    assert_eq!((supply.unclaimed.len(), supply.sums[0].games()), (0, 0));
}

#[test]
fn a_lost_device_is_an_error() {
    let game = Game::new(["HHH", "THH"]).unwrap();
    let gpu = Gpu::open(&game, None, true).unwrap();
    let asked = Cell::new(0);
    // With a dispatch under way, and then before a run has begun.
    let lose_on_the_way = || {
        if asked.replace(asked.get() + 1) == 1 {
            gpu.device.lose();
        }
        false
    };
    let job = Job { game: &game, seed: 1, bins: None, is_stopped: &lose_on_the_way };
    for _ in 0..2 {
        let played = gpu.play(&job, &mut RangeSupply::new(&job, &[range(0, 1, 2, 1 << 31)]));
        assert!(
            matches!(played.map_err(Error::from), Err(Error::Backend(message)) if message.contains("resumed"))
        );
    }
}

#[test]
fn a_panic_of_the_drivers_is_an_error() {
    let gpu = Gpu::open(&Game::new(["HHH", "THH"]).unwrap(), None, true).unwrap();
    let fault =
        gpu.device.catching(|| panic!("Error in {}", String::from("Device::poll"))).unwrap_err();
    assert!(
        matches!(Error::from(fault), Error::Backend(message) if message.contains("Device::poll"))
    );
}

#[test]
fn a_software_adapter_is_taken_only_when_asked_for() {
    let game = Game::new(["HHH", "THH"]).unwrap();
    let is_software = Gpu::open(&game, None, true).unwrap().device.is_software();
    let picks_gpu = |outlook| {
        Engine::new(Backend::Auto, &game, None, outlook).unwrap().backend() == Backend::Gpu
    };
    let long = Outlook { seconds: 1e3, units_per_thread: 1e6 };
    assert_eq!((picks_gpu(None), picks_gpu(Some(long))), (false, !is_software));
}

#[test]
fn a_run_repays_a_gpu_if_it_is_long_and_has_enough_units_or_races() {
    let repays = |game: &Game, seconds, units_per_thread| {
        Gpu::is_repaid_by(game, Outlook { seconds, units_per_thread })
    };
    let race = Game::new(["HHH", "THH"]).unwrap();
    assert!(repays(&race, 60.0, 1e5) && !repays(&race, 0.1, 1e5) && !repays(&race, 60.0, 20.0));
    for table in [Setup::new().table(8), deck(26, 26, Score::Tricks).table(8)] {
        assert!(repays(&table.unwrap(), 60.0, 20.0));
    }
}

#[test]
fn other_games_say_that_they_are_not_on_the_gpu() {
    let others = [
        Setup::new().source(Source::fair_die("HTX")),
        Setup::new().flips(10),
        deck(26, 26, Score::Matches),
    ];
    for setup in others {
        let refusal = Gpu::open(&setup.race(["HH", "HT"]).unwrap(), None, true).unwrap_err();
        assert!(refusal.to_string().contains("is not on the GPU"));
    }
}
