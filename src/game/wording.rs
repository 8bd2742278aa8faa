//! A game's source and players in words, for titles.

use dashu_int::UBig;

use super::{Rules, Source};
use crate::numbers::fraction::Fraction;

/// A list of weights with more characters than this is left out of a title.
const LONGEST_LIST: usize = 60;
/// A player's patterns with more characters than this lose their middle.
const LONGEST_NAME: usize = 48;

pub(crate) fn with_commas<T: ToString>(values: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(values.into_iter().map(|value| value.to_string())).join(",")
}

/// A player's name, cut short if it is a long list of patterns.
pub(crate) fn brief_name(name: &str) -> String {
    let patterns: Vec<&str> = name.split('+').collect();
    match patterns[..] {
        [first, second, _, .., last] if name.chars().count() > LONGEST_NAME => {
            format!("{first}+{second}+...+{last}")
        }
        _ => name.into(),
    }
}

/// Such as "a fair coin" or "a die with faces 1-6".
pub(super) fn source(rules: &Rules) -> String {
    match rules.source() {
        source if *source == Source::fair_coin() => "a fair coin".into(),
        Source::Coin { heads } => format!("a coin with heads at {heads}"),
        Source::Die { weights, .. } | Source::NamedDie { weights, .. } => {
            if weights.iter().all(|weight| *weight == weights[0]) {
                return die(rules);
            }
            format!("{} weighted {}", die(rules), with_commas(weights))
        }
        Source::Deck { red, black } => format!("a deck of {red} red and {black} black"),
        Source::Markov { names: None, transitions, .. } => {
            let stays = |side: usize| {
                let row = &transitions[side];
                Fraction(&row[side].0 / (&row[0].0 + &row[1].0))
            };
            match [0, 1].map(stays) {
                [heads, tails] if heads == tails => format!("a coin that stays at {heads}"),
                [heads, tails] => {
                    format!("a coin that stays on heads at {heads} and on tails at {tails}")
                }
            }
        }
        Source::Markov { transitions, .. } => {
            match Vec::from_iter(transitions.iter().map(with_commas)).join(";") {
                rows if rows.len() <= LONGEST_LIST => {
                    format!("{} and transitions {rows}", die(rules))
                }
                _ => format!("{} and a memory", die(rules)),
            }
        }
    }
}

fn die(rules: &Rules) -> String {
    let typed = rules.source().typed_faces().unwrap_or_default();
    match typed.strip_prefix('d') {
        Some(sides) if sides == rules.symbol_count().to_string() => {
            format!("a die with faces 1-{sides}")
        }
        _ => format!("a die with faces {typed}"),
    }
}

pub(crate) fn times(flips: usize) -> String {
    if flips == 1 { "once".into() } else { format!("{flips} times") }
}

/// The `source`'s words, followed by how often it is thrown, by whom, and how it starts.
pub(super) fn throws(rules: &Rules, source: &str, how_often: Option<String>) -> String {
    let mut words = source.to_string();
    if let Some(how_often) = how_often {
        words += &format!(" thrown {how_often}");
    }
    if rules.own_coins() {
        words += ", one for each player";
    }
    if let Some(start) = first_throw(rules) {
        words += &format!(", starting {start}");
    }
    words
}

/// What the first throw of a source with a memory follows.
fn first_throw(rules: &Rules) -> Option<String> {
    let Source::Markov { names, first_weights, .. } = rules.source() else { return None };
    let weights = rules.throw_weights()?.rows.swap_remove(0);
    let chances = match names {
        None => {
            format!("heads at {}", Fraction::new(weights[1].clone(), weights.iter().sum::<UBig>()))
        }
        Some(_) => format!("weights {}", with_commas(weights)),
    };
    let is_short = chances.len() <= LONGEST_LIST;
    Some(match first_weights {
        Some(_) if is_short => format!("with {chances}"),
        Some(_) => "with the given weights".into(),
        None if is_short => format!("from its long-run shares ({chances})"),
        None => "from its long-run shares".into(),
    })
}
