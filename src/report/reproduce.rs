//! The commands that give a result again.

use crate::{
    game::Source,
    numbers::{formula::Formula, fraction::Fraction},
    record::{Hypothesis, Piece, Record},
    report::{Contents, Report},
};

/// One command a line, ready for a shell.
pub fn commands(report: &Report) -> Vec<String> {
    let mut typed = report.command_line.clone();
    match &report.contents {
        Contents::Record(record, _) if !record.pieces().is_empty() => return replaying(record),
        Contents::Rng(report) => {
            if let (Some(rng), Some(seed)) = (&report.rng, report.seed) {
                let options = [
                    ("rng", rng.clone()),
                    ("seed", seed.to_string()),
                    ("bytes", report.bytes.to_string()),
                ];
                let options = options
                    .into_iter()
                    .chain((report.streams > 1).then(|| ("streams", report.streams.to_string())));
                typed = ["rng-test".into()].into_iter().chain(options.flat_map(option)).collect();
            }
        }
        _ => {}
    }
    vec![shell_line(&typed)]
}

fn shell_line(words: &[String]) -> String {
    let quote =
        |word: &String| shlex::try_quote(word).map_or_else(|_| format!("{word:?}"), String::from);
    format!("penney {}", words.iter().map(quote).collect::<Vec<_>>().join(" "))
}

fn option((name, value): (&str, String)) -> Vec<String> {
    if value.starts_with('-') {
        vec![format!("--{name}={value}")]
    } else {
        vec![format!("--{name}"), value]
    }
}

fn listed<'a>(fractions: impl IntoIterator<Item = &'a Fraction>) -> String {
    fractions.into_iter().map(Fraction::to_string).collect::<Vec<_>>().join(",")
}

/// A merged record takes a command for each of its pieces, and one to add them up.
fn replaying(record: &Record) -> Vec<String> {
    let pieces = record.pieces();
    let mut judging = Vec::new();
    judging.extend(
        (record.confidence() != crate::record::Judge::new().confidence_or_default())
            .then(|| ("confidence", record.confidence().to_string())),
    );
    if let Some(formulas) = record.own_hypothesis().and_then(Hypothesis::formulas) {
        let typed =
            |formula: &Option<Formula>| formula.as_ref().map_or("?".into(), Formula::to_string);
        judging.push(("expect", formulas.iter().map(typed).collect::<Vec<_>>().join(",")));
    }
    if let [only] = &pieces[..] {
        return vec![playing(record, only, judging)];
    }
    let files: Vec<String> =
        (1..=pieces.len()).map(|number| format!("part-{number}.json")).collect();
    let plays = pieces
        .iter()
        .zip(&files)
        .map(|(piece, file)| playing(record, piece, vec![("output", file.clone())]));
    let merge: Vec<String> = ["merge".into()]
        .into_iter()
        .chain(files.clone())
        .chain(judging.into_iter().flat_map(option))
        .collect();
    plays.chain([shell_line(&merge)]).collect()
}

fn playing(record: &Record, piece: &Piece, more: Vec<(&str, String)>) -> String {
    let game = record.game();
    let rules = record.game().rules();
    let mut options = Vec::new();
    let biases = game.biases().unwrap_or_default();
    match rules.source() {
        Source::Coin { heads } if game.is_sweep() => options.extend([
            ("heads", format!("{heads}..{}", biases[biases.len() - 1])),
            ("steps", biases.len().to_string()),
        ]),
        source if *source == Source::fair_coin() => {}
        Source::Coin { heads } => options.push(("heads", heads.to_string())),
        source @ (Source::Die { weights, .. } | Source::NamedDie { weights, .. }) => {
            options.extend(source.typed_faces().map(|faces| ("die", faces)));
            options.extend(
                weights
                    .iter()
                    .any(|weight| *weight != Fraction::ONE)
                    .then(|| ("weights", listed(weights))),
            );
        }
        Source::Deck { red, black } => options.push(("deck", format!("{red},{black}"))),
    }
    options.extend(rules.flips().map(|flips| ("flips", flips.to_string())));
    if rules.horizon().is_some() {
        options.push(("score", rules.score().to_string()));
    }
    let mut subjects = game.patterns();
    if game.is_table() {
        options.extend(game.sides().map(|sides| ("symbols", sides)));
        subjects = vec![game.encoded_patterns()[0].len().to_string()];
    }
    // A table on recorded flips plays each race to the end, so it has no one size.
    let has_one_size =
        piece.input.is_empty() || record.races().all(|race| race.games == Some(piece.games));
    options.extend(has_one_size.then(|| ("games", piece.games.to_string())));
    options.extend(piece.seed.map(|seed| ("seed", seed.to_string())));
    options.extend(piece.shard.map(|shard| ("shard", shard.to_string())));
    options.extend(piece.rng.clone().map(|rng| ("rng", rng)));
    options.extend(piece.input.iter().map(|path| ("input", path.clone())));
    options.extend(
        piece.column.iter().chain(&piece.more_columns).map(|column| ("column", column.clone())),
    );
    options.extend(piece.input_format.map(|format| ("input-format", format.to_string())));
    options.extend(
        [("word", piece.word), ("bit", piece.bit)]
            .into_iter()
            .filter_map(|(name, value)| Some((name, value?.to_string()))),
    );
    options.extend(piece.skip.iter().map(|mark| ("skip", mark.clone())));

    let mut options: Vec<String> = options.into_iter().chain(more).flat_map(option).collect();
    options.extend(
        record
            .race()
            .quantity()
            .and_then(|quantity| quantity.distribution.as_ref())
            .map(|_| "--lengths".into()),
    );
    options.extend(piece.by_column.then(|| "--by-column".into()));
    let command = vec![if game.is_table() { "table" } else { "sim" }.to_string()];
    shell_line(&if subjects.iter().any(|pattern| pattern.starts_with('-')) {
        [command, options, vec!["--".into()], subjects].concat()
    } else {
        [command, subjects, options].concat()
    })
}
