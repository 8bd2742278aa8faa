//! The library through its public interface. Published figures are credited where they are used;
//! the others were computed independently, by a Markov chain or by counting every order.

mod cards;
mod coins;
mod embedding;
mod generators;
mod layers;
mod requests;
mod runs;
mod saved_numbers;
mod shuffles_and_ranges;
mod statistics;
mod strategy;
mod value_stability;

use penney::{Fraction, Game, Record, Request, Setup, Source};

fn coin(heads: &str) -> Setup {
    Setup::new().source(Source::Coin { heads: heads.parse().unwrap() })
}

/// A command, its arguments, and its options as `name=value`.
fn request(line: &str) -> Request {
    let mut words = line.split_whitespace();
    let command = words.next().unwrap();
    let (options, arguments): (Vec<&str>, Vec<&str>) = words.partition(|word| word.contains('='));
    let argument = match command {
        "table" => "length",
        "best" => "pattern",
        "rng-test" => "file",
        "merge" => "files",
        _ => "patterns",
    };
    let options = options.into_iter().filter_map(|option| option.split_once('='));
    options.fold(Request::new(command).set(argument, arguments), |request, (name, value)| {
        request.set(name, value)
    })
}

fn fraction(text: &str) -> Fraction {
    text.parse().unwrap()
}

/// The exact chance of each player and then of a draw.
fn chances(game: penney::Result<Game>) -> Vec<Fraction> {
    let race = Record::exact(game.unwrap()).unwrap().race();
    race.outcomes().map(|outcome| outcome.exact.clone().unwrap()).collect()
}

/// Each player's count and then the draws, race after race.
fn counts(record: &Record) -> Vec<u64> {
    let of_race = |race: penney::Race| {
        race.outcomes().map(|outcome| outcome.measured.unwrap().count).collect::<Vec<_>>()
    };
    record.races().flat_map(of_race).collect()
}

/// All of a record that does not depend on the machine.
fn portable_json(record: &Record) -> serde_json::Value {
    let mut json = serde_json::to_value(record).unwrap();
    json["run"].take();
    json
}
