//! One player's running rate, inside the funnel where it should mostly lie. A short run shows
//! every game. A long one gets its error on logarithmic axes below, since its rate goes flat.
//!
//! After n games, a rate whose chance is p should be within z √(p(1 - p) / n) of p, where z is the
//! normal quantile of the confidence. The funnel is that range, which narrows as n grows.

use std::ops::Range;

use super::{
    axis::Axis,
    chart::{Chart, Label, Mark, ONE_CHART, TWO_CHARTS, margin_for},
    drawing::{COLOURS, DASHED, Drawing, INK, Pen, Point, SHADE, SOLID, WHITE},
};
use crate::{
    record::{Outcome, Record},
    report::{numbers, shares::Share},
    stats::normal_quantile,
};

/// Each edge of the funnel is drawn as this many straight lines.
const FUNNEL_SEGMENTS: u32 = 200;
/// Up to this many games, each has a dot.
const MOST_DOTS: usize = 100;
/// The share of the height that the rate keeps, if the error is shown below it.
const RATE_SHARE: f64 = 0.52;
const BAND: Mark = Mark::Area(SHADE);
const TARGET: Mark = Mark::Line(Pen::new(INK, DASHED));
const PATH: Mark = Mark::Line(Pen::new(COLOURS[1], SOLID));
const FILLED_DOT: Mark = Mark::Dots { filling: COLOURS[1], outline: COLOURS[1] };
const HOLLOW_DOT: Mark = Mark::Dots { filling: WHITE, outline: COLOURS[1] };

/// How one player's rate went as the games were played.
struct RunningRate {
    /// Each point is a number of games, and the rate after that many.
    rates: Vec<Point>,
    /// For a run so short that every game is shown, whether each was won.
    wins: Option<Vec<bool>>,
    /// The exact chance or, where that is unknown, the final rate.
    centre: f64,
    /// The funnel's half-width after one game.
    spread: f64,
}

impl RunningRate {
    /// `None` if no game was finished.
    fn of(record: &Record, player: usize, chance: Option<f64>) -> Option<Self> {
        let wins = record
            .outcomes_in_order()
            .map(|all| Vec::from_iter(all.iter().map(|&outcome| outcome == player)));
        let rates: Vec<Point> = match &wins {
            Some(wins) => rate_after_each_game(wins),
            None => record
                .history()
                .iter()
                .filter_map(|(games, all)| Some((*games as f64, all[player].rate?)))
                .collect(),
        };
        let centre = chance.unwrap_or(rates.last()?.1);
        let spread = normal_quantile(record.confidence()) * (centre * (1.0 - centre)).sqrt();
        Some(Self { rates, wins, centre, spread })
    }

    /// Where a number of games is on the axis, which is logarithmic for a long run.
    fn across(&self, games: f64) -> f64 {
        if self.wins.is_some() { games } else { games.log10() }
    }

    /// The games that the axis spans: at least a power of ten, if it is logarithmic.
    fn span(&self) -> Range<f64> {
        let first = self.rates[0].0;
        let last = self.rates[self.rates.len() - 1].0;
        if self.wins.is_some() {
            1.0..last.max(2.0)
        } else {
            first.min(last / 10.0).max(1.0)..last.max(10.0)
        }
    }

    /// Of two charts, only the lower names this axis.
    fn games_axis(&self, is_named: bool) -> Axis {
        let from = self.across(self.span().start);
        let to = self.across(self.span().end);
        let range = from - (to - from) / 60.0..to + (to - from) / 60.0;
        match self.wins {
            Some(_) => Axis::whole("Games", range),
            None => Axis::powers_of_ten(if is_named { "Games" } else { "" }, range),
        }
    }

    /// Places on the axis, each with the funnel's half-width there.
    fn funnel(&self) -> impl DoubleEndedIterator<Item = Point> {
        let Range { start, end } = self.span();
        let games = (0..=FUNNEL_SEGMENTS).map(move |step| {
            start * (end / start).powf(f64::from(step) / f64::from(FUNNEL_SEGMENTS))
        });
        games.map(|games| (self.across(games), self.spread / games.sqrt()))
    }

    /// The funnel's upper edge from left to right, and then its lower edge back again.
    fn funnel_outline(&self) -> Vec<Point> {
        let edge = |side: f64| {
            self.funnel()
                .map(move |(across, reach)| (across, (self.centre + side * reach).clamp(0.0, 1.0)))
        };
        edge(1.0).chain(edge(-1.0).rev()).collect()
    }

    /// Whether there are so few games that each has a dot to say if it was won.
    fn has_dot_for_each_game(&self) -> bool {
        self.wins.as_ref().is_some_and(|wins| wins.len() <= MOST_DOTS)
    }
}

fn rate_after_each_game(wins: &[bool]) -> Vec<Point> {
    let mut rates = Vec::new();
    let mut won = 0;
    for (&is_win, games) in wins.iter().zip(1_u32..) {
        won += u32::from(is_win);
        rates.push((f64::from(games), f64::from(won) / f64::from(games)));
    }
    rates
}

