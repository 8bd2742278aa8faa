//! Why a pattern wins, in a sentence or two that are read off the race's automaton.

use super::conway::overlapping;
use crate::game::{Automaton, Game, Move};

const NUMBERS_FROM_TWO: [&str; 11] =
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const NO_OVERLAP: &str = "Neither pattern ends as the other begins, so their odds are only those \
                          of their waiting times, reversed.";

/// Writes the sentences about one race.
struct Explainer<'a> {
    game: &'a Game,
    patterns: &'a [Vec<u8>],
    names: Vec<String>,
    automaton: Automaton,
}

/// A run of symbols after which a player cannot win.
struct DeadEnd {
    sentence: String,
    /// Whether the player can win only at once, so that there is no more to say.
    is_whole_story: bool,
}

/// Explains a race of one pattern, or of two of which the `underdog` is no likelier than the other.
pub(super) fn reason(game: &Game, underdog: usize) -> String {
    let patterns = game.encoded_patterns();
    let names = game.patterns();
    let automaton = Automaton::new(&game.everyone());
    let explainer = Explainer { game, patterns, names, automaton };
    let sentences = if patterns.len() == 1 {
        explainer.of_one()
    } else {
        explainer.of_two(underdog, 1 - underdog)
    };
    sentences.join(" ")
}

