//! A race's automaton for Graphviz.

use std::{
    collections::BTreeSet,
    io::{self, Write},
};

use super::numbers;
use crate::{
    exact::{GraphTarget, RaceGraph},
    report::Contents,
};

/// Graphviz reads backslash escapes and HTML entities inside quotes.
fn label(lines: &[String]) -> String {
    let escape =
        |line: &String| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("label=\"{}\"", lines.iter().map(escape).collect::<Vec<_>>().join("\\n"))
}

fn node(target: GraphTarget) -> String {
    match target {
        GraphTarget::State(number) => format!("state{number}"),
        GraphTarget::Win(player) => format!("win{player}"),
        GraphTarget::Draw => "draw".into(),
    }
}

pub fn write(contents: &Contents, out: &mut impl Write) -> io::Result<()> {
    let Contents::Record(record, extras) = contents else {
        return Err(io::Error::other("only one endless race has a graph"));
    };
    let graph = extras
        .graph
        .clone()
        .map_or_else(|| RaceGraph::new(record.game()), Ok)
        .map_err(io::Error::other)?;
    let patterns = record.game().patterns();
    let states = graph.states.iter();
    writeln!(out, "digraph race {{")?;
    writeln!(
        out,
        "  graph [{}, labelloc=t, rankdir=LR, fontname=Helvetica];",
        label(&[record.game().to_string()])
    )?;
    writeln!(
        out,
        "  node [shape=box, style=rounded, fontname=Helvetica];\n  edge [fontname=Helvetica];"
    )?;
    let mut endings = BTreeSet::new();
    for (number, state) in states.enumerate() {
        let can_draw = !state.chances[patterns.len()].is_zero();
        let names = patterns.iter().map(String::as_str).chain(can_draw.then_some("draw"));
        let mut lines = vec![if number == 0 { "start".into() } else { state.window.clone() }];
        lines.extend(
            names
                .zip(&state.chances)
                .map(|(name, chance)| format!("{name}: {}", numbers::fraction(chance))),
        );
        let from = node(GraphTarget::State(number));
        writeln!(out, "  {from} [{}];", label(&lines))?;
        for edge in &state.edges {
            let symbols = record.game().rules().source().split(&edge.symbols);
            writeln!(out, "  {from} -> {} [{}];", node(edge.target), label(&[symbols.join(" ")]))?;
            endings.insert(edge.target);
        }
    }
    for ending in endings {
        let words = match ending {
            GraphTarget::State(_) => continue,
            GraphTarget::Win(player) => format!("{} wins", patterns[player]),
            GraphTarget::Draw => "draw".into(),
        };
        writeln!(out, "  {} [{}, shape=ellipse, peripheries=2];", node(ending), label(&[words]))?;
    }
    writeln!(out, "}}")
}
