//! Deals single games from a seed.

use super::PlayedGame;
use crate::{
    error::{Error, Result, require},
    game::Game,
    input::RandomBits,
    limits,
    sim::{Job, generators::Generator, steps_of_one_game, stream::decode::DecodedSymbols},
    system::seed,
};

/// The most symbols of one game that are kept for showing.
const LONGEST_SHOWN_GAME: usize = 1 << 20;

/// Plays single games symbol by symbol, for showing to a person.
///
/// ```
/// let mut dealer = penney::Dealer::new(Some(7))?;
/// let played = dealer.play(&penney::Game::new(["HHH", "THH"])?)?;
/// assert!(played.turns.len() >= 3 && played.winner.is_some());
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Debug)]
pub struct Dealer {
    seed: u64,
    games: u64,
}

impl Dealer {
    /// Starts from this seed, or a fresh one.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the seed is 2^53 or more.
    pub fn new(seed: Option<u64>) -> Result<Self> {
        Ok(Self { seed: seed::settle(seed)?, games: 0 })
    }

    /// The seed that plays the same games again.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Plays the next game.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] for a table, and for a game that is not over in 2^20 symbols.
    pub fn play(&mut self, game: &Game) -> Result<PlayedGame> {
        require!(!game.is_table(), "a table is not one game; pick two of its patterns");
        self.games += 1;
        // Each game has a seed of its own, spaced more widely than users' seeds range.
        let seed = self.seed.wrapping_add(self.games.wrapping_mul(limits::SEEDS + 1));
        let played = if game.rules().is_plain() {
            PlayedGame::of(game, &mut plain_steps(game, seed).take(LONGEST_SHOWN_GAME))
        } else {
            let job = Job { game, seed, bins: None, is_stopped: &|| false };
            PlayedGame::of(game, &mut steps_of_one_game(&job).take(LONGEST_SHOWN_GAME))
        };
        played.ok_or_else(|| {
            Error::Invalid(format!(
                "the game is not over after {LONGEST_SHOWN_GAME} symbols; try a shorter pattern"
            ))
        })
    }
}

/// The symbols that a named generator gives on plain rules, each as a step of one coin.
fn plain_steps(game: &Game, seed: u64) -> impl Iterator<Item = Vec<u8>> {
    let bits = RandomBits::of_generator(Generator::all()[0], Some(seed), None);
    let mut source = DecodedSymbols::new(bits, game.rules());
    let next_row = move || {
        let mut row = Vec::new();
        let has_more = source.decode(1, &mut row).ok()?;
        has_more.then_some(row)
    };
    std::iter::from_fn(next_row).flatten().map(|symbol| vec![symbol])
}
