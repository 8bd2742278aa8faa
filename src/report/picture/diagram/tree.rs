//! Where each box of a diagram goes.
//!
//! A breadth-first search from the start gives a tree of the shortest ways to reach every state and
//! ending. A node's column is its depth in that tree. Each leaf gets a row of its own, and every
//! other node is midway between its first and last children. For HH v TH:
//!
//! ```text
//! row 0            H --- HH wins
//!                /
//! row 0.5   start
//!                \
//! row 1            T --- TH wins
//! ```

use crate::exact::{GraphEdge, GraphTarget, RaceGraph};

/// A state or an ending, and its place.
pub struct Node {
    pub target: GraphTarget,
    pub column: usize,
    pub row: f64,
    /// Their numbers among the nodes.
    children: Vec<usize>,
}

impl Node {
    fn new(target: GraphTarget, column: usize) -> Self {
        Self { target, column, row: 0.0, children: Vec::new() }
    }

    /// The edges that leave this node. An ending has none.
    pub fn edges<'a>(&self, graph: &'a RaceGraph) -> &'a [GraphEdge] {
        match self.target {
            GraphTarget::State(number) => &graph.states[number].edges,
            GraphTarget::Win(_) | GraphTarget::Draw => &[],
        }
    }
}

/// A node for all that can be reached, with the start first.
pub fn placed_nodes(graph: &RaceGraph) -> Vec<Node> {
    let mut nodes = vec![Node::new(GraphTarget::State(0), 0)];
    let mut parent = 0;
    while parent < nodes.len() {
        // Heads is the last symbol, and goes on top.
        for edge in nodes[parent].edges(graph).iter().rev() {
            if nodes.iter().all(|node| node.target != edge.target) {
                let child = nodes.len();
                nodes.push(Node::new(edge.target, nodes[parent].column + 1));
                nodes[parent].children.push(child);
            }
        }
        parent += 1;
    }
    assign_rows(&mut nodes, 0, &mut 0.0);
    nodes
}

/// Gives a row to the node numbered `root`, and to all its descendants.
fn assign_rows(nodes: &mut [Node], root: usize, next_free_row: &mut f64) {
    let children = nodes[root].children.clone();
    for &child in &children {
        assign_rows(nodes, child, next_free_row);
    }
    if let (Some(&first), Some(&last)) = (children.first(), children.last()) {
        nodes[root].row = nodes[first].row.midpoint(nodes[last].row);
    } else {
        nodes[root].row = *next_free_row;
        *next_free_row += 1.0;
    }
}
