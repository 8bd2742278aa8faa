//! Any race on coins or dice as one Markov chain: several patterns, wildcards, a memory, own coins.
//!
//! A coin is in a *position*: a state of the automaton of the patterns that watch it, and the row of
//! weights that its next throw has. A *state* of the chain is a position for every coin. For HH v HT
//! on fair coins of their own, a `-` standing for an empty window:
//!
//! | State | On H, H | On H, T | On T, H | On T, T |
//! |---|---|---|---|---|
//! | -, - | to H, H | to H, - | to -, H | to -, - |
//! | H, H | HH wins | a draw | to -, H | HT wins |
//!
//! and likewise for the other two states. This file builds the chain. A game that ends is counted
//! along it by `count`, and an endless race's lengths are stepped along it by `lengths`. The rest of
//! an endless race comes from its linear equations:
//!
//! | File | Job |
//! |---|---|
//! | `values` | Chances and moments, as numbers or formulas. Read this first |
//! | `visits` | The equations, and their solution in whole numbers |
//! | `elimination` | The order in which states are eliminated |
//! | `modular` | The arithmetic, modulo one prime |

mod elimination;
mod modular;
mod values;
mod visits;

use dashu_int::IBig;
use foldhash::HashMap;
pub(super) use values::{
    chances, chances_from_each_state, generating_functions, polynomials, solve,
};

use crate::{
    error::{Fallible, Fault},
    game::{Automaton, Move, RaceSpec},
    limits,
    options::PATTERNS,
};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Position {
    /// A state of the coin's automaton.
    window: usize,
    /// As in [`ThrowWeights`](crate::game::ThrowWeights).
    row: usize,
}

/// One coin or die, with the patterns that watch it.
struct Coin {
    automaton: Automaton,
    /// The automaton's first player is this player of the race.
    first_player: usize,
}

/// The symbols that take one coin from a position to the same place.
struct CoinMove {
    to: Position,
    finishers: u64,
    symbols: Vec<u8>,
    weight: IBig,
}

/// What one throw of every coin does to a state.
pub(super) struct ChainMove {
    /// `next` is a state of the chain. Where the move decides the game, it means nothing.
    pub step: Move,
    /// The move's chance is this over its state's total.
    pub weight: IBig,
}

/// State 0 is the start. There are only the states and moves that can happen.
pub(super) struct Chain {
    pub players: usize,
    /// The moves out of each state.
    pub moves: Vec<Vec<ChainMove>>,
    /// For each state, the sum of its moves' weights.
    pub totals: Vec<IBig>,
    /// For each state, each coin's position.
    states: Vec<Vec<Position>>,
    coins: Vec<Coin>,
    /// The rows of weights, of which there is one unless the source has a memory.
    weights: Vec<Vec<IBig>>,
}

fn too_large(limit: usize, things: &str) -> Fault {
    let reason = format!(
        "this race is past the limit of {limit} {things}; try shorter patterns, or fewer wildcards or players"
    );
    Fault::out_of_reach(reason).about(PATTERNS)
}

/// The automaton of players who watch one coin, or a fault if it has too many states.
pub(super) fn automaton_of(race: &RaceSpec) -> Fallible<Automaton> {
    let limit = limits::CHAIN_STATES;
    Automaton::within(race, limit).ok_or_else(|| too_large(limit, "states"))
}

impl Chain {
    /// The chain of a race on a coin or die. It is out of reach if it is past a limit.
    pub fn of(race: &RaceSpec) -> Fallible<Self> {
        let rows = race.rules.throw_weights().expect("a deck is not thrown").rows;
        Self::weighted(
            race,
            rows.into_iter().map(|row| row.into_iter().map(IBig::from).collect()).collect(),
        )
    }

    /// The same with other rows of `weights` in place of the source's. Any may be negative.
    fn weighted(race: &RaceSpec, weights: Vec<Vec<IBig>>) -> Fallible<Self> {
        let coin = |first_player: usize| {
            let watchers = if race.coins() == 1 { race.clone() } else { race.alone(first_player) };
            Ok(Coin { automaton: automaton_of(&watchers)?, first_player })
        };
        let start = vec![Position::default(); race.coins()];
        let mut numbers = HashMap::from_iter([(start.clone(), 0)]);
        let mut chain = Self {
            players: race.players(),
            moves: Vec::new(),
            totals: Vec::new(),
            states: vec![start],
            coins: (0..race.coins()).map(coin).collect::<Fallible<_>>()?,
            weights,
        };
        let mut moves_left = limits::CHAIN_MOVES;
        while chain.moves.len() < chain.states.len() {
            let choices = chain.moves_of_each_coin(chain.moves.len());
            let ways =
                choices.iter().fold(1, |ways: usize, moves| ways.saturating_mul(moves.len()));
            moves_left = moves_left
                .checked_sub(ways)
                .ok_or_else(|| too_large(limits::CHAIN_MOVES, "moves between its states"))?;
            let moves = Vec::from_iter(
                (0..ways).map(|way| chain.joint_move(race, &picked(&choices, way), &mut numbers)),
            );
            chain.totals.push(moves.iter().map(|each| &each.weight).sum());
            chain.moves.push(moves);
            if chain.states.len() > limits::CHAIN_STATES {
                return Err(too_large(limits::CHAIN_STATES, "states"));
            }
        }
        Ok(chain)
    }

