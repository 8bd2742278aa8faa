//! Each outcome's chance against the coin's bias. Measured rates are points on the curves, with
//! their deviations in a panel below.

use plotters::prelude::*;

use super::chart::{
    Axis, COLOURS, Canvas, DASHED, DOTTED, INK, Mark, Painted, SHADE, SOLID, plain_label,
};
use crate::{
    Fraction, Outcome, Race, Record,
    report::{document::sweep_outcomes, numbers},
    stats::normal_quantile,
};

/// One for each of up to eight players, and one for the draw.
const DASHES: [(u32, u32); 9] =
    [SOLID, DASHED, DOTTED, (16, 4), (4, 9), (4, 2), (12, 10), (2, 9), (24, 8)];
const GREY: RGBColor = RGBColor(130, 130, 130);
const EVEN: Mark = Mark::Line(GREY, (3, 3));
const EXPECTED: Mark = Mark::Line(GREY, (1, 3));
/// The share of the height that the curves keep.
const UPPER: f64 = 0.62;

type Steps = Vec<(f64, Race)>;

pub fn has_deviations(record: &Record) -> bool {
    record.p_value().is_some()
}

fn colour(outcome: usize) -> RGBColor {
    COLOURS[outcome % COLOURS.len()]
}

/// A value of one outcome at each step that has it.
fn along<T>(steps: &Steps, outcome: usize, value: impl Fn(&Outcome) -> Option<T>) -> Vec<(f64, T)> {
    let point = |(bias, race): &(f64, Race)| Some((*bias, value(race.outcomes().nth(outcome)?)?));
    steps.iter().filter_map(point).collect()
}

fn bias_axis<'a>(steps: &Steps, is_named: bool) -> Axis<'a> {
    let (from, to) = (steps[0].0, steps[steps.len() - 1].0.max(steps[0].0 + 1e-9));
    let margin = if steps[0].1.games.is_some() { (to - from) / 50.0 } else { 0.0 };
    let name = if is_named { "Chance of heads" } else { "" };
    Axis { name, range: from - margin..to + margin, label: &plain_label }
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

pub fn paint<B: DrawingBackend>(canvas: &Canvas<B>, record: &Record) -> Painted<B> {
    let (races, curves): (Vec<Race>, _) = (record.races().collect(), record.curves());
    let names = sweep_outcomes(record, &races);
    let steps: Steps =
        record.game().biases().into_iter().flatten().map(Fraction::to_f64).zip(races).collect();
    let even = Vec::from_iter(
        curves.iter().flat_map(|curves| &curves.evenness.even).map(|point| point.heads),
    );
    canvas.titles(&record.game().to_string(), &subtitle(record, &even))?;
    let has_deviations = has_deviations(record);
    let chart = canvas.panel(
        0.0..if has_deviations { UPPER } else { 1.0 },
        bias_axis(&steps, !has_deviations),
        Axis { name: "Chance of winning", range: 0.0..1.0, label: &plain_label },
    )?;
    even.iter().try_for_each(|&heads| canvas.plot(&chart, EVEN, [(heads, 0.0), (heads, 1.0)]))?;
    let mut legend = Vec::new();
    for (outcome, name) in names.iter().enumerate() {
        let (line, points) =
            (Mark::Line(colour(outcome), DASHES[outcome]), Mark::Shapes(colour(outcome), outcome));
        let curve = match curves {
            Some(curves) => {
                curves.points.iter().map(|(bias, chances)| (*bias, chances[outcome])).collect()
            }
            None => along(&steps, outcome, |outcome| outcome.probability),
        };
        canvas.plot(&chart, line, curve)?;
        canvas.plot(
            &chart,
            EXPECTED,
            along(&steps, outcome, |outcome| Some(outcome.expect.as_ref()?.to_f64())),
        )?;
        for (bias, interval) in along(&steps, outcome, |outcome| outcome.measured?.interval) {
            canvas.plot(
                &chart,
                Mark::Line(colour(outcome), SOLID),
                interval.map(|end| (bias, end)),
            )?;
        }
        canvas.plot(&chart, points, along(&steps, outcome, |outcome| outcome.measured?.rate))?;
        legend.push((if record.games().is_some() { points } else { line }, name.clone()));
    }
    legend.extend(record.own_standard().map(|_| (EXPECTED, "Expected".into())));
    if has_deviations {
        legend.push(paint_deviations(canvas, record, &steps, names.len())?);
    }
    canvas.legend(&legend)
}

/// From the chances that the rates were judged against. Returns the band's entry in the legend.
fn paint_deviations<B: DrawingBackend>(
    canvas: &Canvas<B>,
    record: &Record,
    steps: &Steps,
    outcomes: usize,
) -> Painted<B, (Mark, String)> {
    let (games, is_own) = (record.games().unwrap_or(0) as f64, record.own_standard().is_some());
    let deviation = |outcome: &Outcome| {
        let chance = if is_own { outcome.expect.as_ref()?.to_f64() } else { outcome.probability? };
        let errors = (outcome.measured?.rate? - chance) / (chance * (1.0 - chance) / games).sqrt();
        errors.is_finite().then_some(errors)
    };
    let series: Vec<_> = (0..outcomes).map(|outcome| along(steps, outcome, deviation)).collect();
    let (z, axis) = (normal_quantile(record.confidence()), bias_axis(steps, true));
    let reach =
        1.15 * series.iter().flatten().fold(z.max(3.0), |reach, point| point.1.abs().max(reach));
    let (from, to, band) = (axis.range.start, axis.range.end, Mark::Area(SHADE));
    let signed = |value: &f64| {
        format!("{}{}", if *value < -1e-9 { "-" } else { "" }, plain_label(&value.abs()))
    };
    let errors = Axis { name: "Standard errors off", range: -reach..reach, label: &signed };
    let chart = canvas.panel(UPPER - 0.02..1.0, axis, errors)?;
    canvas.plot(&chart, band, [(from, -z), (from, z), (to, z), (to, -z)])?;
    canvas.plot(&chart, Mark::Line(INK, DOTTED), [(from, 0.0), (to, 0.0)])?;
    for (outcome, points) in series.into_iter().enumerate() {
        canvas.plot(&chart, Mark::Shapes(colour(outcome), outcome), points)?;
    }
    Ok((band, format!("{}% band", numbers::significant(100.0 * record.confidence(), 12))))
}
