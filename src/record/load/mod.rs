//! Reads a saved result. Only the game and the parts are taken; the rest is worked out afresh.

mod audit;
mod text;

pub(super) use audit::fit_together;
use serde::{Deserialize, de::IgnoredAny};
pub(crate) use text::SavedText;

use super::{
    Hypothesis,
    hypothesis::total,
    part::{Origin, Part, Units},
};
use crate::{
    error::{Fallible, Fault, Message, message, require},
    game::{Game, Score, Setup, Source},
    numbers::{formula::Formula, fraction::Fraction},
    options::SAVE,
    sim::{Bins, RANDOM_VERSION},
    system::{location::Location, workers::Workers},
};

#[derive(Deserialize)]
struct Contents {
    game: SavedRules,
    games: Option<u64>,
    confidence: Option<f64>,
    #[serde(default)]
    players: Vec<Count>,
    draw: Option<Count>,
    #[serde(alias = "tricks")]
    length: Option<Total>,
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
}

#[derive(Deserialize)]
struct SavedRace {
    /// A step's. Only a sweep's ends are sure to be short enough to read.
    heads: Option<String>,
    players: Vec<Count>,
    draw: Count,
}

#[derive(Deserialize)]
struct Count {
    #[serde(default)]
    pattern: String,
    count: Option<u64>,
    expect: Option<serde_json::Value>,
}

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
    /// None for exact values alone.
    pub parts: Vec<Part>,
}

impl Saved {
    pub fn read_all(files: &[Location], workers: &Workers) -> Fallible<Vec<Self>> {
        // The fault that is reported is the first file's, whichever thread finds one first.
        let read = workers
            .map(files.len(), |at, _| Ok(SavedText::read(&files[at]).and_then(Self::new)))?;
        read.into_iter().collect()
    }

    pub fn new(SavedText { name, text, command, has_formulas }: SavedText) -> Fallible<Self> {
        let fault = |problem: String| Fault::input(&name, problem);
        if !["sim", "table", "odds"].contains(&command.as_str()) {
            let hint = if command == "run" {
                message!["; `run` keeps a file for each experiment in the folder of ", SAVE]
            } else {
                Message::default()
            };
            return Err(Fault::input(
                &name,
                message!["it is a result of `{command}`, which has no games to add up", hint],
            ));
        }
        if has_formulas {
            return Err(fault("it holds formulas and no games; run its command again".into()));
        }
        let contents: Contents = serde_json::from_slice(&text)
            .map_err(|cause| fault(format!("the result is damaged ({cause})")))?;
        let game =
            contents.game().map_err(|cause| fault(format!("its game is not valid ({cause})")))?;
        if let Some(stream) = contents
            .parts
            .iter()
            .filter_map(random_version)
            .find(|&stream| stream != RANDOM_VERSION)
        {
            return Err(fault(format!(
                "its random stream has version {stream}; a newer penney wrote it, so upgrade"
            )));
        }
        contents
            .check(&game)
            .map_err(|problem| fault(format!("its counts are impossible: {problem}")))?;
        let hypothesis = contents
            .hypothesis()
            .filter(|hypothesis| hypothesis.expected(&game).is_ok())
            .ok_or_else(|| fault("its expected chances are not valid".into()))?;
        let has_lengths = contents.length.is_some_and(|length| length.distribution.is_some());
        Ok(Self {
            name,
            game,
            confidence: contents.confidence,
            hypothesis,
            has_lengths,
            bins: contents.bins,
            parts: contents.parts,
        })
    }

    /// Puts the counts in the order of `game`'s patterns; `false` if that is another game.
    pub fn rearrange_as(&mut self, game: &Game) -> bool {
        let Some(places) = self.game.places_in(game) else { return false };
        for tally in self.parts.iter_mut().flat_map(Part::tallies_mut) {
            *tally = tally.rearranged(&self.game, &places);
        }
        self.hypothesis.rearrange(&places);
        for reading in
            self.parts.iter_mut().flat_map(|part| &mut part.reading).filter(|_| game.is_table())
        {
            for (length, pair) in reading.unfinished.clone().into_iter().zip(game.lineups()) {
                reading.unfinished[game.race_number(places[pair[0]], places[pair[1]])] = length;
            }
        }
        for order in self.parts.iter_mut().filter_map(|part| part.reading.as_mut()?.order.as_mut())
        {
            *order = order
                .outcomes()
                .map(|outcome| places.get(outcome).copied().unwrap_or(outcome))
                .collect();
        }
        self.game = game.clone();
        true
    }
}

fn random_version(part: &Part) -> Option<u32> {
    match part.origin {
        Origin::Units(Units { stream, .. }) | Origin::Rng { stream, .. } => Some(stream),
        _ => None,
    }
}

impl Contents {
    /// The draw's chance is worked out again, for it may be longer than a fraction that can be read.
    fn hypothesis(&self) -> Option<Hypothesis> {
        if let Some(formulas) = &self.expect {
            return Some(Hypothesis::Formulas(formulas.clone()));
        } else if self.players.iter().all(|player| player.expect.is_none()) {
            return Some(Hypothesis::Exact);
        }
        let chance = |player: &Count| player.expect.as_ref()?.as_str()?.parse().ok();
        let mut chances: Vec<Fraction> = self.players.iter().map(chance).collect::<Option<_>>()?;
        let won = Some(total(&chances))
            .filter(|won| *won <= Fraction::ONE && self.patterns.is_empty())?;
        chances.push(won.complement());
        Some(Hypothesis::Chances(chances))
    }
    fn game(&self) -> Fallible<Game> {
        let SavedRules { source, flips, score } = &self.game;
        let setup = Setup::new().source(source.clone()).flips(*flips).score(*score);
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
        let sides: String = first.chars().take(1).chain(last.chars().take(1)).collect();
        let setup = setup.symbols(source.faces().is_none().then_some(sides.as_str()));
        let table = setup.make_table(source.split(first).len())?;
        require!(table.patterns() == self.patterns, "the patterns are not those of a table");
        Ok(table)
    }
}
