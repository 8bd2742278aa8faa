//! A record as JSON. Races are written one at a time, since a table can have half a million.

use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{
    Distribution, Hypothesis, Quantity, Race, Record, format_of_game, result::MeasuredSide,
};
use crate::numbers::fraction::Fraction;

struct LazyRaces<'a>(&'a Record);

impl Serialize for LazyRaces<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.races())
    }
}

#[derive(Serialize)]
struct SweepStep<'a> {
    heads: &'a Fraction,
    #[serde(flatten)]
    race: Race,
}

#[derive(Serialize)]
struct FlipsStep {
    flips: usize,
    #[serde(flatten)]
    race: Race,
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let game = self.game();
        let mut map = serializer.serialize_map(None)?;
        let race_command = if self.has_totals() { "sim" } else { "odds" };
        map.serialize_entry("format", &format_of_game(game))?;
        map.serialize_entry("command", if game.is_table() { "table" } else { race_command })?;
        map.serialize_entry("game", game.rules())?;
        if self.measured.is_some() {
            map.serialize_entry("seed", &self.seed())?;
            map.serialize_entry("games", &self.games())?;
            map.serialize_entry("confidence", &self.confidence())?;
        }
        if game.is_table() {
            map.serialize_entry("patterns", &game.patterns())?;
            map.serialize_entry("races", &LazyRaces(self))?;
            map.serialize_entry("cycle", &self.cycle())?;
        } else if let Some(biases) = game.biases() {
            let steps =
                biases.into_iter().zip(self.races()).map(|(heads, race)| SweepStep { heads, race });
            let evenness = self.curves().map(|curves| &curves.evenness);
            map.serialize_entry("sweep", &Vec::from_iter(steps))?;
            map.serialize_entry("even", &evenness.map(|found| &found.even))?;
            map.serialize_entry("always_even", &evenness.map(|found| &found.always_even))?;
        } else if let Some(flips) = game.swept_flips() {
            let steps =
                flips.into_iter().zip(self.races()).map(|(flips, race)| FlipsStep { flips, race });
            map.serialize_entry("sweep", &Vec::from_iter(steps))?;
        } else {
            self.write_one_race(&mut map)?;
        }
        if let Some(measured) = &self.measured {
            self.write_measured_side(measured, &mut map)?;
        }
        map.serialize_entry("notes", self.result_notes())?;
        if let read_as @ [_, ..] = &self.read_as()[..] {
            map.serialize_entry("read_as", read_as)?;
        }
        map.end()
    }
}

impl Record {
    fn write_one_race<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let race = self.race();
        map.serialize_entry("players", &race.players)?;
        map.serialize_entry("draw", &race.draw)?;
        if let Some(length) = &race.length {
            map.serialize_entry("length", length)?;
        }
        if let Some(tricks) = &race.tricks {
            map.serialize_entry("tricks", tricks)?;
        }
        if self.exact_values.bins.is_some()
            && let Some(margins) = self.margins()
        {
            map.serialize_entry("margins", margins)?;
        }
        Ok(())
    }

    fn write_measured_side<M: SerializeMap>(
        &self,
        measured: &MeasuredSide,
        map: &mut M,
    ) -> Result<(), M::Error> {
        let game = self.game();
        let judgement = &measured.judgement;
        if !game.is_one_race() {
            map.serialize_entry("worst", &judgement.worst)?;
        }
        // Plain numbers for one race need no entry here, as each outcome has its own `expect`.
        if let Some(hypothesis) = self.own_hypothesis()
            && (game.is_sweep() || matches!(hypothesis, Hypothesis::Formulas(_)))
        {
            map.serialize_entry("expect", &hypothesis.formulas())?;
        }
        map.serialize_entry("p_value", &judgement.p_value)?;
        map.serialize_entry("verdict", &self.verdict())?;
        if let Some(bins) = &self.exact_values.bins {
            map.serialize_entry("bins", bins)?;
        }
        map.serialize_entry("parts", &measured.parts)?;
        map.serialize_entry("run", &measured.run)?;
        if let Some(symbols) = &judgement.symbols {
            map.serialize_entry("symbols", symbols)?;
        }
        if let Some(unfinished) = &judgement.unfinished {
            map.serialize_entry("unfinished", unfinished)?;
        }
        map.serialize_entry("planned_games", &self.planned_games())?;
        map.serialize_entry("complete", &self.is_complete())
    }
}

impl Serialize for Quantity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct MeasuredJson {
            total: u64,
            mean: Option<f64>,
            interval: Option<[f64; 2]>,
        }
        #[derive(Serialize)]
        struct QuantityJson<'a> {
            exact: &'a Option<Fraction>,
            expected: Option<f64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            error: Option<f64>,
            variance: &'a Option<Fraction>,
            #[serde(flatten)]
            measured: Option<MeasuredJson>,
            #[serde(flatten)]
            distribution: &'a Option<Distribution>,
        }
        let fields = QuantityJson {
            exact: &self.exact,
            expected: self.expected,
            error: self.error,
            variance: &self.variance,
            measured: self.total.map(|total| MeasuredJson {
                total,
                mean: self.mean,
                interval: self.interval,
            }),
            distribution: &self.distribution,
        };
        fields.serialize(serializer)
    }
}
