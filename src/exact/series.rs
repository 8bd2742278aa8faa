//! The odds of a match of several games.
//!
//! The first player's lead is a random walk, which each game moves up, down or not at all. With
//! whole weights w, l and d for a win, a loss and a draw, the weights of the leads after n games
//! are the coefficients of (l + dx + wx²)ⁿ, which is multiplied out a game at a time.

use dashu_base::BitTest;
use dashu_int::UBig;

use crate::{
    error::{Fallible, Result, require},
    game::Game,
    numbers::fraction::Fraction,
    options::BEST_OF,
    system::workers::Workers,
};

const MOST_GAMES: usize = 1001;
/// The most multiplications of words. This many take a few seconds.
const BUDGET: f64 = 4e9;

/// A match of several games between two players: whoever wins more of them takes it.
///
/// ```
/// let game = penney::Game::new(["HHT", "HTT"])?;
/// let series = penney::Series::best_of(&game, 7)?;
/// assert_eq!(series.players[0].to_string(), "1808/2187");
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Series {
    /// The games in the match, drawn ones included.
    pub games: usize,
    /// Each player's chance of taking the match.
    pub players: [Fraction; 2],
    /// The chance that they win equally many games.
    pub draw: Fraction,
}

impl Series {
    /// The exact chances of a match of 1 to 1,001 games.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`](crate::Error::Invalid) unless the game is one race of two patterns, or if
    /// `games` is out of range or too many for fractions as long as this game's.
    /// [`Error::OutOfReach`](crate::Error::OutOfReach) if one game would take too long to count.
    pub fn best_of(game: &Game, games: usize) -> Result<Self> {
        Workers::unwatched(|workers| Self::work_out(game, games, workers))
    }

    pub(crate) fn work_out(game: &Game, games: usize, workers: &Workers) -> Fallible<Self> {
        require!(
            game.player_count() == 2 && game.is_one_race(),
            about = BEST_OF,
            [BEST_OF, " is for a match between two patterns"]
        );
        require!(
            (1..=MOST_GAMES).contains(&games),
            about = BEST_OF,
            [BEST_OF, " {games} is not from 1 to {MOST_GAMES}"]
        );
        let weights = Fraction::whole_proportion(&super::chances(&game.everyone(), workers)?);
        let total: UBig = weights.iter().sum();
        let words = total.bit_len() as f64 / 64.0;
        require!(
            2.0 * (games as f64).powi(3) * words * words.ceil() < BUDGET,
            about = BEST_OF,
            [
                BEST_OF,
                " {games} is past the limit for fractions as long as this game's; try fewer games"
            ]
        );
        // Entry k is the weight of a lead of `k - played` for the first player.
        let mut leads = vec![UBig::ONE];
        for played in 0..games {
            let mut next = vec![UBig::ZERO; leads.len() + 2];
            for (lead, ways) in leads.iter().enumerate() {
                workers.advance(played, games)?;
                // A win, a loss and a draw move the entry on by 2, 0 and 1.
                for (step, weight) in [2, 0, 1].into_iter().zip(&weights) {
                    next[lead + step] += ways * weight;
                }
            }
            leads = next;
        }
        let chance = |leads: &[UBig]| Fraction::new(leads.iter().sum::<UBig>(), total.pow(games));
        let players = [chance(&leads[games + 1..]), chance(&leads[..games])];
        Ok(Self { games, players, draw: chance(&leads[games..=games]) })
    }
}
