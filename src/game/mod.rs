//! What is played: rules, patterns and who has won. No randomness and no I/O.

mod automaton;
pub(crate) mod faces;
mod fingerprint;
mod markov;
mod pattern_tree;
mod race_spec;
mod rules;
mod scorer;
mod setup;
mod source;
mod source_kind;
mod spelling;
#[cfg(test)]
pub(crate) mod testing;
mod wording;

use std::fmt;

pub(crate) use automaton::{Automaton, Move};
pub(crate) use fingerprint::{Fingerprint, LONGEST_FINGERPRINT};
pub(crate) use race_spec::{RaceSpec, WILDCARD};
pub use rules::{Rules, Score};
pub(crate) use scorer::{Scorer, sole_player, sole_top};
pub use setup::Setup;
pub use source::Source;
pub(crate) use source_kind::{SourceKind, ThrowWeights, Weights};
#[cfg(feature = "reports")]
pub(crate) use spelling::latin_side;
pub(crate) use spelling::{SIDES, Spelling};
#[cfg(feature = "reports")]
pub(crate) use wording::with_commas;
pub(crate) use wording::{brief_name, times};

use crate::{error::Result, numbers::fraction::Fraction};

/// Rules and patterns: one race among all the patterns, a table with a race for each pair, or a
/// sweep with a race for each bias of a coin or each number of flips.
///
/// ```
/// let game = penney::Game::new(["hhh", "thh"])?;
/// assert_eq!(game.patterns(), ["HHH", "THH"]);
/// assert_eq!(game.to_string(), "HHH v THH on a fair coin; first to appear wins");
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    spelling: Spelling,
    /// As symbols' numbers, which `spelling` turns back into text.
    patterns: Vec<Vec<u8>>,
    /// The player whose each pattern is, in rising order. In a table, each pattern is a player.
    owners: Vec<usize>,
    arrangement: Arrangement,
}

/// How a game's patterns are arranged into races.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Arrangement {
    /// All the patterns race together.
    OneRace,
    /// Each pair of patterns has a race of its own.
    Table,
    /// All the patterns race once under each of these rules. The game's own rules are the first.
    BiasSweep(Vec<Rules>),
    /// The same, for rules that differ only in their flips.
    FlipsSweep(Vec<Rules>),
}

impl Game {
    /// A race on an endless fair coin or, spelled `R/B`, a deck of 52. [`Setup`] makes the others.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`](crate::Error::Invalid) if a pattern is misspelled, too long or given
    /// twice, or if there are no patterns or too many.
    pub fn new<P: AsRef<str>>(patterns: impl IntoIterator<Item = P>) -> Result<Self> {
        Setup::new().race(patterns)
    }

    /// The source, horizon and score.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Each player's pattern as it was spelled, upper-cased, or with commas between long faces.
    /// Several have a plus between them. A table's are in alphabetical order.
    pub fn patterns(&self) -> Vec<String> {
        (0..self.player_count()).map(|player| self.name_of(player)).collect()
    }

    /// How many symbols each player's pattern has; of several, the longest.
    pub fn pattern_lengths(&self) -> Vec<usize> {
        let everyone = self.everyone();
        (0..self.player_count()).map(|player| everyone.alone(player).longest()).collect()
    }

    /// What can fall, as it is spelled: heads or red first, or a die's faces in their order.
    pub fn symbols(&self) -> Vec<String> {
        let two_sides = || vec![self.spelling.spell(&[1]), self.spelling.spell(&[0])];
        self.rules.source().faces().unwrap_or_else(two_sides)
    }

    /// Whether every pair of patterns races apart.
    pub fn is_table(&self) -> bool {
        self.arrangement == Arrangement::Table
    }

    /// The chance of heads in each race of a sweep, rising; `None` for any other game.
    pub fn biases(&self) -> Option<Vec<&Fraction>> {
        let Arrangement::BiasSweep(steps) = &self.arrangement else { return None };
        steps.iter().map(Rules::heads).collect()
    }

    /// The flips in each race of a sweep of those, rising; `None` for any other game.
    pub fn swept_flips(&self) -> Option<Vec<usize>> {
        let Arrangement::FlipsSweep(steps) = &self.arrangement else { return None };
        steps.iter().map(Rules::horizon).collect()
    }

    /// All who have patterns, even in a table.
    pub(crate) fn player_count(&self) -> usize {
        self.owners.last().map_or(0, |last| last + 1)
    }

    /// [`Self::patterns`], with long lists of them cut short.
    pub(crate) fn brief_names(&self) -> Vec<String> {
        self.patterns().iter().map(|name| brief_name(name)).collect()
    }

