//! Seeded random games for the property tests.

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::{
    game::{Game, Score, Setup, Source},
    numbers::fraction::Fraction,
    stats::Excess,
    system::workers::Workers,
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

/// The faces of a source that has one letter for each.
fn letters_of(source: &Source) -> String {
    source.faces().map_or("HT".into(), |faces| faces.concat())
}

/// Races on `source` of up to `players` patterns of up to `longest` symbols, half of them with
/// patterns all of one length.
pub fn races(setup: Setup, source: Source, players: usize, longest: usize) -> BoxedStrategy<Game> {
    let letters: Vec<char> = letters_of(&source).chars().collect();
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

/// A source with a memory. Its `faces` have one letter each, and are left empty for a coin.
pub fn markov(faces: &str, transitions: &str, first: Option<&str>) -> Source {
    let row = |row: &str| row.split(',').map(|weight| weight.parse().unwrap()).collect();
    Source::Markov {
        names: (!faces.is_empty()).then(|| faces.chars().map(String::from).collect()),
        transitions: transitions.split(';').map(row).collect(),
        first_weights: first.map(row),
    }
}

/// Between them they have every way of drawing a symbol, faces that cannot follow, and a cycle.
pub fn markov_sources() -> impl Strategy<Value = Source> {
    prop::sample::select(vec![
        markov("", "3,1;1,3", None),
        markov("", "0.9,0.1;0.4,0.6", None),
        markov("", "1,2;1,2", Some("1,0")),
        markov("", "1,1;1,0", Some("0,1")),
        markov("ab", "1,1;1,1", Some("1,1")),
        markov("abc", "1,1,0;1,1,2;2,0,1", None),
        markov("abc", "1,1,2;0,3,1;1,0,1", Some("0,1,1")),
        markov("abc", "0,1,0;1,0,2;0,1,0", None),
    ])
}

/// Races that are not plain, with any mix of several patterns, wildcards, a memory and own coins. They
/// are endless without a `horizon`, and then sure to end. With one, they have up to so many symbols.
pub fn new_races(
    players: usize,
    longest: usize,
    horizon: Option<usize>,
) -> impl Strategy<Value = Game> {
    let throws = (prop_oneof![thrown_sources(), markov_sources()], prop::bool::weighted(0.3));
    let setups = match horizon {
        None => throws.prop_map(|(source, own)| (Setup::new().own_coins(own), source)).boxed(),
        Some(horizon) => {
            let thrown = (throws, 1..=horizon).prop_map(|((source, own), flips)| {
                (Setup::new().own_coins(own).flips(flips), source)
            });
            let dealt = (1..=horizon / 2, 1..=horizon / 2)
                .prop_map(|(red, black)| (Setup::new(), Source::Deck { red, black }));
            (prop_oneof![3 => thrown, 1 => dealt], scores())
                .prop_map(|((setup, source), score)| (setup.score(score), source))
                .boxed()
        }
    };
    let race = move |((setup, source), shortest, has_wildcards, most): (
        (Setup, Source),
        usize,
        bool,
        usize,
    )| {
        let letters = letters_of(&source);
        let wildcard = if has_wildcards { "?" } else { "" };
        let pattern = format!("[{letters}{wildcard}]{{{shortest},{longest}}}");
        let player = format!("{pattern}(\\+{pattern}){{0,{most}}}");
        let setup = setup.source(source);
        prop::collection::vec(prop::string::string_regex(&player).unwrap(), 1..=players)
            .prop_map(move |patterns| setup.race(patterns).ok())
    };
    let is_playable = |game: &Game| {
        let race = game.everyone();
        let ends = race.rules.horizon().is_some()
            || crate::exact::chances(&race, &Workers::alone()).is_ok();
        !race.is_plain() && ends
    };
    (setups, 1..=longest, any::<bool>(), 0..3usize)
        .prop_flat_map(race)
        .prop_filter_map("a valid race", move |game| game.filter(is_playable))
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
