//! The commands that give a result again.

use crate::{
    battery::RngReport,
    game::{Game, Source, with_commas},
    numbers::{formula::Formula, fraction::Fraction},
    options::{
        BIT, BITS, BY_COLUMN, BYTES, COLUMN, CONFIDENCE, Command, CommandLine, DECK, DIE, EXPECT,
        FILES, FLIPS, GAMES, HEADS, INPUT, INPUT_FORMAT, Joining, LENGTH, LENGTHS, OUTPUT,
        OWN_COINS, PATTERNS, RED, RNG, SCORE, SEED, SHARD, SKIP, STEPS, STREAMS, SYMBOLS,
        TRANSITIONS, WEIGHTS, WORD,
    },
    record::{Hypothesis, Judge, Piece, Record},
    report::{Findings, Report},
};

/// One command a line, ready for a shell. A measurement's say what was played, with its seed and
/// size; any other result's is the command as it was typed.
pub fn commands(report: &Report) -> Vec<String> {
    let lines = match &report.findings {
        Findings::Record(record, _) => replaying(record),
        Findings::Rng(test) => Vec::from_iter(retesting(test)),
        _ => Vec::new(),
    };
    if lines.is_empty() {
        return vec![shell_line(&report.command_line)];
    }
    lines.iter().map(|line| shell_line(&line.words(Joining::Space))).collect()
}

fn shell_line(words: &[String]) -> String {
    let quote =
        |word: &String| shlex::try_quote(word).map_or_else(|_| format!("{word:?}"), String::from);
    format!("penney {}", words.iter().map(quote).collect::<Vec<_>>().join(" "))
}

/// `None` unless the test was of a built-in generator with a seed.
fn retesting(test: &RngReport) -> Option<CommandLine> {
    let mut line = CommandLine::new(Command::RngTest);
    line.add(RNG, [test.rng.as_ref()?]);
    line.add(SEED, [test.seed?]);
    line.add(BYTES, [test.bytes]);
    if test.streams > 1 {
        line.add(STREAMS, [test.streams]);
    }
    Some(line)
}

/// A merged record takes a command for each of its pieces, and one to add them up.
fn replaying(record: &Record) -> Vec<CommandLine> {
    let pieces = record.pieces();
    let mut merge = CommandLine::new(Command::Merge);
    let mut lines = Vec::new();
    for (number, piece) in (1..).zip(&pieces) {
        let mut line = asking_for(record.game());
        add_piece(&mut line, record, piece);
        if pieces.len() == 1 {
            add_judging(&mut line, record);
        } else {
            let file = format!("part-{number}.json");
            line.add(OUTPUT, [&file]);
            merge.add(FILES, [file]);
        }
        let has_lengths =
            record.race().quantity().and_then(|quantity| quantity.distribution.as_ref()).is_some();
        line.add_flag(LENGTHS, has_lengths);
        line.add_flag(BY_COLUMN, piece.by_column);
        lines.push(line);
    }
    if pieces.len() > 1 {
        add_judging(&mut merge, record);
        lines.push(merge);
    }
    lines
}

/// The command and the options that name the game.
fn asking_for(game: &Game) -> CommandLine {
    let rules = game.rules();
    let mut line = CommandLine::new(if game.is_table() { Command::Table } else { Command::Sim });
    add_source(&mut line, game);
    line.add_flag(OWN_COINS, rules.own_coins());
    line.add(FLIPS, rules.flips());
    if rules.horizon().is_some() {
        line.add(SCORE, [rules.score()]);
    }
    if game.is_table() {
        line.add(SYMBOLS, game.sides());
        line.add(LENGTH, [game.encoded_patterns()[0].len()]);
    } else {
        line.add(PATTERNS, game.patterns());
    }
    line
}

fn add_source(line: &mut CommandLine, game: &Game) {
    match game.rules().source() {
        source @ Source::Coin { heads } => {
            if let Some(biases @ [.., last]) = game.biases().as_deref() {
                line.add(HEADS, [format!("{heads}..{last}")]);
                line.add(STEPS, [biases.len()]);
            } else if *source != Source::fair_coin() {
                line.add(HEADS, [heads]);
            }
        }
        source @ (Source::Die { weights, .. } | Source::NamedDie { weights, .. }) => {
            line.add(DIE, source.typed_faces());
            if weights.iter().any(|weight| *weight != Fraction::ONE) {
                line.add(WEIGHTS, [with_commas(weights)]);
            }
        }
        source @ Source::Markov { names, transitions, first_weights } => {
            line.add(DIE, source.typed_faces());
            line.add(TRANSITIONS, [Vec::from_iter(transitions.iter().map(with_commas)).join(";")]);
            match (names, first_weights.as_deref()) {
                (None, Some([heads, tails])) => line.add(HEADS, [&heads.0 / (&heads.0 + &tails.0)]),
                (_, weights) => line.add(WEIGHTS, weights.map(with_commas)),
            }
        }
        Source::Deck { red, black } => line.add(DECK, [with_commas([red, black])]),
    }
}

/// Adds the options that say which games were played.
fn add_piece(line: &mut CommandLine, record: &Record, piece: &Piece) {
    // A table on recorded flips plays each race to the end, so it has no one size.
    if piece.input.is_empty() || record.races().all(|race| race.games == Some(piece.games)) {
        line.add(GAMES, [piece.games]);
    }
    line.add(SEED, piece.seed);
    line.add(SHARD, piece.shard);
    line.add(RNG, &piece.rng);
    line.add(INPUT, &piece.input);
    line.add(COLUMN, piece.column.iter().chain(&piece.more_columns));
    line.add(INPUT_FORMAT, piece.input_format);
    line.add(WORD, piece.word);
    line.add(BITS, piece.bits);
    line.add(RED, &piece.red);
    line.add(BIT, piece.bit);
    line.add(SKIP, &piece.skip);
}

fn add_judging(line: &mut CommandLine, record: &Record) {
    if record.confidence() != Judge::new().confidence_or_default() {
        line.add(CONFIDENCE, [record.confidence()]);
    }
    if let Some(formulas) = record.own_hypothesis().and_then(Hypothesis::formulas) {
        let typed =
            |formula: &Option<Formula>| formula.as_ref().map_or("?".into(), Formula::to_string);
        line.add(EXPECT, [with_commas(formulas.iter().map(typed))]);
    }
}