    /// One of [`Self::patterns`].
    pub(crate) fn name_of(&self, player: usize) -> String {
        self.spelling.spell_player(self.patterns_of(player))
    }

    fn patterns_of(&self, player: usize) -> &[Vec<u8>] {
        let start_of = |player: usize| self.owners.partition_point(|&owner| owner < player);
        &self.patterns[start_of(player)..start_of(player + 1)]
    }

    /// Each player's patterns, in an order that does not depend on how they were typed.
    fn sorted_patterns(&self) -> Vec<Vec<&[u8]>> {
        let everyone = self.everyone();
        (0..self.player_count()).map(|player| everyone.sorted_patterns_of(player)).collect()
    }

    pub(crate) fn is_one_race(&self) -> bool {
        self.arrangement == Arrangement::OneRace
    }

    pub(crate) fn is_sweep(&self) -> bool {
        self.sweep_rules().is_some()
    }

    /// Whether the game asks only if its one pattern appears before the end.
    pub(crate) fn is_solitaire(&self) -> bool {
        self.player_count() == 1 && self.rules.horizon().is_some()
    }

    fn sweep_rules(&self) -> Option<&[Rules]> {
        match &self.arrangement {
            Arrangement::BiasSweep(steps) | Arrangement::FlipsSweep(steps) => Some(steps),
            Arrangement::OneRace | Arrangement::Table => None,
        }
    }

    /// Each race, as a game of its own.
    pub(crate) fn race_games(&self) -> impl Iterator<Item = Self> {
        self.races().map(|race| Self {
            rules: race.rules.clone(),
            spelling: self.spelling.clone(),
            patterns: race.patterns.iter().map(|pattern| pattern.to_vec()).collect(),
            owners: race.owners,
            arrangement: Arrangement::OneRace,
        })
    }

    /// The endless race that is nearest to one of the game's tricks. A deck becomes a coin with its
    /// share of red.
    pub(crate) fn as_one_trick(&self) -> Self {
        let rules = match self.rules.source_kind() {
            SourceKind::Deck { red, black } => {
                self.rules.made_endless().with_heads(Fraction::new(red, red + black))
            }
            SourceKind::Independent(_) | SourceKind::Markov(_) => self.rules.made_endless(),
        };
        Self { rules, ..self.clone() }
    }

    pub(crate) fn spelling(&self) -> &Spelling {
        &self.spelling
    }

    /// All the players' patterns, as symbols.
    pub(crate) fn encoded_patterns(&self) -> &[Vec<u8>] {
        &self.patterns
    }

    /// A coin's or deck's two sides, as [`Setup::symbols`] takes them; `None` on a die.
    #[cfg(feature = "reports")]
    pub(crate) fn sides(&self) -> Option<String> {
        if self.rules.source().faces().is_some() {
            return None;
        }
        let sides: Vec<u8> = (0..2).flat_map(|rank| self.spelling.nth_pattern(1, rank)).collect();
        Some(self.spelling.spell(&sides))
    }

    pub(crate) fn race_count(&self) -> usize {
        let players = self.player_count();
        match &self.arrangement {
            Arrangement::OneRace => 1,
            Arrangement::Table => players * (players - 1) / 2,
            Arrangement::BiasSweep(steps) | Arrangement::FlipsSweep(steps) => steps.len(),
        }
    }

    pub(crate) fn players_in_a_race(&self) -> usize {
        if self.is_table() { 2 } else { self.player_count() }
    }

    /// The numbers of the players in each race. A table's go (0, 1), (0, 2), ..., (1, 2), ...
    pub(crate) fn lineups(&self) -> Box<dyn Iterator<Item = Vec<usize>> + Send> {
        let count = self.player_count();
        if self.is_table() {
            Box::new((0..count).flat_map(move |a| (a + 1..count).map(move |b| vec![a, b])))
        } else {
            Box::new(std::iter::repeat_n((0..count).collect(), self.race_count()))
        }
    }

    /// Where the race of patterns `a` and `b` comes in a table.
    pub(crate) fn race_number(&self, a: usize, b: usize) -> usize {
        let low = a.min(b);
        let high = a.max(b);
        // Each pattern before `low` has had a race with every pattern after it.
        low * (2 * self.patterns.len() - low - 1) / 2 + (high - low - 1)
    }

