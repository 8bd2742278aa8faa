//! `rng-test` with `--shuffles`, `--range` or `--die`.

use super::rng_test::check_at_least;
use crate::{
    battery::RngTest,
    error::{Fallible, Fault, message, require},
    game::faces,
    input::{Contents, Layout, ValueRange, ValueStream},
    limits,
    options::{AT_LEAST, BITS, BYTES, COUNT, DECK, DIE, FILE, RANGE, RNG, SEED, SHUFFLES, STREAMS},
    request::{
        checked::{CheckedCommand, Context},
        option_values::OptionValues,
        prepared::Task,
        readers,
    },
    system::location::Location,
};

struct ValueTest {
    file: Location,
    contents: Contents,
    layout: Layout,
    count: Option<u64>,
    at_least: Option<u64>,
}

/// What the file is said to hold; `None` for bits.
pub(super) fn contents(options: OptionValues) -> Fallible<Option<Contents>> {
    options.exclude(SHUFFLES, &[RANGE, DIE])?;
    options.exclude(RANGE, &[DIE])?;
    if options.flag(SHUFFLES)? {
        let deck = options.value(DECK, readers::small)?;
        let limit = limits::CARDS;
        require!(
            deck.is_none_or(|cards| (2..=limit).contains(&cards)),
            about = DECK,
            [DECK, " is from 2 to {limit} cards"]
        );
        return Ok(Some(Contents::Shuffles { deck }));
    }
    require!(!options.has(DECK), about = DECK, [DECK, " cuts values into decks; add ", SHUFFLES]);
    let range = match options.text(DIE)? {
        Some(die) => Some(range_of_die(&die)?),
        None => options.value(RANGE, readers::range)?,
    };
    require!(
        range.is_some() || !options.has(COUNT),
        about = COUNT,
        [COUNT, " is for ", SHUFFLES, ", ", RANGE, " or ", DIE, "; for bits, give ", BYTES]
    );
    Ok(range.map(Contents::Range))
}

/// A numbered die may have more faces here than in a game.
fn range_of_die(text: &str) -> Fallible<ValueRange> {
    if let Some((first, last)) = faces::numbered_range(text)
        && last.saturating_sub(first) >= limits::FACES as u64
        && let Ok(range) = ValueRange::new(first.into(), last.into())
    {
        return Ok(range);
    }
    let names = faces::read(text)?;
    faces::check(&names)?;
    require!(
        faces::weights_of_a_sum(text).is_none(),
        about = DIE,
        [
            "the totals of several dice are not equally likely; test each die, or play a game on them with sim"
        ]
    );
    Ok(ValueRange::of_faces(names))
}

pub(super) fn read(
    options: OptionValues,
    contents: Contents,
    layout: Layout,
) -> Fallible<Box<dyn CheckedCommand>> {
    let asked = options.first_given(&[SHUFFLES, RANGE, DIE]).unwrap_or(SHUFFLES);
    options.exclude(asked, &[RNG, SEED, STREAMS, BITS])?;
    require!(
        !options.has(BYTES),
        about = BYTES,
        [BYTES, " is for bits; with ", asked, ", give ", COUNT]
    );
    let Ok([file]) = <[Location; 1]>::try_from(options.locations(FILE)?) else {
        let advice = message![asked, " tests one file, or - for standard input"];
        return Err(Fault::invalid(advice).about(FILE));
    };
    // Raw words are numbers, which only a numbered die has.
    let contents = match contents {
        Contents::Range(range) if layout.word.is_some() => {
            Contents::Range(range.as_numbers().unwrap_or(range))
        }
        other => other,
    };
    let count = options.value(COUNT, readers::limit)?;
    let at_least = check_at_least(options.value(AT_LEAST, readers::limit)?, count, COUNT)?;
    Ok(Box::new(ValueTest { file, contents, layout, count, at_least }))
}

impl CheckedCommand for ValueTest {
    fn prepare(self: Box<Self>, context: Context) -> Fallible<Task> {
        let stop = context.host.stop;
        let stream = ValueStream::open(&self.file, self.contents, &self.layout, stop)
            .map_err(|fault| fault.or_about(FILE))?;
        let test = RngTest::new().at_least(self.at_least).threads(context.threads).stop_on(stop);
        Ok(Task::TestValues(test, Box::new(stream), self.count))
    }
}
