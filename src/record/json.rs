//! A record as JSON. Races are written one at a time, since a table can have half a million.

use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{Distribution, FORMAT, Hypothesis, Quantity, Race, Record, judge::Judgement};
use crate::numbers::fraction::Fraction;

struct Races<'a>(&'a Record);

impl Serialize for Races<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.races())
    }
}

#[derive(Serialize)]
struct Step<'a> {
    heads: &'a Fraction,
    #[serde(flatten)]
    race: Race,
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let game = self.game();
        let mut map = serializer.serialize_map(None)?;
        let race_command = if self.has_totals() { "sim" } else { "odds" };
        map.serialize_entry("format", &FORMAT)?;
        map.serialize_entry("command", if game.is_table() { "table" } else { race_command })?;
        map.serialize_entry("game", game.rules())?;
        if self.sample.is_some() {
            map.serialize_entry("seed", &self.seed())?;
            map.serialize_entry("games", &self.games())?;
            map.serialize_entry("confidence", &self.confidence())?;
        }
        if game.is_table() {
            map.serialize_entry("patterns", &game.patterns())?;
            map.serialize_entry("races", &Races(self))?;
            map.serialize_entry("cycle", &self.cycle())?;
        } else if let Some(biases) = game.biases() {
            let steps =
                biases.into_iter().zip(self.races()).map(|(heads, race)| Step { heads, race });
            let evenness = self.curves().map(|curves| &curves.evenness);
            map.serialize_entry("sweep", &Vec::from_iter(steps))?;
            map.serialize_entry("even", &evenness.map(|found| &found.even))?;
            map.serialize_entry("always_even", &evenness.map(|found| &found.always_even))?;
        } else {
            let race = self.race();
            map.serialize_entry("players", &race.players)?;
            map.serialize_entry("draw", &race.draw)?;
            for (name, quantity) in [("length", race.length), ("tricks", race.tricks)] {
                quantity.map(|quantity| map.serialize_entry(name, &quantity)).transpose()?;
            }
            let margins = self.margins().filter(|_| self.exact_values.bins.is_some());
            margins.map(|margins| map.serialize_entry("margins", margins)).transpose()?;
        }
        if let Some(sample) = &self.sample {
            if !game.is_one_race() {
                map.serialize_entry("worst", &sample.judgement.worst)?;
            }
            // One race's plain numbers are whole in its outcomes.
            let in_p = self
                .own_hypothesis()
                .filter(|own| game.is_sweep() || matches!(own, Hypothesis::Formulas(_)));
            in_p.map(|own| map.serialize_entry("expect", &own.formulas())).transpose()?;
            map.serialize_entry("p_value", &sample.judgement.p_value)?;
            map.serialize_entry("verdict", &self.verdict())?;
            self.exact_values.bins.map(|bins| map.serialize_entry("bins", &bins)).transpose()?;
            map.serialize_entry("parts", &sample.parts)?;
            map.serialize_entry("run", &sample.run)?;
            let Judgement { symbols, unfinished, .. } = &sample.judgement;
            symbols.as_ref().map(|symbols| map.serialize_entry("symbols", symbols)).transpose()?;
            unfinished.map(|game| map.serialize_entry("unfinished", &game)).transpose()?;
            map.serialize_entry("planned_games", &self.planned_games())?;
            map.serialize_entry("complete", &self.is_complete())?;
        }
        map.serialize_entry("notes", self.result_notes())?;
        map.end()
    }
}

impl Serialize for Quantity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Measured {
            total: u64,
            mean: Option<f64>,
            interval: Option<[f64; 2]>,
        }
        #[derive(Serialize)]
        struct Fields<'a> {
            exact: &'a Option<Fraction>,
            expected: Option<f64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            error: Option<f64>,
            variance: &'a Option<Fraction>,
            #[serde(flatten)]
            measured: Option<Measured>,
            #[serde(flatten)]
            distribution: &'a Option<Distribution>,
        }
        let fields = Fields {
            exact: &self.exact,
            expected: self.expected,
            error: self.error,
            variance: &self.variance,
            measured: self.total.map(|total| Measured {
                total,
                mean: self.mean,
                interval: self.interval,
            }),
            distribution: &self.distribution,
        };
        fields.serialize(serializer)
    }
}
