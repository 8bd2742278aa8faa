//! An endless race's states, from left to right by progress, each with the chances from there.

use super::{
    drawing::{
        Anchor, COLOURS, Drawing, GREY, INK, Lettering, Pen, Point, SHADE, SOLID, Shape, TITLES,
        WHITE,
    },
    font,
    routes::{Boxes, HEAD, LABEL_AT, Route},
};
use crate::{
    error::Result,
    exact::{GraphEdge, GraphTarget, RaceGraph},
    game::{Automaton, Game},
    limits,
    numbers::fraction::Fraction,
    report::numbers,
};

const NAME: Lettering = Lettering::new(15.0, Anchor::Middle);
const CHANCE: Lettering = Lettering::new(12.0, Anchor::Start);
const LINE_HEIGHT: f64 = 16.0;
/// Between neighbouring boxes.
const GAPS: Point = (62.0, 74.0);
const WIDEST_BOX: f64 = 260.0;
const MARGIN: f64 = 24.0;

pub fn fits(game: &Game) -> bool {
    game.rules().horizon().is_none()
        && game.players_in_a_race() <= limits::DIAGRAM_PLAYERS
        && Automaton::new(&game.everyone()).states().len() <= limits::DIAGRAM_STATES
}

/// A state or an ending, in the tree of the shortest ways to reach them.
struct Node {
    target: GraphTarget,
    column: usize,
    children: Vec<usize>,
}

fn edges(graph: &RaceGraph, target: GraphTarget) -> &[GraphEdge] {
    if let GraphTarget::State(number) = target { &graph.states[number].edges } else { &[] }
}

fn tree(graph: &RaceGraph) -> Vec<Node> {
    let mut nodes = vec![Node { target: GraphTarget::State(0), column: 0, children: Vec::new() }];
    let mut at = 0;
    while at < nodes.len() {
        // Heads is the last symbol, and goes on top.
        for edge in edges(graph, nodes[at].target).iter().rev() {
            if nodes.iter().all(|node| node.target != edge.target) {
                nodes.push(Node {
                    target: edge.target,
                    column: nodes[at].column + 1,
                    children: Vec::new(),
                });
                let child = nodes.len() - 1;
                nodes[at].children.push(child);
            }
        }
        at += 1;
    }
    nodes
}

/// Each leaf gets a row of its own, and every other node is midway between its children.
fn fill_rows(nodes: &[Node], at: usize, leaves: &mut f64, rows: &mut [f64]) {
    let children = &nodes[at].children;
    children.iter().for_each(|&child| fill_rows(nodes, child, leaves, rows));
    rows[at] = match children.first().zip(children.last()) {
        Some((&first, &last)) => rows[first].midpoint(rows[last]),
        None => std::mem::replace(leaves, *leaves + 1.0),
    };
}

fn short(chance: &Fraction) -> String {
    Some(chance.to_string()).filter(|text| text.len() <= 7).unwrap_or_else(|| {
        match numbers::significant(chance.to_f64(), 3) {
            one if one == "1" => "> 0.999".into(),
            decimal => decimal,
        }
    })
}

/// A box's name, and the name and chance of each outcome.
fn contents(
    game: &Game,
    graph: &RaceGraph,
    target: GraphTarget,
) -> (String, Vec<(String, String)>) {
    let mut names = game.patterns();
    match target {
        GraphTarget::Win(player) => {
            (names.swap_remove(player), vec![("wins".into(), String::new())])
        }
        GraphTarget::Draw => ("draw".into(), Vec::new()),
        GraphTarget::State(number) => {
            let state = &graph.states[number];
            names.extend((!graph.states[0].chances[names.len()].is_zero()).then(|| "draw".into()));
            let lines = names
                .iter()
                .cloned()
                .zip(state.chances.iter().map(short))
                .filter(|_| names.len() > 1);
            (if number == 0 { "start".into() } else { state.window.clone() }, lines.collect())
        }
    }
}

