//! Each outcome's chance against the coin's bias or the number of flips. Measured rates are points on the curves, with
//! their deviations in a panel below.

use super::{
    axis::Axis,
    chart::{Chart, Label, Mark, ONE_CHART, TWO_CHARTS, margin_for},
    drawing::{
        COLOURS, Colour, DASHED, DOTTED, Dashes, Drawing, GREY, INK, Pen, Point, Polygon, SHADE,
        SOLID,
    },
};
use crate::{
    numbers::fraction::Fraction,
    record::{Outcome, Race, Record},
    report::{document::sweep_outcome_names, numbers},
    stats::normal_quantile,
};

/// One for each of up to eight players, and one for the draw.
const DASHES: [Dashes; 9] = [
    SOLID,
    DASHED,
    DOTTED,
    Dashes { dash: 16.0, gap: 4.0 },
    Dashes { dash: 4.0, gap: 9.0 },
    Dashes { dash: 4.0, gap: 2.0 },
    Dashes { dash: 12.0, gap: 10.0 },
    Dashes { dash: 2.0, gap: 9.0 },
    Dashes { dash: 24.0, gap: 8.0 },
];
/// The outcomes take these in turn, for their measured rates.
const POLYGONS: [Polygon; 6] = [
    Polygon::SQUARE,
    Polygon::TRIANGLE_UP,
    Polygon::DIAMOND,
    Polygon::TRIANGLE_DOWN,
    Polygon::TRIANGLE_RIGHT,
    Polygon::TRIANGLE_LEFT,
];
/// The upright line at a bias where two players are even.
const EVEN: Mark = Mark::Line(Pen { dashes: Dashes { dash: 3.0, gap: 3.0 }, ..Pen::thin(GREY) });
const EXPECTED: Mark = Mark::Line(Pen::new(GREY, Dashes { dash: 1.0, gap: 3.0 }));
const BAND: Mark = Mark::Area(SHADE);
/// The share of the height that the curves keep, if there is a panel of deviations.
const CURVES_SHARE: f64 = 0.62;
/// The subtitle lists the even points, unless there are more than this.
const MOST_LISTED_EVEN_POINTS: usize = 4;

/// One race of the sweep.
struct SweptRace {
    /// Its chance of heads, or its number of flips.
    across: f64,
    race: Race,
}

/// What is plotted of one outcome, across the sweep. Any of these may be empty.
struct OutcomeSeries {
    exact: Vec<Point>,
    /// The user's own chances, from `--expect`.
    expected: Vec<Point>,
    rates: Vec<Point>,
    intervals: Vec<(f64, [f64; 2])>,
}

impl OutcomeSeries {
    fn new(record: &Record, steps: &[SweptRace], outcome: usize) -> Self {
        let exact = match record.curves() {
            Some(curves) => {
                curves.points.iter().map(|(heads, chances)| (*heads, chances[outcome])).collect()
            }
            None => along(steps, outcome, |outcome| outcome.probability),
        };
        Self {
            exact,
            expected: along(steps, outcome, |outcome| Some(outcome.expect.as_ref()?.to_f64())),
            rates: along(steps, outcome, |outcome| outcome.measured?.rate),
            intervals: along(steps, outcome, |outcome| outcome.measured?.interval),
        }
    }
}

pub fn paint(record: &Record) -> Drawing {
    let races: Vec<Race> = record.races().collect();
    let names = sweep_outcome_names(record, &races);
    let biases = record.game().biases().into_iter().flatten().map(Fraction::to_f64);
    let flips = record.game().swept_flips().into_iter().flatten().map(|flips| flips as f64);
    let steps = Vec::from_iter(
        biases.chain(flips).zip(races).map(|(across, race)| SweptRace { across, race }),
    );
    let series =
        Vec::from_iter((0..names.len()).map(|outcome| OutcomeSeries::new(record, &steps, outcome)));
    let even_biases: Vec<f64> = match record.curves() {
        Some(curves) => curves.evenness.even.iter().map(|point| point.heads).collect(),
        None => Vec::new(),
    };
    let labels = labels(record, &names, &series);
    let band_name = format!("{} band", numbers::confidence(record.confidence()));
    let band_label = record.p_value().is_some().then(|| Label::new(&band_name, BAND, 0.0));
    let has_deviations = band_label.is_some();

    let (size, share) = if has_deviations { (TWO_CHARTS, CURVES_SHARE) } else { (ONE_CHART, 1.0) };
    let subtitle = subtitle(record, &even_biases);
    let mut drawing = Drawing::titled(size, &record.game().to_string(), &subtitle);
    let margin = margin_for(labels.iter().chain(&band_label));
    let across = match record.game().swept_flips().as_deref() {
        Some(&[from, .., to]) => Axis::whole("Flips in a game", from as f64..to as f64),
        _ => bias_axis(&steps, !has_deviations),
    };
    let up = Axis::linear("Chance of winning", 0.0..1.0);
    let mut chart = Chart::new(&mut drawing, 0.0..share, margin, across, up);
    for heads in even_biases {
        chart.plot(EVEN, [(heads, 0.0), (heads, 1.0)]);
    }
    for (outcome, series) in series.into_iter().enumerate() {
        chart.plot(curve_mark(outcome), series.exact);
        chart.plot(EXPECTED, series.expected);
        for (heads, [low, high]) in series.intervals {
            chart.plot(Mark::Line(Pen::new(colour(outcome), SOLID)), [(heads, low), (heads, high)]);
        }
        chart.plot(rate_mark(outcome), series.rates);
    }
    chart.label(labels);
    if let Some(label) = band_label {
        paint_deviations(&mut drawing, margin, record, &steps, names.len()).label(vec![label]);
    }
    drawing
}

