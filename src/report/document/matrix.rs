use super::{Block, Phrase, Table, numbers, strategy};
use crate::{Opening, Race, Record};

/// Fractions up to this long fill a matrix; otherwise it is in percent.
const LONGEST_CELL: usize = 7;
/// No cell is narrower than this, with its gap.
const NARROWEST_CELL: usize = 5;

pub fn blocks(record: &Record, width: usize) -> Vec<Block> {
    let (patterns, best) = (record.game().patterns(), record.best_replies());
    let matrices =
        (patterns.len() * NARROWEST_CELL <= width).then(|| matrices(record, best.as_deref()));
    let mut blocks: Vec<Block> = match matrices
        .filter(|tables| tables.iter().all(|table| table.width() <= width))
    {
        Some(tables) => tables.into_iter().map(Block::Table).collect(),
        None => {
            let advice = "The matrix is too wide to show. Get every pair with --format csv or --format json, or a heat map with -o table.png.";
            let list = best.map(|openings| Block::Table(strategy::reply_list(&openings)));
            list.into_iter().chain([Block::Line(advice.into())]).collect()
        }
    };
    if record.race().draw.exact.is_some() {
        blocks.push(Block::Line(match record.cycle() {
            Some(cycle) => {
                format!("A shortest cycle: {} beats {}", cycle.join(" beats "), cycle[0])
            }
            None => "There is no cycle of patterns that each beat the next.".into(),
        }));
    }
    blocks.extend(record.worst_cell().map(|worst| {
        let cell = match (&worst.winner, &worst.patterns[..]) {
            (Some(winner), [a, b]) => {
                format!("{winner} beating {}", if winner == a { b } else { a })
            }
            _ => format!("the draw of {}", worst.patterns.join(" v ")),
        };
        let [rate, exact] =
            [worst.rate, worst.probability].map(|share| numbers::significant(share, 6));
        Block::Line(format!("Worst cell: {cell}, at {rate} against an exact {exact}"))
    }));
    blocks
}

fn matrices(record: &Record, best: Option<&[Opening]>) -> Vec<Table> {
    let patterns = record.game().patterns();
    let count = patterns.len();
    let races: Vec<Option<Race>> =
        (0..count * count).map(|cell| record.race_between(cell / count, cell % count)).collect();
    let matrix = |caption: String, marks_best: bool, cell: &dyn Fn(&Race) -> Option<Phrase>| {
        let mut table = Table::captioned(caption).left("", patterns.clone());
        for (column, opponent) in patterns.iter().enumerate() {
            let is_best = |row: usize| {
                best.is_some_and(|best| {
                    best[column].replies.iter().any(|reply| reply.pattern == patterns[row])
                })
            };
            let shown = |row: usize| {
                let text = races[row * count + column].as_ref().and_then(cell)?;
                Some(if marks_best && is_best(row) { Phrase::from("*") + text } else { text })
            };
            table = table.right(opponent, (0..count).map(shown));
        }
        table
    };
    let percent =
        |share: Option<f64>| share.map(|share| Phrase::from(format!("{:.2}", 100.0 * share)));
    let all = || races.iter().flatten();
    let are_short = all()
        .flat_map(|race| &race.players[0].exact)
        .all(|chance| chance.to_string().len() <= LONGEST_CELL);
    let can_draw = record.game().rules().horizon().is_some();
    let as_fractions = are_short && !can_draw;

    let mut tables = Vec::new();
    if all().any(|race| race.draw.probability.is_some()) {
        let caption = format!(
            "The chance{} that the row beats the column{}.",
            if as_fractions { "" } else { " (%)" },
            if best.is_some() { "; * marks each column's best reply" } else { "" }
        );
        tables.push(matrix(caption, true, &|race| match &race.players[0] {
            row if as_fractions => row.exact.as_ref().map(Phrase::fraction),
            row => percent(row.probability),
        }));
        tables.extend(can_draw.then(|| {
            matrix("The chance (%) of a draw.".into(), false, &|race| {
                percent(race.draw.probability)
            })
        }));
    }
    if all().any(|race| race.games > Some(0)) {
        let caption = "The measured rate (%) at which the row beat the column.";
        tables.push(matrix(caption.into(), false, &|race| percent(race.players[0].measured?.rate)));
        tables.extend(can_draw.then(|| {
            matrix("The measured rate (%) of draws.".into(), false, &|race| {
                percent(race.draw.measured?.rate)
            })
        }));
    }
    tables
}
