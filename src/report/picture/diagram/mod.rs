//! An endless race's states, from left to right by progress, each with the chances from there.
//!
//! `tree` places the boxes, `routes` finds a curve for each arrow, and this file paints both.

mod routes;
mod tree;

use routes::{ArrowEnds, Boxes, HEAD_LENGTH, LABEL_DISTANCE, Route};
use tree::Node;

use super::{
    drawing::{
        Anchor, COLOURS, Drawing, GREY, INK, Lettering, Pen, Point, SHADE, SOLID, Shape,
        TITLES_HEIGHT, WHITE,
    },
    font,
};
use crate::{
    error::Result,
    exact::{GraphEdge, GraphTarget, RaceGraph, fits_in},
    game::Game,
    limits,
    numbers::fraction::Fraction,
    report::numbers,
};

const NAME: Lettering = Lettering::new(15.0, Anchor::Middle);
const CHANCE: Lettering = Lettering::new(12.0, Anchor::Start);
const LINE_HEIGHT: f64 = 16.0;
/// The gaps between neighbouring boxes.
const COLUMN_GAP: f64 = 62.0;
const ROW_GAP: f64 = 74.0;
/// The room on either side of a box's text.
const PADDING: f64 = 9.0;
const NARROWEST_TEXT: f64 = 48.0;
const WIDEST_BOX: f64 = 260.0;
/// The room around the whole diagram.
const MARGIN: f64 = 24.0;
/// Even a small diagram needs room for its titles.
const NARROWEST_DRAWING: f64 = 640.0;
/// A chance whose fraction has more characters than this is shown as a decimal.
const LONGEST_FRACTION: usize = 7;

/// Whether a game is an endless race that is small enough to draw.
pub fn fits(game: &Game) -> bool {
    game.rules().horizon().is_none()
        && game.players_in_a_race() <= limits::DIAGRAM_PLAYERS
        && fits_in(&game.everyone(), limits::DIAGRAM_STATES, limits::DIAGRAM_ARROWS)
}

/// What is written in a box.
struct BoxText {
    name: String,
    lines: Vec<BoxLine>,
}

/// An outcome's name and chance. An ending has only the word "wins", with no chance.
struct BoxLine {
    outcome: String,
    chance: String,
}

impl BoxLine {
    /// The line with the least gap that it needs, for measuring.
    fn joined(&self) -> String {
        format!("{}  {}", self.outcome, self.chance)
    }
}

struct Arrow {
    ends: ArrowEnds,
    /// Says which symbols lead this way.
    label: String,
    /// Whether it leads to a later column.
    is_progress: bool,
}

pub fn paint(game: &Game) -> Result<Drawing> {
    let graph = RaceGraph::new(game)?;
    let nodes = tree::placed_nodes(&graph);
    let texts = Vec::from_iter(nodes.iter().map(|node| box_text(game, &graph, node.target)));
    let boxes = boxes(&nodes, &texts);
    let arrows = arrows(&graph, &nodes);
    let mut routes = boxes.routes(&Vec::from_iter(arrows.iter().map(|arrow| arrow.ends)));

    // The diagram is laid out around the origin, and then moved to the middle of the drawing.
    let [(left, top), (right, bottom)] = bounds(&boxes, &routes);
    let width = (right - left + 2.0 * MARGIN).max(NARROWEST_DRAWING).ceil();
    let height = (bottom - top + TITLES_HEIGHT + 1.5 * MARGIN).ceil();
    let moved =
        |(x, y): Point| (x + (width - left - right) / 2.0, y - top + TITLES_HEIGHT + MARGIN / 2.0);
    for point in routes.iter_mut().flat_map(|route| &mut route.points) {
        *point = moved(*point);
    }

    let chances =
        if texts[0].lines.is_empty() { "" } else { ", and each player's chance from there" };
    let subtitle = format!("Each box has the latest symbols that still matter{chances}");
    let mut drawing = Drawing::titled((width, height), &game.to_string(), &subtitle);
    for ((node, text), &centre) in nodes.iter().zip(&texts).zip(&boxes.centres) {
        paint_box(&mut drawing, boxes.corners_around(moved(centre)), node.target, text);
    }
    for (arrow, route) in arrows.iter().zip(&routes) {
        paint_arrow(&mut drawing, route, arrow.is_progress);
    }
    // Labels come last, so that no arrow is drawn over one.
    for (arrow, route) in arrows.iter().zip(&routes) {
        paint_symbols(&mut drawing, route, &arrow.label);
    }
    Ok(drawing)
}

fn box_text(game: &Game, graph: &RaceGraph, target: GraphTarget) -> BoxText {
    let mut names = game.brief_names();
    match target {
        GraphTarget::Win(player) => {
            let wins = BoxLine { outcome: "wins".into(), chance: String::new() };
            BoxText { name: names.swap_remove(player), lines: vec![wins] }
        }
        GraphTarget::Draw => BoxText { name: "draw".into(), lines: Vec::new() },
        GraphTarget::State(number) => {
            let state = &graph.states[number];
            let can_draw = !graph.states[0].chances[names.len()].is_zero();
            if can_draw {
                names.push("draw".into());
            }
            let mut lines = Vec::new();
            // A lone outcome is certain, so its chance is not worth showing.
            if names.len() > 1 {
                for (outcome, chance) in names.into_iter().zip(&state.chances) {
                    lines.push(BoxLine { outcome, chance: short_chance(chance) });
                }
            }
            BoxText { name: if number == 0 { "start".into() } else { state.window.clone() }, lines }
        }
    }
}

fn short_chance(chance: &Fraction) -> String {
    let fraction = chance.to_string();
    if fraction.len() <= LONGEST_FRACTION {
        return fraction;
    }
    let decimal = numbers::significant(chance.to_f64(), 3);
    if decimal == "1" { "> 0.999".into() } else { decimal }
}