pub fn paint(game: &Game) -> Result<Drawing> {
    let graph = RaceGraph::new(game)?;
    let nodes = tree(&graph);
    let contents = Vec::from_iter(nodes.iter().map(|node| contents(game, &graph, node.target)));
    let widths = contents.iter().flat_map(|(name, lines)| {
        let lines = lines
            .iter()
            .map(|(name, chance)| font::width(&format!("{name}  {chance}"), CHANCE.size));
        lines.chain([font::width(name, NAME.size)])
    });
    let width = (widths.fold(48.0, f64::max) + 18.0).min(WIDEST_BOX);
    let height = 30.0 + LINE_HEIGHT * contents[0].1.len().max(1) as f64;
    let mut rows = vec![0.0; nodes.len()];
    fill_rows(&nodes, 0, &mut 0.0, &mut rows);
    let centre = |(node, row): (&Node, f64)| {
        (node.column as f64 * (width + GAPS.0), row * (height + GAPS.1))
    };
    let boxes = Boxes {
        centres: nodes.iter().zip(rows).map(centre).collect(),
        reach: (width / 2.0, height / 2.0),
    };

    let number_of = |target| nodes.iter().position(|node| node.target == target).unwrap_or(0);
    let arrows: Vec<(usize, &GraphEdge)> = nodes
        .iter()
        .enumerate()
        .flat_map(|(from, node)| edges(&graph, node.target).iter().map(move |edge| (from, edge)))
        .collect();
    let routes = boxes
        .routes(&Vec::from_iter(arrows.iter().map(|(from, edge)| (*from, number_of(edge.target)))));

    let corners = |(x, y): Point| {
        [(x - boxes.reach.0, y - boxes.reach.1), (x + boxes.reach.0, y + boxes.reach.1)]
    };
    let points = boxes
        .centres
        .iter()
        .copied()
        .flat_map(corners)
        .chain(routes.iter().flat_map(|route| route.0.clone()));
    let [left, top, right, bottom] = points
        .fold([0.0_f64; 4], |[left, top, right, bottom], (x, y)| {
            [left.min(x), top.min(y), right.max(x), bottom.max(y)]
        });
    let size = (
        (right - left + 2.0 * MARGIN).max(640.0).ceil(),
        (bottom - top + TITLES + 1.5 * MARGIN).ceil(),
    );
    let moved =
        |(x, y): Point| (x + (size.0 - left - right) / 2.0, y - top + TITLES + MARGIN / 2.0);

    let chances =
        if contents[0].1.is_empty() { "" } else { ", and each player's chance from there" };
    let subtitle = format!("Each box has the latest symbols that still matter{chances}");
    let mut drawing = Drawing::titled(size, &game.to_string(), &subtitle);
    for ((node, contents), &centre) in nodes.iter().zip(&contents).zip(&boxes.centres) {
        paint_box(&mut drawing, corners(moved(centre)), node.target, contents);
    }
    let routes = Vec::from_iter(
        routes.iter().map(|route| Route(route.0.iter().copied().map(moved).collect())),
    );
    let is_forward = |(from, edge): &(usize, &GraphEdge)| {
        nodes[number_of(edge.target)].column > nodes[*from].column
    };
    arrows
        .iter()
        .zip(&routes)
        .for_each(|(arrow, route)| paint_arrow(&mut drawing, route, is_forward(arrow)));
    for ((_, edge), route) in arrows.iter().zip(&routes) {
        paint_symbols(&mut drawing, route, &game.rules().source().split(&edge.symbols));
    }
    Ok(drawing)
}

