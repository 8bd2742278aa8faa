//! Why a pattern wins, in a few sentences that are read off the race's automaton and its overlaps.
//!
//! By Conway's formula, A is the favourite if (BB - AA) + (AB - BA) is above 0. The first part is how
//! much sooner A comes alone, and the second how much better it lies in ambush for B. A part is given
//! as a reason only if it is on the favourite's side.

use std::cmp::Ordering;

use dashu_ratio::RBig;

use super::{ConwaySolver, conway::overlapping};
use crate::{
    game::{Automaton, Game, Move},
    numbers::fraction::Fraction,
};

const NUMBERS_FROM_TWO: [&str; 11] =
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const NO_OVERLAP: &str = "Neither pattern ends as the other begins, so their odds are only those \
                          of their waiting times, reversed.";
/// A longer fraction than this is given as a decimal.
const LONGEST_FRACTION: usize = 9;

/// Writes the sentences about one race.
struct Explainer<'a> {
    game: &'a Game,
    patterns: &'a [Vec<u8>],
    names: Vec<String>,
    automaton: Automaton,
    solver: ConwaySolver,
    is_one_trick: bool,
}

/// A run of symbols after which a player cannot win.
struct DeadEnd {
    sentence: String,
    /// Whether the player can win only at once, so that there is no more to say.
    is_whole_story: bool,
}

/// What a wrong last symbol does to a player.
enum Miss {
    Loses,
    /// So many symbols of the pattern are still matched.
    Keeps(usize),
}

/// Explains an endless race of one pattern or two. If it `is_one_trick` of a longer game, that game's
/// favourite may be the other.
pub(super) fn reason(game: &Game, is_one_trick: bool) -> String {
    let patterns = game.encoded_patterns();
    let names = game.patterns();
    let automaton = Automaton::new(&game.everyone());
    let solver = ConwaySolver::new(game.rules());
    let explainer = Explainer { game, patterns, names, automaton, solver, is_one_trick };
    if patterns.len() == 1 { explainer.of_one() } else { explainer.of_two() }.join(" ")
}

fn briefly(number: RBig) -> String {
    let number = Fraction(number);
    match number.to_f64() {
        _ if number.to_string().len() <= LONGEST_FRACTION => number.to_string(),
        value @ ..1e6 => format!("about {value:.2}"),
        value if value.is_finite() => format!("about {value:.2e}"),
        _ => "more than 1e308".into(),
    }
}

