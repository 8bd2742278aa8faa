//! Single games, symbol by symbol, for showing to a person.

mod dealer;
mod played_game;
mod tosses;

pub use dealer::Dealer;
pub use played_game::PlayedGame;
pub use tosses::Tosses;
