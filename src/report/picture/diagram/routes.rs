//! Finds a curve for each arrow of a diagram that keeps clear of the boxes and of the other arrows.
//!
//! Each arrow has a few dozen candidates: cubic Bézier curves that bend more or less to either
//! side, or that loop out in one of twelve directions. A candidate has a cost of its own, for its
//! length, its bend and any boxes in its way. It also pays for crowding, which is counted on a grid
//! of small squares that the chosen routes mark. The arrows take turns to choose their cheapest
//! candidate, given where the others lie, and over a few rounds make room for each other.

use std::collections::{BTreeMap, HashMap};

use crate::report::picture::drawing::Point;

const ROUNDS: usize = 4;
/// The side of the squares in which crowding is counted.
const SQUARE_SIDE: f64 = 7.0;
/// About the gap between a route's points.
const SPACING: f64 = 3.0;
/// How far curves keep from boxes that are not their own.
const CLEARANCE: f64 = 12.0;
/// The cost of each point that is within that clearance, which outweighs any detour.
const BLOCKED_COST: f64 = 500.0;
/// How many times worse crowding is at an arrow's label or head than along its shaft.
const LABEL_AND_HEAD_WEIGHT: u32 = 4;
/// How far along an arrow its label is.
pub const LABEL_DISTANCE: f64 = 22.0;
pub const HEAD_LENGTH: f64 = 10.0;

/// The boxes of a diagram, which are all of one size.
pub struct Boxes {
    pub centres: Vec<Point>,
    pub half_width: f64,
    pub half_height: f64,
}

/// The numbers of the boxes that an arrow joins, which may be the same.
#[derive(Clone, Copy)]
pub struct ArrowEnds {
    pub from: usize,
    pub to: usize,
}

/// A curve from the edge of one box to the edge of another.
#[derive(Clone)]
pub struct Route {
    /// They are about [`SPACING`] apart.
    pub points: Vec<Point>,
}

/// A square of the grid, by its column and row.
type Square = (i32, i32);

/// A route that an arrow could take.
struct Candidate {
    route: Route,
    /// What the route costs with no other arrows about.
    own_cost: f64,
    /// The squares that the route passes, each with the weight of crowding there.
    squares: BTreeMap<Square, u32>,
}

/// For each square, the total weight of the chosen routes in it or next to it.
#[derive(Default)]
struct Crowding(HashMap<Square, i64>);

impl Crowding {
    fn add(&mut self, candidate: &Candidate) {
        self.mark(candidate, 1);
    }

    fn remove(&mut self, candidate: &Candidate) {
        self.mark(candidate, -1);
    }

    fn mark(&mut self, candidate: &Candidate, sign: i64) {
        for (&(x, y), &weight) in &candidate.squares {
            for column in x - 1..=x + 1 {
                for row in y - 1..=y + 1 {
                    *self.0.entry((column, row)).or_default() += sign * i64::from(weight);
                }
            }
        }
    }

    /// A candidate's own cost, plus that of the crowding that it would meet.
    fn total_cost(&self, candidate: &Candidate) -> i64 {
        let mut cost = candidate.own_cost as i64;
        for (square, &weight) in &candidate.squares {
            cost += self.0.get(square).unwrap_or(&0) * i64::from(weight);
        }
        cost
    }
}

impl Route {
    /// The point that is so far from the start.
    pub fn at(&self, along: f64) -> Point {
        self.points[((along / SPACING) as usize).min(self.points.len() - 1)]
    }

    pub fn length(&self) -> f64 {
        (self.points.len() - 1) as f64 * SPACING
    }

    fn weighted_squares(&self) -> BTreeMap<Square, u32> {
        let weighted_square = |(number, &(x, y)): (usize, &Point)| {
            let along = number as f64 * SPACING;
            let is_at_label = (along - LABEL_DISTANCE).abs() < 10.0;
            let is_at_head = along > self.length() - HEAD_LENGTH;
            let square = ((x / SQUARE_SIDE).round() as i32, (y / SQUARE_SIDE).round() as i32);
            (square, if is_at_label || is_at_head { LABEL_AND_HEAD_WEIGHT } else { 1 })
        };
        self.points.iter().enumerate().map(weighted_square).collect()
    }
}

impl Boxes {
    /// A route for each arrow.
    pub fn routes(&self, arrows: &[ArrowEnds]) -> Vec<Route> {
        let candidates = Vec::from_iter(arrows.iter().map(|&ends| self.candidates(ends)));
        let mut choices: Vec<Option<&Candidate>> = vec![None; arrows.len()];
        let mut crowding = Crowding::default();
        for _ in 0..ROUNDS {
            for (choice, candidates) in choices.iter_mut().zip(&candidates) {
                if let Some(old) = choice {
                    crowding.remove(old);
                }
                *choice = candidates.iter().min_by_key(|candidate| crowding.total_cost(candidate));
                if let Some(new) = choice {
                    crowding.add(new);
                }
            }
        }
        let route = |choice: Option<&Candidate>| {
            choice.expect("the gaps between boxes leave every arrow a candidate").route.clone()
        };
        choices.into_iter().map(route).collect()
    }

