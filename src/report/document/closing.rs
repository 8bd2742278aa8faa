//! The verdict, what it means, where the games came from, and the speed.

use super::{Block, counted, numbers};
use crate::{
    numbers::fraction::Fraction,
    record::{Outcome, Race, Record},
    stats::{
        Verdict,
        verdict::{FAIL_BELOW, SUSPICIOUS_BELOW},
    },
};

/// Below this, a reader who knows other tests expects to be told something.
const CUSTOMARY: f64 = 0.05;

pub fn p_equals(p_value: f64) -> String {
    format!("p {}{}", if p_value < 1e-300 { "" } else { "= " }, numbers::p_value(p_value))
}

pub fn verdict_line(p_value: f64, scope: &str) -> Block {
    Block::Verdict(Verdict::of(p_value), format!("({}{scope})", p_equals(p_value)))
}

/// What a small p-value means, or else an interval that `missed` at this confidence.
pub fn meaning(p_value: f64, missed: Option<f64>) -> Option<Block> {
    let one_in = |chance: f64| {
        let times: f64 = format!("{:.1e}", 1.0 / chance).parse().unwrap_or(1.0);
        numbers::grouped(times.round() as u64)
    };
    let by_chance = "Chance alone strays this far";
    let suspicious = format!("\"suspicious\" begins below p = {SUSPICIOUS_BELOW}");
    Some(Block::Prose(match Verdict::of(p_value) {
        Verdict::Fail => format!(
            "{by_chance} less than once in a billion runs, so something is wrong; {suspicious}."
        ),
        Verdict::Suspicious => format!(
            "{by_chance} in at most 1 run in {}, so try again on new data; {suspicious}, and \"fail\" below {FAIL_BELOW:e}.",
            one_in(p_value)
        ),
        Verdict::Pass if p_value < CUSTOMARY => {
            format!(
                "{by_chance} in at most 1 run in {}: unusual, but no proof of a fault; {suspicious}.",
                one_in(p_value)
            )
        }
        Verdict::Pass => format!(
            "An interval misses its value, as about 1 in {} does by chance alone; {suspicious}.",
            one_in(1.0 - missed?)
        ),
    }))
}

/// Whether an interval that is shown misses what it was judged against.
fn has_miss(record: &Record) -> bool {
    let is_own = record.own_hypothesis().is_some();
    let misses = |value: Option<f64>, interval: Option<[f64; 2]>| {
        value.zip(interval).is_some_and(|(value, [low, high])| !(low..=high).contains(&value))
    };
    let outcome_misses = |outcome: &Outcome| {
        let chance = if is_own {
            outcome.expect.as_ref().map(Fraction::to_f64)
        } else {
            outcome.probability
        };
        misses(chance, outcome.measured.and_then(|measured| measured.interval))
    };
    let race_misses = |race: Race| {
        race.outcomes().any(outcome_misses)
            || race.quantity().is_some_and(|mean| misses(mean.expected, mean.interval))
    };
    !record.game().is_table() && record.races().any(race_misses)
}

pub fn lines(record: &Record) -> Vec<Block> {
    let (Some(games), game, pieces) = (record.games(), record.game(), record.pieces()) else {
        return Vec::new();
    };
    let (scope, each) = match (game.is_table(), game.is_sweep()) {
        (true, _) => (" for all pairs together", " for each pair"),
        (_, true) => (" for all biases together", " at each bias"),
        _ => ("", ""),
    };
    let scope = if record.own_hypothesis().is_some() { " against --expect" } else { scope };
    let mut lines = match record.p_value() {
        Some(p_value) => {
            let meaning = meaning(p_value, has_miss(record).then(|| record.confidence()));
            [verdict_line(p_value, scope)].into_iter().chain(meaning).collect()
        }
        None => vec![Block::Line("No verdict: there is nothing to compare.".into())],
    };

    let is_uneven = game.is_table()
        && pieces.iter().any(|piece| !piece.input.is_empty())
        && game.rules().horizon().is_none();
    let mut size =
        format!("{}{}{each}", if is_uneven { "At least " } else { "" }, counted(games, "game"));
    let mut origin = record.seed().map_or(String::new(), |seed| format!(", seed {seed}"));
    match &pieces[..] {
        [] => size += if games > 0 { " observed" } else { "" },
        [piece] => {
            let sources = Vec::from_iter(piece.rng.iter().chain(&piece.input).cloned());
            size.extend((!sources.is_empty()).then(|| format!(" from {}", sources.join(", "))));
            origin.extend(piece.shard.map(|shard| format!(", shard {shard}")));
        }
        pieces => size += &format!(" from {} parts", pieces.len()),
    }
    lines.push(Block::Origin { whole: format!("{size}{origin}"), gist: Some(size) });
    if let Some(planned) = record.planned_games().filter(|_| !record.is_complete()) {
        lines.push(Block::Line(format!(
            "That is only part of the {} planned",
            counted(planned, "game")
        )));
    }
    if let Some(run) = record.run_info() {
        let seconds = numbers::significant(run.seconds, 2);
        let rate = run.games as f64 / run.seconds;
        let engine = run.adapter.clone().map_or_else(
            || format!("{}, {}", run.backend, counted(run.threads as u64, "thread")),
            |adapter| format!("gpu: {adapter}"),
        );
        let ending = if run.interrupted { "Interrupted after" } else { "Took" };
        let whole = format!("{ending} {seconds} s, at {rate:.1e} games a second ({engine})");
        lines.push(Block::Origin { whole, gist: None });
    }
    lines
}
