//! An answer as JSON. Each kind opens with `format` and `command`, and keys keep their order.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::{
    exact::{ClosedForms, Series},
    numbers::{formula::FormulaInZ, fraction::Fraction},
    record::{FORMAT, format_of_game, format_of_rules},
    report::{Batch, Findings},
    sim::generators::Generator,
    stats::Verdict,
};

/// Tables of more patterns than this are for programs, and are written without indentation.
const MOST_INDENTED_PATTERNS: usize = 64;

pub fn write(findings: &Findings, out: &mut impl Write) -> io::Result<()> {
    match findings {
        Findings::Record(record, _) if record.game().patterns().len() > MOST_INDENTED_PATTERNS => {
            serde_json::to_writer(&mut *out, findings)
        }
        _ => serde_json::to_writer_pretty(&mut *out, findings),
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

impl Findings {
    /// The version of the JSON. A config's is the newest of its experiments'.
    fn format(&self) -> u32 {
        match self {
            Self::Record(record, _) => format_of_game(record.game()),
            Self::Formulas(forms, _) => format_of_game(&forms.game),
            Self::Replies(replies) => format_of_rules(&replies.rules),
            Self::Openings { openings, .. } => format_of_rules(&openings.rules),
            Self::Rng(_) | Self::Generators => FORMAT,
            Self::Batch(batch) => batch
                .results
                .iter()
                .map(|(_, report)| report.findings.format())
                .fold(FORMAT, u32::max),
        }
    }

    /// The fields that open every answer, then those of `body`.
    fn with_header<T>(&self, command: &str, body: T) -> Joined<Value, T> {
        Joined { first: json!({"format": self.format(), "command": command}), second: body }
    }

    /// The header, `body`, and then the notes, for a body that has no `notes` of its own.
    fn with_header_and_notes<T: Serialize>(
        &self,
        command: &str,
        body: T,
    ) -> impl Serialize + use<T> {
        self.with_header(command, Joined { first: body, second: json!({"notes": self.notes()}) })
    }

    /// No fields, unless the user's own formulas were compared with the exact values.
    fn comparison_fields(&self) -> Map<String, Value> {
        let mut fields = Map::new();
        if let Some(comparison) = self.comparison() {
            fields.insert("comparison".into(), json!(comparison));
            fields.insert("verdict".into(), json!(comparison.verdict()));
        }
        fields
    }
}

fn series_json(series: &Series, patterns: Vec<String>) -> Value {
    let chance = |chance: &Fraction| json!({"exact": chance, "probability": chance.to_f64()});
    let player =
        |(pattern, share)| Joined { first: json!({"pattern": pattern}), second: chance(share) };
    let players: Vec<_> = patterns.into_iter().zip(&series.players).map(player).collect();
    json!({"games": series.games, "players": players, "draw": chance(&series.draw)})
}

fn generating_functions_json(functions: &[FormulaInZ], patterns: Vec<String>) -> Value {
    let draw = json!({"formula": functions[patterns.len()]});
    let player = |(pattern, function)| json!({"pattern": pattern, "formula": function});
    json!({"players": Vec::from_iter(patterns.into_iter().zip(functions).map(player)), "draw": draw})
}

/// Formulas are laid out as a record is, with a `formula` in place of each exact value.
fn formulas_json(forms: &ClosedForms) -> Value {
    let game = &forms.game;
    let patterns = game.patterns();
    let mut races = Vec::new();
    for (lineup, chances) in game.lineups().zip(&forms.chances) {
        let mut players = Vec::new();
        for (&pattern, chance) in lineup.iter().zip(chances) {
            let mut player = json!({"pattern": patterns[pattern], "formula": chance});
            if let Some(wait) = forms.waiting_times.get(pattern) {
                player["waiting_time"] = json!({"formula": wait});
            }
            players.push(player);
        }
        races.push(json!({"players": players, "draw": {"formula": chances[lineup.len()]}}));
    }
    let mut rules = json!({"game": game.rules()});
    rules["game"]["heads"] = json!("p");
    // One race has a mean length, and its fields are at the top level. A table has a list of races.
    if let Some(length) = &forms.length {
        for (outcome, mean) in length.mean_by_outcome.iter().enumerate() {
            let race = &mut races[0];
            let entry = if outcome < patterns.len() {
                &mut race["players"][outcome]
            } else {
                &mut race["draw"]
            };
            entry["mean_length"] = json!(mean.as_ref().map(|mean| json!({"formula": mean})));
        }
        races[0]["length"] =
            json!({"formula": length.mean, "variance": {"formula": length.variance}});
        json!(Joined { first: Joined { first: rules, second: &races[0] }, second: &forms.evenness })
    } else {
        json!(Joined { first: rules, second: json!({"patterns": patterns, "races": races}) })
    }
}

fn generators_json() -> Value {
    let entry = |rng: &Generator| {
        json!({
            "name": rng.name(),
            "word": rng.word_bits(),
            "description": rng.description(),
        })
    };
    let generators: Vec<Value> = Generator::all().iter().map(entry).collect();
    json!({"generators": generators})
}

#[derive(Serialize)]
struct BatchJson<'a> {
    /// Each experiment's name and any text, and then its own fields.
    results: Vec<Joined<Value, &'a Findings>>,
    p_value: Option<f64>,
    verdict: Option<Verdict>,
    complete: bool,
    notes: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    title: &'a Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: &'a Option<String>,
}

/// `findings` is what holds `batch`.
fn batch_json<'a>(findings: &Findings, batch: &'a Batch) -> BatchJson<'a> {
    let mut results = Vec::new();
    for (name, report) in &batch.results {
        let mut heading = json!({"name": name});
        if let Some(text) = &report.text {
            heading["text"] = json!(text);
        }
        results.push(Joined { first: heading, second: &report.findings });
    }
    BatchJson {
        results,
        p_value: findings.p_value(),
        verdict: findings.verdict(),
        complete: findings.is_complete(),
        notes: &batch.notes,
        title: &batch.title,
        text: &batch.text,
    }
}

impl Serialize for Findings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Record(record, extras) => {
                let mut fields = Map::new();
                if let Some(series) = &extras.series {
                    fields.insert("best_of".into(), series_json(series, record.game().patterns()));
                }
                if let Some(blackboard) = &extras.blackboard {
                    fields.insert("explanation".into(), json!(blackboard));
                }
                fields.extend(self.comparison_fields());
                if let Some(functions) = &extras.generating_functions {
                    let patterns = record.game().patterns();
                    fields.insert(
                        "generating_function".into(),
                        generating_functions_json(functions, patterns),
                    );
                }
                Joined { first: record, second: fields }.serialize(serializer)
            }
            Self::Formulas(forms, _) => {
                let command = if forms.game.is_table() { "table" } else { "odds" };
                let body = Joined { first: formulas_json(forms), second: self.comparison_fields() };
                self.with_header_and_notes(command, body).serialize(serializer)
            }
            Self::Replies(replies) => {
                self.with_header_and_notes("best", replies).serialize(serializer)
            }
            Self::Openings { openings, .. } => {
                self.with_header_and_notes("best", openings).serialize(serializer)
            }
            Self::Rng(report) => self.with_header("rng-test", report).serialize(serializer),
            Self::Generators => {
                self.with_header_and_notes("rng-test", generators_json()).serialize(serializer)
            }
            Self::Batch(batch) => {
                self.with_header("run", batch_json(self, batch)).serialize(serializer)
            }
        }
    }
}
