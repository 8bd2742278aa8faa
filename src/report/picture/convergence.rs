//! One player's running rate, inside the funnel where it should mostly lie.

use plotters::prelude::*;

use super::chart::{
    Axis, COLOURS, Canvas, DASHED, INK, Mark, Painted, SHADE, SOLID, at_whole_numbers, plain_label,
};
use crate::{Record, report::numbers, stats::normal_quantile};

const FUNNEL_POINTS: u32 = 80;

pub fn paint<B: DrawingBackend>(canvas: &Canvas<B>, record: &Record) -> Painted<B> {
    let (race, history) = (record.race(), record.history());
    // A player whose fate is sure would have nothing to close in on.
    let is_open = |player: &crate::Outcome| {
        player.probability.is_none_or(|chance| 0.0 < chance && chance < 1.0)
    };
    let number = race.players.iter().position(is_open).unwrap_or(0);
    let (player, games) = (&race.players[number], record.games().unwrap_or(0));
    let name = player.pattern.clone().unwrap_or_default();
    let rates: Vec<(f64, f64)> = history
        .iter()
        .filter_map(|(games, all)| Some(((*games as f64).log10(), all[number].rate?)))
        .collect();

    let Some(centre) = rates.last().map(|last| player.probability.unwrap_or(last.1)) else {
        return canvas.titles(&record.game().to_string(), "No game was finished");
    };
    let (from, to) =
        (rates.first().map_or(0.0, |first| first.0), rates.last().map_or(0.0, |last| last.0));
    let (from, to) = if to - from < 1.0 { ((to - 1.0).max(0.0), to.max(1.0)) } else { (from, to) };
    let z = normal_quantile(record.confidence());
    let edge = |side: f64| {
        (0..=FUNNEL_POINTS).map(move |step| {
            let log_games = from + (to - from) * f64::from(step) / f64::from(FUNNEL_POINTS);
            (
                log_games,
                (centre + side * z * (centre * (1.0 - centre) / 10f64.powf(log_games)).sqrt())
                    .clamp(0.0, 1.0),
            )
        })
    };
    let funnel: Vec<(f64, f64)> = edge(1.0).chain(edge(-1.0).rev()).collect();
    let heights = || funnel.iter().chain(&rates).map(|point| point.1);
    let (low, high) = (heights().fold(1.0, f64::min), heights().fold(0.0, f64::max));
    let margin = if high - low > 1e-12 { (high - low) / 20.0 } else { 0.05 };

    let seed = record.seed().map_or(String::new(), |seed| format!(", seed {seed}"));
    canvas.titles(
        &record.game().to_string(),
        &format!("The running rate of {name} over {} games{seed}", numbers::grouped(games)),
    )?;
    let powers_of_ten = at_whole_numbers(|power| {
        if power < 4 { 10u64.pow(power as u32).to_string() } else { format!("1e{power}") }
    });
    let chart = canvas.chart(
        Axis { name: "Games (log scale)", range: from - 0.05..to + 0.05, label: &powers_of_ten },
        Axis {
            name: "Win rate",
            range: (low - margin).max(0.0)..(high + margin).min(1.0),
            label: &plain_label,
        },
    )?;
    let (band, target, path) =
        (Mark::Area(SHADE), Mark::Line(INK, DASHED), Mark::Line(COLOURS[1], SOLID));
    canvas.plot(&chart, band, funnel.iter().copied())?;
    canvas.plot(&chart, target, [(from, centre), (to, centre)])?;
    canvas.plot(&chart, path, rates.iter().copied())?;
    canvas.plot(&chart, Mark::Dots(COLOURS[1]), rates.iter().copied())?;
    let target_name = player
        .exact
        .as_ref()
        .map(numbers::exact)
        .or(player.probability.map(numbers::near))
        .map_or("Final rate".into(), |exact| format!("Exact: {exact}"));
    let band_name = format!("{}% funnel", numbers::significant(100.0 * record.confidence(), 12));
    canvas.legend(&[(path, "Running rate".into()), (target, target_name), (band, band_name)])
}
