use crate::{
    game::{Automaton, RaceSpec},
    sim::{Bins, RaceTally},
};

/// Plays an endless race along one stream, game after game. Its state carries from one buffer to
/// the next, so only the very last, unfinished game is dropped.
pub(crate) struct StreamedRace {
    /// For each state and symbol: where the next state's entries start, and the outcome plus one.
    moves: Vec<(u32, u8)>,
    bins: Option<Bins>,
    state: usize,
    length: u64,
    games: u64,
    pub tally: RaceTally,
}

impl StreamedRace {
    pub fn new(race: &RaceSpec, bins: Option<Bins>) -> Self {
        let (automaton, symbols) = (Automaton::new(race), race.rules.symbol_count());
        let entry = |at: usize| {
            let step = automaton.step(at / symbols, (at % symbols) as u8);
            let ending = step.outcome(race.players()).map_or(0, |outcome| outcome as u8 + 1);
            ((step.next * symbols) as u32, ending)
        };
        let moves = (0..automaton.states().len() * symbols).map(entry).collect();
        Self {
            moves,
            bins,
            state: 0,
            length: 0,
            games: 0,
            tally: RaceTally::empty(race.players(), bins),
        }
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    /// The symbols of the game that is under way.
    pub fn unfinished(&self) -> u64 {
        self.length
    }

    /// Plays until `games` have been played in all, and returns the symbols left over.
    pub fn play<'a>(&mut self, mut symbols: &'a [u8], games: u64) -> &'a [u8] {
        while self.games < games
            && let [symbol, rest @ ..] = symbols
        {
            let (next, ending) = self.moves[self.state + usize::from(*symbol)];
            (self.state, symbols) = (next as usize, rest);
            self.length += 1;
            if ending != 0 {
                self.tally.add_game(
                    usize::from(ending - 1),
                    std::mem::take(&mut self.length),
                    self.bins,
                );
                self.games += 1;
            }
        }
        symbols
    }
}
