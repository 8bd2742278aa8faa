//! What has been scored so far, as one whole number: a *code*.
//!
//! The lowest digit is the number of tricks. Each player's lead over the last player follows, as a
//! digit that may be negative. With two players and room for 0 to 9 tricks, 3 tricks and a lead of
//! -1 are 3 - 1 × 10 = -7. Scoring a trick adds the same to a code whatever the code was.
//!
//! Under `first`, the code is just the outcome plus one, or 0 while the game is undecided.

use crate::{
    game::{RaceSpec, Score, sole_player, sole_top},
    numbers::masks::set_bits,
};

/// A finished game, as far as it was followed.
#[derive(Clone, Copy)]
pub(super) struct FinalScore {
    pub outcome: usize,
    pub tricks: usize,
    /// The first player's points less the last one's.
    pub margin: i64,
}

/// What a code keeps track of. The less that is, the fewer codes there are to count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Followed {
    Winner,
    Tricks,
    WinnerAndTricks,
}

/// How one race's scores are packed into codes.
pub(super) struct ScoreCodes<'a> {
    pub race: &'a RaceSpec<'a>,
    pub horizon: usize,
    /// The race's own score, or `first` where that gives the same winner.
    pub score: Score,
    /// The values that the tricks digit can take; 1 if tricks are not followed.
    pub trick_values: i64,
    /// How many leads are followed.
    pub leads: u32,
    /// The largest that a lead can be, either way.
    widest_lead: i64,
}

impl<'a> ScoreCodes<'a> {
    pub fn new(race: &'a RaceSpec, followed: Followed) -> Self {
        let follow_winner = followed != Followed::Tricks;
        let follow_tricks = followed != Followed::Winner;
        let horizon = race.rules.horizon().expect("only games that end are counted");
        let most_tricks = race.most_tricks(horizon) as i64;
        Self {
            race,
            horizon,
            score: if race.players() == 1 && !follow_tricks {
                Score::First
            } else {
                race.rules.score()
            },
            trick_values: if follow_tricks { most_tricks + 1 } else { 1 },
            leads: if follow_winner { race.players() as u32 - 1 } else { 0 },
            widest_lead: match race.rules.score() {
                Score::Tricks => most_tricks,
                Score::First | Score::Cards | Score::Matches => horizon as i64,
            },
        }
    }

    /// Whether cells must be kept apart by the size of the pile, since a trick's worth depends on
    /// it.
    pub fn follows_piles(&self) -> bool {
        self.leads > 0 && self.score.counts_piles()
    }

    /// The values that a lead's digit can take.
    pub fn lead_values(&self) -> i64 {
        2 * self.widest_lead + 1
    }

    /// About the most that one symbol can move a code by. It may be past any whole number's range.
    pub fn longest_move(&self) -> f64 {
        match self.score {
            Score::First => 1.0,
            Score::Tricks | Score::Cards | Score::Matches => {
                self.trick_values as f64 * (self.lead_values() as f64).powi(self.leads as i32 - 1)
            }
        }
    }

    /// What one point for `player` adds to the code.
    fn point(&self, player: usize) -> i64 {
        let place = |lead: u32| self.trick_values * self.lead_values().pow(lead);
        if (player as u32) < self.leads {
            place(player as u32)
        } else {
            -(0..self.leads).map(place).sum::<i64>()
        }
    }

    /// What is added to the code when `finishers` complete a pile of `pile` symbols.
    pub fn gain(&self, finishers: u64, pile: usize) -> i64 {
        let trick = i64::from(self.trick_values > 1);
        let taker = sole_player(finishers);
        let players = self.race.players();
        match self.score {
            _ if finishers == 0 => 0,
            Score::First => taker.unwrap_or(players) as i64 + 1,
            Score::Tricks => trick + taker.map_or(0, |taker| self.point(taker)),
            Score::Cards => trick + taker.map_or(0, |taker| self.point(taker)) * pile as i64,
            Score::Matches => set_bits(finishers).map(|player| trick + self.point(player)).sum(),
        }
    }

    /// The score of a game that ends with this code.
    pub fn decode(&self, code: i64) -> FinalScore {
        let players = self.race.players();
        let draw = players;
        if !self.score.plays_on() {
            let (outcome, tricks) = if code == 0 { (draw, 0) } else { (code as usize - 1, 1) };
            return FinalScore { outcome, tricks, margin: 0 };
        }
        let mut rest = code.div_euclid(self.trick_values);
        let tricks = code.rem_euclid(self.trick_values);
        // Points are relative to the last player's. A lone player takes every trick.
        let mut points = vec![if players == 1 { tricks } else { 0 }; players];
        for lead in &mut points[..self.leads as usize] {
            *lead = (rest + self.widest_lead).rem_euclid(self.lead_values()) - self.widest_lead;
            rest = (rest - *lead) / self.lead_values();
        }
        FinalScore {
            outcome: sole_top(&points).unwrap_or(draw),
            tricks: tricks as usize,
            margin: points[0],
        }
    }
}
