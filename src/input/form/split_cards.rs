//! Spots decks that have been cut into the wrong items. Each row would still have the same ones, so
//! nothing else would notice, and a sound shuffle would fail.

use super::{counting::count_different, decks::is_a_number_or_a_card};
use crate::{
    error::{Message, message, quoted},
    numbers::sorting::sorted,
    options::COLUMN,
};

/// In a sound deck, the same groups of neighbours come again with a chance of at most a half, and
/// of far less if there are many different ones. So either of these rules chance out.
const TELLING_DECKS: usize = 28;
const TELLING_GROUPS: usize = 10;

/// What is wrong with the way that the first `decks` have been read, if anything.
pub(super) fn find(decks: &[Vec<String>]) -> Option<Message> {
    if decks.len() < 3 || decks.iter().all(|deck| *deck == decks[0]) {
        return None;
    }
    if let Some(label) = row_label(decks) {
        let advice = message!["; remove it, or pick the cards with ", COLUMN, " 2-"];
        return Some(message![
            "every row begins with ",
            quoted(label),
            ", which is no card",
            advice
        ]);
    }
    let card = (2..=4).find_map(|parts| card_in_parts(decks, parts))?;
    let advice = "; write each as one word, and put spaces or commas between them";
    Some(message!["the cards seem to be written in parts, such as ", quoted(&card), "{advice}"])
}

/// A word that begins each row, and is not of a kind with what follows.
fn row_label(decks: &[Vec<String>]) -> Option<&str> {
    let (label, rest) = decks[0].split_first()?;
    let is_card = |name: &String| is_a_number_or_a_card(name);
    let is_unlike = label.ends_with([':', '=']) || !is_card(label) && rest.iter().all(is_card);
    let is_always_first = decks.iter().all(|deck| deck.first() == Some(label));
    (is_unlike && is_always_first && (rest.len() > 9 || decks.len() >= TELLING_DECKS))
        .then_some(label)
}

/// The first card, if each is so many `parts` that stay together, such as a rank and a suit.
fn card_in_parts(decks: &[Vec<String>], parts: usize) -> Option<String> {
    let groups = |deck: &Vec<String>| {
        // Among single letters, a ten has one more than other ranks.
        let joined = deck.join("\n").replace("1\n0\n", "10\n");
        let are_letters = deck.iter().all(|name| name.chars().count() == 1);
        let has_tens = are_letters && deck.iter().any(|name| name.eq_ignore_ascii_case("k"));
        let items =
            if has_tens { joined.lines().map(String::from).collect() } else { deck.clone() };
        Vec::from_iter(items.chunks(parts).map(|parts| parts.join(" ")))
    };

    let first = groups(&decks[0]);
    let usual = sorted(first.clone());
    // Parts come again within a deck. Different cards that stay together are the shuffle's fault.
    let are_parts = count_different(&decks[0]) < decks[0].len()
        && first.len() > 1
        && (decks.len() >= TELLING_DECKS || count_different(&first) >= TELLING_GROUPS)
        && decks.iter().all(|deck| sorted(groups(deck)) == usual);
    are_parts.then(|| first[0].clone())
}
