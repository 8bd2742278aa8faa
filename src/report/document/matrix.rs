use super::{Block, Medium, Phrase, Table, numbers, strategy};
use crate::{
    exact::Opening,
    record::{Race, Record},
};

/// Fractions up to this long fill a matrix; otherwise it is in percent.
const LONGEST_CELL: usize = 7;
/// No cell is narrower than this, with its gap.
const NARROWEST_CELL: usize = 5;

/// The axes of a heat map.
pub const ACROSS: &str = "My choice";
pub const DOWN: &str = "Opponent's choice";

impl Medium {
    /// What a matrix says of its cells: that this pattern `beats` that one.
    pub(super) fn pairing(self, beats: &str) -> String {
        match self.has_maps {
            true => format!("my choice (across) {beats} my opponent's (down)"),
            false => format!("the row {beats} the column"),
        }
    }

    /// `cell` is given a pattern and its opponent.
    pub(super) fn matrix(
        self,
        caption: String,
        patterns: &[String],
        cell: impl Fn(usize, usize) -> Option<Phrase>,
    ) -> Table {
        let table = Table { across: self.has_maps.then_some(ACROSS), ..Table::captioned(caption) };
        let table = table.left(if self.has_maps { DOWN } else { "" }, patterns.to_vec());
        patterns.iter().enumerate().fold(table, |table, (column, heading)| {
            let cell = |row| if self.has_maps { cell(column, row) } else { cell(row, column) };
            table.right(heading, (0..patterns.len()).map(cell))
        })
    }
}

pub fn blocks(record: &Record, medium @ Medium { width, .. }: Medium) -> Vec<Block> {
    let patterns = record.game().patterns();
    let best = record.best_replies();
    let matrices = (patterns.len() * NARROWEST_CELL <= width)
        .then(|| matrices(record, best.as_deref(), medium));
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
        Block::Line(format!("Furthest from its exact value: {cell}, at {rate} against {exact}"))
    }));
    blocks
}

fn matrices(record: &Record, best: Option<&[Opening]>, medium: Medium) -> Vec<Table> {
    let patterns = record.game().patterns();
    let count = patterns.len();
    let races: Vec<Option<Race>> =
        (0..count * count).map(|cell| record.race_between(cell / count, cell % count)).collect();
    let matrix = |caption: String, marks_best: bool, cell: &dyn Fn(&Race) -> Option<Phrase>| {
        medium.matrix(caption, &patterns, |mine, theirs| {
            let text = races[mine * count + theirs].as_ref().and_then(cell)?;
            let is_best = |best: &[Opening]| {
                best[theirs].replies.iter().any(|reply| reply.pattern == patterns[mine])
            };
            Some(if marks_best && best.is_some_and(is_best) {
                Phrase::from("*") + text
            } else {
                text
            })
        })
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
        let marks = best.map(|_| {
            format!(
                "; * marks each {}'s best reply",
                if medium.has_maps { "row" } else { "column" }
            )
        });
        let unit = if as_fractions { "" } else { " (%)" };
        let caption = format!(
            "The chance{unit} that {}{}.",
            medium.pairing("beats"),
            marks.unwrap_or_default()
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
        let caption = format!("The measured rate (%) at which {}.", medium.pairing("beat"));
        tables.push(matrix(caption, false, &|race| percent(race.players[0].measured?.rate)));
        tables.extend(can_draw.then(|| {
            matrix("The measured rate (%) of draws.".into(), false, &|race| {
                percent(race.draw.measured?.rate)
            })
        }));
    }
    tables
}