pub fn paint(record: &Record) -> Drawing {
    let race = record.race();
    let title = record.game().to_string();
    // A player whose fate is sure would have nothing to close in on.
    let is_open =
        |player: &Outcome| player.probability.is_none_or(|chance| 0.0 < chance && chance < 1.0);
    let number = race.players.iter().position(is_open).unwrap_or(0);
    let player = &race.players[number];
    let games = record.games().unwrap_or(0);
    let Some(running) = RunningRate::of(record, number, player.probability) else {
        return Drawing::titled(ONE_CHART, &title, "No game was finished");
    };
    let shows_error = running.wins.is_none()
        && running.rates.len() > 1
        && player.probability.is_some()
        && running.spread > 0.0;
    let subtitle = format!(
        "The running rate of {} over {}{}",
        player.pattern.clone().unwrap_or_default(),
        numbers::counted(games, "game"),
        if running.has_dot_for_each_game() { "; a filled dot is a win" } else { "" }
    );
    let size = if shows_error { TWO_CHARTS } else { ONE_CHART };
    let mut drawing = Drawing::titled(size, &title, &subtitle);
    let funnel_name = format!("{} funnel", numbers::confidence(record.confidence()));
    let margin =
        paint_rate(&mut drawing, &running, &funnel_name, &centre_name(player), shows_error);
    if shows_error {
        paint_error(&mut drawing, margin, &running, &funnel_name);
    }
    drawing
}

fn centre_name(player: &Outcome) -> String {
    match (&player.exact, Share::chance_of(player)) {
        (Some(exact), _) => format!("Exact: {}", numbers::exact(exact)),
        (None, Some(chance)) => format!("Exact: {}", chance.decimal()),
        (None, None) => "Final rate".into(),
    }
}

/// Returns the margin that the labels took, for a chart below to line up with.
fn paint_rate(
    drawing: &mut Drawing,
    running: &RunningRate,
    funnel_name: &str,
    centre_name: &str,
    has_chart_below: bool,
) -> f64 {
    let funnel = running.funnel_outline();
    let (funnel_left, _) = funnel[0];
    let (funnel_right, funnel_top_at_right) = funnel[FUNNEL_SEGMENTS as usize];
    let path =
        Vec::from_iter(running.rates.iter().map(|&(games, rate)| (running.across(games), rate)));
    let (_, final_rate) = path[path.len() - 1];
    let labels = vec![
        Label::new(funnel_name, BAND, funnel_top_at_right),
        Label::new(centre_name, TARGET, running.centre),
        Label::new("Running rate", PATH, final_rate),
    ];
    let margin = margin_for(&labels);

    let heights = || funnel.iter().chain(&path).map(|&(_, rate)| rate);
    let low = heights().fold(1.0, f64::min);
    let high = heights().fold(0.0, f64::max);
    // A rate that never moves still needs an axis of some height.
    let padding = if high - low > 1e-12 { (high - low) / 40.0 } else { 0.05 };
    let across = running.games_axis(!has_chart_below);
    let up = Axis::linear("Win rate", low - padding..high + padding);
    let share = if has_chart_below { RATE_SHARE } else { 1.0 };
    let mut chart = Chart::new(drawing, 0.0..share, margin, across, up);
    chart.plot(BAND, funnel);
    chart.plot(TARGET, [(funnel_left, running.centre), (funnel_right, running.centre)]);
    chart.plot(PATH, path.iter().copied());
    match &running.wins {
        Some(wins) if running.has_dot_for_each_game() => {
            for (point, &is_win) in path.into_iter().zip(wins) {
                chart.plot(if is_win { FILLED_DOT } else { HOLLOW_DOT }, [point]);
            }
        }
        Some(_) => {}
        None => chart.plot(FILLED_DOT, path),
    }
    chart.label(labels);
    margin
}

/// Plots the rate's distance from the exact chance. Both axes are logarithmic, so the funnel's edge
/// is a straight line.
fn paint_error(drawing: &mut Drawing, margin: f64, running: &RunningRate, funnel_name: &str) {
    let errors: Vec<Point> = running
        .rates
        .iter()
        .map(|&(games, rate)| (games.log10(), (rate - running.centre).abs().log10()))
        .filter(|(_, error)| error.is_finite())
        .collect();
    let edge = Vec::from_iter(running.funnel().map(|(across, reach)| (across, reach.log10())));
    let (left, widest) = edge[0];
    let (right, narrowest) = edge[edge.len() - 1];
    let heights = || errors.iter().map(|&(_, error)| error);
    let low = heights().fold(narrowest - 1.0, f64::min).floor();
    let high = heights().fold(widest, f64::max) + 0.2;
    let across = running.games_axis(true);
    let up = Axis::powers_of_ten("Distance from the exact value", low..high);
    let mut chart = Chart::new(drawing, RATE_SHARE - 0.02..1.0, margin, across, up);
    chart.plot(BAND, [(left, widest), (right, narrowest), (right, low), (left, low)]);
    chart.plot(PATH, errors.iter().copied());
    chart.plot(FILLED_DOT, errors.iter().copied());
    let mut labels = vec![Label::new(funnel_name, BAND, narrowest)];
    if let Some(&(_, error)) = errors.last() {
        labels.push(Label::new("Error", PATH, error));
    }
    chart.label(labels);
}
