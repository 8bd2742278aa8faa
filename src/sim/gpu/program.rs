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

/// The words that a unit's quota takes up: its `unstarted` games and its `live` lanes.
const QUOTA_WORDS: [&str; 3] = ["unstarted", "live.x", "live.y"];

/// The outcomes of one race, as the shader counts them.
#[derive(Clone, Copy, Debug)]
struct CountedRace {
    players: usize,
    /// How many players, from the first, have their wins counted. The games left over go to the
    /// next outcome.
    counted: usize,
}

/// The shader's `main` loads a unit's state, plays `dispatch.rounds` rounds, and stores it again.
/// A round finds the generators `fixed` and `spare`, the `unstarted` games, and the `live` lanes.
#[derive(Debug, Default)]
pub(super) struct Program {
    /// Functions and constants of this game's own.
    pub helpers: String,
    /// The WGSL of one round.
    round: String,
    /// The declarations that go before the first round.
    variables: Vec<String>,
    /// The stored 32-bit words that the host reads back.
    results: Vec<String>,
    /// The game's own stored words that only the shader needs.
    kept: Vec<String>,
    races: Vec<CountedRace>,
    /// Whether the first 64 games are started before the first round.
    pub starts_live: bool,
    /// Upper estimates, by which dispatches are kept short.
    pub operations_per_round: usize,
    pub iterations_per_round: usize,
}

impl Program {
    pub fn line(&mut self, line: String) {
        self.round += &line;
        self.round.push('\n');
    }

    /// Declares a word, starting at 0, that is kept from round to round.
    pub fn keep(&mut self, name: &str) {
        self.variables.push(format!("var {name} = NONE;"));
        self.kept.extend([format!("{name}.x"), format!("{name}.y")]);
    }

    /// Declares the results of race `r`: `total_r`, and `wins_r_p` for the first `counted` players.
    pub fn add_race(&mut self, players: usize, counted: usize) {
        let race = self.races.len();
        self.races.push(CountedRace { players, counted });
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
    ///
    /// A lane has a prefix of a pattern if it had the prefix one shorter, and the symbol is the
    /// next. For HTH, `prefix_2 = prefix_1 & tails` and `done = prefix_2 & heads`. Longer prefixes
    /// are updated first, so that each reads the step before, and a game's end clears them all.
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

    /// The names of all the 32-bit words of a unit's state, in the order in which they are stored.
    fn words(&self) -> Vec<String> {
        let mut words = self.results.clone();
        for generator in ["fixed", "spare"] {
            words.extend(GENERATOR_WORDS.map(|word| format!("{generator}.{word}")));
        }
        words.extend(QUOTA_WORDS.map(String::from));
        words.extend_from_slice(&self.kept);
        words
    }

    pub fn word_count(&self) -> usize {
        self.words().len()
    }

    pub fn result_count(&self) -> usize {
        self.results.len()
    }

    /// The whole shader.
    pub fn source(&self) -> String {
        let mut load = String::new();
        let mut store = String::new();
        for (at, word) in self.words().iter().enumerate() {
            let slot = format!("state[{at}u * dispatch.units + unit]");
            load += &format!("{word} = {slot};\n");
            store += &format!("{slot} = {word};\n");
        }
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

    /// The stored words of `units` before their first round, up to the quota's. The kept words that
    /// follow are left out, since a new buffer starts as zeros.
    pub fn starting_state(&self, seeds: &Seeds, units: &[Unit]) -> Vec<u32> {
        let first = self.results.len();
        let mut state =
            vec![0; (first + 2 * GENERATOR_WORDS.len() + QUOTA_WORDS.len()) * units.len()];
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
            for (word, at) in words.zip(first..) {
                state[at * units.len() + place] = word;
            }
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
        self.races.iter().map(move |&CountedRace { players, counted }| {
            let mut tally = RaceTally::empty(players, None);
            for (shift, half) in [0, 32].into_iter().zip(&mut words) {
                tally.total += half << shift;
            }
            for (count, wins) in tally.counts[..counted].iter_mut().zip(&mut words) {
                *count = wins;
            }
            tally.counts[counted] = games.saturating_sub(tally.games());
            tally
        })
    }
}
