//! Makes games from a user's choices, filling in the defaults and checking the limits.

use dashu_int::UBig;

use super::{Arrangement, Game, Rules, Score, Source, Spelling};
use crate::{
    error::{Fallible, Result, quoted, require},
    limits,
    numbers::fraction::Fraction,
    options::{FLIPS, HEADS, LENGTH, PATTERNS, STAY, STEPS, SYMBOLS},
};

/// The choices that make a [`Game`]. What is not chosen follows from the patterns' spelling:
/// an endless fair coin, or for `R/B` a deck of 52.
///
/// ```
/// use penney::{Score, Setup, Source};
///
/// let half_deck = Setup::new().source(Source::Deck { red: 13, black: 13 });
/// let game = half_deck.score(Score::Cards).race(["BRB", "RRB"])?;
/// assert_eq!(game.rules().horizon(), Some(26));
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Setup {
    source: Option<Source>,
    flips: Option<usize>,
    score: Option<Score>,
    symbols: Option<String>,
    own_coins: bool,
}

impl Setup {
    /// Nothing chosen yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays with this coin, die or deck.
    pub fn source(self, source: impl Into<Option<Source>>) -> Self {
        Self { source: source.into(), ..self }
    }

    /// Throws the coin or die exactly this many times a game.
    pub fn flips(self, flips: impl Into<Option<usize>>) -> Self {
        Self { flips: flips.into(), ..self }
    }

    /// Scores games this way, instead of by `First` (endless) or `Tricks` (finite).
    pub fn score(self, score: impl Into<Option<Score>>) -> Self {
        Self { score: score.into(), ..self }
    }

