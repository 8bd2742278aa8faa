//! The rolling-window matcher. It defines what every score means; faster code must agree with it.

use super::{RaceSpec, Score, WILDCARD};
use crate::numbers::masks::set_bits;

/// The last 64 symbols, newest in bit 0. Word `k` holds bit `k` of each symbol's number.
type Window = [u64; 6];

fn shift_in(window: &mut [u64], symbol: u8) {
    for (bit, word) in window.iter_mut().enumerate() {
        *word = *word << 1 | u64::from(symbol >> bit & 1);
    }
}

/// A pattern, in the form that a window is compared with.
#[derive(Clone, Debug)]
struct Target {
    /// The window just after the pattern has appeared.
    window: Window,
    /// A bit for each place in the window where the pattern names a symbol.
    named: u64,
    length: u64,
    player: usize,
    /// The coin that the player watches.
    coin: usize,
}

impl Target {
    fn new(pattern: &[u8], player: usize, coin: usize) -> Self {
        let mut window = Window::default();
        let mut named = 0;
        for &symbol in pattern {
            shift_in(&mut window, symbol);
            named = named << 1 | u64::from(symbol != WILDCARD);
        }
        Self { window, named, length: pattern.len() as u64, player, coin }
    }
}

/// Follows one game, a symbol at a time.
#[derive(Clone, Debug)]
pub(crate) struct Scorer {
    score: Score,
    targets: Vec<Target>,
    /// The bits in a symbol's number, each of which takes a word of a window.
    words_in_use: usize,
    /// One for each coin.
    windows: Vec<Window>,
    /// How many steps there have been since the windows were last emptied. Older symbols cannot
    /// match, even a wildcard.
    pile: u64,
    points: Vec<u64>,
    tricks: u64,
}

impl Scorer {
    pub fn new(race: &RaceSpec) -> Self {
        let coins = race.coin_of_each_player();
        let target =
            |(pattern, &player): (&&[u8], &usize)| Target::new(pattern, player, coins[player]);
        Self {
            score: race.rules.score(),
            targets: race.patterns.iter().zip(&race.owners).map(target).collect(),
            words_in_use: (race.rules.symbol_count() - 1).ilog2() as usize + 1,
            windows: vec![Window::default(); race.coins()],
            pile: 0,
            points: vec![0; race.players()],
            tricks: 0,
        }
    }

    /// Begins a new game.
    pub fn restart(&mut self) {
        self.points.fill(0);
        self.pile = 0;
        self.tricks = 0;
    }

    /// [`Self::push_each`], where all players watch one coin.
    pub fn push(&mut self, symbol: u8) -> u64 {
        self.push_each(&[symbol])
    }

    /// Takes the next symbol of each coin, and returns a bit for each player who completes a pattern.
    pub fn push_each(&mut self, symbols: &[u8]) -> u64 {
        if self.is_decided() {
            return 0;
        }
        for (window, &symbol) in self.windows.iter_mut().zip(symbols) {
            shift_in(&mut window[..self.words_in_use], symbol);
        }
        self.pile += 1;
        let mut finishers = 0u64;
        for target in &self.targets {
            finishers |= u64::from(self.is_complete(target, self.pile)) << target.player;
        }
        if finishers != 0 {
            self.award(finishers);
        }
        finishers
    }

    /// Whether the latest symbols are `target`'s, of which `pile` may be used.
    #[inline]
    fn is_complete(&self, target: &Target, pile: u64) -> bool {
        let window = &self.windows[target.coin][..self.words_in_use];
        let differs = window.iter().zip(&target.window).fold(0, |bits, (a, b)| bits | (a ^ b));
        pile >= target.length && differs & target.named == 0
    }

    /// [`Self::push_each`], giving each player who finishes with the length of their longest pattern
    /// that is complete.
    pub fn push_and_measure(&mut self, symbols: &[u8]) -> Vec<(usize, usize)> {
        let pile = self.pile + 1;
        let finishers = set_bits(self.push_each(symbols));
        let longest = |player: usize| {
            let own = self.targets.iter().filter(|target| target.player == player);
            let complete = own.filter(|target| self.is_complete(target, pile));
            complete.map(|target| target.length as usize).max().unwrap_or(0)
        };
        finishers.map(|player| (player, longest(player))).collect()
    }

    fn award(&mut self, finishers: u64) {
        let worth = match self.score {
            Score::First | Score::Tricks => 1,
            Score::Cards => self.pile,
            Score::Matches => {
                self.tricks += u64::from(finishers.count_ones());
                for player in set_bits(finishers) {
                    self.points[player] += 1;
                }
                // Matches may overlap, so the pile is kept.
                return;
            }
        };
        if let Some(taker) = sole_player(finishers) {
            self.points[taker] += worth;
        }
        self.tricks += 1;
        self.pile = 0;
    }

