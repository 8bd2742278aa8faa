//! An endless race's states, with the exact chances from each.
//!
//! In a plain game that starts from a later state, the gamblers of [`conway`](super::conway) begin with
//! that state's overlap as a head start. So each state's chances mix two solutions of the
//! equations: the one for its head start, and the one for a stake of 1, in the amount that makes
//! the chances add up to 1. One elimination solves for every state at once.

use dashu_int::IBig;

use super::{
    Chances, ConwaySolver,
    chain::{self, Chain},
    conway::Endings,
};
use crate::{
    error::{Fallible, Result, require},
    game::{Game, RaceSpec, sole_player},
    numbers::fraction::Fraction,
    options::OUTPUT,
    system::workers::Workers,
};

const MOST_STATES: usize = 256;

/// An endless race as an automaton, with the exact chances from each state.
///
/// ```
/// let graph = penney::RaceGraph::new(&penney::Game::new(["HH", "TH"])?)?;
/// let after_heads = graph.states.iter().find(|state| state.window == "H").unwrap();
/// assert_eq!(after_heads.chances[0].to_string(), "1/2");
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RaceGraph {
    /// The first is the start.
    pub states: Vec<GraphState>,
}

/// A position in a race.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GraphState {
    /// The latest symbols, as far as they still matter. With own coins there is a bar between the
    /// players', and a hyphen for none.
    pub window: String,
    /// The chance from here of each player, and then of a draw.
    pub chances: Vec<Fraction>,
    /// What the next symbol can do.
    pub edges: Vec<GraphEdge>,
}

/// The symbols that lead from a state to one place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GraphEdge {
    /// The symbols, spelled as a pattern is. With own coins, the `throws` with spaces between them.
    pub symbols: String,
    /// Each symbol by itself. With own coins each is a throw of every coin, such as `H|T`, where a
    /// die's part may list several faces.
    pub throws: Vec<String>,
    /// Where they lead.
    pub target: GraphTarget,
}

/// Where a symbol leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GraphTarget {
    /// On to the state of this number.
    State(usize),
    /// To a win for the player of this number.
    Win(usize),
    /// To a draw.
    Draw,
}

impl RaceGraph {
    /// The automaton of one race on an endless source.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`](crate::Error::Invalid) for any other game, or if the race has more than
    /// 256 states.
    pub fn new(game: &Game) -> Result<Self> {
        Workers::unwatched(|workers| Self::work_out(game, workers))
    }

    pub(crate) fn work_out(game: &Game, workers: &Workers) -> Fallible<Self> {
        require!(
            game.rules().horizon().is_none() && game.is_one_race(),
            about = OUTPUT,
            "a .dot graph shows one race on an endless coin or die"
        );
        let race = game.everyone();
        let chain = Chain::of(&race)?;
        let count = chain.state_count();
        require!(
            count <= MOST_STATES,
            about = OUTPUT,
            "this race has {count} states; a graph's limit is {MOST_STATES}"
        );
        let chances = if race.is_plain() {
            by_head_starts(&race, &chain, workers)?
        } else {
            chain::chances_from_each_state(&race, workers)?
        };
        let state = |(number, chances)| GraphState {
            window: window_of(game, &chain, number),
            chances,
            edges: edges_from(game, &chain, number),
        };
        Ok(Self { states: chances.into_iter().enumerate().map(state).collect() })
    }
}

/// Whether an endless race has no more than so many states and, unless it is plain, moves.
#[cfg(feature = "pictures")]
pub(crate) fn fits_in(race: &RaceSpec, states: usize, moves: usize) -> bool {
    Chain::of(race).is_ok_and(|chain| {
        chain.state_count() <= states && (race.is_plain() || chain.move_count() <= moves)
    })
}

/// The chances from each state of a plain race.
fn by_head_starts(race: &RaceSpec, chain: &Chain, workers: &Workers) -> Fallible<Vec<Chances>> {
    let solver = ConwaySolver::new(race.rules);
    let endings = Endings::new(race);
    let windows = Vec::from_iter((0..chain.state_count()).flat_map(|state| chain.windows(state)));
    let held = |start: &[u8]| windows.iter().map(|window| solver.overlap(window, start)).collect();
    let solutions = solver.solve_equations(&endings, held, workers)?;
    let per_stake = &solutions.numerators[0];
    let stake_total: IBig = per_stake.iter().sum();
    let chances = |head_start: &Vec<IBig>| {
        let unsettled = &solutions.denominator - head_start.iter().sum::<IBig>();
        let share = |(stake, start)| stake * &unsettled + start * &stake_total;
        endings.chances(&Vec::from_iter(per_stake.iter().zip(head_start).map(share)), workers)
    };
    solutions.numerators[1..].iter().map(chances).collect()
}

fn window_of(game: &Game, chain: &Chain, state: usize) -> String {
    let spell = |window: &Vec<u8>| game.spelling().spell(window);
    match &chain.windows(state)[..] {
        [only] => spell(only),
        each => {
            let or_hyphen =
                |window: &Vec<u8>| if window.is_empty() { "-".into() } else { spell(window) };
            Vec::from_iter(each.iter().map(or_hyphen)).join(" | ")
        }
    }
}

/// An edge for each place that a move out of `state` leads to.
fn edges_from(game: &Game, chain: &Chain, state: usize) -> Vec<GraphEdge> {
    let spelling = game.spelling();
    let mut edges: Vec<GraphEdge> = Vec::new();
    for (each, symbols) in chain.moves[state].iter().zip(chain.symbols_of_moves(state)) {
        let target = match each.step.finishers {
            0 => GraphTarget::State(each.step.next),
            players => sole_player(players).map_or(GraphTarget::Draw, GraphTarget::Win),
        };
        let (throws, joint) = match &symbols[..] {
            [only] => (
                only.iter().map(|&symbol| spelling.spell(&[symbol])).collect(),
                game.rules().source().separator(),
            ),
            each => (
                vec![Vec::from_iter(each.iter().map(|faces| spelling.spell(faces))).join("|")],
                " ",
            ),
        };
        let place = edges.iter().position(|edge| edge.target == target).unwrap_or(edges.len());
        if place == edges.len() {
            edges.push(GraphEdge { symbols: String::new(), throws: Vec::new(), target });
        }
        let edge = &mut edges[place];
        edge.throws.extend(throws);
        edge.symbols = edge.throws.join(joint);
    }
    edges
}