/// A box at each node's place. All are as wide as the widest text, and as high as the start's.
fn boxes(nodes: &[Node], texts: &[BoxText]) -> Boxes {
    let mut text_width = NARROWEST_TEXT;
    for text in texts {
        text_width = text_width.max(font::width(&text.name, NAME.size));
        for line in &text.lines {
            text_width = text_width.max(font::width(&line.joined(), CHANCE.size));
        }
    }
    let width = (text_width + 2.0 * PADDING).min(WIDEST_BOX);
    let height = 30.0 + LINE_HEIGHT * texts[0].lines.len().max(1) as f64;
    let centre =
        |node: &Node| (node.column as f64 * (width + COLUMN_GAP), node.row * (height + ROW_GAP));
    Boxes {
        centres: nodes.iter().map(centre).collect(),
        half_width: width / 2.0,
        half_height: height / 2.0,
    }
}

fn arrows(graph: &RaceGraph, nodes: &[Node]) -> Vec<Arrow> {
    let mut arrows = Vec::new();
    for (from, node) in nodes.iter().enumerate() {
        for edge in node.edges(graph) {
            let to = nodes.iter().position(|other| other.target == edge.target).unwrap_or(0);
            arrows.push(Arrow {
                ends: ArrowEnds { from, to },
                label: label(edge, node.edges(graph)),
                is_progress: nodes[to].column > node.column,
            });
        }
    }
    arrows
}

/// Of the `edges` out of one state, that with the most throws is "else", if it has many.
fn label(edge: &GraphEdge, edges: &[GraphEdge]) -> String {
    let widest = edges.iter().max_by_key(|edge| edge.throws.len());
    if edge.throws.len() > 2 && widest.is_some_and(|widest| widest.target == edge.target) {
        return if edges.len() == 1 { "any" } else { "else" }.into();
    }
    edge.throws.join(" ")
}

/// The corners of the least rectangle that holds every box and route, and the origin.
fn bounds(boxes: &Boxes, routes: &[Route]) -> [Point; 2] {
    let corners = boxes.centres.iter().flat_map(|&centre| boxes.corners_around(centre));
    let route_points = routes.iter().flat_map(|route| route.points.iter().copied());
    let mut least: Point = (0.0, 0.0);
    let mut most: Point = (0.0, 0.0);
    for (x, y) in corners.chain(route_points) {
        least = (least.0.min(x), least.1.min(y));
        most = (most.0.max(x), most.1.max(y));
    }
    [least, most]
}

fn paint_box(drawing: &mut Drawing, corners: [Point; 2], target: GraphTarget, text: &BoxText) {
    let [(left, top), (right, bottom)] = corners;
    let is_state = matches!(target, GraphTarget::State(_));
    let (filling, outline) =
        if is_state { (WHITE, Pen::thin(INK)) } else { (SHADE, Pen::new(INK, SOLID)) };
    drawing.shapes.push(Shape::Rounded { corners, radius: 8.0, filling, outline });
    let room = right - left - 2.0 * PADDING;
    let middle = left.midpoint(right);
    let name_y = top.midpoint(bottom) - LINE_HEIGHT * text.lines.len() as f64 / 2.0;
    drawing.text(&text.name, (middle, name_y - 1.0), NAME.fitting(&text.name, room));
    for (line, number) in text.lines.iter().zip(1..) {
        let y = name_y + 2.0 + LINE_HEIGHT * f64::from(number);
        let lettering = CHANCE.fitting(&line.joined(), room);
        let anchored = |anchor| Lettering { anchor, ..lettering };
        if is_state {
            drawing.text(&line.outcome, (left + PADDING, y), anchored(Anchor::Start));
            drawing.text(&line.chance, (right - PADDING, y), anchored(Anchor::End));
        } else {
            drawing.text(&line.outcome, (middle, y), anchored(Anchor::Middle));
        }
    }
}

/// Progress is drawn more boldly than a setback.
fn paint_arrow(drawing: &mut Drawing, route: &Route, is_progress: bool) {
    let pen = if is_progress {
        Pen::new(COLOURS[0], SOLID)
    } else {
        Pen { width: 1.3, ..Pen::thin(GREY) }
    };
    let neck = route.at(route.length() - HEAD_LENGTH);
    let tip = route.at(route.length());
    // Every other point is enough for a smooth curve.
    let shaft = route.points.iter().copied().take_while(|&point| point != neck).step_by(2);
    drawing.line(shaft.chain([neck]), pen);
    // From the neck to a barb, at right angles to the arrow.
    let across = 0.38 * (tip.1 - neck.1);
    let down = 0.38 * (neck.0 - tip.0);
    let head = [tip, (neck.0 + across, neck.1 + down), (neck.0 - across, neck.1 - down)];
    drawing.area(head, pen.colour);
}

/// Labels an arrow near its start, on a white patch that hides the line.
fn paint_symbols(drawing: &mut Drawing, route: &Route, text: &str) {
    let lettering = Lettering::new(12.0, Anchor::Middle).fitting(text, 48.0);
    let (x, y) = route.at(LABEL_DISTANCE);
    let radius = 8.0;
    let half_width = (font::width(text, lettering.size) / 2.0 + 3.0).max(radius);
    let corners = [(x - half_width, y - radius), (x + half_width, y + radius)];
    drawing.shapes.push(Shape::Rounded {
        corners,
        radius,
        filling: WHITE,
        outline: Pen::thin(WHITE),
    });
    drawing.text(text, (x, y), lettering);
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
                    Shape::Rounded { corners, outline, .. }
                        if (outline.colour == WHITE) == is_label =>
                    {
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
