//! Finds a curve for each arrow of a diagram that keeps clear of the boxes and of the other arrows.
//!
//! Each arrow tries a few dozen curves and takes the cheapest, given where the others lie. A few
//! rounds of that let them make room for each other.

use std::collections::{BTreeMap, HashMap};

use super::drawing::Point;

const ROUNDS: usize = 4;
/// The side of the squares in which crowding is counted, and about the gap between a curve's points.
const SQUARE: f64 = 7.0;
const SPACING: f64 = 3.0;
/// How far curves keep from boxes that are not their own.
const CLEARANCE: f64 = 12.0;
/// An arrow's label is this far along it, and its head this long.
pub const LABEL_AT: f64 = 22.0;
pub const HEAD: f64 = 10.0;

/// The boxes, which are all of one size.
pub struct Boxes {
    pub centres: Vec<Point>,
    /// Half their width, and half their height.
    pub reach: Point,
}

/// From the edge of one box to the edge of another, at even steps.
#[derive(Clone, Default)]
pub struct Route(pub Vec<Point>);

type Square = (i32, i32);

fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

impl Route {
    /// The point that is so far from its start.
    pub fn at(&self, along: f64) -> Point {
        self.0[((along / SPACING) as usize).min(self.0.len() - 1)]
    }

    pub fn length(&self) -> f64 {
        (self.0.len() - 1) as f64 * SPACING
    }

    /// The squares that it passes, and how much it minds company in each.
    fn squares(&self) -> BTreeMap<Square, u32> {
        let mind = |at: usize| match at as f64 * SPACING {
            along if (along - LABEL_AT).abs() < 10.0 || along > self.length() - HEAD => 4,
            _ => 1,
        };
        let square = |&(x, y): &Point| ((x / SQUARE).round() as i32, (y / SQUARE).round() as i32);
        self.0.iter().enumerate().map(|(at, point)| (square(point), mind(at))).collect()
    }
}

impl Boxes {
    fn holds(&self, number: usize, (x, y): Point, margin: f64) -> bool {
        let centre = self.centres[number];
        (x - centre.0).abs() < self.reach.0 + margin && (y - centre.1).abs() < self.reach.1 + margin
    }

    /// The part of a Bézier curve between two centres that is outside their boxes.
    fn route(&self, (from, to): (usize, usize), [b, c]: [Point; 2]) -> Route {
        let a = self.centres[from];
        let d = self.centres[to];
        let samples = (distance(a, b) + distance(b, c) + distance(c, d)) as u32;
        let point = |sample: u32| {
            let t = f64::from(sample) / f64::from(samples);
            let s = f64::from(samples - sample) / f64::from(samples);
            let mix = |a: f64, b: f64, c: f64, d: f64| {
                s * s * (s * a + 3.0 * t * b) + t * t * (3.0 * s * c + t * d)
            };
            (mix(a.0, b.0, c.0, d.0), mix(a.1, b.1, c.1, d.1))
        };
        let outside = (0..=samples).map(point).skip_while(|&at| self.holds(from, at, 0.0));
        let mut points = Vec::new();
        let mut last = None;
        let mut walked = 0.0;
        for at in outside.take_while(|&at| !self.holds(to, at, if from == to { 0.0 } else { 1.0 }))
        {
            walked += last.replace(at).map_or(0.0, |last| distance(last, at));
            points.extend((walked >= points.len() as f64 * SPACING).then_some(at));
        }
        points.pop();
        points.extend(last);
        Route(points)
    }

    /// Each with what it costs by itself: its length, its bend, and far more for passing through a box.
    fn candidates(&self, (from, to): (usize, usize)) -> Vec<(Route, f64)> {
        let a = self.centres[from];
        let d = self.centres[to];
        let looping = |twelfth: i32| {
            let angle = f64::from(30 * twelfth - 90).to_radians();
            let edge = (self.reach.0 / angle.cos().abs()).min(self.reach.1 / angle.sin().abs());
            let out = (edge + 30.0) * 4.0 / 3.0;
            let aside = 55.0;
            [-aside, aside].map(|aside| {
                (
                    a.0 + out * angle.cos() - aside * angle.sin(),
                    a.1 + out * angle.sin() + aside * angle.cos(),
                )
            })
        };
        let bending = |(bend, inset): (i32, f64)| {
            let aside = f64::from(bend * (bend.abs() + 5)) * 2.5 / distance(a, d);
            [inset, 1.0 - inset].map(|share| {
                (
                    a.0 + share * (d.0 - a.0) - aside * (d.1 - a.1),
                    a.1 + share * (d.1 - a.1) + aside * (d.0 - a.0),
                )
            })
        };
        let controls: Vec<[Point; 2]> = if from == to {
            (0..12).map(looping).collect()
        } else {
            (-9..=9)
                .flat_map(|bend| [(bend, 0.3), (bend, 0.1), (bend, -0.05)])
                .map(bending)
                .collect()
        };
        let cost = |(route, [b, _]): (Route, [Point; 2])| {
            let aside = ((b.0 - a.0) * (d.1 - a.1) - (b.1 - a.1) * (d.0 - a.0)).abs()
                / distance(a, d).max(1.0);
            let others = || (0..self.centres.len()).filter(|&other| other != from && other != to);
            let is_blocked = |&&at: &&Point| others().any(|other| self.holds(other, at, CLEARANCE));
            let cost = (route.length() + aside) / 4.0
                + 500.0 * route.0.iter().filter(is_blocked).count() as f64;
            (route, cost)
        };
        let routes =
            controls.into_iter().map(|controls| (self.route((from, to), controls), controls));
        routes.filter(|(route, _)| route.0.len() > 2).map(cost).collect()
    }

    /// A route for each arrow, given as the numbers of its two boxes.
    pub fn routes(&self, arrows: &[(usize, usize)]) -> Vec<Route> {
        let with_squares = |(route, cost): (Route, f64)| (route.squares(), route, cost);
        let candidates: Vec<Vec<_>> = arrows
            .iter()
            .map(|&arrow| self.candidates(arrow).into_iter().map(with_squares).collect())
            .collect();
        let mut chosen = vec![None; arrows.len()];
        let mut crowd = HashMap::<Square, i64>::new();
        let mark = |crowd: &mut HashMap<Square, i64>,
                    squares: &BTreeMap<Square, u32>,
                    sign: i64| {
            for (&(x, y), &mind) in squares {
                let around =
                    (-1..=1).flat_map(|right| (-1..=1).map(move |down| (x + right, y + down)));
                around
                    .for_each(|square| *crowd.entry(square).or_default() += sign * i64::from(mind));
            }
        };
        for arrow in (0..arrows.len()).cycle().take(ROUNDS * arrows.len()) {
            let candidates = &candidates[arrow];
            chosen[arrow].iter().for_each(|&old: &usize| mark(&mut crowd, &candidates[old].0, -1));
            let cost = |&number: &usize| {
                let (squares, _, cost) = &candidates[number];
                let met = |(square, &mind): (&Square, &u32)| {
                    crowd.get(square).unwrap_or(&0) * i64::from(mind)
                };
                *cost as i64 + squares.iter().map(met).sum::<i64>()
            };
            chosen[arrow] = (0..candidates.len()).min_by_key(cost);
            chosen[arrow].iter().for_each(|&new| mark(&mut crowd, &candidates[new].0, 1));
        }
        candidates
            .iter()
            .zip(chosen)
            .map(|(candidates, chosen)| candidates[chosen.unwrap_or(0)].1.clone())
            .collect()
    }
}
