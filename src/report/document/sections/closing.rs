//! The end of a simulation's document: the verdict, where the games came from, and the speed.

use crate::{
    game::Source,
    numbers::fraction::Fraction,
    options::{DIE, SHUFFLES},
    record::{Outcome, Piece, Race, Record, RunInfo},
    report::{
        document::{
            model::Block,
            parts::{
                verdict::{verdict_line, verdict_meaning},
                wording::{shows_mean, time_taken},
            },
        },
        numbers::counted,
    },
};

/// Empty if no games were played.
pub fn blocks(record: &Record) -> Vec<Block> {
    let Some(games) = record.games() else { return Vec::new() };
    let mut blocks = verdict_blocks(record);
    blocks.push(origin_of_games(record, games));
    blocks.extend(record.read_as().iter().map(|file| Block::Prose(file.to_string())));
    if let Some(planned) = record.planned_games()
        && !record.is_complete()
    {
        let planned = counted(planned, "game");
        blocks.push(Block::Line(format!("That is only part of the {planned} planned")));
    }
    if let Some(run) = record.run_info() {
        blocks.push(speed(run));
    }
    blocks
}

fn verdict_blocks(record: &Record) -> Vec<Block> {
    let Some(p_value) = record.p_value() else {
        return vec![Block::Line("No verdict: there is nothing to compare.".into())];
    };
    let scope = if record.own_hypothesis().is_some() {
        " against --expect"
    } else if record.game().is_table() {
        " for all pairs together"
    } else if record.game().is_sweep() {
        " for all biases together"
    } else {
        ""
    };
    let mut blocks = vec![verdict_line(p_value, scope)];
    let missed_at_confidence = has_missed_interval(record).then(|| record.confidence());
    blocks.extend(verdict_meaning(p_value, missed_at_confidence));
    blocks.extend(reach_of_verdict(record));
    blocks
}

/// Stored decks or throws can play a game as they should, and still be badly shuffled or thrown.
fn reach_of_verdict(record: &Record) -> Option<Block> {
    let source = record.game().rules().source();
    let (what, option) = match source {
        Source::Deck { .. } => ("shuffle", SHUFFLES.plain()),
        Source::Die { weights, .. } | Source::NamedDie { weights, .. } => {
            let is_even = weights.iter().all(|weight| *weight == weights[0]);
            let faces = source.typed_faces().filter(|_| is_even)?;
            ("die", format!("{} {}", DIE.plain(), shlex::try_quote(&faces).ok()?))
        }
        Source::Coin { .. } | Source::Markov { .. } => return None,
    };
    let is_stored = |piece: &Piece| !piece.input.is_empty() && piece.input_format.is_none();
    record.pieces().iter().any(is_stored).then(|| {
        Block::Prose(format!(
            "The verdict covers this game only. To test the {what} itself, use rng-test {option}."
        ))
    })
}

/// Whether an interval that is shown misses the value that it was judged against.
fn has_missed_interval(record: &Record) -> bool {
    let has_own_hypothesis = record.own_hypothesis().is_some();
    let misses = |value: Option<f64>, interval: Option<[f64; 2]>| {
        value.zip(interval).is_some_and(|(value, [low, high])| !(low..=high).contains(&value))
    };
    let outcome_misses = |outcome: &Outcome| {
        let chance = if has_own_hypothesis {
            outcome.expect.as_ref().map(Fraction::to_f64)
        } else {
            outcome.probability
        };
        misses(chance, outcome.measured.and_then(|measured| measured.interval))
    };
    let race_misses = |race: Race| {
        race.outcomes().any(outcome_misses)
            || race.quantity().is_some_and(|mean| {
                shows_mean(record.game()) && misses(mean.expected, mean.interval)
            })
    };
    // A table of all pairs shows no intervals.
    !record.game().is_table() && record.races().any(race_misses)
}

/// How many games there were and where they came from, with the seed and shard outside the gist.
fn origin_of_games(record: &Record, games: u64) -> Block {
    let game = record.game();
    let pieces = record.pieces();
    // On recorded flips each endless race plays to the end, so a table's races differ in size.
    let is_uneven = game.is_table()
        && pieces.iter().any(|piece| !piece.input.is_empty())
        && game.rules().horizon().is_none();
    let at_least = if is_uneven { "At least " } else { "" };
    let mut gist = format!("{at_least}{}", counted(games, "game"));
    if game.is_table() {
        gist += " for each pair";
    } else if game.is_sweep() {
        gist += " at each bias";
    }
    let mut details = record.seed().map_or(String::new(), |seed| format!(", seed {seed}"));
    match &pieces[..] {
        [] if games > 0 => gist += " observed",
        [] => {}
        [piece] => {
            let sources = Vec::from_iter(piece.rng.iter().chain(&piece.input).cloned());
            if !sources.is_empty() {
                gist += &format!(" from {}", sources.join(", "));
            }
            if let Some(shard) = piece.shard {
                details += &format!(", shard {shard}");
            }
        }
        several => gist += &format!(" from {} parts", several.len()),
    }
    Block::Origin { whole: format!("{gist}{details}"), gist: Some(gist) }
}

fn speed(run: &RunInfo) -> Block {
    let time = time_taken(run.seconds, run.interrupted);
    let rate = run.games as f64 / run.seconds;
    let engine = match &run.adapter {
        Some(adapter) => format!("gpu: {adapter}"),
        None => format!("{}, {}", run.backend, counted(run.threads as u64, "thread")),
    };
    Block::Origin { whole: format!("{time}, at {rate:.1e} games a second ({engine})"), gist: None }
}
