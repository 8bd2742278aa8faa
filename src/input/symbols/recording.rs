use std::{
    collections::VecDeque,
    fmt,
    path::{Path, PathBuf},
};

use web_time::Instant;

use super::{Reached, RowReader, file_starts::FileStarts, files_in, rows};
use crate::{
    error::{Fallible, Fault, Message, Result, message, require},
    game::{Fingerprint, Rules, Setup, Source, SourceKind},
    input::{
        InputFormat, Notes, RandomBits, Selection,
        cutoff::Cutoff,
        form::{self, Purpose},
        open_file::OpenFile,
    },
    limits,
    numbers::{digits::counted_plainly, sorting::sort_by},
    options::{BITS, DECK, FLIPS, INPUT, INPUT_FORMAT, RED, WORD},
    sim::stream::symbols::{CHUNK, Symbols},
    system::{location::Location, stop::Stop},
};

/// Recorded flips or stored decks, in text, CSV, JSON, `.npy`, `.npz` or binary files.
///
/// With a deck or a fixed number of flips each row is a game; otherwise the rows join up.
///
/// ```
/// use penney::{Experiment, Game, Recording};
///
/// let folder = tempfile::tempdir()?;
/// let file = folder.path().join("tosses.csv");
/// std::fs::write(&file, "toss,result\n1,H\n2,H\n3,T\n4,T\n5,H\n6,H\n7,H\n8,H\n9,T\n")?;
///
/// let tosses = Recording::new([file])?.column("result");
/// let record = Experiment::new(Game::new(["HHT", "THH"])?).input(tosses).run()?;
/// assert_eq!(record.games(), Some(3)); // HHT, THH and HHT
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Recording {
    names: Vec<String>,
    unopened: VecDeque<Location>,
    selection: Selection,
    cutoff: Cutoff,
    starts: FileStarts,
    /// The game that the rows must fit, once it is known.
    rules: Option<Rules>,
    current: Option<Box<dyn RowReader>>,
    /// A first row that was read ahead for the deck's make-up, and where it was.
    held_back: Vec<u8>,
    first_deck: Option<String>,
    /// What to say if rows that were taken for decks turn out not to be.
    advice_for_spins: Option<String>,
    /// The rows read from the present file.
    rows: u64,
    /// The length and ones of the first row, and how many rows running have had the same.
    likeness: Option<((usize, usize), u64)>,
    notes: Notes,
}

impl Recording {
    /// Files, folders of them, or `-` for standard input, to be read in this order.
    ///
    /// # Errors
    ///
    /// [`Error::Io`](crate::Error::Io) if a path is missing or a folder cannot be listed.
    /// [`Error::Input`](crate::Error::Input) if a file is given twice, or a folder has no file of
    /// a kind that is read. What the files hold is checked only as they are played.
    pub fn new<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> Result<Self> {
        Ok(Self::at(paths.into_iter().map(|path| Location::Path(path.as_ref().into())))?)
    }

