//! Tables with a row for each reply to a pattern.

use crate::{
    exact::{Opening, Reply},
    report::{
        document::model::{Phrase, Table},
        numbers,
    },
};

/// The replies to one pattern, best first.
pub fn ranked_replies(replies: &[Reply]) -> Table {
    let named = Table { naming_columns: 2, ..Table::default() }
        .right("Rank", replies.iter().map(|reply| rank(reply, replies)))
        .left("Reply", replies.iter().map(|reply| reply.pattern.clone()));
    with_chance_columns(named, &Vec::from_iter(replies))
}

/// The replies to each opening, which is named only in the first of its rows.
pub fn replies_to_openings(openings: &[Opening]) -> Table {
    let has_ranks = openings.iter().any(|opening| opening.replies.len() > 1);
    let mut patterns = Vec::new();
    let mut ranks = Vec::new();
    let mut replies = Vec::new();
    for opening in openings {
        for (position, reply) in opening.replies.iter().enumerate() {
            patterns.push((position == 0).then(|| opening.pattern.clone()));
            ranks.push(has_ranks.then(|| rank(reply, &opening.replies)));
            replies.push(reply);
        }
    }
    let named = Table::default()
        .left("Pattern", patterns)
        .right("Rank", ranks)
        .left("Best reply", replies.iter().map(|reply| reply.pattern.clone()));
    with_chance_columns(Table { naming_columns: named.columns.len(), ..named }, &replies)
}

/// A reply's rank, after `=` if another shares it.
fn rank(reply: &Reply, ranked: &[Reply]) -> String {
    // Replies of rank r are next to each other, starting at the r-th.
    let first_two = ranked[reply.rank - 1..].iter().take(2);
    let is_shared = first_two.filter(|other| other.rank == reply.rank).count() > 1;
    format!("{}{}", if is_shared { "=" } else { "" }, reply.rank)
}

/// Adds each reply's own chances, not those of the pattern that it answers.
fn with_chance_columns(table: Table, replies: &[&Reply]) -> Table {
    let can_draw = replies.iter().any(|reply| !reply.draw.is_zero());
    table
        .left("Reply wins", replies.iter().map(|reply| Phrase::exact(&reply.win)))
        .left("Loses", replies.iter().map(|reply| Phrase::exact(&reply.loss)))
        .left("Draws", replies.iter().map(|reply| can_draw.then(|| Phrase::exact(&reply.draw))))
        .left("Odds", replies.iter().map(|reply| odds(reply, can_draw)))
}

/// Where there are draws or long fractions, odds are easier to read as so many to one.
fn odds(reply: &Reply, can_draw: bool) -> String {
    if !can_draw && numbers::is_short(&reply.win) {
        return reply.win.odds();
    }
    let ratio = reply.win.to_f64() / reply.loss.to_f64();
    if ratio.is_finite() { format!("{}:1", numbers::significant(ratio, 4)) } else { String::new() }
}
