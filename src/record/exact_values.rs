//! The exact side of a record: chances, laws and bins, and notes on what is out of reach.

use std::sync::Arc;

use crate::{
    error::{Fallible, FaultKind, Result, require},
    exact::{self, Chances, Detail, Theory, length_law},
    game::{Game, RaceSpec, brief_name},
    limits,
    options::LENGTHS,
    sim::Bins,
    stats::Law,
    system::workers::Workers,
};

const NO_EVEN_POINTS: &str = "even points were not looked for, because that would take too long";
const NO_DISTRIBUTION: &str =
    "no exact distribution of tricks, because counting that would take too long";
const NO_LAW_OF_LENGTHS: &str = "no exact distribution of lengths, because with this memory games do not soon end at a steady rate";
const NO_SPLIT_BY_WINNER: &str = "the exact distribution of tricks is not split by winner, because counting that would take too long";

/// Bins reach this many standard deviations from the mean.
const DEVIATIONS_BINNED: f64 = 8.0;
/// Bins around a mean reach this many tricks further up, since rare tricks have a long tail.
const SPARE_TRICKS: u64 = 16;

/// A game with what is known of it before any is played.
#[derive(Clone, Debug)]
pub(crate) struct ExactValues {
    pub game: Game,
    /// The exact chances and laws, or else why they are out of reach.
    pub theory: Result<Arc<Theory>, String>,
    /// For one race that ends: the chances were it endless.
    pub conway: Option<Chances>,
    /// The histogram's bins, if a histogram was asked for.
    pub bins: Option<Bins>,
}

impl ExactValues {
    pub fn new(game: Game, detail: Detail, workers: &Workers) -> Fallible<Self> {
        let is_binned = detail == Detail::LawsByOutcome;
        require!(
            !is_binned || game.is_one_race(),
            about = LENGTHS,
            [LENGTHS, " is for one race, not a table or a sweep"]
        );
        let race = game.everyone();
        let ends = game.rules().horizon().is_some();
        let theory = match Theory::of(&game, detail, workers) {
            Ok(theory) => Ok(Arc::new(theory)),
            Err(fault) => match fault.kind() {
                // Without its mean length, an endless race cannot be planned either.
                FaultKind::OutOfReach if ends || race.is_plain() => {
                    Err(fault.problem().to_string())
                }
                _ => return Err(fault),
            },
        };
        let bins = is_binned.then(|| bins_for(&race, theory.as_deref().ok())).transpose()?;
        let has_rivals = game.is_one_race() && !game.is_solitaire();
        let conway = if has_rivals && ends { chances_if_endless(&race, workers)? } else { None };
        Ok(Self { game, theory, conway, bins })
    }

    /// For a game whose exact values were stopped before they were found.
    pub fn stopped(game: Game) -> Self {
        Self { game, theory: Err("the run was stopped first".into()), conway: None, bins: None }
    }

    pub fn theory(&self) -> Option<&Theory> {
        self.theory.as_deref().ok()
    }

    /// For each bin, the chance of each outcome in it.
    pub fn bin_chances_by_outcome(&self) -> Option<Vec<Vec<f64>>> {
        let laws = self.theory()?.laws_by_outcome.as_ref()?;
        Some(
            self.bins?
                .ranges()
                .map(|bin| laws.iter().map(|law| chance_of_bin(law, bin)).collect())
                .collect(),
        )
    }

    /// The chance of each bin, which can be within reach where its split is not.
    pub fn bin_chances(&self) -> Option<Vec<f64>> {
        if let Some(split) = self.bin_chances_by_outcome() {
            return Some(split.iter().map(|chances| chances.iter().sum()).collect());
        }
        let law = self.theory()?.law.as_ref()?;
        Some(self.bins?.ranges().map(|bin| chance_of_bin(law, bin)).collect())
    }

    /// The law of the length of endless race `number`. A table's are worked out only when needed.
    pub fn length_law(&self, number: usize) -> Option<Law> {
        let work_out = || {
            length_law(&self.game.race(&self.game.lineups().nth(number)?), &Workers::alone())
                .ok()?
        };
        self.theory()?.law.clone().or_else(work_out)
    }

    pub fn notes(&self) -> Vec<String> {
        self.game.rules().source().note().into_iter().chain(self.notes_on_theory()).collect()
    }

    fn notes_on_theory(&self) -> Vec<String> {
        let theory = match self.theory.as_deref() {
            Err(reason) => return vec![format!("no exact odds, because {reason}")],
            Ok(Theory { curves: None, .. }) if self.game.biases().is_some() => {
                return vec![NO_EVEN_POINTS.into()];
            }
            Ok(_) if !self.game.is_one_race() => return Vec::new(),
            Ok(theory) => theory,
        };
        let players = self.game.patterns().into_iter().zip(&theory.chances[0]);
        let lacking = match theory {
            Theory { moments: None, .. } => Some(NO_DISTRIBUTION),
            Theory { law: None, .. } if self.bins.is_some() => Some(NO_LAW_OF_LENGTHS),
            Theory { laws_by_outcome: None, .. } if self.bins.is_some() => Some(NO_SPLIT_BY_WINNER),
            _ => None,
        };
        players
            .filter(|(_, chance)| chance.is_zero() && theory.error.is_none())
            .map(|(pattern, _)| format!("{} can never win this game", brief_name(&pattern)))
            .chain(lacking.map(String::from))
            .collect()
    }
}

/// The chances of the race's patterns with no end to the game; `None` if the race might then never
/// end, or is out of reach.
fn chances_if_endless(race: &RaceSpec, workers: &Workers) -> Fallible<Option<Chances>> {
    match exact::chances(&RaceSpec { rules: &race.rules.made_endless(), ..race.clone() }, workers) {
        Err(fault) if fault.is_stop() => Err(fault),
        chances => Ok(chances.ok()),
    }
}

fn chance_of_bin(law: &Law, (from, through): (u64, Option<u64>)) -> f64 {
    law.between(from as f64, through.map_or(f64::INFINITY, |through| through as f64 + 1.0))
}

/// The bins depend on the game alone, so that all runs of it add up.
fn bins_for(race: &RaceSpec, theory: Option<&Theory>) -> Fallible<Bins> {
    match (race.rules.horizon(), theory.and_then(|theory| theory.moments.as_ref())) {
        (None, Some(moments)) => {
            let reach =
                moments.mean.to_f64() + DEVIATIONS_BINNED * moments.variance.to_f64().sqrt();
            require!(
                reach < 1e18,
                about = LENGTHS,
                [LENGTHS, " is limited to games of up to about 1e17 symbols"]
            );
            Ok(Bins::spanning(1, reach.ceil() as u64, 128))
        }
        // Most of what is possible in a long game, or for one pattern, is far too rare to see.
        (Some(horizon), Some(moments)) if horizon > limits::CARDS || race.players() == 1 => {
            let mean = moments.mean.to_f64();
            let spread = DEVIATIONS_BINNED * moments.variance.to_f64().sqrt();
            let high =
                ((mean + spread) as u64 + SPARE_TRICKS).min(race.most_tricks(horizon) as u64);
            Ok(Bins::around((mean - spread) as u64, high, 100))
        }
        (horizon, _) => Ok(Bins::spanning(0, race.most_tricks(horizon.unwrap_or(0)) as u64, 256)),
    }
}
