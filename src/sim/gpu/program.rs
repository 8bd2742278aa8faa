//! A shader under construction, and the layout of the state that it keeps between dispatches.

use crate::{
    game::RaceSpec,
    numbers::masks::lowest_bits,
    sim::{RaceTally, Unit, random::Seeds},
};

pub(super) const WORKGROUP: usize = 64;

/// Appends a line of WGSL.
macro_rules! emit {
    ($program:expr, $($line:tt)+) => {
        $program.line(format!($($line)+))
    };
}
pub(super) use emit;

const GENERATOR_WORDS: [&str; 8] = ["a.x", "a.y", "b.x", "b.y", "c.x", "c.y", "d.x", "d.y"];

/// The shader's `main` loads a unit's state, plays `dispatch.rounds` rounds, and stores it again.
/// A round finds the generators `fixed` and `spare`, the `unstarted` games, and the `live` lanes.
#[derive(Debug, Default)]
pub(super) struct Program {
    /// Functions and constants of this game's own.
    pub helpers: String,
    round: String,
    variables: Vec<String>,
    /// The 32-bit words that are stored: those that are read back, and then the rest.
    results: Vec<String>,
    others: Vec<String>,
    /// For each race: its players, and how many of them have their wins counted. The games left
    /// over go to the next outcome.
    races: Vec<(usize, usize)>,
    /// Whether the first 64 games are started before the first round.
    pub starts_live: bool,
    /// Upper estimates, by which dispatches are kept short.
    pub operations_a_round: usize,
    pub iterations_a_round: usize,
}

impl Program {
    pub fn line(&mut self, line: String) {
        self.round += &line;
        self.round.push('\n');
    }

    /// Declares a word, starting at 0, that is kept from round to round.
    pub fn keep(&mut self, name: &str) {
        self.variables.push(format!("var {name} = NONE;"));
        self.others.extend([format!("{name}.x"), format!("{name}.y")]);
    }

    /// Declares the results of race `r`: `total_r`, and `wins_r_p` for the first `counted` players.
    pub fn add_race(&mut self, players: usize, counted: usize) {
        let race = self.races.len();
        self.races.push((players, counted));
        self.variables.push(format!("var total_{race} = NONE;"));
        self.results.extend([format!("total_{race}.x"), format!("total_{race}.y")]);
        for player in 0..counted {
            self.variables.push(format!("var wins_{race}_{player} = 0u;"));
            self.results.push(format!("wins_{race}_{player}"));
        }
    }

    /// The words in which a race's matcher keeps the lanes that have each prefix of each pattern.
    pub fn prefixes(race: &RaceSpec, number: usize) -> Vec<String> {
        let of = |(player, pattern): (usize, &&[u8])| {
            (1..pattern.len()).map(move |length| format!("prefix_{number}_{player}_{length}"))
        };
        race.patterns.iter().enumerate().flat_map(of).collect()
    }

    /// One step of shift-and on `symbol_0` and `symbol_1`. It defines `ended`, and `won_p` for each
    /// player. Lanes outside `thrown`, if that is named, stand still.
    pub fn step(&mut self, race: &RaceSpec, number: usize, thrown: Option<&str>) {
        let grown = |player: usize, length: usize| {
            let symbol = format!("symbol_{}", race.patterns[player][length - 1]);
            if length == 1 {
                symbol
            } else {
                format!("prefix_{number}_{player}_{} & {symbol}", length - 1)
            }
        };
        emit!(self, "var ended = NONE; var shared_by_two = NONE;");
        for (player, pattern) in race.patterns.iter().enumerate() {
            emit!(self, "let done_{player} = {};", grown(player, pattern.len()));
            if race.shortest() < race.longest() {
                emit!(self, "shared_by_two |= ended & done_{player};");
            }
            emit!(self, "ended |= done_{player};");
        }
        for (player, pattern) in race.patterns.iter().enumerate() {
            emit!(self, "let won_{player} = done_{player} & ~shared_by_two;");
            for length in (1..pattern.len()).rev() {
                let prefix = format!("prefix_{number}_{player}_{length}");
                let held =
                    thrown.map_or(String::new(), |thrown| format!(" | ({prefix} & ~{thrown})"));
                emit!(self, "{prefix} = ({} & ~ended){held};", grown(player, length));
            }
        }
    }

