//! What counts are held to: the exact chances, or a user's own.

use dashu_ratio::RBig;

use crate::{
    error::{Fallible, Fault, message, quoted, require},
    game::{Game, RaceSpec, Source},
    numbers::{digits::counted_plainly, formula::Formula, fraction::Fraction},
    options::EXPECT,
    system::workers::Workers,
};

/// A message shows a longer fraction than this as a decimal.
const LONGEST_FRACTION_SHOWN: usize = 69;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Hypothesis {
    Exact,
    /// Each player's chance, and perhaps the draw's.
    Chances(Vec<Fraction>),
    /// Those chances as formulas in p, a coin's chance of heads. Any may be left out.
    Formulas(Vec<Option<Formula>>),
}

/// The chance of each outcome of a race, where a user's chances say or imply it.
pub(crate) type Expected = Vec<Option<Fraction>>;

pub(super) fn total<'a>(chances: impl IntoIterator<Item = &'a Fraction>) -> Fraction {
    chances.into_iter().fold(Fraction::ZERO, |total, chance| Fraction(total.0 + &chance.0))
}

impl Hypothesis {
    /// The user's chances as formulas, of which a number is one. `None` for the exact chances.
    pub fn formulas(&self) -> Option<Vec<Option<Formula>>> {
        match self {
            Self::Exact => None,
            Self::Chances(chances) => {
                Some(chances.iter().map(|chance| Some(chance.into())).collect())
            }
            Self::Formulas(formulas) => Some(formulas.clone()),
        }
    }

    /// The [formulas](Self::formulas), or a fault if they do not suit `game`.
    pub fn formulas_for(&self, game: &Game) -> Fallible<Option<Vec<Option<Formula>>>> {
        let Some(formulas) = self.formulas() else { return Ok(None) };
        require!(
            !game.is_table(),
            about = EXPECT,
            [EXPECT, " is for one race, not a table; use `sim`"]
        );
        let given = formulas.len();
        let players = game.players_in_a_race();
        require!(
            given <= players + 1 && formulas.iter().any(Option::is_some),
            about = EXPECT,
            [
                EXPECT,
                " has ",
                counted_plainly(formulas.iter().flatten().count(), "chance"),
                " for ",
                counted_plainly(players, "player"),
                "; give one each, and perhaps one for the draw"
            ]
        );
        let lack = match game.rules().source() {
            Source::Markov { .. } => "this game's chances depend on the last throw",
            _ => "this game has no coin",
        };
        require!(
            game.rules().heads().is_some() || formulas.iter().flatten().all(Formula::is_constant),
            about = EXPECT,
            ["in ", EXPECT, ", p is a coin's chance of heads, and {lack}; give numbers"]
        );
        Ok(Some(formulas))
    }

    /// The user's chances in each race of `game`; `None` for the exact chances.
    pub fn expected(&self, game: &Game, workers: &Workers) -> Fallible<Option<Vec<Expected>>> {
        let Some(formulas) = self.formulas_for(game)? else { return Ok(None) };
        let races = Vec::from_iter(game.races());
        // The fault that is reported is the first race's, whichever thread finds one first.
        let each = workers.map(races.len(), |at, _| Ok(expected_in(&races[at], &formulas)))?;
        each.into_iter().collect::<Fallible<_>>().map(Some)
    }

    /// A quick test, which evaluates any formulas in only the first of `game`'s races.
    pub fn seems_to_suit(&self, game: &Game) -> bool {
        let suits = |formulas: Vec<_>| expected_in(&game.everyone(), &formulas).is_ok();
        self.formulas_for(game).is_ok_and(|formulas| formulas.is_none_or(suits))
    }

    /// Numbers for only the first of `game`'s players leave the others open, as formulas may.
    pub fn fitted_to(self, game: &Game) -> Self {
        match &self {
            Self::Chances(chances) if chances.len() < game.players_in_a_race() => {
                self.formulas().map_or(self, Self::Formulas)
            }
            Self::Exact | Self::Chances(_) | Self::Formulas(_) => self,
        }
    }

    /// Moves the chance of player `p` to `places[p]`.
    pub fn rearrange(&mut self, places: &[usize]) {
        fn moved<T: Clone + Default>(list: &mut Vec<T>, places: &[usize]) {
            list.resize(list.len().max(places.len()), T::default());
            for (item, &place) in list.clone().into_iter().zip(places) {
                list[place] = item;
            }
        }
        match self {
            Self::Exact => {}
            Self::Chances(chances) => moved(chances, places),
            Self::Formulas(formulas) => moved(formulas, places),
        }
    }
}

/// Evaluates `formulas` at the race's bias. If just one outcome is left out, it gets the chance
/// that remains.
fn expected_in(race: &RaceSpec, formulas: &[Option<Formula>]) -> Fallible<Expected> {
    let heads = race.rules.heads().cloned().unwrap_or_default();
    let varies = formulas.iter().flatten().any(|formula| !formula.is_constant());
    let at_bias = if varies { format!(" at p = {heads}") } else { String::new() };
    let value = |formula: &Formula| {
        let problem = match formula.at(&heads.0) {
            Some(value) if value >= RBig::ZERO => return Ok(Fraction(value)),
            Some(_) => "is below 0",
            None => "divides by 0",
        };
        Err(Fault::invalid(message![
            "in ",
            EXPECT,
            ", ",
            quoted(&formula.to_string()),
            " {problem}{at_bias}"
        ])
        .about(EXPECT))
    };
    let each = formulas.iter().map(|formula| formula.as_ref().map(value).transpose());
    let mut chances: Expected = each.collect::<Fallible<_>>()?;
    if chances.len() <= race.players() {
        // The draw's chance was not given. It is 0 in an endless race without ties.
        chances.resize(race.players(), None);
        chances.push((!race.can_tie() && race.rules.horizon().is_none()).then_some(Fraction::ZERO));
    }
    let total = total(chances.iter().flatten());
    let mut unknown: Vec<_> = chances.iter_mut().filter(|chance| chance.is_none()).collect();
    require!(
        total == Fraction::ONE || (!unknown.is_empty() && total < Fraction::ONE),
        about = EXPECT,
        [
            "the chances in ",
            EXPECT,
            " add up to ",
            shown_briefly(&total),
            "{at_bias}, not 1; fractions such as 1/3 are exact"
        ]
    );
    if let [last] = &mut unknown[..] {
        **last = Some(total.complement());
    }
    Ok(chances)
}

fn shown_briefly(fraction: &Fraction) -> String {
    let text = fraction.to_string();
    if text.len() <= LONGEST_FRACTION_SHOWN { text } else { format!("about {}", fraction.to_f64()) }
}