fn paint_box(
    drawing: &mut Drawing,
    corners @ [(left, top), (right, bottom)]: [Point; 2],
    target: GraphTarget,
    (name, lines): &(String, Vec<(String, String)>),
) {
    let is_state = matches!(target, GraphTarget::State(_));
    let (filling, pen) =
        if is_state { (WHITE, Pen::thin(INK)) } else { (SHADE, Pen::new(INK, SOLID)) };
    drawing.shapes.push(Shape::Rounded(corners, 8.0, filling, pen));
    let room = right - left - 18.0;
    let y = top.midpoint(bottom) - LINE_HEIGHT * lines.len() as f64 / 2.0;
    drawing.text(name, (left.midpoint(right), y - 1.0), NAME.fitting(name, room));
    for ((outcome, chance), line) in lines.iter().zip(1..) {
        let y = y + 2.0 + LINE_HEIGHT * f64::from(line);
        let lettering = CHANCE.fitting(&format!("{outcome}  {chance}"), room);
        if is_state {
            drawing.text(outcome, (left + 9.0, y), lettering);
            drawing.text(chance, (right - 9.0, y), Lettering { anchor: Anchor::End, ..lettering });
        } else {
            drawing.text(
                outcome,
                (left.midpoint(right), y),
                Lettering { anchor: Anchor::Middle, ..lettering },
            );
        }
    }
}

/// Progress is drawn more boldly than a setback.
fn paint_arrow(drawing: &mut Drawing, route: &Route, is_forward: bool) {
    let pen = if is_forward {
        Pen::new(COLOURS[0], SOLID)
    } else {
        Pen { width: 1.3, ..Pen::thin(GREY) }
    };
    let neck = route.at(route.length() - HEAD);
    let tip = route.at(route.length());
    drawing.line(
        route.0.iter().copied().take_while(|&point| point != neck).step_by(2).chain([neck]),
        pen,
    );
    let across = 0.38 * (tip.1 - neck.1);
    let down = 0.38 * (neck.0 - tip.0);
    drawing.area(
        [tip, (neck.0 + across, neck.1 + down), (neck.0 - across, neck.1 - down)],
        pen.colour,
    );
}

fn paint_symbols(drawing: &mut Drawing, route: &Route, symbols: &[&str]) {
    // Only the faces that no pattern wants here can be many.
    let text = if symbols.len() > 2 { "else".into() } else { symbols.join(" ") };
    let lettering = Lettering::new(12.0, Anchor::Middle).fitting(&text, 40.0);
    let (x, y) = route.at(LABEL_AT);
    let reach = (font::width(&text, lettering.size) / 2.0 + 3.0).max(8.0);
    drawing.shapes.push(Shape::Rounded(
        [(x - reach, y - 8.0), (x + reach, y + 8.0)],
        8.0,
        WHITE,
        Pen::thin(WHITE),
    ));
    drawing.text(&text, (x, y), lettering);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Setup;

    #[test]
    fn no_arrow_crosses_a_box_and_no_two_labels_touch() {
        let patterns = Vec::from_iter(
            (1..=5).flat_map(|length| Setup::new().table(length).unwrap().patterns()),
        );
        let pairs = patterns
            .iter()
            .flat_map(|a| patterns.iter().filter(move |b| a < *b).map(move |b| [a, b]));
        for pair in pairs.step_by(13) {
            let shapes = paint(&Game::new(pair).unwrap()).unwrap().shapes;
            let rounded = |is_label: bool| {
                shapes.iter().filter_map(move |shape| match shape {
                    Shape::Rounded(corners, .., pen) if (pen.colour == WHITE) == is_label => {
                        Some(*corners)
                    }
                    _ => None,
                })
            };
            let is_in = |(x, y): Point, [from, to]: [Point; 2]| {
                from.0 + 1.0 < x && x < to.0 - 1.0 && from.1 + 1.0 < y && y < to.1 - 1.0
            };
            for shape in &shapes {
                let Shape::Line(points, _) = shape else { continue };
                assert!(
                    !points
                        .iter()
                        .any(|&point| rounded(false).any(|corners| is_in(point, corners))),
                    "{pair:?}"
                );
            }
            for [(x, y), _] in rounded(true) {
                let near =
                    rounded(true).filter(|[other, _]| (x - other.0).hypot(y - other.1) < 15.0);
                assert_eq!(near.count(), 1, "{pair:?}");
            }
        }
    }
}
