//! The players of a race, in the groups that the referee treats alike.

use crate::{
    game::RaceSpec,
    sim::vector::{Width, finder::Finder},
};

/// All that decides whether an appearance counts. Patterns of one class are refereed as one.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Class {
    pub length: usize,
    /// Whether another pattern is an ending of this one.
    pub can_only_tie: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Player {
    pub number: usize,
    pub class: Class,
}

/// For finding the ends, the players are `first`, `second` and `others`. For picking out the
/// winners, those who can win are `first`, `middle` and `last`. In TH v HTH v HHH v TTT, where HTH
/// can only tie:
///
/// ```text
///            TH      HTH      HHH      TTT
/// ends       first   second   others   others
/// winners    first            middle   last
/// ```
pub(super) struct Roster {
    pub longest: usize,
    /// The first player who can win. The shortest pattern always can.
    pub first: Player,
    /// The first of the rest. These two players' appearances stay in registers.
    pub second: Option<Player>,
    /// Each remaining player's number, and its class's place in `other_classes`. That is `None` for
    /// the second's class.
    pub others: Vec<(usize, Option<usize>)>,
    pub other_classes: Vec<Class>,
    pub middle: Vec<usize>,
    /// `None` if only the first can win.
    pub last: Option<usize>,
}

impl Roster {
    pub fn new(race: &RaceSpec) -> Self {
        let player = |number: usize| Player {
            number,
            class: Class {
                length: race.patterns[number].len(),
                can_only_tie: race.can_only_tie(number),
            },
        };
        let mut middle: Vec<usize> =
            (0..race.players()).filter(|&number| !race.can_only_tie(number)).collect();
        let first = player(middle.remove(0));
        let last = middle.pop();

        let mut rest = (0..race.players()).filter(|&number| number != first.number).map(player);
        let second = rest.next();
        let mut others = Vec::new();
        let mut other_classes = Vec::new();
        for Player { number, class } in rest {
            let joins_second = second.is_some_and(|second| second.class == class);
            if !joins_second && !other_classes.contains(&class) {
                other_classes.push(class);
            }
            others.push((number, other_classes.iter().position(|&known| known == class)));
        }
        Self { longest: race.longest(), first, second, others, other_classes, middle, last }
    }

    #[inline(always)]
    pub fn first_two_patterns<W: Width, const TILE: usize, F: Finder<W, TILE>>(
        &self,
        finder: &F,
    ) -> (F::Pattern, Option<F::Pattern>) {
        (finder.pattern(self.first.number), self.second.map(|player| finder.pattern(player.number)))
    }
}
