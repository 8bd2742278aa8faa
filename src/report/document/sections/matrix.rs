//! A table of all pairs of patterns: its matrices, a cycle in it, and its worst cell.

use crate::{
    exact::Opening,
    record::{Race, Record, WorstCell},
    report::{
        document::{
            model::{Block, Medium, Phrase, Table},
            parts::{
                pair_matrix::{cell_meaning, pair_matrix, pairs_can_draw},
                reply_table::replies_to_openings,
                wording::rate_against_chance,
            },
        },
        shares::Share,
    },
};

/// Fractions of up to this many characters fill a matrix; otherwise it is in percent.
const LONGEST_FRACTION: usize = 7;
/// No column is narrower than this, with its gap.
const NARROWEST_COLUMN: usize = 5;

const TOO_WIDE: &str = "The matrix is too wide to show. Get every pair with --format csv or \
                        --format json, or a heat map with -o table.png.";

pub fn blocks(record: &Record, medium: Medium) -> Vec<Block> {
    let best_replies = record.best_replies();
    let mut blocks = Vec::new();
    if let Some(tables) = matrices_that_fit(record, best_replies.as_deref(), medium) {
        blocks.extend(tables.into_iter().map(Block::Table));
    } else {
        if let Some(openings) = &best_replies {
            blocks.push(Block::Table(replies_to_openings(openings)));
        }
        blocks.push(Block::Line(TOO_WIDE.into()));
    }
    if record.race().draw.exact.is_some() {
        blocks.push(cycle_line(record));
    }
    if let Some(worst) = record.worst_cell() {
        blocks.push(worst_cell_line(record, worst));
    }
    blocks
}

fn cycle_line(record: &Record) -> Block {
    Block::Line(match record.cycle() {
        Some(cycle) => format!("A shortest cycle: {} beats {}", cycle.join(" beats "), cycle[0]),
        None => "There is no cycle of patterns that each beat the next.".into(),
    })
}

fn worst_cell_line(record: &Record, worst: &WorstCell) -> Block {
    let cell = match (&worst.winner, &worst.patterns[..]) {
        (Some(winner), [a, b]) => format!("{winner} beating {}", if winner == a { b } else { a }),
        _ => format!("the draw of {}", worst.patterns.join(" v ")),
    };
    Block::Line(format!(
        "Furthest from its exact value: {cell}, {}",
        rate_against_chance(record, worst)
    ))
}

/// The exact matrices and then the measured ones, unless any is too wide for the medium.
fn matrices_that_fit(
    record: &Record,
    best_replies: Option<&[Opening]>,
    medium: Medium,
) -> Option<Vec<Table>> {
    let patterns = record.game().patterns();
    let count = patterns.len();
    // A large table is ruled out before its races are worked out.
    if count * NARROWEST_COLUMN > medium.width {
        return None;
    }
    let races =
        (0..count * count).map(|cell| record.race_between(cell / count, cell % count)).collect();
    let pairs = AllPairs { patterns, races, medium };
    let can_draw = pairs_can_draw(record.game().rules());

    let mut tables = Vec::new();
    if pairs.races().any(|race| race.draw.probability.is_some()) {
        tables.push(pairs.exact_wins(best_replies, can_draw));
        if can_draw {
            let chance = |race: &Race| Share::chance_of(&race.draw);
            tables.push(pairs.percentages("The chance (%) of a draw.", chance));
        }
    }
    if pairs.races().any(|race| race.games > Some(0)) {
        let caption = format!("The measured rate (%) at which {}.", cell_meaning(medium, "beat"));
        tables.push(pairs.percentages(&caption, |race| Share::rate_of(&race.players[0])));
        if can_draw {
            let rate = |race: &Race| Share::rate_of(&race.draw);
            tables.push(pairs.percentages("The measured rate (%) of draws.", rate));
        }
    }
    tables.iter().all(|table| table.width() <= medium.width).then_some(tables)
}

/// The race of each pattern against each other, from which the matrices are made.
struct AllPairs {
    patterns: Vec<String>,
    /// Row by row, with `None` on the diagonal. The row's pattern is a race's first player.
    races: Vec<Option<Race>>,
    medium: Medium,
}

impl AllPairs {
    fn races(&self) -> impl Iterator<Item = &Race> {
        self.races.iter().flatten()
    }

    fn race(&self, mine: usize, theirs: usize) -> Option<&Race> {
        self.races[mine * self.patterns.len() + theirs].as_ref()
    }

    fn percentages(&self, caption: &str, share: fn(&Race) -> Option<Share>) -> Table {
        let cell = |mine, theirs| share(self.race(mine, theirs)?).map(percent);
        pair_matrix(self.medium, caption, &self.patterns, &cell)
    }

    /// The chances of winning, with a star on each best reply.
    fn exact_wins(&self, best_replies: Option<&[Opening]>, can_draw: bool) -> Table {
        let mut chances = self.races().flat_map(|race| &race.players[0].exact);
        let as_fractions =
            !can_draw && chances.all(|chance| chance.to_string().len() <= LONGEST_FRACTION);

        let unit = if as_fractions { "" } else { " (%)" };
        let mut caption = format!("The chance{unit} that {}", cell_meaning(self.medium, "beats"));
        if best_replies.is_some() {
            let opponent = if self.medium.has_heat_maps { "row" } else { "column" };
            caption += &format!("; * marks each {opponent}'s best reply");
        }
        caption.push('.');

        let cell = |mine: usize, theirs: usize| {
            let player = &self.race(mine, theirs)?.players[0];
            let chance = if as_fractions {
                Phrase::fraction(player.exact.as_ref()?)
            } else {
                percent(Share::chance_of(player)?)
            };
            let is_best = best_replies.is_some_and(|openings| {
                openings[theirs].replies.iter().any(|reply| reply.pattern == self.patterns[mine])
            });
            Some(if is_best { Phrase::from("*") + chance } else { chance })
        };
        pair_matrix(self.medium, &caption, &self.patterns, &cell)
    }
}

fn percent(share: Share) -> Phrase {
    share.percent_to_places(2).into()
}