    /// The race among the players of these numbers, under the game's own rules.
    pub(crate) fn race(&self, lineup: &[usize]) -> RaceSpec<'_> {
        let mut patterns = Vec::new();
        let mut owners = Vec::new();
        for (place, &player) in lineup.iter().enumerate() {
            patterns.extend(self.patterns_of(player).iter().map(Vec::as_slice));
            owners.resize(patterns.len(), place);
        }
        RaceSpec { rules: &self.rules, patterns, owners }
    }

    /// Every race, in the order of [`Self::lineups`]. In a sweep each has its own rules.
    pub(crate) fn races(&self) -> impl Iterator<Item = RaceSpec<'_>> {
        let rules = self.sweep_rules().unwrap_or(std::slice::from_ref(&self.rules)).iter().cycle();
        self.lineups().zip(rules).map(|(lineup, rules)| RaceSpec { rules, ..self.race(&lineup) })
    }

    /// All the patterns together, which is the first race of a game that is not a table.
    pub(crate) fn everyone(&self) -> RaceSpec<'_> {
        let patterns = self.patterns.iter().map(Vec::as_slice).collect();
        RaceSpec { rules: &self.rules, patterns, owners: self.owners.clone() }
    }

    /// Where each of our players comes in `other`, if it is this game up to spelling and order.
    pub(crate) fn places_in(&self, other: &Self) -> Option<Vec<usize>> {
        let alike = self.rules.plays_like(&other.rules)
            && self.arrangement == other.arrangement
            && self.player_count() == other.player_count();
        if !alike {
            return None;
        }
        // With own coins two players may be alike, so each of theirs is matched only once.
        let mut unmatched = Vec::from_iter(other.sorted_patterns().into_iter().map(Some));
        let place = |ours| {
            let place = unmatched.iter().position(|theirs| theirs.as_ref() == Some(&ours))?;
            unmatched[place] = None;
            Some(place)
        };
        self.sorted_patterns().into_iter().map(place).collect()
    }

    /// The game in words, with `source` as the words for its source.
    pub(crate) fn in_words_on(&self, source: &str) -> String {
        let players = match self.player_count() {
            _ if self.is_table() => format!("Every pair of length {}", self.patterns[0].len()),
            ..=4 => self.brief_names().join(" v "),
            players => format!("{players} players"),
        };
        let aim = if self.is_solitaire() {
            "it wins if it appears".into()
        } else {
            self.rules.score().in_words()
        };
        let how_often = match self.swept_flips().as_deref() {
            Some([from, .., to]) => Some(format!("n times, for each n from {from} to {to}")),
            _ => self.rules.flips().map(wording::times),
        };
        format!("{players} on {}; {aim}", wording::throws(&self.rules, source, how_often))
    }
}

impl fmt::Display for Game {
    /// The game in words, such as "HHH v THH on a fair coin; first to appear wins".
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = match self.biases().as_deref() {
            Some(all @ [from, .., to]) => {
                format!(
                    "a coin at each of {} biases in turn, with heads at {from} to {to}",
                    all.len()
                )
            }
            _ => wording::source(&self.rules),
        };
        out.write_str(&self.in_words_on(&source))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_names_the_same_symbols() {
        for text in ["HTH", "hth", "101", "正反正", "H-T-H", "h,t,h", "H T H", " H, T, H "] {
            assert_eq!(Game::new([text]).unwrap().encoded_patterns(), [[1, 0, 1]], "{text}");
        }
        for pair in [["rbr", "bbr"], ["红黑红", "黑黑红"]] {
            let game = Game::new(pair).unwrap();
            assert_eq!(game.encoded_patterns(), [[1, 0, 1], [0, 0, 1]]);
            assert_eq!(game.rules().source(), &Source::Deck { red: 26, black: 26 });
        }
    }

    #[test]
    fn a_die_takes_its_faces_literally() {
        let die = Setup::new().source(Source::fair_die("aA-R"));
        assert_eq!(
            die.race(["a-A", "R,a"]).unwrap().encoded_patterns(),
            [vec![0, 2, 1], vec![3, 0]]
        );
    }

    #[test]
    fn a_table_is_alphabetical_and_numbers_its_races_in_order() {
        assert_eq!(Setup::new().table(2).unwrap().patterns(), ["HH", "HT", "TH", "TT"]);
        let table = Setup::new().symbols("RB").table(3).unwrap();
        assert_eq!(table.patterns()[..2], ["BBB", "BBR"]);
        for (number, lineup) in table.lineups().enumerate() {
            assert_eq!(table.race_number(lineup[1], lineup[0]), number);
        }
    }

    #[test]
    fn spelling_and_order_do_not_make_a_different_game() {
        let game = Game::new(["HHH", "THH"]).unwrap();
        assert_eq!(game.places_in(&Game::new(["011", "111"]).unwrap()), Some(vec![1, 0]));
        assert_eq!(game.places_in(&Game::new(["HHH", "THT"]).unwrap()), None);
        assert_eq!(game.places_in(&Game::new(["RRR", "BRR"]).unwrap()), None);
    }
}
