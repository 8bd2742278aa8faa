//! Plans the Gaussian elimination of a chain's equations, so that they stay sparse.
//!
//! Eliminating a state joins each state that leads to it with each state that it leads to:
//!
//! ```text
//! a --> k --> c                a --> c   a --> d
//! b --^ '---> d     becomes    b --> c   b --> d
//! ```
//!
//! That takes a product for each such pair, and may add as many entries. So the state with the
//! fewest pairs always goes next (Markowitz's rule). The plan depends only on which entries are not
//! 0, and so is made once for all primes. A state's *rank* is its place in the order.

use fixedbitset::FixedBitSet;

use super::Chain;

pub(super) struct EliminationPlan {
    /// The states, by rank.
    pub order: Vec<usize>,
    /// For each rank, the earlier ranks whose rows are taken off its row, rising.
    pub earlier: Vec<Vec<u32>>,
    /// For each rank, the later ranks at which its row is then left with an entry.
    pub later: Vec<Vec<u32>>,
    /// The products that one elimination takes.
    pub products: usize,
}

/// For each state, a set of other states that are not yet eliminated.
struct Neighbours {
    sets: Vec<FixedBitSet>,
    counts: Vec<usize>,
}

impl Neighbours {
    fn of_pairs(states: usize, pairs: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut sets = vec![FixedBitSet::with_capacity(states); states];
        for (state, neighbour) in pairs.filter(|(state, neighbour)| state != neighbour) {
            sets[state].insert(neighbour);
        }
        Self { counts: sets.iter().map(|set| set.count_ones(..)).collect(), sets }
    }

    /// Each of the `heirs` has the eliminated state as a neighbour, and gets its neighbours instead.
    fn hand_on(&mut self, eliminated: usize, heirs: &[usize]) {
        let neighbours = std::mem::take(&mut self.sets[eliminated]);
        for &heir in heirs {
            let set = &mut self.sets[heir];
            set.union_with(&neighbours);
            set.remove(eliminated);
            set.remove(heir);
            self.counts[heir] = set.count_ones(..);
        }
    }
}

impl EliminationPlan {
    /// `None` as soon as the elimination is seen to take more than `most_products`.
    pub fn new(chain: &Chain, most_products: usize) -> Option<Self> {
        let states = chain.state_count();
        let pairs = || {
            let moves = chain.moves.iter().enumerate();
            moves
                .flat_map(|(from, moves)| {
                    moves.iter().map(move |each| (from, chain.target(each.step)))
                })
                .filter(|&(_, to)| to < states)
        };
        let mut targets = Neighbours::of_pairs(states, pairs());
        let mut sources = Neighbours::of_pairs(states, pairs().map(|(from, to)| (to, from)));

        let mut left: Vec<usize> = (0..states).collect();
        let mut order = Vec::with_capacity(states);
        // These two are kept by state until every state has its rank.
        let mut earlier = vec![Vec::new(); states];
        let mut later = vec![Vec::new(); states];
        let mut products = 0;
        for rank in 0..states {
            let pairs_of = |state: usize| sources.counts[state] * targets.counts[state];
            let state = left.swap_remove((0..left.len()).min_by_key(|&at| pairs_of(left[at]))?);
            products += pairs_of(state);
            if products > most_products {
                return None;
            }
            let leading_here: Vec<usize> = sources.sets[state].ones().collect();
            later[state] = targets.sets[state].ones().collect();
            for &source in &leading_here {
                earlier[source].push(rank as u32);
            }
            targets.hand_on(state, &leading_here);
            sources.hand_on(state, &later[state]);
            order.push(state);
        }

        let ranks = ranks_in(&order);
        let ranks_of = |states: &[usize]| states.iter().map(|&state| ranks[state] as u32).collect();
        Some(Self {
            earlier: order.iter().map(|&state| std::mem::take(&mut earlier[state])).collect(),
            later: order.iter().map(|&state| ranks_of(&later[state])).collect(),
            order,
            products,
        })
    }

    /// The rank of each state.
    pub fn ranks(&self) -> Vec<usize> {
        ranks_in(&self.order)
    }

    /// The entries that elimination leaves, off the diagonal.
    pub fn entries(&self) -> usize {
        self.earlier.iter().chain(&self.later).map(Vec::len).sum()
    }
}

fn ranks_in(order: &[usize]) -> Vec<usize> {
    let mut ranks = vec![0; order.len()];
    for (rank, &state) in order.iter().enumerate() {
        ranks[state] = rank;
    }
    ranks
}
