//! The colours of cards that are written with a name or a number.

use std::{ops::RangeInclusive, str::FromStr};

use crate::{
    error::{Fault, Message, message, quoted},
    input::{
        card_names::Card,
        splitting::{Splitting, whole_number},
    },
    options::{RED, SKIP},
};

/// The numbers of the red cards, as in `0-12,26-38`.
#[derive(Clone, Debug)]
pub(crate) struct RedCards(Vec<RangeInclusive<i128>>);

impl FromStr for RedCards {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let range = |part: &str| {
            let (first, last) =
                part.split_once("..").or(part.split_once(['-', '–'])).unwrap_or((part, part));
            Some(first.trim().parse().ok()?..=last.trim().parse().ok()?)
                .filter(|range| !range.is_empty())
        };
        let problem = || {
            Fault::invalid(message![
                RED,
                " ",
                quoted(text),
                " is not numbers or ranges, such as 0-12,26-38"
            ])
            .about(RED)
        };
        text.split(',').map(range).collect::<Option<_>>().map(Self).ok_or_else(problem)
    }
}

#[derive(Clone, Debug)]
pub(in crate::input) enum Colours {
    /// Hearts and diamonds are red.
    Named(Splitting),
    Numbered(RedCards),
}

impl Colours {
    pub fn splitting(&self) -> Splitting {
        if let Self::Named(splitting) = self { *splitting } else { Splitting::Words }
    }

    /// 1 for red, and 0 for black.
    pub fn of(&self, card: &str) -> Result<u8, Message> {
        let (is_red, wanted) = match self {
            Self::Named(_) => (Card::named(card).map(Card::is_red), "a card, such as AS or 10h"),
            Self::Numbered(RedCards(ranges)) => {
                let is_red = |number| ranges.iter().any(|range| range.contains(&number));
                (whole_number(card).map(is_red), "a card's number")
            }
        };
        let card = || quoted(card);
        is_red.map(u8::from).ok_or_else(|| {
            message![card(), " is not {wanted}; to drop such marks, add ", SKIP, " ", card()]
        })
    }
}