    /// The top left and bottom right corners of a box with this centre.
    pub fn corners_around(&self, (x, y): Point) -> [Point; 2] {
        [(x - self.half_width, y - self.half_height), (x + self.half_width, y + self.half_height)]
    }

    /// Whether a point is in box `number`, or within `margin` of it.
    fn contains(&self, number: usize, (x, y): Point, margin: f64) -> bool {
        let (centre_x, centre_y) = self.centres[number];
        (x - centre_x).abs() < self.half_width + margin
            && (y - centre_y).abs() < self.half_height + margin
    }

    fn candidates(&self, ends: ArrowEnds) -> Vec<Candidate> {
        let start = self.centres[ends.from];
        let all_controls = if ends.from == ends.to {
            self.loop_controls(start)
        } else {
            bend_controls(start, self.centres[ends.to])
        };
        let mut candidates = Vec::new();
        for controls in all_controls {
            let route = self.trace(ends, controls);
            if route.points.len() > 2 {
                let own_cost = self.own_cost(ends, &route, controls[0]);
                candidates.push(Candidate { squares: route.weighted_squares(), route, own_cost });
            }
        }
        candidates
    }

    /// The control points of a loop towards each hour of a clock, starting from the top.
    fn loop_controls(&self, (x, y): Point) -> Vec<[Point; 2]> {
        let towards = |hour: i32| {
            let angle = f64::from(30 * hour - 90).to_radians();
            let edge =
                (self.half_width / angle.cos().abs()).min(self.half_height / angle.sin().abs());
            // A loop gets 3/4 of the way to its control points, so this one clears the edge by 30.
            let out = (edge + 30.0) * 4.0 / 3.0;
            [-55.0, 55.0].map(|aside: f64| {
                (
                    x + out * angle.cos() - aside * angle.sin(),
                    y + out * angle.sin() + aside * angle.cos(),
                )
            })
        };
        (0..12).map(towards).collect()
    }

    /// The part of a Bézier curve between two centres that is outside their boxes.
    fn trace(&self, ArrowEnds { from, to }: ArrowEnds, [b, c]: [Point; 2]) -> Route {
        let a = self.centres[from];
        let d = self.centres[to];
        // The curve is no longer than the path through its control points, so samples are close.
        let samples = (distance(a, b) + distance(b, c) + distance(c, d)) as u32;
        let point = |sample: u32| {
            let t = f64::from(sample) / f64::from(samples);
            let s = f64::from(samples - sample) / f64::from(samples);
            let mix = |a: f64, b: f64, c: f64, d: f64| {
                s * s * (s * a + 3.0 * t * b) + t * t * (3.0 * s * c + t * d)
            };
            (mix(a.0, b.0, c.0, d.0), mix(a.1, b.1, c.1, d.1))
        };
        let gap_at_tip = if from == to { 0.0 } else { 1.0 };
        let outside = (0..=samples)
            .map(point)
            .skip_while(|&at| self.contains(from, at, 0.0))
            .take_while(|&at| !self.contains(to, at, gap_at_tip));
        let mut points = Vec::new();
        let mut previous = None;
        let mut walked = 0.0;
        for at in outside {
            if let Some(previous) = previous {
                walked += distance(previous, at);
            }
            if walked >= points.len() as f64 * SPACING {
                points.push(at);
            }
            previous = Some(at);
        }
        // The last point moves to the very end, so that the arrow touches its box.
        points.pop();
        points.extend(previous);
        Route { points }
    }

    /// A route pays for its length, for its bend, and far more for passing through a box.
    fn own_cost(&self, ArrowEnds { from, to }: ArrowEnds, route: &Route, control: Point) -> f64 {
        let a = self.centres[from];
        let d = self.centres[to];
        // How far the control point is from the straight line between the centres.
        let bend = ((control.0 - a.0) * (d.1 - a.1) - (control.1 - a.1) * (d.0 - a.0)).abs()
            / distance(a, d).max(1.0);
        let others = || (0..self.centres.len()).filter(|&other| other != from && other != to);
        let is_blocked = |at: Point| others().any(|other| self.contains(other, at, CLEARANCE));
        let blocked_points = route.points.iter().filter(|&&at| is_blocked(at)).count();
        (route.length() + bend) / 4.0 + BLOCKED_COST * blocked_points as f64
    }
}

/// The control points of curves from `a` to `d` that bend to either side, by steps that grow. Each
/// bend comes in three forms, from pointed to square, by how far in its control points are.
fn bend_controls(a: Point, d: Point) -> Vec<[Point; 2]> {
    let mut controls = Vec::new();
    for bend in -9..=9_i32 {
        let aside = f64::from(bend * (bend.abs() + 5)) * 2.5 / distance(a, d);
        for inset in [0.3, 0.1, -0.05] {
            controls.push([inset, 1.0 - inset].map(|share: f64| {
                (
                    a.0 + share * (d.0 - a.0) - aside * (d.1 - a.1),
                    a.1 + share * (d.1 - a.1) + aside * (d.0 - a.0),
                )
            }));
        }
    }
    controls
}

fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}