fn colour(outcome: usize) -> Colour {
    COLOURS[outcome % COLOURS.len()]
}

fn curve_mark(outcome: usize) -> Mark {
    Mark::Line(Pen::new(colour(outcome), DASHES[outcome]))
}

fn rate_mark(outcome: usize) -> Mark {
    Mark::Polygons(colour(outcome), POLYGONS[outcome % POLYGONS.len()])
}

/// A value of one outcome, with where it is across the sweep, at each step that has that value.
fn along<T>(
    steps: &[SweptRace],
    outcome: usize,
    value: impl Fn(&Outcome) -> Option<T>,
) -> Vec<(f64, T)> {
    let point = |step: &SweptRace| Some((step.across, value(step.race.outcomes().nth(outcome)?)?));
    steps.iter().filter_map(point).collect()
}

/// Of two charts, only the lower names this axis.
fn bias_axis(steps: &[SweptRace], is_named: bool) -> Axis {
    let from = steps[0].across;
    let to = steps[steps.len() - 1].across.max(from + 1e-9);
    // The marks of the first and last rates would otherwise be on the chart's edges.
    let padding = if steps[0].race.games.is_some() { (to - from) / 50.0 } else { 0.0 };
    let name = if is_named { "Chance of heads" } else { "" };
    Axis::linear(name, from - padding..to + padding)
}

fn labels(record: &Record, names: &[String], series: &[OutcomeSeries]) -> Vec<Label> {
    let last_level = |points: &[Point]| points.last().map(|&(_, level)| level);
    let mut labels = Vec::new();
    for (outcome, (name, series)) in names.iter().zip(series).enumerate() {
        let mark = if record.games().is_some() { rate_mark(outcome) } else { curve_mark(outcome) };
        let level = last_level(&series.exact).or(last_level(&series.rates)).unwrap_or(0.0);
        labels.push(Label::new(name, mark, level));
    }
    if let Some(level) = series.iter().find_map(|series| last_level(&series.expected)) {
        labels.push(Label::new("Expected", EXPECTED, level));
    }
    labels
}

fn subtitle(record: &Record, even_biases: &[f64]) -> String {
    let mut subtitle = match record.games() {
        Some(games) => {
            format!("Exact curves, and rates from {} a point", numbers::counted(games, "game"))
        }
        None => "Exact chances".into(),
    };
    if let Some(verdict) = record.verdict() {
        subtitle += &format!("; verdict: {verdict}");
    }
    if (1..=MOST_LISTED_EVEN_POINTS).contains(&even_biases.len()) {
        let biases: Vec<String> = even_biases.iter().map(|heads| format!("{heads:.6}")).collect();
        subtitle += &format!("; even at {}", biases.join(", "));
    }
    subtitle
}

/// Plots how many standard errors each rate is from the chance that it was judged against.
fn paint_deviations<'a>(
    drawing: &'a mut Drawing,
    margin: f64,
    record: &Record,
    steps: &[SweptRace],
    outcomes: usize,
) -> Chart<'a> {
    let games = record.games().unwrap_or(0) as f64;
    let has_own_hypothesis = record.own_hypothesis().is_some();
    let deviation = |outcome: &Outcome| {
        let chance = if has_own_hypothesis {
            outcome.expect.as_ref()?.to_f64()
        } else {
            outcome.probability?
        };
        let errors = (outcome.measured?.rate? - chance) / (chance * (1.0 - chance) / games).sqrt();
        errors.is_finite().then_some(errors)
    };
    let series: Vec<_> = (0..outcomes).map(|outcome| along(steps, outcome, deviation)).collect();
    let z = normal_quantile(record.confidence());
    let axis = bias_axis(steps, true);
    // The axis shows the whole band, and at least three standard errors.
    let sizes = series.iter().flatten().map(|(_, deviation)| deviation.abs());
    let reach = 1.15 * sizes.fold(z.max(3.0), f64::max);
    let from = axis.range.start;
    let to = axis.range.end;
    let errors = Axis::whole("Standard errors off", -reach..reach);
    let mut chart = Chart::new(drawing, CURVES_SHARE - 0.02..1.0, margin, axis, errors);
    chart.plot(BAND, [(from, -z), (from, z), (to, z), (to, -z)]);
    chart.plot(Mark::Line(Pen::thin(INK)), [(from, 0.0), (to, 0.0)]);
    for (outcome, points) in series.into_iter().enumerate() {
        chart.plot(rate_mark(outcome), points);
    }
    chart
}
