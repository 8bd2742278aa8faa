//! The names of playing cards: `AS`, `10h`, `Th`, `H10`, `K♦` and `Ace of Spades`.

/// In the order of [`Card::suit`], each with its spellings.
const SUITS: [[&str; 4]; 4] = [
    ["spades", "s", "♠", "♤"],
    ["hearts", "h", "♥", "♡"],
    ["diamonds", "d", "♦", "♢"],
    ["clubs", "c", "♣", "♧"],
];
const RANKS: [&[&str]; 13] = [
    &["ace", "a", "1"],
    &["two", "2"],
    &["three", "3"],
    &["four", "4"],
    &["five", "5"],
    &["six", "6"],
    &["seven", "7"],
    &["eight", "8"],
    &["nine", "9"],
    &["ten", "10", "t"],
    &["jack", "j"],
    &["queen", "q"],
    &["king", "k"],
];

/// Cards are ordered by suit, and within a suit from ace to king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Card {
    suit: usize,
    rank: usize,
}

impl Card {
    pub fn is_red(self) -> bool {
        ["hearts", "diamonds"].contains(&SUITS[self.suit][0])
    }

    pub fn named(name: &str) -> Option<Self> {
        // U+FE0F asks for a suit's sign to be drawn as an emoji.
        let name = name.to_lowercase().replace(" of ", "").replace([' ', '-', '_', '\u{fe0f}'], "");
        let with_suit = |suit: usize, spelling: &str| {
            let rest = name.strip_suffix(spelling).or_else(|| name.strip_prefix(spelling))?;
            Some(Self { suit, rank: RANKS.iter().position(|names| names.contains(&rest))? })
        };
        (0..4).find_map(|suit| SUITS[suit].iter().find_map(|spelling| with_suit(suit, spelling)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_spelling_names_the_same_card() {
        for name in ["10h", "Th", "H10", "10♥", "♡T", "Ten of Hearts", "hearts-10"] {
            assert_eq!(Card::named(name), Some(Card { suit: 1, rank: 9 }), "{name}");
        }
        assert_eq!(Card::named("six of spades"), Card::named("6S"));
        assert_eq!(["Joker", "S", "11H", "10"].map(Card::named), [None; 4]);
    }
}
