//! Each outcome's chance against the coin's bias. Measured rates are points on the curves, with
//! their deviations in a panel below.

use super::{
    axis::Axis,
    chart::{Chart, Label, Mark, ONE_CHART, TWO_CHARTS, margin_for},
    drawing::{
        COLOURS, Colour, DASHED, DOTTED, Dashes, Drawing, GREY, INK, Pen, Point, SHADE, SOLID,
    },
};
use crate::{
    numbers::fraction::Fraction,
    record::{Outcome, Race, Record},
    report::{document::sweep_outcomes, numbers},
    stats::normal_quantile,
};

/// One for each of up to eight players, and one for the draw.
const DASHES: [Dashes; 9] = [
    SOLID,
    DASHED,
    DOTTED,
    (16.0, 4.0),
    (4.0, 9.0),
    (4.0, 2.0),
    (12.0, 10.0),
    (2.0, 9.0),
    (24.0, 8.0),
];
const EVEN: Mark = Mark::Line(Pen { dashes: (3.0, 3.0), ..Pen::thin(GREY) });
const EXPECTED: Mark = Mark::Line(Pen::new(GREY, (1.0, 3.0)));
const BAND: Mark = Mark::Area(SHADE);
/// The share of the height that the curves keep.
const UPPER: f64 = 0.62;

type Steps = Vec<(f64, Race)>;

fn colour(outcome: usize) -> Colour {
    COLOURS[outcome % COLOURS.len()]
}

/// A value of one outcome at each step that has it.
fn along<T>(steps: &Steps, outcome: usize, value: impl Fn(&Outcome) -> Option<T>) -> Vec<(f64, T)> {
    let point = |(bias, race): &(f64, Race)| Some((*bias, value(race.outcomes().nth(outcome)?)?));
    steps.iter().filter_map(point).collect()
}

fn bias_axis(steps: &Steps, is_named: bool) -> Axis {
    let from = steps[0].0;
    let to = steps[steps.len() - 1].0.max(steps[0].0 + 1e-9);
    let margin = if steps[0].1.games.is_some() { (to - from) / 50.0 } else { 0.0 };
    let name = if is_named { "Chance of heads" } else { "" };
    Axis::linear(name, from - margin..to + margin)
}

fn subtitle(record: &Record, even: &[f64]) -> String {
    let mut facts = vec![match record.games() {
        Some(games) => {
            format!("Exact curves, and rates from {} games a point", numbers::grouped(games))
        }
        None => "Exact chances".into(),
    }];
    facts.extend(record.verdict().map(|verdict| format!("verdict: {verdict}")));
    let points: Vec<String> = even.iter().map(|heads| format!("{heads:.6}")).collect();
    facts.extend((1..=4).contains(&even.len()).then(|| format!("even at {}", points.join(", "))));
    facts.join("; ")
}

pub fn paint(record: &Record) -> Drawing {
    let races: Vec<Race> = record.races().collect();
    let found: _ = record.curves();
    let names = sweep_outcomes(record, &races);
    let biases = record.game().biases().into_iter().flatten();
    let steps: Steps = biases.map(Fraction::to_f64).zip(races).collect();
    let even = Vec::from_iter(
        found.iter().flat_map(|found| &found.evenness.even).map(|point| point.heads),
    );
    let curve = |outcome: usize| match found {
        Some(found) => {
            found.points.iter().map(|(bias, chances)| (*bias, chances[outcome])).collect()
        }
        None => along(&steps, outcome, |outcome| outcome.probability),
    };
    let rates = |outcome: usize| along(&steps, outcome, |outcome| outcome.measured?.rate);
    let expected =
        |outcome: usize| along(&steps, outcome, |outcome| Some(outcome.expect.as_ref()?.to_f64()));
    let line = |outcome: usize| Mark::Line(Pen::new(colour(outcome), DASHES[outcome]));
    let points = |outcome: usize| Mark::Shapes(colour(outcome), outcome);
    let end = |series: Vec<Point>| series.last().map(|last| last.1);
    let label = |(outcome, name): (usize, &String)| {
        let mark = if record.games().is_some() { points(outcome) } else { line(outcome) };
        Label::new(name, mark, end(curve(outcome)).or(end(rates(outcome))).unwrap_or(0.0))
    };
    let mut labels: Vec<Label> = names.iter().enumerate().map(label).collect();
    let first_expected = (0..names.len()).find_map(|outcome| end(expected(outcome)));
    labels.extend(first_expected.map(|level| Label::new("Expected", EXPECTED, level)));
    let band = format!("{}% band", numbers::significant(100.0 * record.confidence(), 12));
    let band = record.p_value().map(|_| Label::new(&band, BAND, 0.0));

    let (size, upper) = if band.is_some() { (TWO_CHARTS, UPPER) } else { (ONE_CHART, 1.0) };
    let mut drawing = Drawing::titled(size, &record.game().to_string(), &subtitle(record, &even));
    let margin = margin_for(labels.iter().chain(&band));
    let chances = Axis::linear("Chance of winning", 0.0..1.0);
    let mut chart =
        Chart::new(&mut drawing, 0.0..upper, margin, bias_axis(&steps, band.is_none()), chances);
    even.iter().for_each(|&heads| chart.plot(EVEN, [(heads, 0.0), (heads, 1.0)]));
    for outcome in 0..names.len() {
        chart.plot(line(outcome), curve(outcome));
        chart.plot(EXPECTED, expected(outcome));
        for (bias, interval) in along(&steps, outcome, |outcome| outcome.measured?.interval) {
            chart.plot(
                Mark::Line(Pen::new(colour(outcome), SOLID)),
                interval.map(|end| (bias, end)),
            );
        }
        chart.plot(points(outcome), rates(outcome));
    }
    chart.label(labels);
    if let Some(band) = band {
        paint_deviations(&mut drawing, margin, record, &steps, names.len()).label(vec![band]);
    }
    drawing
}

/// From the chances that the rates were judged against.
fn paint_deviations<'a>(
    drawing: &'a mut Drawing,
    margin: f64,
    record: &Record,
    steps: &Steps,
    outcomes: usize,
) -> Chart<'a> {
    let games = record.games().unwrap_or(0) as f64;
    let is_own = record.own_hypothesis().is_some();
    let deviation = |outcome: &Outcome| {
        let chance = if is_own { outcome.expect.as_ref()?.to_f64() } else { outcome.probability? };
        let errors = (outcome.measured?.rate? - chance) / (chance * (1.0 - chance) / games).sqrt();
        errors.is_finite().then_some(errors)
    };
    let series: Vec<_> = (0..outcomes).map(|outcome| along(steps, outcome, deviation)).collect();
    let z = normal_quantile(record.confidence());
    let axis = bias_axis(steps, true);
    let reach =
        1.15 * series.iter().flatten().fold(z.max(3.0), |reach, point| point.1.abs().max(reach));
    let from = axis.range.start;
    let to = axis.range.end;
    let errors = Axis::whole("Standard errors off", -reach..reach);
    let mut chart = Chart::new(drawing, UPPER - 0.02..1.0, margin, axis, errors);
    chart.plot(BAND, [(from, -z), (from, z), (to, z), (to, -z)]);
    chart.plot(Mark::Line(Pen::thin(INK)), [(from, 0.0), (to, 0.0)]);
    for (outcome, points) in series.into_iter().enumerate() {
        chart.plot(Mark::Shapes(colour(outcome), outcome), points);
    }
    chart
}
