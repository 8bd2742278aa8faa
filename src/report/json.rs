use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::{
    exact::{ClosedForms, Series},
    numbers::{formula::Formula, fraction::Fraction},
    record::FORMAT,
    report::Contents,
    sim::generators::Generator,
};

/// Tables of more patterns than this are for programs, and are written without indentation.
const MOST_INDENTED_PATTERNS: usize = 64;

pub fn write(contents: &Contents, out: &mut impl Write) -> io::Result<()> {
    match contents {
        Contents::Record(record, _) if record.game().patterns().len() > MOST_INDENTED_PATTERNS => {
            serde_json::to_writer(&mut *out, contents)
        }
        _ => serde_json::to_writer_pretty(&mut *out, contents),
    }?;
    writeln!(out)
}

/// The fields of one object, then those of another.
#[derive(Serialize)]
struct Joined<A, B> {
    #[serde(flatten)]
    first: A,
    #[serde(flatten)]
    second: B,
}

fn result_of<T>(command: &str, second: T) -> Joined<Value, T> {
    Joined { first: json!({"format": FORMAT, "command": command}), second }
}

impl Contents {
    /// For a result whose own JSON has no `notes`.
    fn with_notes<T: Serialize>(&self, command: &str, first: T) -> impl Serialize + use<T> {
        result_of(command, Joined { first, second: json!({"notes": self.notes()}) })
    }
}

fn series(series: &Series, patterns: Vec<String>) -> Value {
    let chance = |chance: &Fraction| json!({"exact": chance, "probability": chance.to_f64()});
    let player =
        |(pattern, share)| Joined { first: json!({"pattern": pattern}), second: chance(share) };
    let players: Vec<_> = patterns.into_iter().zip(&series.players).map(player).collect();
    json!({"games": series.games, "players": players, "draw": chance(&series.draw)})
}

/// Laid out as a record is, with a `formula` in place of each exact value.
fn formulas(forms: &ClosedForms) -> Value {
    let game = &forms.game;
    let patterns = forms.game.patterns();
    let race = |(lineup, chances): (Vec<usize>, &Vec<Formula>)| {
        let player = |(&pattern, formula): (&usize, &Formula)| {
            let mut player = json!({"pattern": patterns[pattern], "formula": formula});
            if let Some(wait) = forms.waiting_times.get(pattern) {
                player["waiting_time"] = json!({"formula": wait});
            }
            player
        };
        let players: Vec<Value> = lineup.iter().zip(chances).map(player).collect();
        json!({"players": players, "draw": {"formula": chances[lineup.len()]}})
    };
    let mut races: Vec<Value> = game.lineups().zip(&forms.chances).map(race).collect();
    let rules = json!({"game": {"source": "coin", "heads": "p", "score": game.rules().score()}});
    let Some(length) = &forms.mean_length else {
        return json!(Joined {
            first: rules,
            second: json!({"patterns": patterns, "races": races})
        });
    };
    races[0]["length"] = json!({"formula": length});
    json!(Joined { first: Joined { first: rules, second: &races[0] }, second: &forms.evenness })
}

impl Serialize for Contents {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let compared = self.comparison().into_iter().flat_map(|comparison| {
            [("comparison", json!(comparison)), ("verdict", json!(comparison.verdict()))]
        });
        match self {
            Self::Record(record, extras) => {
                let best_of = extras
                    .series
                    .as_ref()
                    .map(|found| ("best_of", series(found, record.game().patterns())));
                let explained =
                    extras.blackboard.as_ref().map(|blackboard| ("explanation", json!(blackboard)));
                Joined {
                    first: record,
                    second: Value::from_iter(best_of.into_iter().chain(explained).chain(compared)),
                }
                .serialize(serializer)
            }
            Self::Formulas(forms, _) => {
                let fields = Joined { first: formulas(forms), second: Value::from_iter(compared) };
                self.with_notes(if forms.game.is_table() { "table" } else { "odds" }, fields)
                    .serialize(serializer)
            }
            Self::Replies(replies) => self.with_notes("best", replies).serialize(serializer),
            Self::Openings { openings, .. } => {
                self.with_notes("best", openings).serialize(serializer)
            }
            Self::Rng(report) => result_of("rng-test", report).serialize(serializer),
            Self::Generators => {
                let entry = |rng: &Generator| json!({"name": rng.name(), "word": rng.word_bits(), "description": rng.description()});
                let generators: Vec<Value> = Generator::all().iter().map(entry).collect();
                self.with_notes("rng-test", json!({"generators": generators})).serialize(serializer)
            }
            Self::Batch(super::Batch { title, text, results, notes, .. }) => {
                #[derive(Serialize)]
                struct Fields<'a, T> {
                    results: Vec<T>,
                    p_value: Option<f64>,
                    verdict: Option<crate::stats::Verdict>,
                    complete: bool,
                    notes: &'a [String],
                    #[serde(skip_serializing_if = "Option::is_none")]
                    title: &'a Option<String>,
                    #[serde(skip_serializing_if = "Option::is_none")]
                    text: &'a Option<String>,
                }
                let results = results.iter().map(|(name, each)| Joined {
                    first: Value::from_iter(
                        [("name", name)]
                            .into_iter()
                            .chain(each.text.iter().map(|text| ("text", text)))
                            .map(|(key, text)| (key, json!(text))),
                    ),
                    second: &each.contents,
                });
                let batch = Fields {
                    results: results.collect(),
                    p_value: self.p_value(),
                    verdict: self.verdict(),
                    complete: self.is_complete(),
                    notes,
                    title,
                    text,
                };
                result_of("run", batch).serialize(serializer)
            }
        }
    }
}
