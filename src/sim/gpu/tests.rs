//! The GPU against the CPU. These need an adapter, and fail without one.

use proptest::prelude::*;

use super::*;
use crate::{
    error::Error,
    game::{
        Setup,
        testing::{coin, races, seeded},
    },
    sim::{Backend, Engine},
};

const UNITS: [Unit; 4] = [
    Unit { number: 0, games: 1 },
    Unit { number: 1, games: 64 },
    Unit { number: 1 << 40, games: 100 },
    Unit { number: 7, games: 5000 },
];

fn assert_equals_the_cpu(game: &Game, seed: u64, units: &[Unit]) {
    let job = Job { game, seed, bins: None, is_stopped: &|| false };
    let [cpu, gpu] = [Backend::Portable, Backend::Gpu].map(|backend| {
        let engine = Engine::new(backend, game, None, false).unwrap();
        let batches = units.chunks(engine.units_at_once());
        batches.flat_map(|units| engine.play(&job, units).unwrap().unwrap()).collect::<Vec<Tally>>()
    });
    assert_eq!(gpu, cpu, "{game}");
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
        assert_equals_the_cpu(&game, seed, &UNITS);
    }

    #[test]
    fn card_races_equal_the_cpu(game in card_races(), seed in any::<u64>()) {
        assert_equals_the_cpu(&game, seed, &UNITS);
    }
}

#[test]
fn tables_and_the_limits_equal_the_cpu() {
    let heads = |count| "H".repeat(count);
    let games = [
        Setup::new().table(2),
        deck(26, 26, Score::Cards).table(2),
        deck(32, 32, Score::Tricks).race(["RRB", "BRB"]),
        deck(2048, 2048, Score::Cards).race(["RRB", "BRB"]),
        Setup::new().source(coin("0.97")).race([heads(64), format!("T{}", heads(63))]),
    ];
    for game in games {
        assert_equals_the_cpu(&game.unwrap(), 3, &UNITS[..3]);
    }
}

#[test]
fn units_that_outlast_many_dispatches_and_fill_several_workgroups_equal_the_cpu() {
    let many: Vec<Unit> = (0..150).map(|number| Unit { number, games: 70 }).collect();
    assert_equals_the_cpu(&Game::new(["HHH", "THH"]).unwrap(), 1, &many);
    let long = [Unit { number: 9, games: 1 << 20 }];
    for game in [
        Game::new(["HHH", "THH"]),
        Setup::new().source(coin("0.501")).race(["HHH", "THH"]),
        Game::new(["BBB", "RBB"]),
    ] {
        assert_equals_the_cpu(&game.unwrap(), 1, &long);
    }
}

#[test]
fn a_lost_device_is_an_error() {
    let game = Game::new(["HHH", "THH"]).unwrap();
    let gpu = Gpu::open(&game, None, true).unwrap();
    let job = Job { game: &game, seed: 1, bins: None, is_stopped: &|| false };
    gpu.play(&job, &UNITS).unwrap();
    gpu.device.lose();
    assert!(
        matches!(gpu.play(&job, &UNITS).map_err(Error::from), Err(Error::Backend(message)) if message.contains("resumed"))
    );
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
    let picks_gpu = |is_long| {
        Engine::new(Backend::Auto, &game, None, is_long).unwrap().backend() == Backend::Gpu
    };
    assert_eq!((picks_gpu(false), picks_gpu(true)), (false, !is_software));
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
