use super::{Block, Phrase, Table, numbers};
use crate::exact::{Opening, Openings, Replies, Reply};

const SHORTCUT: &str = "At this length only the single best reply is given, by the rule that Guibas and Odlyzko proved for a fair coin.";

/// A reply's rank, with `=` if it shares it.
fn rank(reply: &Reply, among: &[Reply]) -> String {
    let is_shared =
        among[reply.rank - 1..].iter().take(2).filter(|other| other.rank == reply.rank).count() > 1;
    format!("{}{}", if is_shared { "=" } else { "" }, reply.rank)
}

/// Adds the columns of the replies' own chances.
fn with_chances(table: Table, replies: &[&Reply]) -> Table {
    let can_draw = replies.iter().any(|reply| !reply.draw.is_zero());
    // Where there are draws or long fractions, odds are easier to read as so many to one.
    let odds = |reply: &&Reply| match reply.win.to_f64() / reply.loss.to_f64() {
        _ if !can_draw && numbers::is_short(&reply.win) => reply.win.odds(),
        ratio if ratio.is_finite() => format!("{}:1", numbers::significant(ratio, 4)),
        _ => String::new(),
    };
    table
        .left("Reply wins", replies.iter().map(|reply| Phrase::exact(&reply.win)))
        .left("Loses", replies.iter().map(|reply| Phrase::exact(&reply.loss)))
        .left("Draws", replies.iter().map(|reply| can_draw.then(|| Phrase::exact(&reply.draw))))
        .left("Odds", replies.iter().map(odds))
}

pub fn replies(found: &Replies) -> Vec<Block> {
    let replies: Vec<&Reply> = found.replies.iter().collect();
    let named = Table::default()
        .right("Rank", replies.iter().map(|reply| rank(reply, &found.replies)))
        .left("Reply", replies.iter().map(|reply| reply.pattern.clone()));
    let mut blocks = vec![
        Block::Title(format!("Best replies to {} on {}", found.pattern, found.rules)),
        Block::Table(with_chances(named, &replies)),
    ];
    if !numbers::is_short(&replies[0].win) && numbers::is_readable(&replies[0].win) {
        let start = Phrase::from(format!("Exactly, {} wins ", replies[0].pattern));
        blocks.push(Block::Equation(start + Phrase::fraction(&replies[0].win) + "."));
    }
    blocks.extend((!found.searched).then(|| Block::Line(SHORTCUT.into())));
    blocks
}

/// A row for each reply to each opening.
pub fn reply_list(openings: &[Opening]) -> Table {
    let rows = || {
        openings.iter().flat_map(|opening| {
            opening.replies.iter().enumerate().map(move |(at, reply)| (opening, at, reply))
        })
    };
    let has_ranks = openings.iter().any(|opening| opening.replies.len() > 1);
    let named = Table::default()
        .left("Pattern", rows().map(|(opening, at, _)| (at == 0).then(|| opening.pattern.clone())))
        .right(
            "Rank",
            rows().map(|(opening, _, reply)| has_ranks.then(|| rank(reply, &opening.replies))),
        )
        .left("Best reply", rows().map(|(.., reply)| reply.pattern.clone()));
    with_chances(named, &rows().map(|(.., reply)| reply).collect::<Vec<_>>())
}

pub fn openings(found: &Openings, lists_all: bool) -> Vec<Block> {
    let first = &found.openings[0];
    let length = found.rules.source().split(&first.pattern).len();
    let what = if lists_all { "Replies to every pattern" } else { "Optimal first picks" };
    let mut blocks = vec![Block::Title(format!("{what} of length {length} on {}", found.rules))];
    if lists_all {
        blocks.push(Block::Table(reply_list(&found.openings)));
        blocks.extend((!found.searched).then(|| Block::Line(SHORTCUT.into())));
        return blocks;
    }
    let best_replies = |opening: &Opening| {
        opening.replies.iter().map(|reply| &*reply.pattern).collect::<Vec<_>>().join(" or ")
    };
    let table = Table::default()
        .left("Pattern", found.openings.iter().map(|opening| opening.pattern.clone()))
        .left("Best reply", found.openings.iter().map(best_replies));
    let Reply { win, loss, draw, .. } = &first.replies[0];
    let draws =
        if draw.is_zero() { String::new() } else { format!(", draws {}", numbers::exact(draw)) };
    let picks = super::counted(found.openings.len() as u64, "pick");
    let line = format!(
        "{picks}. Against its best reply, each wins {}{draws} and loses {}.",
        numbers::exact(loss),
        numbers::exact(win)
    );
    blocks.extend([Block::Table(table), Block::Line(line)]);
    blocks
}
