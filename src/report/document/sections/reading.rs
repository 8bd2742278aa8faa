//! What a recording or a named generator held besides finished games: how often each symbol came,
//! and any game that was left unfinished.

use crate::{
    record::Record,
    report::{
        document::{
            model::{Block, Table},
            parts::{verdict::p_equals, wording::symbol_noun},
        },
        numbers,
        shares::Share,
    },
};

pub fn blocks(record: &Record) -> Vec<Block> {
    let Some(judgement) = record.judgement() else { return Vec::new() };
    let noun = symbol_noun(record.game());
    let mut blocks = Vec::new();
    if let Some(symbols) = &judgement.symbols {
        let each = || symbols.counts.iter();
        let total = numbers::counted(each().map(|symbol| symbol.count).sum(), noun);
        let table = Table::captioned(format!("The {total}{}:", bracketed(symbols.p_value)))
            .left("Symbol", each().map(|symbol| symbol.symbol.clone()))
            .right("Count", each().map(|symbol| numbers::grouped(symbol.count)))
            .right("Rate", each().map(|symbol| Share::rate(symbol.rate).to_places(6)))
            .left("Exact", each().map(|symbol| numbers::exact(&symbol.exact)));
        blocks.push(Block::Table(table));
    }
    if let Some(game) = judgement.unfinished.filter(|game| game.length > 0) {
        let could_be_several = record.game().is_table() || record.pieces().len() > 1;
        let which = if could_be_several { "Longest unfinished" } else { "Unfinished" };
        let length = numbers::counted(game.length, noun);
        blocks.push(Block::Line(format!("{which} game: {length}{}", bracketed(game.p_value))));
    }
    blocks
}

fn bracketed(p_value: Option<f64>) -> String {
    p_value.map_or(String::new(), |p_value| format!(" ({})", p_equals(p_value)))
}
