//! Seeded random games for the property tests.

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::{
    game::{Game, Score, Setup, Source},
    numbers::fraction::Fraction,
    stats::Excess,
};

/// A configuration that tries the same `cases` on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1969), failure_persistence: None, ..Config::default() }
}

pub fn coin(heads: &str) -> Source {
    Source::Coin { heads: heads.parse().unwrap() }
}

pub fn die(faces: &str, weights: &[&str]) -> Source {
    let weights: Vec<Fraction> = weights.iter().map(|weight| weight.parse().unwrap()).collect();
    Source::Die { faces: faces.into(), weights }
}

/// Coins and dice that between them take every way of drawing a symbol.
pub fn thrown_sources() -> impl Strategy<Value = Source> {
    prop::sample::select(vec![
        Source::fair_coin(),
        Source::fair_coin(),
        coin("3/8"),
        coin("0.6"),
        coin("1/3"),
        coin("0.501"),
        Source::fair_die("abc"),
        Source::fair_die("abcd"),
        die("abc", &["1", "2", "3"]),
        die("abc", &["0.3331", "0.3333", "0.5"]),
    ])
}

pub fn scores() -> impl Strategy<Value = Score> {
    prop::sample::select(vec![Score::First, Score::Tricks, Score::Cards, Score::Matches])
}

/// Races on `source` of up to `players` patterns of up to `longest` symbols, half of them with
/// patterns all of one length.
pub fn races(setup: Setup, source: Source, players: usize, longest: usize) -> BoxedStrategy<Game> {
    let letters = match &source {
        Source::Die { faces, .. } => faces.chars().collect(),
        Source::Coin { .. } | Source::Deck { .. } => vec!['H', 'T'],
        Source::NamedDie { .. } => unimplemented!("these patterns have one letter a symbol"),
    };
    let setup = setup.source(source);
    (1..=longest, any::<bool>())
        .prop_flat_map(move |(length, equal)| {
            let lengths = if equal { length..=length } else { 1..=longest };
            let pattern = prop::collection::vec(prop::sample::select(letters.clone()), lengths);
            prop::collection::vec(pattern.prop_map(String::from_iter), 1..=players)
        })
        .prop_filter_map("a valid race", move |patterns| setup.race(patterns).ok())
        .boxed()
}

pub fn endless_races(players: usize, longest: usize) -> impl Strategy<Value = Game> {
    thrown_sources().prop_flat_map(move |source| races(Setup::new(), source, players, longest))
}

/// Races on decks, or on thrown sources, of up to `horizon` symbols.
pub fn finite_races(players: usize, longest: usize, horizon: usize) -> impl Strategy<Value = Game> {
    let decks = (1..=horizon / 2, 1..=horizon / 2)
        .prop_map(|(red, black)| (Source::Deck { red, black }, None));
    let throws = (thrown_sources(), (1..=horizon).prop_map(Some));
    (prop_oneof![decks, throws], scores()).prop_flat_map(move |((source, flips), score)| {
        races(Setup::new().flips(flips).score(score), source, players, longest)
    })
}

/// Every sequence of `length` numbers below `values`.
pub(crate) fn sequences(values: usize, length: u32) -> impl Iterator<Item = Vec<usize>> {
    (0..values.pow(length))
        .map(move |number| (0..length).map(|place| number / values.pow(place) % values).collect())
}

/// Asserts that no bet's mean wealth is above 1 at any of `stakes`. Each outcome has its chance and
/// the same bets, in the same order.
pub(crate) fn assert_fair(outcomes: &[(f64, Vec<Excess>)], stakes: &[f64]) {
    assert!(outcomes.iter().flat_map(|(_, bets)| bets).any(|bet| bet.amount > 0.5));
    for bet in 0..outcomes[0].1.len() {
        for &stake in stakes {
            let mean: f64 = outcomes
                .iter()
                .map(|(chance, bets)| chance * bets[bet].log_wealth(stake).exp())
                .sum();
            assert!(mean <= 1.0 + 1e-9, "bet {bet} at a stake of {stake}: {mean}");
        }
    }
}