    fn words(&self) -> Vec<String> {
        let generators = ["fixed", "spare"]
            .into_iter()
            .flat_map(|name| GENERATOR_WORDS.map(|word| format!("{name}.{word}")));
        let quota = ["unstarted", "live.x", "live.y"].map(String::from);
        self.results
            .iter()
            .cloned()
            .chain(generators)
            .chain(quota)
            .chain(self.others.iter().cloned())
            .collect()
    }

    pub fn word_count(&self) -> usize {
        self.words().len()
    }

    pub fn result_count(&self) -> usize {
        self.results.len()
    }

    pub fn source(&self) -> String {
        let slots: Vec<(String, String)> = self
            .words()
            .into_iter()
            .enumerate()
            .map(|(at, word)| (word, format!("state[{at}u * dispatch.units + unit]")))
            .collect();
        let load: String = slots.iter().map(|(word, slot)| format!("{word} = {slot};\n")).collect();
        let store: String =
            slots.iter().map(|(word, slot)| format!("{slot} = {word};\n")).collect();
        let common = include_str!("common.wgsl");
        let helpers = &self.helpers;
        let variables = self.variables.join("\n");
        let round = &self.round;
        format!(
            "{common}
{helpers}
@compute @workgroup_size({WORKGROUP})
fn main(@builtin(global_invocation_id) id: vec3<u32>) {{
let unit = id.x;
if unit >= dispatch.units {{ return; }}
var fixed: Generator; var spare: Generator; var unstarted = 0u; var live = NONE;
{variables}
{load}
for (var turn = 0u; turn < dispatch.rounds && (unstarted > 0u || has_any(live)); turn++) {{
{round}}}
{store}
if unstarted > 0u || has_any(live) {{ atomicStore(&status[0], 1u); }}
// A driver that has run out of loop iterations leaves this loop after the first.
var laps = 0u;
while laps < min(dispatch.rounds + 2u, 4u) {{ laps++; }}
if laps < 3u {{ atomicStore(&status[1], 1u); }}
}}
"
        )
    }

    /// The stored words of `units` before their first round. All the later ones start at 0.
    pub fn starting_state(&self, seeds: &Seeds, units: &[Unit]) -> Vec<u32> {
        let first = self.results.len();
        let mut state = vec![0; (first + 2 * GENERATOR_WORDS.len() + 3) * units.len()];
        for (place, unit) in units.iter().enumerate() {
            let started = if self.starts_live { unit.games.min(64) } else { 0 };
            let live = lowest_bits(started);
            let halves = |word: u64| [word as u32, (word >> 32) as u32];
            let generators =
                seeds.main_state(unit.number).into_iter().chain(seeds.spare_state(unit.number));
            let words = generators
                .flat_map(halves)
                .chain([(unit.games - started) as u32])
                .chain(halves(live));
            words.zip(first..).for_each(|(word, at)| state[at * units.len() + place] = word);
        }
        state
    }

    /// A finished unit's tally for each race, from its result words.
    pub fn tallies(
        &self,
        result: impl Fn(usize) -> u32,
        games: u64,
    ) -> impl Iterator<Item = RaceTally> {
        let mut words = (0..).map(move |word| u64::from(result(word)));
        self.races.iter().map(move |&(players, counted)| {
            let mut tally = RaceTally::empty(players, None);
            tally.total =
                words.by_ref().take(2).zip([0, 32]).map(|(half, shift)| half << shift).sum();
            tally.counts[..counted]
                .iter_mut()
                .zip(&mut words)
                .for_each(|(count, wins)| *count = wins);
            tally.counts[counted] = games.saturating_sub(tally.games());
            tally
        })
    }
}