    pub(crate) fn at(locations: impl IntoIterator<Item = Location>) -> Fallible<Self> {
        let mut recording = Self::of(Vec::new());
        for location in locations {
            recording.names.push(location.to_string());
            match location.path().filter(|_| !location.is_dash()) {
                Some(path) if path.metadata().map_err(Fault::reading(&location))?.is_dir() => {
                    let (files, notes) = files_in(path)?;
                    recording.unopened.extend(files.into_iter().map(Location::Path));
                    recording.notes.extend(notes);
                }
                _ => recording.unopened.push_back(location),
            }
        }
        let paths = recording.unopened.iter().filter_map(Location::path);
        let mut files: Vec<PathBuf> =
            paths.map(|path| path.canonicalize().unwrap_or(path.clone())).collect();
        sort_by(&mut files, Ord::cmp);
        if let Some(pair) = files.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Fault::input(
                pair[0].display(),
                message![INPUT, " has this twice, which would count its games twice"],
            ));
        }
        Ok(recording)
    }

    fn of(names: Vec<String>) -> Self {
        Self {
            names,
            unopened: VecDeque::new(),
            selection: Selection::default(),
            first_deck: None,
            advice_for_spins: None,
            cutoff: Cutoff::default(),
            starts: FileStarts::default(),
            rules: None,
            current: None,
            held_back: Vec::new(),
            rows: 0,
            likeness: None,
            notes: Notes::default(),
        }
    }

    pub(crate) fn select(self, selection: Selection) -> Self {
        Self { selection, ..self }
    }

    /// Reads only this column of a spreadsheet: its heading, or its number from 1.
    #[must_use]
    pub fn column<'a>(self, column: impl Into<Option<&'a str>>) -> Self {
        self.columns(column.into())
    }

    /// Reads only these columns, which may be ranges such as `2-21`; or these arrays of an `.npz`.
    #[must_use]
    pub fn columns<'a>(self, columns: impl IntoIterator<Item = &'a str>) -> Self {
        Self {
            selection: self.selection.with_columns(columns.into_iter().map(String::from)),
            ..self
        }
    }

    /// Reads a spreadsheet downwards, each column as a row.
    #[must_use]
    pub fn by_column(self, by_column: bool) -> Self {
        Self { selection: Selection { by_column, ..self.selection }, ..self }
    }

    /// Reads cards as numbers, of which these are red, as in `0-12,26-38`.
    #[must_use]
    pub fn red<'a>(self, numbers: impl Into<Option<&'a str>>) -> Self {
        Self {
            selection: Selection { red: numbers.into().map(String::from), ..self.selection },
            ..self
        }
    }

    /// Drops these marks, such as that of a failed toss.
    #[must_use]
    pub fn skip<'a>(self, marks: impl IntoIterator<Item = &'a str>) -> Self {
        Self {
            selection: Selection {
                skip: marks.into_iter().map(String::from).collect(),
                ..self.selection
            },
            ..self
        }
    }

    /// Reads the files as a generator's words in this form, each from its low bit, and makes exact
    /// throws and shuffles of those bits. `word` is their size: 8, 16, 32 or 64 bits.
    #[must_use]
    pub fn words(self, format: InputFormat, word: impl Into<Option<usize>>) -> Self {
        Self {
            selection: Selection {
                input_format: Some(format),
                word: word.into(),
                ..self.selection
            },
            ..self
        }
    }

    /// Whether it holds a generator's words, and not symbols.
    pub(crate) fn has_words(&self) -> bool {
        self.selection.input_format.is_some_and(|format| format != InputFormat::Text)
    }

    /// Refuses a size of word where there are no words.
    pub(crate) fn check(&self) -> Fallible<()> {
        require!(
            self.selection.word.is_none() || self.has_words(),
            about = WORD,
            [WORD, " is for a generator's words; add ", INPUT_FORMAT, " raw"]
        );
        require!(
            self.selection.bits.is_none() || self.has_words(),
            about = BITS,
            [BITS, " is for a generator's words; add ", INPUT_FORMAT]
        );
        require!(
            self.selection.red.is_none() || !self.has_words(),
            about = RED,
            [RED, " is for numbered cards; drop ", INPUT_FORMAT]
        );
        Ok(())
    }

    /// Hands the files over to be read as words. Where every bit is used, raw bytes need no words.
    pub(crate) fn random_bits(&mut self, bit: Option<usize>) -> RandomBits {
        let mut layout = self.selection.clone().layout();
        layout.word = layout.word.or((bit.is_none()
            && layout.bits.is_none()
            && layout.format == Some(InputFormat::Raw))
        .then_some(8));
        RandomBits::of_files(std::mem::take(&mut self.unopened), layout, self.cutoff.clone(), bit)
    }

    /// Ends the input when `stop` is set, even while waiting on a pipe.
    #[must_use]
    pub fn stop_on(self, stop: &Stop) -> Self {
        self.cutoff.add_stop(stop);
        self
    }

    /// Ends the input at this time, even while waiting on a pipe.
    pub(crate) fn set_deadline(&self, deadline: Option<Instant>) {
        self.cutoff.set_deadline(deadline);
    }

    /// Gives `setup` the deck of the first row, if it calls for a deck without saying which.
    /// `patterns` are those that will be played, if any have been typed.
    ///
    /// # Errors
    ///
    /// Only if a row has to be read: [`Error::Invalid`](crate::Error::Invalid) if there is none or
    /// a stop comes first, [`Error::Input`](crate::Error::Input) if it is malformed, all one colour
    /// or six or more decks side by side, and [`Error::Io`](crate::Error::Io) if reading fails.
    pub fn complete(&mut self, setup: Setup, patterns: &[&str]) -> Result<Setup> {
        Ok(self.supply_deck(setup, patterns)?)
    }

    pub(crate) fn supply_deck(&mut self, setup: Setup, patterns: &[&str]) -> Fallible<Setup> {
        if self.has_words() || !setup.leaves_deck_open(patterns) {
            return Ok(setup);
        }
        let mut deck = Vec::new();
        self.advice_for_spins = Some(advice_for_spins(patterns));
        let found = self.read_row(&mut deck);
        require!(!self.cutoff.has_come(), about = INPUT, [INPUT, " gave no whole deck in time"]);
        require!(found?, about = INPUT, [INPUT, " ", self.names.join(", "), " holds no decks"]);
        let red = deck.iter().filter(|&&card| card == 1).count();
        if red == 0 || red == deck.len() {
            let spins = self.advice_for_spins.take().unwrap_or_default();
            return Err(self.fault(format!(
                "the first row has cards of only one colour; write one whole deck a row{spins}"
            )));
        }
        // By chance, a shoe of six decks splits evenly like this once in 25,000.
        if deck.len() >= 6 * 52
            && deck.chunks(52).all(|cards| cards.len() == 52 && cards.iter().sum::<u8>() == 26)
        {
            let decks = deck.len() / 52;
            let cards = deck.len();
            return Err(self.fault(message!["the row is {decks} whole decks side by side; write one deck a row, or if it is one shoe, give ", DECK, " {cards}"]));
        }
        let source = Source::Deck { red, black: deck.len() - red };
        (self.held_back, self.first_deck) = (deck, Some(self.place()));
        Ok(setup.source(source))
    }

    /// Sets the game that the rows must fit, and what ends its run early.
    pub(crate) fn begin(
        &mut self,
        rules: &Rules,
        stop: &Stop,
        deadline: Option<Instant>,
    ) -> &mut Self {
        self.rules = Some(rules.clone());
        self.cutoff.add_stop(stop);
        self.set_deadline(deadline);
        self
    }

    /// How each file but the first begins, among those that the first `played` symbols reach.
    /// With them come notes on files that begin alike.
    pub(crate) fn later_fingerprints(&mut self, played: u64) -> (Vec<Fingerprint>, Vec<String>) {
        self.rules.as_ref().map(|rules| self.starts.finish(rules, played)).unwrap_or_default()
    }

    /// The paths and what is read of them, as they were given.
    pub(crate) fn origin(&self) -> (Vec<String>, Selection) {
        (self.names.clone(), self.selection.clone())
    }

    /// What the user should know of how the files were read.
    pub(crate) fn take_notes(&mut self) -> Notes {
        let mut notes = std::mem::take(&mut self.notes);
        if let (Some(((cards @ 10.., red), 10..)), Some(_)) = (self.likeness, &self.rules) {
            let deck = format!("--deck {red},{}", cards - red);
            notes.push(format!(
                "the rows were joined into one stream, but they look like decks; if so, add {deck}"
            ));
        }
        notes
    }

    /// Appends the next piece of a row, from whichever file is next.
    fn read_piece(&mut self, symbols: &mut Vec<u8>) -> Fallible<Reached> {
        loop {
            if let Some(reader) = &mut self.current {
                let start = symbols.len();
                let reached = reader.read(symbols, &mut self.notes)?;
                self.starts.read(&symbols[start..]);
                match reached {
                    Reached::EndOfFile => self.current = None,
                    reached => return Ok(reached),
                }
            }
            let Some(path) = self.unopened.pop_front() else { return Ok(Reached::EndOfFile) };
            let file = OpenFile::open(&path, &self.cutoff)?;
            self.starts.open(file.name.clone(), self.rules.as_ref());
            let purpose = self.rules.as_ref().map_or(Purpose::UnknownDeck, Purpose::Game);
            self.current = Some(rows::reader(form::of_symbols(
                file,
                purpose,
                &self.selection.clone().layout(),
                &mut self.notes,
            )?));
            self.rows = 0;
        }
    }

    /// Appends one whole game; `false` at the end.
    fn read_row(&mut self, symbols: &mut Vec<u8>) -> Fallible<bool> {
        let start = symbols.len();
        let limit = self.rules.as_ref().and_then(Rules::horizon).unwrap_or(0).max(limits::CARDS);
        loop {
            let reached = self.read_piece(symbols)?;
            if symbols.len() - start > limit {
                let spins = self.advice_for_spins.take().unwrap_or_default();
                return Err(self.fault(format!(
                    "the row is past the limit of {limit} symbols; write one game a row{spins}"
                )));
            } else if reached != Reached::MidRow {
                self.rows += 1;
                return Ok(reached == Reached::EndOfRow);
            }
        }
    }

    fn place(&self) -> String {
        self.current.as_ref().map_or_else(|| self.names.join(", "), |reader| reader.place())
    }

    fn fault(&self, problem: impl Into<Message>) -> Fault {
        Fault::input(self.place(), problem)
    }

    fn check_game(&mut self, row: &[u8], rules: &Rules) -> Fallible<()> {
        let number = self.rows;
        let length = row.len();
        let found = row.iter().map(|&card| usize::from(card)).sum::<usize>();
        let first_deck = self.first_deck.take();
        let spins = self.advice_for_spins.take().unwrap_or_default();
        match rules.source_kind() {
            SourceKind::Deck { red, black } if (found, length) != (red, red + black) => {
                let has = format!("{found} red and {} black cards", length - found);
                // The make-up came from the first deck, so if that is the shorter, it is the one that lacks cards.
                Err(match first_deck.filter(|_| red + black < length) {
                    Some(place) => Fault::input(
                        place,
                        format!(
                            "deck 1 has {red} red and {black} black cards, but the next has {has}; is a cell empty?{}",
                            spins.trim_start_matches('.')
                        ),
                    ),
                    None => {
                        self.fault(format!("deck {number} has {has}, not {red} and {black}{spins}"))
                    }
                })
            }
            SourceKind::Deck { .. } => Ok(()),
            SourceKind::Independent(_) | SourceKind::Markov(_) => match rules.horizon() {
                Some(flips) if length != flips => Err(self.fault(message![
                    "game {number} has ",
                    counted_plainly(length, "symbol"),
                    ", not the {flips} of ",
                    FLIPS
                ])),
                _ => Ok(()),
            },
        }
    }

    fn read_games(&mut self, symbols: &mut Vec<u8>, rules: &Rules) -> Fallible<bool> {
        symbols.append(&mut self.held_back);
        while symbols.len() < 16 * CHUNK {
            let start = symbols.len();
            if let Some(reader) = self.current.as_mut().filter(|_| self.first_deck.is_none())
                && let games @ 1.. = reader.read_plain_games(rules, symbols)
            {
                self.starts.read(&symbols[start..]);
                self.rows += games;
                continue;
            }
            let checked = self.read_row(symbols).and_then(|found| {
                if found {
                    self.check_game(&symbols[start..], rules).map(|()| true)
                } else {
                    Ok(false)
                }
            });
            if !matches!(checked, Ok(true)) {
                symbols.truncate(start);
                return checked;
            }
        }
        Ok(true)
    }

    fn read_stream(&mut self, symbols: &mut Vec<u8>) -> Fallible<bool> {
        while symbols.len() < CHUNK {
            let start = symbols.len();
            if self.read_piece(symbols)? == Reached::EndOfFile {
                return Ok(false);
            }
            let row = &symbols[start..];
            let make_up = (row.len(), row.iter().filter(|&&symbol| symbol == 1).count());
            let (first, alike) = self.likeness.get_or_insert((make_up, 0));
            *alike += 1;
            if *first != make_up || !(1..row.len()).contains(&make_up.1) {
                *first = (0, 0);
            }
        }
        Ok(true)
    }
}

/// Patterns in red and black call for decks, but the file may hold a wheel's spins.
fn advice_for_spins(patterns: &[&str]) -> String {
    let respelled =
        patterns.join(" ").to_uppercase().replace(['R', '红'], "H").replace(['B', '黑'], "T");
    let example = if patterns.is_empty() { "HT".into() } else { respelled };
    format!(
        ". If these are spins, and not decks, spell the patterns with H for red and T for black: {example}"
    )
}

impl Symbols for Recording {
    fn read(&mut self, symbols: &mut Vec<u8>) -> Fallible<bool> {
        let read = match self.rules.clone().filter(|rules| rules.horizon().is_some()) {
            Some(rules) => self.read_games(symbols, &rules),
            None => self.read_stream(symbols),
        };
        // The cutoff can fall anywhere in a row, which is no fault of the input's.
        if self.cutoff.has_come() { Ok(false) } else { read }
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Recording").field("paths", &self.names).finish_non_exhaustive()
    }
}
