//! A race's automaton for Graphviz.

use std::{
    collections::BTreeSet,
    io::{self, Write},
};

use super::numbers;
use crate::{
    exact::{GraphState, GraphTarget, RaceGraph},
    report::{Findings, Report},
};

/// A `label` attribute. It is escaped, since Graphviz reads backslash escapes and HTML entities
/// inside quotes.
fn label(lines: &[String]) -> String {
    let escape =
        |line: &String| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("label=\"{}\"", lines.iter().map(escape).collect::<Vec<_>>().join("\\n"))
}

fn node_id(target: GraphTarget) -> String {
    match target {
        GraphTarget::State(number) => format!("state{number}"),
        GraphTarget::Win(player) => format!("win{player}"),
        GraphTarget::Draw => "draw".into(),
    }
}

/// The symbols that still matter in a state, over each outcome's chance from there.
fn state_label(number: usize, state: &GraphState, patterns: &[String]) -> String {
    let mut lines = vec![if number == 0 { "start".into() } else { state.window.clone() }];
    for (pattern, chance) in patterns.iter().zip(&state.chances) {
        lines.push(format!("{pattern}: {}", numbers::fraction(chance)));
    }
    let draw = &state.chances[patterns.len()];
    if !draw.is_zero() {
        lines.push(format!("draw: {}", numbers::fraction(draw)));
    }
    label(&lines)
}

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let Findings::Record(record, extras) = &report.findings else {
        return Err(io::Error::other("only one endless race has a graph"));
    };
    let graph = match &extras.graph {
        Some(graph) => graph,
        None => &RaceGraph::new(record.game()).map_err(io::Error::other)?,
    };
    let patterns = record.game().brief_names();
    writeln!(out, "digraph race {{")?;
    writeln!(
        out,
        "  graph [{}, labelloc=t, rankdir=LR, fontname=Helvetica];",
        label(&[report.title.clone().unwrap_or_else(|| record.game().to_string())])
    )?;
    writeln!(
        out,
        "  node [shape=box, style=rounded, fontname=Helvetica];\n  edge [fontname=Helvetica];"
    )?;
    let mut targets = BTreeSet::new();
    for (number, state) in graph.states.iter().enumerate() {
        let from = node_id(GraphTarget::State(number));
        writeln!(out, "  {from} [{}];", state_label(number, state, &patterns))?;
        for edge in &state.edges {
            writeln!(
                out,
                "  {from} -> {} [{}];",
                node_id(edge.target),
                label(&[edge.throws.join(" ")])
            )?;
            targets.insert(edge.target);
        }
    }
    for target in targets {
        let words = match target {
            GraphTarget::State(_) => continue,
            GraphTarget::Win(player) => format!("{} wins", patterns[player]),
            GraphTarget::Draw => "draw".into(),
        };
        writeln!(
            out,
            "  {} [{}, shape=ellipse, peripheries=2];",
            node_id(target),
            label(&[words])
        )?;
    }
    writeln!(out, "}}")
}
