//! Which views make up the battery, what each is shown, and how much it reads.

use super::{
    scheduled::{Ration, ScheduledView},
    stretch::Lens,
    views::{
        Balance, Copies, Dice, Differences, Echoes, EchoesOfTheStart, FarEchoes, GapRaces,
        LongRaces, Pairs, Rank, Recurrences, Repeats, ShortRaces, Sums, Throw, Values, View, Waits,
    },
    word::Word,
};

/// Goes up whenever the same bits would get another report.
pub(super) const VERSION: u32 = 2;

const MIB: usize = 8 << 20;

/// Of streams that are tested together, this many are also followed each by itself.
const FOLLOWED_ALONE: usize = 8;

/// For a view that needs all its bits each time.
fn each_time(bits: usize) -> Ration {
    Ration { left: bits, later: bits }
}

/// For a view that only grows keener with more bits. What begins late is seldom faint.
fn at_first(bits: usize) -> Ration {
    Ration { left: bits, later: bits / 8 }
}

#[derive(Default)]
struct Lineup(Vec<ScheduledView>);

/// The views of `streams` streams that are followed as each of `words`. Those of one name count as one.
pub(super) fn views(words: &[Word], streams: usize) -> Vec<ScheduledView> {
    let mut lineup = Lineup::default();
    let usual = words[0];
    for &word in words {
        lineup.add_for_structure(Lens::Whole, word);
        lineup.costly(
            "races by bit",
            Lens::Whole,
            at_first((2 * MIB / word.width).next_power_of_two() * word.width),
            move || ShortRaces::on_each_bit(word),
        );
        lineup.costly(
            "far echoes",
            Lens::Whole,
            at_first(FarEchoes::WORDS * word.width),
            move || FarEchoes::new(word),
        );
        lineup.costly(
            "long races",
            Lens::Whole,
            at_first(LongRaces::WORDS * word.width),
            move || LongRaces::new(word),
        );
    }
    lineup.costly("races", Lens::Whole, at_first(2 * MIB), ShortRaces::along_the_stream);
    lineup.cheap("near echoes", Lens::Whole, Echoes::of_likely_lags);
    lineup.costly("echoes", Lens::Whole, at_first(16 * MIB), Echoes::of_other_lags);
    lineup.costly("small dice", Lens::Whole, at_first(64 * MIB), || Dice::new(Throw::Weight, 8));
    lineup
        .costly("small dice", Lens::Whole, at_first(64 * MIB), || Dice::new(Throw::Remainder, 16));
    lineup.cheap("repeats", Lens::Whole, Repeats::<26>::new);
    lineup.cheap("copies", Lens::EachStream, move || Copies::new(usual, streams));
    lineup.add_for_bytes(Lens::Whole);
    for lens in Lens::of_low_bits(words) {
        lineup.add_for_bytes(lens);
        if let Lens::LowestBit(_) = lens {
            lineup.cheap("far echoes", lens, EchoesOfTheStart::default);
        }
    }
    if streams > 1 {
        lineup.cheap("pairs", Lens::EachStream, move || Pairs::new(usual, streams));
        for lens in (0..streams.min(FOLLOWED_ALONE)).map(Lens::Stream) {
            words.iter().for_each(|&word| lineup.add_for_structure(lens, word));
            lineup.cheap("differences", lens, Differences::default);
        }
    }
    lineup.0
}

impl Lineup {
    fn cheap<V: View + 'static>(
        &mut self,
        name: &'static str,
        lens: Lens,
        make: impl Fn() -> V + Send + 'static,
    ) {
        self.0.push(ScheduledView::new(name, lens, None, Box::new(move || Box::new(make()))));
    }

    fn costly<V: View + 'static>(
        &mut self,
        name: &'static str,
        lens: Lens,
        ration: Ration,
        make: impl Fn() -> V + Send + 'static,
    ) {
        self.0.push(ScheduledView::new(
            name,
            lens,
            Some(ration),
            Box::new(move || Box::new(make())),
        ));
    }

    /// Views that follow words and need little memory.
    fn add_for_structure(&mut self, lens: Lens, word: Word) {
        self.cheap("balance", lens, move || Balance::new(word));
        self.costly("gap races", lens, each_time(GapRaces::WORDS * word.width), move || {
            GapRaces::new(word)
        });
        self.costly(
            "recurrence",
            lens,
            if word.is_second_guess { at_first } else { each_time }(
                Recurrences::WORDS * word.width,
            ),
            move || Recurrences::new(word),
        );
        if word.width >= Sums::NARROWEST {
            self.costly("sums", lens, each_time(Sums::WORDS * word.width), move || Sums::new(word));
        }
    }

    /// Views that need no word size.
    fn add_for_bytes(&mut self, lens: Lens) {
        self.cheap("waits", lens, Waits::<{ 1 << 16 }>::new);
        self.cheap("urn", lens, Values::default);
        self.cheap("differences", lens, Differences::default);
        for bits in [16, 32, 64] {
            self.cheap("dice", lens, move || Dice::new(Throw::Weight, bits));
        }
        for bits in [32, 64] {
            self.cheap("dice", lens, move || Dice::new(Throw::Remainder, bits));
        }

        // Low bits are taken from many words, so shorter rows reach as far.
        let longest = if matches!(lens, Lens::Whole) { 2048 } else { 512 };
        for columns in [256, 512, 1024, 2048].into_iter().filter(|&columns| columns <= longest) {
            self.costly("rank", lens, each_time(Rank::bits_needed(columns)), move || {
                Rank::new(columns)
            });
        }
    }
}