    /// Makes one move of every coin into a move of the chain, adding its state if that is new.
    fn joint_move(
        &mut self,
        race: &RaceSpec,
        moves: &[&CoinMove],
        numbers: &mut HashMap<Vec<Position>, usize>,
    ) -> ChainMove {
        let score = race.rules.score();
        let finishers = moves.iter().fold(0, |all, each| all | each.finishers);
        let mut state = Vec::from_iter(moves.iter().map(|each| each.to));
        if finishers != 0 && !score.plays_on() {
            state.fill(Position::default());
        } else if finishers != 0 && score.empties_window() {
            // A trick empties every window, and the coins keep their memory.
            state.iter_mut().for_each(|position| position.window = 0);
        }
        let next = *numbers.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.states.len() - 1
        });
        let weight = moves.iter().map(|each| &each.weight).product();
        ChainMove { step: Move { next, finishers }, weight }
    }

    /// For each coin, the different moves that it can make from `state`.
    fn moves_of_each_coin(&self, state: usize) -> Vec<Vec<CoinMove>> {
        let has_memory = self.weights.len() > 1;
        let moves_of = |(coin, from): (&Coin, &Position)| {
            let mut moves: Vec<CoinMove> = Vec::new();
            let weights = (0..).zip(&self.weights[from.row]);
            for (symbol, weight) in weights.filter(|(_, weight)| !weight.is_zero()) {
                let Move { next, finishers } = coin.automaton.step(from.window, symbol);
                let row = if has_memory { 1 + usize::from(symbol) } else { 0 };
                let to = Position { window: next, row };
                let finishers = finishers << coin.first_player;
                match moves.iter_mut().find(|known| (known.to, known.finishers) == (to, finishers))
                {
                    Some(known) => {
                        known.symbols.push(symbol);
                        known.weight += weight;
                    }
                    None => moves.push(CoinMove {
                        to,
                        finishers,
                        symbols: vec![symbol],
                        weight: weight.clone(),
                    }),
                }
            }
            moves
        };
        self.coins.iter().zip(&self.states[state]).map(moves_of).collect()
    }

    pub fn state_count(&self) -> usize {
        self.states.len()
    }

    pub fn move_count(&self) -> usize {
        self.moves.iter().map(Vec::len).sum()
    }

    /// Where a move of an endless race leads: a state, or an outcome numbered on from the states.
    pub fn target(&self, step: Move) -> usize {
        step.outcome(self.players).map_or(step.next, |outcome| self.state_count() + outcome)
    }

    /// For each coin, the latest symbols that matter in `state`. With a memory, the last always does.
    pub fn windows(&self, state: usize) -> Vec<Vec<u8>> {
        let window = |(coin, position): (&Coin, &Position)| {
            let mut window = coin.automaton.states()[position.window].clone();
            if let Some(last) = position.row.checked_sub(1) {
                window.pop();
                window.push(last as u8);
            }
            window
        };
        self.coins.iter().zip(&self.states[state]).map(window).collect()
    }

    /// For each move out of `state` and each coin, the symbols that make that move.
    pub fn symbols_of_moves(&self, state: usize) -> Vec<Vec<Vec<u8>>> {
        let choices = self.moves_of_each_coin(state);
        let symbols = |way| picked(&choices, way).iter().map(|each| each.symbols.clone()).collect();
        (0..self.moves[state].len()).map(symbols).collect()
    }

    /// The first state of an endless race from which no pattern can appear, if there is one.
    fn first_trap(&self) -> Option<usize> {
        let states = self.state_count();
        let mut sources = vec![Vec::new(); states + self.players + 1];
        for (from, moves) in self.moves.iter().enumerate() {
            for each in moves {
                sources[self.target(each.step)].push(from);
            }
        }
        // A search backwards from the outcomes.
        let mut can_end = vec![false; states];
        let mut pending: Vec<usize> = (states..sources.len()).collect();
        while let Some(target) = pending.pop() {
            for &from in &sources[target] {
                if !std::mem::replace(&mut can_end[from], true) {
                    pending.push(from);
                }
            }
        }
        can_end.iter().position(|&can_end| !can_end)
    }
}

/// One of each coin's `choices`: those that `way` names, read as a number with a digit for each coin.
fn picked(choices: &[Vec<CoinMove>], mut way: usize) -> Vec<&CoinMove> {
    let mut picked = Vec::with_capacity(choices.len());
    for moves in choices {
        picked.push(&moves[way % moves.len()]);
        way /= moves.len();
    }
    picked
}