    /// Spells patterns with these two letters, such as `HT`, `10` or `RB`.
    pub fn symbols<'a>(self, symbols: impl Into<Option<&'a str>>) -> Self {
        Self { symbols: symbols.into().map(String::from), ..self }
    }

    /// Gives each player a coin or die of their own, all thrown at the same moments.
    ///
    /// ```
    /// let game = penney::Setup::new().own_coins(true).race(["HH", "HT"])?;
    /// let draw = penney::Record::exact(game)?.race().draw;
    /// assert_eq!(draw.exact.unwrap().to_string(), "17/121");
    /// # Ok::<(), penney::Error>(())
    /// ```
    pub fn own_coins(self, own_coins: bool) -> Self {
        Self { own_coins, ..self }
    }

    /// One race among these patterns. `HH+TT` is one player with either, and `?` is any symbol.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`](crate::Error::Invalid) if the choices conflict or are past a limit, if a
    /// pattern is misspelled, too long or given twice, or if there are no patterns or too many.
    pub fn race<P: AsRef<str>>(&self, patterns: impl IntoIterator<Item = P>) -> Result<Game> {
        Ok(self.make_race(patterns)?)
    }

    /// [`Self::race`], with a fault that names its option.
    pub(crate) fn make_race<P: AsRef<str>>(
        &self,
        patterns: impl IntoIterator<Item = P>,
    ) -> Fallible<Game> {
        let patterns: Vec<P> = patterns.into_iter().collect();
        let typed: Vec<&str> = patterns.iter().map(P::as_ref).collect();
        self.race_of(&typed)
    }

    /// The body of [`Self::make_race`], kept apart so that it is compiled only once.
    fn race_of(&self, typed: &[&str]) -> Fallible<Game> {
        let (rules, spelling) = self.resolve(typed)?;
        let players = typed.len();
        if rules.horizon().is_some() {
            let limit = limits::FINITE_PLAYERS;
            require!(
                (1..=limit).contains(&players),
                about = PATTERNS,
                ["a game with a deck or ", FLIPS, " takes 1 to {limit} patterns, not {players}"]
            );
        }
        let limit = limits::PLAYERS;
        require!(
            (1..=limit).contains(&players),
            about = PATTERNS,
            "a race takes 1 to {limit} patterns, not {players}"
        );
        let count: usize = typed.iter().map(|text| spelling.split_player(text).len()).sum();
        let limit = limits::PATTERNS;
        require!(
            count <= limit,
            about = PATTERNS,
            "the players have {count} patterns in all; the limit is {limit}"
        );
        let mut patterns = Vec::new();
        let mut owners = Vec::new();
        for (player, text) in typed.iter().enumerate() {
            patterns.extend(spelling.read_player(text).map_err(|fault| fault.about(PATTERNS))?);
            owners.resize(patterns.len(), player);
        }
        let game = Game { rules, spelling, patterns, owners, arrangement: Arrangement::OneRace };
        let choices = game.sorted_patterns();
        for (player, text) in typed.iter().enumerate() {
            require!(
                self.own_coins || !choices[..player].contains(&choices[player]),
                about = PATTERNS,
                "pattern {} is given twice; each player needs a different one",
                quoted(text)
            );
        }
        Ok(game)
    }

    /// The race at `steps` evenly spaced biases of a coin, which replaces the source.
    pub(crate) fn make_sweep<P: AsRef<str>>(
        &self,
        patterns: &[P],
        range: &[Fraction; 2],
        steps: usize,
    ) -> Fallible<Game> {
        let typed: Vec<&str> = patterns.iter().map(P::as_ref).collect();
        self.sweep_of(&typed, range, steps)
    }

    /// The body of [`Self::make_sweep`], kept apart so that it is compiled only once.
    fn sweep_of(
        &self,
        patterns: &[&str],
        [from, to]: &[Fraction; 2],
        steps: usize,
    ) -> Fallible<Game> {
        let race_at = |heads: &Fraction| {
            self.clone().source(Source::Coin { heads: heads.clone() }).race_of(patterns)
        };
        let first = race_at(from)?;
        // If both ends make a game, so does every bias between them.
        race_at(to)?;
        require!(from < to, about = HEADS, [HEADS, " needs a rising range, as in 0.05..0.95"]);
        let limit = limits::STEPS;
        require!(
            (2..=limit).contains(&steps),
            about = STEPS,
            [STEPS, " {steps} is not from 2 to {limit}"]
        );
        let limit = limits::FORMULA_PLAYERS;
        require!(
            first.is_solitaire() || (2..=limit).contains(&patterns.len()),
            about = HEADS,
            ["a sweep of ", HEADS, " takes 2 to {limit} patterns, or one with ", FLIPS]
        );
        let stride = (&to.0 - &from.0) / UBig::from(steps - 1);
        let rules_at =
            |step| first.rules.with_heads(Fraction(&from.0 + &stride * UBig::from(step)));
        Ok(Game {
            arrangement: Arrangement::BiasSweep((0..steps).map(rules_at).collect()),
            ..first
        })
    }

    /// The race with each number of flips from `from` through `to`.
    pub(crate) fn make_flips_sweep(
        &self,
        patterns: &[String],
        [from, to]: [usize; 2],
    ) -> Fallible<Game> {
        let first = self.clone().flips(from).make_race(patterns)?;
        // If both ends make a game, so does every number between them.
        self.clone().flips(to).make_race(patterns)?;
        require!(from < to, about = FLIPS, [FLIPS, " needs a rising range, as in 1..200"]);
        let limit = limits::STEPS;
        require!(
            to - from < limit,
            about = FLIPS,
            [FLIPS, " {from}..{to} is past the limit of {limit} numbers in a sweep; narrow it"]
        );
        let steps = (from..=to).map(|flips| first.rules.with_flips(flips)).collect();
        Ok(Game { arrangement: Arrangement::FlipsSweep(steps), ..first })
    }

    /// A race for every pair of patterns of this length.
    ///
    /// ```
    /// let table = penney::Setup::new().table(2)?;
    /// assert_eq!(table.patterns(), ["HH", "HT", "TH", "TT"]);
    /// # Ok::<(), penney::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`](crate::Error::Invalid) if the choices conflict or are past a limit, or if
    /// `length` is 0 or gives more than 1,024 patterns.
    pub fn table(&self, length: usize) -> Result<Game> {
        Ok(self.make_table(length)?)
    }

    /// [`Self::table`], with a fault that names its option.
    pub(crate) fn make_table(&self, length: usize) -> Fallible<Game> {
        let (rules, spelling) = self.resolve(&[])?;
        require!(length > 0, about = LENGTH, "a table's length is at least 1");
        let limit = limits::TABLE_PATTERNS;
        let count = spelling.pattern_count(length).unwrap_or(usize::MAX);
        require!(
            count <= limit,
            about = LENGTH,
            "a table of length {length} is past the limit of {limit} patterns; try `best` instead"
        );
        let patterns = (0..count).map(|rank| spelling.nth_pattern(length, rank)).collect();
        let owners = (0..count).collect();
        Ok(Game { rules, spelling, patterns, owners, arrangement: Arrangement::Table })
    }

    /// Whether the spelling or the score calls for a deck, but no source has been chosen.
    pub(crate) fn leaves_deck_open(&self, typed: &[&str]) -> bool {
        let is_spelled_as_cards = self.spelling(typed).is_ok_and(|spelling| spelling.means_cards());
        let needs_an_end = self.score.is_some_and(Score::plays_on);
        self.source.is_none() && self.flips.is_none() && (is_spelled_as_cards || needs_an_end)
    }

    /// The rules and spelling for the `typed` patterns, with defaults for what was not chosen.
    pub(crate) fn resolve(&self, typed: &[&str]) -> Fallible<(Rules, Spelling)> {
        let spelling = self.spelling(typed)?;
        let source = if spelling.means_cards() && !self.has_deck() {
            require!(
                self.source.is_none() && self.flips.is_none(),
                about = self.flips.map_or(HEADS, |_| FLIPS),
                [
                    "red and black mean a deck; for ",
                    HEADS,
                    ", ",
                    STAY,
                    " or ",
                    FLIPS,
                    ", spell the patterns with H/T"
                ]
            );
            Source::Deck { red: 26, black: 26 }
        } else {
            self.source.clone().unwrap_or_else(Source::fair_coin)
        };
        Ok((Rules::new(source, self.flips, self.score, self.own_coins)?, spelling))
    }

    /// A die's faces, or else the two sides that were chosen, or that the `typed` patterns use.
    fn spelling(&self, typed: &[&str]) -> Fallible<Spelling> {
        if let Some(faces) = self.source.as_ref().and_then(Source::faces) {
            require!(
                self.symbols.is_none(),
                about = SYMBOLS,
                [SYMBOLS, " does not apply to a die; drop it"]
            );
            return Ok(Spelling::faces(faces));
        }
        let named = self.symbols.as_deref().map(Spelling::named).transpose()?;
        let used = Spelling::of_patterns(typed);
        require!(
            named.is_none() || used.is_none() || named == used,
            about = SYMBOLS,
            [SYMBOLS, " differs from the patterns' spelling; drop it"]
        );
        Ok(named.or(used).unwrap_or_else(|| Spelling::usual(self.has_deck())))
    }

    fn has_deck(&self) -> bool {
        self.source.as_ref().is_some_and(Source::is_deck)
    }
}
