//! Reads a saved result. Only the game and the parts are taken; the rest is worked out afresh.

mod audit;
mod text;

pub(super) use audit::sums_fit_in_u64;
use serde::{Deserialize, de::IgnoredAny};
pub(crate) use text::SavedText;

use super::{Hypothesis, Origin, Part, Units, format_of_game, hypothesis::total};
use crate::{
    error::{Fallible, Fault, Message, message, require},
    game::{Game, Score, Setup, Source},
    numbers::{formula::Formula, fraction::Fraction},
    options::SAVE,
    sim::{Bins, RANDOM_VERSION},
    system::{location::Location, workers::Workers},
};

/// What is read of a saved result. The counts that it shows are read only to check the parts.
///
/// The names of the structs below appear in serde's messages about a damaged file.
#[derive(Deserialize)]
struct SavedJson {
    game: SavedRules,
    games: Option<u64>,
    confidence: Option<f64>,
    #[serde(default)]
    players: Vec<Count>,
    draw: Option<Count>,
    /// The length or the tricks of one race.
    #[serde(alias = "tricks")]
    length: Option<Total>,
    /// Only a table has these, and `races`.
    #[serde(default)]
    patterns: Vec<String>,
    #[serde(default)]
    races: Vec<SavedRace>,
    #[serde(default)]
    sweep: Vec<SavedRace>,
    expect: Option<Vec<Option<Formula>>>,
    bins: Option<Bins>,
    #[serde(default)]
    parts: Vec<Part>,
}

#[derive(Deserialize)]
struct SavedRules {
    #[serde(flatten)]
    source: Source,
    flips: Option<usize>,
    score: Score,
    #[serde(default)]
    own_coins: bool,
}

#[derive(Deserialize)]
struct SavedRace {
    /// The bias of a sweep's step, as text: only the first and last are sure to be short enough to
    /// parse.
    heads: Option<String>,
    /// In place of the bias, in a sweep of flips.
    flips: Option<usize>,
    players: Vec<Count>,
    draw: Count,
}

/// One outcome of a race.
#[derive(Deserialize)]
struct Count {
    #[serde(default)]
    pattern: String,
    count: Option<u64>,
    expect: Option<serde_json::Value>,
}

/// A race's length or tricks.
#[derive(Deserialize)]
struct Total {
    total: Option<u64>,
    distribution: Option<IgnoredAny>,
}

/// A saved result whose counts are possible.
#[derive(Debug)]
pub(crate) struct Saved {
    pub name: String,
    pub game: Game,
    pub confidence: Option<f64>,
    /// What it was judged against. A user's chances end with the draw's.
    pub hypothesis: Hypothesis,
    pub has_lengths: bool,
    pub bins: Option<Bins>,
    /// Empty for exact values alone.
    pub parts: Vec<Part>,
}

impl Saved {
    pub fn read_all(files: &[Location], workers: &Workers) -> Fallible<Vec<Self>> {
        // The fault that is reported is the first file's, whichever thread finds one first.
        let read = workers
            .map(files.len(), |at, _| Ok(SavedText::read(&files[at]).and_then(Self::new)))?;
        read.into_iter().collect()
    }

    pub fn new(saved: SavedText) -> Fallible<Self> {
        let SavedText { name, text, command, has_formulas, .. } = &saved;
        let fault = |problem: String| Fault::input(name, problem);
        if !["sim", "table", "odds"].contains(&command.as_str()) {
            let hint = if command == "run" {
                message!["; `run` keeps a file for each experiment in the folder of ", SAVE]
            } else {
                Message::default()
            };
            return Err(Fault::input(
                name,
                message!["it is a result of `{command}`, which has no games to add up", hint],
            ));
        }
        if *has_formulas {
            return Err(fault("it holds formulas and no games; run its command again".into()));
        }
        let json: SavedJson = serde_json::from_slice(text)
            .map_err(|cause| fault(format!("the result is damaged ({cause})")))?;
        let game =
            json.game().map_err(|cause| fault(format!("its game is not valid ({cause})")))?;
        saved.check_format(format_of_game(&game))?;
        let mut versions = json.parts.iter().filter_map(random_version);
        if let Some(version) = versions.find(|&version| version != RANDOM_VERSION) {
            return Err(fault(format!(
                "its random stream has version {version}; a newer penney wrote it, so upgrade"
            )));
        }
        json.check(&game)
            .map_err(|problem| fault(format!("its counts are impossible: {problem}")))?;
        let hypothesis = json
            .hypothesis()
            .filter(|hypothesis| hypothesis.seems_to_suit(&game))
            .ok_or_else(|| fault("its expected chances are not valid".into()))?;
        let has_lengths = json.length.is_some_and(|length| length.distribution.is_some());
        Ok(Self {
            name: saved.name,
            game,
            confidence: json.confidence,
            hypothesis,
            has_lengths,
            bins: json.bins,
            parts: json.parts,
        })
    }

