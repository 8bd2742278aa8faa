//! One player's running rate, inside the funnel where it should mostly lie. A short run shows
//! every game. A long one gets its error on logarithmic axes below, since its rate goes flat.

use std::ops::Range;

use super::{
    axis::Axis,
    chart::{Chart, Label, Mark, ONE_CHART, TWO_CHARTS, margin_for},
    drawing::{COLOURS, DASHED, Drawing, INK, Pen, Point, SHADE, SOLID, WHITE},
};
use crate::{
    record::{Outcome, Record},
    report::numbers,
    stats::normal_quantile,
};

const FUNNEL_POINTS: u32 = 200;
/// Up to this many games, each has a dot.
const MOST_DOTS: usize = 100;
const BAND: Mark = Mark::Area(SHADE);
const TARGET: Mark = Mark::Line(Pen::new(INK, DASHED));
const PATH: Mark = Mark::Line(Pen::new(COLOURS[1], SOLID));
const WON: Mark = Mark::Dots(COLOURS[1], COLOURS[1]);
const NOT_WON: Mark = Mark::Dots(WHITE, COLOURS[1]);

struct Run {
    /// The games so far, and the rate by then.
    rates: Vec<Point>,
    /// Whether each game was won, if every one is shown.
    wins: Option<Vec<bool>>,
    /// What the rate closes in on.
    centre: f64,
    /// The funnel's half-width after one game.
    spread: f64,
}

impl Run {
    fn of(record: &Record, player: usize, chance: Option<f64>) -> Option<Self> {
        let wins = record
            .outcomes_in_order()
            .map(|all| Vec::from_iter(all.iter().map(|&outcome| outcome == player)));
        let running = |won: &mut u32, (&is_win, games): (&bool, u32)| {
            *won += u32::from(is_win);
            Some((f64::from(games), f64::from(*won) / f64::from(games)))
        };
        let rates: Vec<Point> = match &wins {
            Some(wins) => wins.iter().zip(1..).scan(0, running).collect(),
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

    /// Where so many games are on the axis.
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
        let games = (0..=FUNNEL_POINTS).map(move |step| {
            start * (end / start).powf(f64::from(step) / f64::from(FUNNEL_POINTS))
        });
        games.map(|games| (self.across(games), self.spread / games.sqrt()))
    }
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
    let Some(run) = Run::of(record, number, player.probability) else {
        return Drawing::titled(ONE_CHART, &title, "No game was finished");
    };
    let shows_error = run.wins.is_none()
        && run.rates.len() > 1
        && player.probability.is_some()
        && run.spread > 0.0;
    let has_dots = run.wins.as_ref().is_some_and(|wins| wins.len() <= MOST_DOTS);
    let subtitle = format!(
        "The running rate of {} over {}{}",
        player.pattern.clone().unwrap_or_default(),
        numbers::counted(games, "game"),
        if has_dots { "; a filled dot is a win" } else { "" }
    );
    let mut drawing =
        Drawing::titled(if shows_error { TWO_CHARTS } else { ONE_CHART }, &title, &subtitle);

    let edge = |side: f64| {
        run.funnel()
            .map(move |(across, reach)| (across, (run.centre + side * reach).clamp(0.0, 1.0)))
    };
    let funnel: Vec<Point> = edge(1.0).chain(edge(-1.0).rev()).collect();
    let path = Vec::from_iter(run.rates.iter().map(|&(games, rate)| (run.across(games), rate)));
    let heights = || funnel.iter().chain(&path).map(|point| point.1);
    let low = heights().fold(1.0, f64::min);
    let high = heights().fold(0.0, f64::max);
    let slack = if high - low > 1e-12 { (high - low) / 40.0 } else { 0.05 };
    let exact = player.exact.as_ref().map(numbers::exact).or(player.probability.map(numbers::near));
    let funnel_name = format!("{}% funnel", numbers::significant(100.0 * record.confidence(), 12));
    let labels = vec![
        Label::new(&funnel_name, BAND, funnel[FUNNEL_POINTS as usize].1),
        Label::new(
            &exact.map_or("Final rate".into(), |exact| format!("Exact: {exact}")),
            TARGET,
            run.centre,
        ),
        Label::new("Running rate", PATH, path[path.len() - 1].1),
    ];
    let margin = margin_for(&labels);
    let upper = if shows_error { 0.52 } else { 1.0 };
    let rate_axis = Axis::linear("Win rate", low - slack..high + slack);
    let mut chart =
        Chart::new(&mut drawing, 0.0..upper, margin, run.games_axis(!shows_error), rate_axis);
    chart.plot(BAND, funnel.iter().copied());
    chart.plot(
        TARGET,
        [funnel[0], funnel[FUNNEL_POINTS as usize]].map(|(across, _)| (across, run.centre)),
    );
    chart.plot(PATH, path.iter().copied());
    match &run.wins {
        Some(wins) => {
            let dots = path.iter().zip(wins).filter(|_| has_dots);
            dots.for_each(|(&point, &is_win)| {
                chart.plot(if is_win { WON } else { NOT_WON }, [point])
            });
        }
        None => chart.plot(WON, path.iter().copied()),
    }
    chart.label(labels);
    if shows_error {
        paint_error(&mut drawing, upper - 0.02..1.0, margin, &run, &funnel_name);
    }
    drawing
}

fn paint_error(drawing: &mut Drawing, part: Range<f64>, margin: f64, run: &Run, funnel_name: &str) {
    let errors =
        run.rates.iter().map(|&(games, rate)| (games.log10(), (rate - run.centre).abs().log10()));
    let errors: Vec<Point> = errors.filter(|error| error.1.is_finite()).collect();
    let edge = Vec::from_iter(run.funnel().map(|(across, reach)| (across, reach.log10())));
    let first = edge[0];
    let last = edge[edge.len() - 1];
    let (low, high) = errors
        .iter()
        .fold((last.1 - 1.0, first.1), |(low, high), error| (low.min(error.1), high.max(error.1)));
    let error_axis = Axis::powers_of_ten("Distance from the exact value", low.floor()..high + 0.2);
    let mut chart = Chart::new(drawing, part, margin, run.games_axis(true), error_axis);
    chart.plot(BAND, [first, last, (last.0, low.floor()), (first.0, low.floor())]);
    chart.plot(PATH, errors.iter().copied());
    chart.plot(WON, errors.iter().copied());
    let error = errors.last().map(|error| Label::new("Error", PATH, error.1));
    chart.label([Label::new(funnel_name, BAND, last.1)].into_iter().chain(error).collect());
}
