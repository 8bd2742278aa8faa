//! Each outcome's chance against the coin's bias.

use plotters::prelude::*;

use super::chart::{Axis, COLOURS, Canvas, DASHED, DOTTED, Mark, Painted, SOLID, plain_label};
use crate::{
    Sweep,
    report::document::{sweep_outcomes, sweep_title},
};

/// One for each of up to eight players, and one for the draw.
const DASHES: [(u32, u32); 9] =
    [SOLID, DASHED, DOTTED, (16, 4), (4, 9), (4, 2), (12, 10), (2, 9), (24, 8)];
const EVEN: Mark = Mark::Line(RGBColor(130, 130, 130), (3, 3));

pub fn paint<B: DrawingBackend>(canvas: &Canvas<B>, sweep: &Sweep) -> Painted<B> {
    let biases: Vec<f64> = sweep.rows.iter().map(|row| row.heads.to_f64()).collect();
    let even: Vec<String> = sweep.even.iter().map(|point| format!("{:.6}", point.heads)).collect();
    let subtitle = if even.is_empty() {
        "Exact chances".into()
    } else {
        format!("Exact chances; even at {}", even.join(", "))
    };
    canvas.titles(&sweep_title(sweep), &subtitle)?;
    let chart = canvas.chart(
        Axis {
            name: "Chance of heads",
            range: biases[0]..biases[biases.len() - 1].max(biases[0] + 1e-9),
            label: &plain_label,
        },
        Axis { name: "Chance of winning", range: 0.0..1.0, label: &plain_label },
    )?;
    for point in &sweep.even {
        canvas.plot(&chart, EVEN, [(point.heads, 0.0), (point.heads, 1.0)])?;
    }
    let mut legend = Vec::new();
    for (number, name) in sweep_outcomes(sweep).enumerate() {
        let mark = Mark::Line(COLOURS[number % COLOURS.len()], DASHES[number]);
        canvas.plot(
            &chart,
            mark,
            biases.iter().zip(&sweep.rows).map(|(&bias, row)| (bias, row.chances[number].to_f64())),
        )?;
        legend.push((mark, name.into()));
    }
    canvas.legend(&legend)
}