    /// Puts the counts in the order of `game`'s patterns; `false` if that is another game.
    pub fn rearrange_as(&mut self, game: &Game) -> bool {
        let Some(places) = self.game.places_in(game) else { return false };
        for tally in self.parts.iter_mut().flat_map(Part::all_tallies_mut) {
            *tally = tally.rearranged(&self.game, &places);
        }
        self.hypothesis.rearrange(&places);
        for reading in self.parts.iter_mut().flat_map(|part| &mut part.reading) {
            if game.is_table() {
                for (length, pair) in reading.unfinished.clone().into_iter().zip(game.lineups()) {
                    reading.unfinished[game.race_number(places[pair[0]], places[pair[1]])] = length;
                }
            }
            if let Some(order) = &mut reading.order {
                // The draw comes after the players, and stays there.
                let moved = |outcome: usize| places.get(outcome).copied().unwrap_or(outcome);
                *order = order.outcomes().map(moved).collect();
            }
        }
        self.game = game.clone();
        true
    }
}

fn random_version(part: &Part) -> Option<u32> {
    match part.origin {
        Origin::Units(Units { random_version, .. }) | Origin::Rng { random_version, .. } => {
            Some(random_version)
        }
        Origin::Input { .. } | Origin::Observed => None,
    }
}

impl SavedJson {
    /// What the result was judged against; `None` if that is not valid. The draw's chance is worked
    /// out again, since it may be longer than any fraction that can be parsed.
    fn hypothesis(&self) -> Option<Hypothesis> {
        if let Some(formulas) = &self.expect {
            return Some(Hypothesis::Formulas(formulas.clone()));
        } else if self.players.iter().all(|player| player.expect.is_none()) {
            return Some(Hypothesis::Exact);
        }
        let chance = |player: &Count| player.expect.as_ref()?.as_str()?.parse().ok();
        let mut chances: Vec<Fraction> = self.players.iter().map(chance).collect::<Option<_>>()?;
        let won = total(&chances);
        let is_table = !self.patterns.is_empty();
        if won > Fraction::ONE || is_table {
            return None;
        }
        chances.push(won.complement());
        Some(Hypothesis::Chances(chances))
    }

    /// The game: a sweep if there are steps, a table if there are `patterns`, or a race.
    fn game(&self) -> Fallible<Game> {
        let SavedRules { source, flips, score, own_coins } = &self.game;
        let setup =
            Setup::new().source(source.clone()).flips(*flips).score(*score).own_coins(*own_coins);
        if let Some(SavedRace { flips: Some(most), players, .. }) = self.sweep.last() {
            let patterns = Vec::from_iter(players.iter().map(|player| player.pattern.clone()));
            require!(self.parts.is_empty(), "a sweep of flips is never played");
            return setup.make_flips_sweep(&patterns, [flips.unwrap_or(0), *most]);
        }
        if let (Some(last), Source::Coin { heads }) = (self.sweep.last(), source) {
            let patterns = Vec::from_iter(last.players.iter().map(|player| &player.pattern));
            let range = [heads.clone(), last.heads.as_deref().unwrap_or_default().parse()?];
            let sweep = setup.make_sweep(&patterns, &range, self.sweep.len())?;
            let biases = sweep.biases().into_iter().flatten().map(|heads| Some(heads.to_string()));
            require!(
                biases.eq(self.sweep.iter().map(|step| step.heads.clone())),
                "the steps are not evenly spaced"
            );
            return Ok(sweep);
        }
        let (Some(first), Some(last)) = (self.patterns.first(), self.patterns.last()) else {
            return setup.make_race(self.players.iter().map(|player| &player.pattern));
        };
        // A two-sided table runs from all of one side to all of the other, which gives its letters.
        let sides: String = first.chars().take(1).chain(last.chars().take(1)).collect();
        let setup = setup.symbols(source.faces().is_none().then_some(sides.as_str()));
        let table = setup.make_table(source.split(first).len())?;
        require!(table.patterns() == self.patterns, "the patterns are not those of a table");
        Ok(table)
    }
}
