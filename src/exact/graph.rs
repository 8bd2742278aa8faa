//! An endless race's states, with the exact chances from each.
//!
//! In a game that starts from a later state, the gamblers of [`conway`](super::conway) begin with
//! that state's overlap as a head start. So each state's chances mix two solutions of the
//! equations: the one for its head start, and the one for a stake of 1, in the amount that makes
//! the chances add up to 1. One elimination solves for every state at once.

use dashu_int::IBig;

use super::{ConwaySolver, conway::Endings};
use crate::{
    error::{Fallible, Result, require},
    game::{Automaton, Game, sole_player},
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
    /// The latest symbols, as far as they still matter.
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
    /// The symbols, spelled as a pattern is.
    pub symbols: String,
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
        let automaton = Automaton::new(&race);
        let solver = ConwaySolver::new(race.rules);
        let windows = automaton.states();
        let endings = Endings::new(&race);
        let count = windows.len();
        require!(
            count <= MOST_STATES,
            about = OUTPUT,
            "this race has {count} states; a graph's limit is {MOST_STATES}"
        );

        let held =
            |start: &[u8]| windows.iter().map(|window| solver.overlap(window, start)).collect();
        let solutions = solver.solve_equations(&endings, held, workers)?;
        let per_stake = &solutions.numerators[0];
        let head_starts = &solutions.numerators[1..];
        let stake_total: IBig = per_stake.iter().sum();
        let state = |(number, head_start): (usize, &Vec<IBig>)| {
            let unsettled = &solutions.denominator - head_start.iter().sum::<IBig>();
            let share = |(stake, start)| stake * &unsettled + start * &stake_total;
            let shares: Vec<IBig> = per_stake.iter().zip(head_start).map(share).collect();

            Ok(GraphState {
                window: game.spelling().spell(&windows[number]),
                chances: endings.chances(&shares, workers)?,
                edges: edges_from(game, &automaton, number),
            })
        };
        Ok(Self { states: head_starts.iter().enumerate().map(state).collect::<Fallible<_>>()? })
    }
}

fn edges_from(game: &Game, automaton: &Automaton, state: usize) -> Vec<GraphEdge> {
    let mut edges = Vec::new();
    for (step, symbols) in automaton.moves_from(state) {
        let target = match step.finishers {
            0 => GraphTarget::State(step.next),
            players => sole_player(players).map_or(GraphTarget::Draw, GraphTarget::Win),
        };
        edges.push(GraphEdge { symbols: game.spelling().spell(&symbols), target });
    }
    edges
}