impl Explainer<'_> {
    fn spell(&self, symbols: &[u8]) -> String {
        self.game.spelling().spell(symbols)
    }

    fn noun(&self) -> &'static str {
        match self.game.rules().heads() {
            Some(_) if self.game.spelling().means_cards() => "card",
            Some(_) => "flip",
            None => "throw",
        }
    }

    /// Conway's leading number, in the units in which a pattern's own is its waiting time.
    fn overlap(&self, ending: usize, start: usize) -> RBig {
        self.solver.overlap(&self.patterns[ending], &self.patterns[start])
    }

    /// The two parts of `player`'s edge over `rival`: coming sooner alone, and lying in ambush.
    fn edge(&self, player: usize, rival: usize) -> (RBig, RBig) {
        let sooner = self.overlap(rival, rival) - self.overlap(player, player);
        let ambushing = self.overlap(player, rival) - self.overlap(rival, player);
        (sooner, ambushing)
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

    fn of_two(&self) -> Vec<String> {
        for (player, rival) in [(0, 1), (1, 0)] {
            if !self.states_that_can_win(player)[0] {
                let name = &self.names[player];
                let other = &self.names[rival];
                return vec![
                    format!("{name} cannot win: {other} is inside it, and so never appears later."),
                    self.conclusion(rival),
                ];
            }
        }
        let (sooner, ambushing) = self.edge(0, 1);
        let favourite = match (&sooner + &ambushing).cmp(&RBig::ZERO) {
            Ordering::Greater => 0,
            Ordering::Less => 1,
            Ordering::Equal => return self.of_an_even_race(),
        };
        let mut sentences = self.for_the_favourite(favourite, 1 - favourite);
        sentences.push(self.conclusion(favourite));
        sentences
    }

    fn conclusion(&self, favourite: usize) -> String {
        let scope = if self.is_one_trick { " in that race" } else { "" };
        format!("So {} is the favourite{scope}.", self.names[favourite])
    }

    fn for_the_favourite(&self, favourite: usize, underdog: usize) -> Vec<String> {
        let mut sentences = match self.dead_end(underdog) {
            Some(DeadEnd { sentence, is_whole_story: true }) => return vec![sentence],
            Some(DeadEnd { sentence, is_whole_story: false }) => vec![sentence],
            None => self.advantages(favourite, underdog),
        };
        if self.progress_after_a_miss(favourite) > self.progress_after_a_miss(underdog) {
            sentences.extend(self.near_misses(&[underdog, favourite]));
        }
        sentences
    }

    /// The ways in which `player` has the better of `rival`, the weightier first.
    fn advantages(&self, player: usize, rival: usize) -> Vec<String> {
        let (sooner, ambushing) = self.edge(player, rival);
        let wait = (sooner > RBig::ZERO).then(|| {
            let [own, other] = [player, rival].map(|each| briefly(self.overlap(each, each)));
            let plural = if own == "1" { "" } else { "s" };
            format!(
                "Alone, {} comes sooner: after {own} {}{plural} on average, against {other} for {}.",
                self.names[player],
                self.noun(),
                self.names[rival]
            )
        });
        let ambush = self.ambush(player, rival).filter(|_| ambushing > RBig::ZERO);
        let in_order = if ambushing > sooner { [ambush, wait] } else { [wait, ambush] };
        let mut sentences = Vec::from_iter(in_order.into_iter().flatten());
        if self.overlap(player, rival).is_zero() && self.overlap(rival, player).is_zero() {
            sentences.insert(0, NO_OVERLAP.into());
        }
        sentences
    }

    fn of_an_even_race(&self) -> Vec<String> {
        let mut sentences = [self.advantages(0, 1), self.advantages(1, 0)].concat();
        sentences.dedup();
        let conclusion = if self.overlap(0, 0) == self.overlap(1, 1) {
            "Alone, both wait equally long, and neither gains more by ending as the other begins. \
             So the race is even."
        } else {
            "The two advantages cancel exactly, so the race is even."
        };
        sentences.push(conclusion.into());
        sentences
    }

    /// `None` unless the source has two symbols, so that only one is wrong.
    fn miss(&self, player: usize) -> Option<Miss> {
        let pattern = &self.patterns[player];
        let (last, rest) = pattern.split_last().filter(|_| self.automaton.symbols() == 2)?;
        if self.automaton.step(self.state_after(rest), 1 - last).finishers != 0 {
            return Some(Miss::Loses);
        }
        Some(Miss::Keeps(overlapping(&[rest, &[1 - last]].concat(), rest).max().unwrap_or(0)))
    }

    /// The share of its pattern that `player` keeps after a wrong last flip; `None` if that loses the
    /// game, or on a die.
    fn progress_after_a_miss(&self, player: usize) -> Option<f64> {
        match self.miss(player)? {
            Miss::Loses => None,
            Miss::Keeps(kept) => Some(kept as f64 / self.patterns[player].len() as f64),
        }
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

    /// Says where a wrong last symbol leaves each player. That takes patterns of at least two symbols.
    fn near_misses(&self, players: &[usize]) -> Option<String> {
        let fate = |&player: &usize| {
            let name = &self.names[player];
            Some(match self.miss(player)? {
                Miss::Loses => format!("loses {name} the game"),
                Miss::Keeps(0) => format!("sends {name} back to nothing"),
                Miss::Keeps(kept) => {
                    format!("leaves {name} with {}", self.spell(&self.patterns[player][..kept]))
                }
            })
        };
        if self.patterns.iter().any(|pattern| pattern.len() < 2) {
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
    use crate::{Blackboard, Game, Record, Setup, Source};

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
            ("HHH HTT", "Alone, HTT comes sooner: after 8 flips on average, against 14 for HHH."),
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

    #[test]
    fn a_reason_names_the_favourite_and_argues_only_for_it() {
        for heads in ["1/2", "9/10"] {
            let setup = Setup::new().source(Source::Coin { heads: heads.parse().unwrap() });
            let patterns = [2, 3, 4].map(|length| setup.table(length).unwrap().patterns()).concat();
            for (a, b) in patterns.iter().flat_map(|a| patterns.iter().map(move |b| (a, b))) {
                let Ok(game) = setup.race([a, b]) else { continue };
                let reason = Blackboard::new(&game).unwrap().reason;
                let players = Record::exact(game).unwrap().race().players;
                if players[0].exact == players[1].exact {
                    assert!(reason.ends_with("the race is even."), "{a} v {b}: {reason}");
                } else if players[0].exact > players[1].exact {
                    let for_b = [
                        format!(" {b} has already won"),
                        format!(" {b} comes sooner"),
                        format!(" {a} cannot win"),
                    ];
                    let conclusion = format!(". So {a} is the favourite.");
                    assert!(reason.ends_with(&conclusion), "{a} v {b}: {reason}");
                    assert!(!for_b.iter().any(|words| reason.contains(words)), "{reason}");
                }
            }
        }
    }
}