    /// Whether later symbols no longer matter.
    pub fn is_decided(&self) -> bool {
        !self.score.plays_on() && self.tricks > 0
    }

    pub fn points(&self) -> &[u64] {
        &self.points
    }

    pub fn tricks(&self) -> u64 {
        self.tricks
    }

    /// The winner's number, or the number of players for a draw.
    pub fn outcome(&self) -> usize {
        sole_top(&self.points).unwrap_or(self.points.len())
    }
}

/// The one player in a set of players, if there is just one.
pub(crate) fn sole_player(players: u64) -> Option<usize> {
    players.is_power_of_two().then(|| players.trailing_zeros() as usize)
}

/// The player with the top score, unless it is shared. A lone player wins by scoring at all.
pub(crate) fn sole_top<T: Ord + Default>(points: &[T]) -> Option<usize> {
    let top = points.iter().max()?;
    if points.len() == 1 && *top == T::default() {
        return None;
    }
    let mut leaders = (0..points.len()).filter(|&player| points[player] == *top);
    let first = leaders.next();
    if leaders.next().is_some() { None } else { first }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Setup;

    fn play(patterns: &[&str], score: Score, flips: &str) -> (Vec<u64>, u64, usize) {
        let game = Setup::new().flips(flips.len()).score(score).race(patterns).unwrap();
        let mut scorer = Scorer::new(&game.everyone());
        for symbol in game.spelling().read(flips).unwrap() {
            scorer.push(symbol);
        }
        (scorer.points().to_vec(), scorer.tricks(), scorer.outcome())
    }

    #[test]
    fn each_score_counts_its_own_way() {
        assert_eq!(play(&["HH", "HT"], Score::Matches, "THHHT"), (vec![2, 1], 3, 0));
        assert_eq!(play(&["HH", "HT"], Score::Tricks, "THHHT"), (vec![1, 1], 2, 2));
        assert_eq!(play(&["HH", "HT"], Score::Cards, "THHHTT"), (vec![3, 2], 2, 0));
        assert_eq!(play(&["HH", "HT"], Score::First, "THTHH"), (vec![0, 1], 1, 1));
    }

    #[test]
    fn nobody_takes_a_pile_that_two_patterns_end_together() {
        assert_eq!(play(&["HH", "THH"], Score::Cards, "THHHH"), (vec![2, 0], 2, 0));
        assert_eq!(play(&["HH", "THH"], Score::First, "THHHH"), (vec![0, 0], 1, 2));
    }

    #[test]
    fn a_lone_pattern_wins_only_if_it_appears() {
        assert_eq!(play(&["HH"], Score::Matches, "THHHT"), (vec![2], 2, 0));
        assert_eq!(play(&["HH"], Score::Tricks, "THTHT"), (vec![0], 0, 1));
    }

    #[test]
    fn a_player_scores_once_at_a_step_however_many_patterns_appear() {
        assert_eq!(play(&["HH+THH+?H", "TT"], Score::Matches, "THHTT"), (vec![2, 1], 3, 0));
        assert_eq!(play(&["HH+THH", "TT"], Score::Cards, "THHTT"), (vec![3, 2], 2, 0));
    }

    #[test]
    fn a_wildcard_needs_a_symbol_since_the_last_trick() {
        assert_eq!(play(&["?H", "TTT"], Score::Tricks, "HHHTH"), (vec![2, 0], 2, 0));
        assert_eq!(play(&["?H", "TTT"], Score::Matches, "HHHTH"), (vec![3, 0], 3, 0));
    }

    #[test]
    fn with_own_coins_a_trick_empties_every_window() {
        let setup = Setup::new().own_coins(true).flips(5).score(Score::Cards);
        let game = setup.race(["HH", "HH"]).unwrap();
        let mut scorer = Scorer::new(&game.everyone());
        let steps = [[1, 0], [1, 1], [0, 1], [1, 0], [1, 1]];
        assert_eq!(steps.map(|symbols| scorer.push_each(&symbols)), [0, 1, 0, 0, 1]);
        assert_eq!(scorer.points(), [5, 0]);
    }

    #[test]
    fn a_shared_top_score_is_a_draw() {
        assert_eq!(play(&["HH", "HT", "TT"], Score::Tricks, "HHHTTT"), (vec![1, 1, 1], 3, 3));
    }
}
