use crate::{
    Game, Generator, Result, decode::DecodedSymbols, error::require, game::Scorer,
    input::RandomBits, masks::set_bits, seed,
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

/// One game, from its first symbol to its last.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedGame {
    /// Each symbol's first character, with the players whose pattern it completed.
    pub turns: Vec<(char, Vec<usize>)>,
    /// Each symbol in full, which differs only on a die with long faces.
    pub symbols: Vec<String>,
    /// Each player's points.
    pub points: Vec<u64>,
    /// `None` for a draw.
    pub winner: Option<usize>,
}

impl Dealer {
    /// Starts from this seed, or a fresh one.
    pub fn new(seed: Option<u64>) -> Result<Self> {
        Ok(Self { seed: seed::settle(seed)?, games: 0 })
    }

    /// The seed that plays the same games again.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Plays the next game. One that is not over in 2^20 symbols is an error.
    pub fn play(&mut self, game: &Game) -> Result<PlayedGame> {
        require!(!game.is_table(), "a table is not one game; pick two of its patterns");
        self.games += 1;
        let seed = self.seed.wrapping_add(self.games.wrapping_mul(crate::limits::SEEDS + 1));
        let mut source = DecodedSymbols::new(
            RandomBits::of_generator(Generator::all()[0], Some(seed), None),
            game.rules(),
        );
        let (race, horizon) = (game.everyone(), game.rules().horizon());
        let (mut scorer, mut turns, mut symbols) = (Scorer::new(&race), Vec::new(), Vec::new());
        while !scorer.is_decided() && Some(turns.len()) != horizon {
            require!(
                turns.len() < LONGEST_SHOWN_GAME,
                "the game is not over after {LONGEST_SHOWN_GAME} symbols; try a shorter pattern"
            );
            if turns.len() == symbols.len() {
                source.decode(1, &mut symbols)?;
            }
            let symbol = symbols[turns.len()];
            let players = set_bits(scorer.push(symbol));
            let initial = game.spelling().spell(&[symbol]).chars().next().unwrap_or_default();
            turns.push((initial, players.collect()));
        }
        let winner = Some(scorer.outcome()).filter(|&outcome| outcome < race.players());
        let symbols =
            symbols[..turns.len()].iter().map(|&symbol| game.spelling().spell(&[symbol])).collect();
        Ok(PlayedGame { turns, symbols, points: scorer.points().to_vec(), winner })
    }
}
