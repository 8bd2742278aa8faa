//! Plays a race on tosses that a person made and wrote down.

use super::PlayedGame;
use crate::{
    error::{Fallible, Fault, quoted, require},
    game::Game,
    input::{Recording, first_cells_of_columns},
    limits,
    options::{INPUT, OWN_COINS},
    sim::stream::symbols::Symbols,
    system::{
        location::{Location, Memory},
        stop::Stop,
    },
};

/// Real tosses of an endless race, few enough to go through one by one.
///
/// ```
/// use penney::{Game, Memory, Tosses};
///
/// let game = Game::new(["HH", "TH"])?;
/// let tosses = Tosses::read(&game, Memory::file("mine.txt", "heads, heads, tails"))?;
/// let (games, unfinished) = tosses.games();
/// assert_eq!((games[0].winner, unfinished), (Some(0), vec!["T".to_string()]));
/// # Ok::<(), penney::Fault>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tosses<'a> {
    game: &'a Game,
    symbols: Vec<u8>,
    notes: Vec<String>,
}

impl<'a> Tosses<'a> {
    /// Refuses any game but one endless race, and more `tosses` than the limit.
    fn check(game: &Game, tosses: usize) -> Fallible<()> {
        require!(
            game.is_one_race() && game.rules().horizon().is_none(),
            about = INPUT,
            "tosses are taken one by one only for one endless race"
        );
        require!(
            !game.rules().own_coins(),
            about = OWN_COINS,
            ["tosses are of one coin that all players watch; drop ", OWN_COINS]
        );
        let limit = limits::FLIPS;
        require!(
            tosses <= limit,
            about = INPUT,
            "that is past the limit of {limit} tosses; `penney sim` reads any number"
        );
        Ok(())
    }

    /// Tosses by name. Each name is one of the game's [symbols](Game::symbols).
    ///
    /// # Errors
    ///
    /// Fails if the game is not one endless race, if a name is not one of its symbols, or if there
    /// are more than 100,000 tosses.
    pub fn new(game: &'a Game, names: &[impl AsRef<str>]) -> Result<Self, Fault> {
        Self::check(game, names.len())?;
        let symbol = |name: &str| {
            let unknown = || {
                Fault::invalid(format!("{} is not a symbol of this game", quoted(name)))
                    .about(INPUT)
            };
            game.spelling().symbol(name).ok_or_else(unknown)
        };
        let symbols = names.iter().map(|name| symbol(name.as_ref())).collect::<Fallible<_>>()?;
        Ok(Self { game, symbols, notes: Vec::new() })
    }

    /// Reads tosses from any file that the `input` option takes.
    ///
    /// # Errors
    ///
    /// Fails if the game is not one endless race, if the file cannot be read as its symbols, or if
    /// the file holds no tosses or more than 100,000.
    pub fn read(game: &'a Game, file: Memory) -> Result<Self, Fault> {
        Self::read_column(game, file, None)
    }

    /// The first few cells of each column, if the file is a sheet with several. It is for asking
    /// which to [read](Self::read_column).
    ///
    /// ```
    /// use penney::{Game, Memory, Tosses};
    ///
    /// let sheet = Memory::file("class.csv", "Our tosses\nAnn;Bo\nH;T\nH;H\n");
    /// assert_eq!(Tosses::columns(sheet.clone())?, [["Ann", "H", "H"], ["Bo", "T", "H"]]);
    /// let game = Game::new(["HH", "TH"])?;
    /// assert_eq!(Tosses::read_column(&game, sheet, Some("2"))?.names(), ["T", "H"]);
    /// assert!(Tosses::columns(Memory::file("one.csv", "H,T,H"))?.is_empty());
    /// # Ok::<(), penney::Fault>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read.
    pub fn columns(file: Memory) -> Result<Vec<Vec<String>>, Fault> {
        first_cells_of_columns(&Location::Memory(file))
    }

    /// [`Self::read`], of only what the `column` option would pick. Several columns are read one after
    /// another, and may end at different rows.
    ///
    /// # Errors
    ///
    /// As [`Self::read`] does, and if there is no such column.
    pub fn read_column(game: &'a Game, file: Memory, column: Option<&str>) -> Result<Self, Fault> {
        Self::check(game, 0)?;
        let mut recording =
            Recording::at([Location::Memory(file)])?.column(column).by_column(column.is_some());
        let mut symbols = Vec::new();
        let mut has_more = true;
        recording.begin(game.rules(), &Stop::new(), None);
        while has_more {
            let mut more = Vec::new();
            has_more = recording.read(&mut more).map_err(|fault| fault.or_about(INPUT))?;
            symbols.append(&mut more);
            Self::check(game, symbols.len())?;
        }
        require!(!symbols.is_empty(), about = INPUT, "the file holds no tosses");
        Ok(Self { game, symbols, notes: recording.take_notes().take() })
    }

    /// Each toss, as the game spells it.
    pub fn names(&self) -> Vec<String> {
        self.symbols.iter().map(|&symbol| self.game.spelling().spell(&[symbol])).collect()
    }

    /// What the user should know of how the file was read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The finished games, and the tosses of the one that is under way.
    pub fn games(&self) -> (Vec<PlayedGame>, Vec<String>) {
        let mut symbols = self.symbols.iter().map(|&symbol| vec![symbol]);
        let games = Vec::from_iter(std::iter::from_fn(|| PlayedGame::of(self.game, &mut symbols)));
        let played = games.iter().map(|game| game.symbols.len()).sum();
        (games, self.names().split_off(played))
    }

    /// The tosses as a sheet, one to a row.
    ///
    /// # Errors
    ///
    /// Fails if the sheet would not read back as these tosses, or if a spreadsheet would run a face
    /// as a formula.
    pub fn to_csv(&self) -> Result<String, Fault> {
        let names = self.names();
        let csv: String = names.iter().flat_map(|name| [name, "\n"]).collect();
        let is_formula = |name: &String| {
            name.len() > 1 && name.starts_with(['=', '+', '-', '@']) && name.parse::<f64>().is_err()
        };
        let read_back = Self::read(self.game, Memory::file("the tosses", csv.clone()));
        require!(
            !names.iter().any(is_formula)
                && read_back.is_ok_and(|read| read.symbols == self.symbols),
            about = INPUT,
            "these faces cannot be saved in a sheet; name them with letters or digits"
        );
        Ok(csv)
    }
}
