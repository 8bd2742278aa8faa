//! What a recording or a named generator held besides finished games.

use super::{Block, Table, numbers, p_equals, race::symbol_noun};
use crate::record::Record;

pub fn blocks(record: &Record) -> Vec<Block> {
    let Some(judgement) = record.judgement() else { return Vec::new() };
    let judged = |p_value: Option<f64>| {
        p_value.map_or(String::new(), |p_value| format!(" ({})", p_equals(p_value)))
    };
    let mut blocks = Vec::new();
    if let Some(symbols) = &judgement.symbols {
        let each = || symbols.counts.iter();
        let read = numbers::grouped(each().map(|symbol| symbol.count).sum());
        let table = Table::captioned(format!(
            "The {read} {}{}:",
            symbol_noun(record),
            judged(symbols.p_value)
        ))
        .left("Symbol", each().map(|symbol| symbol.symbol.clone()))
        .right("Count", each().map(|symbol| numbers::grouped(symbol.count)))
        .right("Rate", each().map(|symbol| format!("{:.6}", symbol.rate)))
        .left("Exact", each().map(|symbol| numbers::exact(&symbol.exact)));
        blocks.push(Block::Table(table));
    }
    if let Some(game) = judgement.unfinished.filter(|game| game.length > 0) {
        let which = if record.game().is_table() || record.pieces().len() > 1 {
            "Longest unfinished"
        } else {
            "Unfinished"
        };
        let length = super::counted(game.length, symbol_noun(record).trim_end_matches('s'));
        blocks.push(Block::Line(format!("{which} game: {length}{}", judged(game.p_value))));
    }
    blocks
}
