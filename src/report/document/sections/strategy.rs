//! What `best` found: the replies to one pattern or to all, or the optimal first picks.

use crate::{
    exact::{Opening, Openings, Replies, Reply},
    report::{
        document::{
            model::{Block, Phrase, Table},
            parts::reply_table::{ranked_replies, replies_to_openings},
        },
        numbers,
    },
};

const NOT_SEARCHED: &str = "At this length only the single best reply is given, by the rule that \
                            Guibas and Odlyzko proved for a fair coin.";

pub fn replies(found: &Replies) -> Vec<Block> {
    let mut blocks = vec![
        Block::Title(format!("Best replies to {} on {}", found.pattern, found.rules)),
        Block::Table(ranked_replies(&found.replies)),
    ];
    // The table shows a long fraction only as a decimal.
    let best = &found.replies[0];
    if !numbers::is_short(&best.win) && numbers::is_readable(&best.win) {
        let start = Phrase::from(format!("Exactly, {} wins ", best.pattern));
        blocks.push(Block::Equation(start + Phrase::fraction(&best.win) + "."));
    }
    if !found.searched {
        blocks.push(Block::Line(NOT_SEARCHED.into()));
    }
    blocks
}

pub fn all_openings(found: &Openings) -> Vec<Block> {
    let mut blocks = vec![
        title("Replies to every pattern", found),
        Block::Table(replies_to_openings(&found.openings)),
    ];
    if !found.searched {
        blocks.push(Block::Line(NOT_SEARCHED.into()));
    }
    blocks
}

pub fn optimal_openings(found: &Openings) -> Vec<Block> {
    let best_replies = |opening: &Opening| {
        opening.replies.iter().map(|reply| &*reply.pattern).collect::<Vec<_>>().join(" or ")
    };
    let table = Table::default()
        .left("Pattern", found.openings.iter().map(|opening| opening.pattern.clone()))
        .left("Best reply", found.openings.iter().map(best_replies));
    // These are the reply's chances, so its loss is the pick's win.
    let Reply { win, loss, draw, .. } = &found.openings[0].replies[0];
    let draws =
        if draw.is_zero() { String::new() } else { format!(", draws {}", numbers::exact(draw)) };
    let picks = numbers::counted(found.openings.len() as u64, "pick");
    let line = format!(
        "{picks}. Against its best reply, each wins {}{draws} and loses {}.",
        numbers::exact(loss),
        numbers::exact(win)
    );
    vec![title("Optimal first picks", found), Block::Table(table), Block::Line(line)]
}

fn title(subject: &str, found: &Openings) -> Block {
    let length = found.rules.source().split(&found.openings[0].pattern).len();
    Block::Title(format!("{subject} of length {length} on {}", found.rules))
}