impl Explainer<'_> {
    fn spell(&self, symbols: &[u8]) -> String {
        self.game.spelling().spell(symbols)
    }

    fn noun(&self) -> &'static str {
        if self.game.rules().heads().is_some() { "flip" } else { "throw" }
    }

    fn moves(&self, state: usize) -> impl Iterator<Item = Move> {
        (0..self.automaton.symbols() as u8).map(move |symbol| self.automaton.step(state, symbol))
    }

    fn state_after(&self, symbols: &[u8]) -> usize {
        symbols.iter().fold(0, |state, &symbol| self.automaton.step(state, symbol).next)
    }

    /// Whether `player` can still win after this move, given the states that it can win from.
    fn keeps_alive(step: Move, player: usize, is_alive: &[bool]) -> bool {
        step.outcome(2).map_or(is_alive[step.next], |outcome| outcome == player)
    }

    /// Whether `player` can still win from each state. States are added, working back from the
    /// wins, until no more can be.
    fn states_that_can_win(&self, player: usize) -> Vec<bool> {
        let mut is_alive = vec![false; self.automaton.states().len()];
        while let Some(state) = (0..is_alive.len()).rfind(|&state| {
            !is_alive[state]
                && self.moves(state).any(|step| Self::keeps_alive(step, player, &is_alive))
        }) {
            is_alive[state] = true;
        }
        is_alive
    }

    fn of_one(&self) -> Vec<String> {
        let mut sentences = vec![self.self_overlap()];
        if let Some(near_miss) = self.near_misses(&[0]) {
            sentences.push(near_miss);
        }
        sentences
    }

    fn of_two(&self, underdog: usize, favourite: usize) -> Vec<String> {
        for (player, rival) in [(underdog, favourite), (favourite, underdog)] {
            if !self.states_that_can_win(player)[0] {
                let name = &self.names[player];
                let other = &self.names[rival];
                let sentence =
                    format!("{name} cannot win: {other} is inside it, and so never appears later.");
                return vec![sentence];
            }
        }
        let first = match self.dead_end(underdog) {
            Some(DeadEnd { sentence, is_whole_story: true }) => return vec![sentence],
            Some(DeadEnd { sentence, is_whole_story: false }) => sentence,
            None => self
                .ambush(favourite, underdog)
                .or_else(|| self.ambush(underdog, favourite))
                .unwrap_or_else(|| NO_OVERLAP.into()),
        };
        let mut sentences = vec![first];
        if let Some(near_misses) = self.near_misses(&[underdog, favourite]) {
            sentences.push(near_misses);
        }
        sentences
    }

    /// The shortest run after which `player` cannot win, if there is one.
    fn dead_end(&self, player: usize) -> Option<DeadEnd> {
        let is_alive = self.states_that_can_win(player);
        let pattern = &self.patterns[player];
        let name = &self.names[player];
        let windows = || self.automaton.states().iter().zip(&is_alive);
        // Inside the pattern itself, the run could also fall on the way to a win.
        let is_foreign = |run: &[u8]| !pattern.windows(run.len()).any(|own| own == run);
        let (run, _) = windows().find(|(run, is_alive)| !**is_alive && is_foreign(run))?;
        let has_one_way = (0..pattern.len()).all(|done| {
            let moves = self.moves(self.state_after(&pattern[..done]));
            moves.filter(|&step| Self::keeps_alive(step, player, &is_alive)).count() == 1
        });
        let run = match &*self.spell(run) {
            "H" => "an H".into(),
            side @ ("T" | "0" | "1") => format!("a {side}"),
            run => run.into(),
        };
        let count = NUMBERS_FROM_TWO
            .get(pattern.len().wrapping_sub(2))
            .map_or(pattern.len().to_string(), |&word| word.into());
        let only = if has_one_way {
            format!(": it wins only if the first {count} {}s are {name}", self.noun())
        } else {
            String::new()
        };
        let sentence = format!("Once {run} falls, {name} cannot win{only}.");
        Some(DeadEnd { sentence, is_whole_story: has_one_way })
    }

    /// Says how `hunter` ends as `prey` begins, if it does.
    fn ambush(&self, hunter: usize, prey: usize) -> Option<String> {
        let ending = &self.patterns[hunter];
        let start = &self.patterns[prey];
        let shared = overlapping(ending, start)
            .filter(|&shared| shared < ending.len().min(start.len()))
            .max()?;
        let (before, run) = ending.split_at(ending.len() - shared);
        Some(format!(
            "{} has to begin with {}, and if {} fell just before that, {} has already won.",
            self.names[prey],
            self.spell(run),
            self.spell(before),
            self.names[hunter]
        ))
    }

    /// Says where a wrong last symbol leaves each player. That takes a source of two symbols, so
    /// that only one is wrong, and patterns of at least two.
    fn near_misses(&self, players: &[usize]) -> Option<String> {
        let fate = |&player: &usize| {
            let (last, rest) = self.patterns[player].split_last()?;
            let name = &self.names[player];
            let miss = self.automaton.step(self.state_after(rest), 1 - last);
            let kept = overlapping(&[rest, &[1 - last]].concat(), rest).max();
            Some(match (miss.finishers, kept) {
                (1.., _) => format!("loses {name} the game"),
                (_, None) => format!("sends {name} back to nothing"),
                (_, Some(kept)) => format!("leaves {name} with {}", self.spell(&rest[..kept])),
            })
        };
        let are_long = self.patterns.iter().all(|pattern| pattern.len() > 1);
        if self.automaton.symbols() != 2 || !are_long {
            return None;
        }
        let fates: Vec<String> = players.iter().map(fate).collect::<Option<_>>()?;
        Some(format!("A miss on the last {} {}.", self.noun(), fates.join(", and ")))
    }

    /// Says whether a lone pattern overlaps itself, which is what makes its wait longer.
    fn self_overlap(&self) -> String {
        let pattern = &self.patterns[0];
        let name = &self.names[0];
        match overlapping(pattern, pattern).filter(|&shared| shared < pattern.len()).max() {
            Some(shared) => format!(
                "{name} ends as it begins, with {}, so its appearances come in clumps \
                 and the first takes longer.",
                self.spell(&pattern[..shared])
            ),
            None => format!("{name} cannot overlap itself, so it waits just 1 over its chance."),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{exact::Blackboard, game::Game};

    #[test]
    fn each_kind_of_race_gets_its_own_reason() {
        for (patterns, reason) in [
            (
                "HHH THH",
                "Once a T falls, HHH cannot win: it wins only if the first three flips are HHH.",
            ),
            (
                "HT TT",
                "Once an H falls, TT cannot win: it wins only if the first two flips are TT.",
            ),
            (
                "HHT HTT",
                "Once HH falls, HTT cannot win. A miss on the last flip leaves HTT with H, and leaves HHT with HH.",
            ),
            (
                "HTHH THTH",
                "HTHH has to begin with HTH, and if T fell just before that, THTH has already won.",
            ),
            ("HH THH", "THH cannot win: HH is inside it"),
            ("HHH TTT", "Neither pattern ends as the other begins"),
            ("HTH", "HTH ends as it begins, with H, so"),
            (
                "HHT",
                "HHT cannot overlap itself, so it waits just 1 over its chance. A miss on the last flip leaves HHT with HH.",
            ),
        ] {
            let found = Blackboard::new(&Game::new(patterns.split(' ')).unwrap()).unwrap().reason;
            assert!(found.starts_with(reason), "{found}");
        }
    }
}
