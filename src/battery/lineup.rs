//! Which views make up the battery, what each is shown, and how much it reads.

use super::{
    scheduled::{MakeView, Ration, ScheduledView},
    stretch::Lens,
    views::{
        Balance, Copies, Dice, Differences, Echoes, EchoesOfTheStart, FaceRule, FarEchoes,
        GapRaces, LongRaces, Pairs, Rank, Recurrences, Repeats, ShortRaces, Sums, Values, View,
        Waits,
    },
    word_size::WordSize,
};

/// Goes up whenever the same bits would get another report.
pub(super) const VERSION: u32 = 2;

/// The bits in a mebibyte.
const MIB: usize = 8 << 20;

/// Of streams that are tested together, this many are also followed each by itself.
const FOLLOWED_ALONE: usize = 8;

/// The ration of a view that needs all its bits at each start.
fn each_time(bits: usize) -> Ration {
    Ration { left: bits, later: bits }
}

/// The ration of a view that only grows keener with more bits. Its later starts get an eighth,
/// since a flaw that begins late in a stream is seldom faint.
fn at_first(bits: usize) -> Ration {
    Ration { left: bits, later: bits / 8 }
}

#[derive(Default)]
struct Lineup(Vec<ScheduledView>);

/// The views for `streams` streams, which are cut into words of each of the given sizes, the usual
/// size first. Views of one name are reported as one, and split one share of the false alarms.
pub(super) fn views(word_sizes: &[WordSize], streams: usize) -> Vec<ScheduledView> {
    let mut lineup = Lineup::default();
    let usual = word_sizes[0];
    for &word_size in word_sizes {
        lineup.add_for_structure(Lens::Whole, word_size);
        lineup.add_for_bit_positions(word_size);
    }
    lineup.costly("races", Lens::Whole, at_first(2 * MIB), ShortRaces::along_the_stream);
    lineup.cheap("near echoes", Lens::Whole, Echoes::of_likely_lags);
    lineup.costly("echoes", Lens::Whole, at_first(16 * MIB), Echoes::of_other_lags);
    let ration = at_first(64 * MIB);
    lineup.costly("small dice", Lens::Whole, ration, || Dice::new(FaceRule::Weight, 8));
    lineup.costly("small dice", Lens::Whole, ration, || Dice::new(FaceRule::Remainder, 16));
    lineup.cheap("repeats", Lens::Whole, Repeats::<26>::new);
    lineup.cheap("copies", Lens::EachStream, move || Copies::new(usual, streams));
    lineup.add_for_bytes(Lens::Whole);
    for lens in Lens::of_low_bits(word_sizes) {
        lineup.add_for_bytes(lens);
        if let Lens::LowestBit(_) = lens {
            lineup.cheap("far echoes", lens, EchoesOfTheStart::default);
        }
    }
    if streams > 1 {
        lineup.cheap("pairs", Lens::EachStream, move || Pairs::new(usual, streams));
        for lens in (0..streams.min(FOLLOWED_ALONE)).map(Lens::Stream) {
            for &word_size in word_sizes {
                lineup.add_for_structure(lens, word_size);
            }
            lineup.cheap("differences", lens, Differences::default);
        }
    }
    lineup.0
}

impl Lineup {
    /// Adds a view that reads everything.
    fn cheap<V: View + 'static>(
        &mut self,
        name: &'static str,
        lens: Lens,
        make: impl Fn() -> V + Send + 'static,
    ) {
        self.0.push(ScheduledView::new(name, lens, None, Box::new(move || Box::new(make()))));
    }

    /// Adds a view that reads only its `ration`, and starts again at the next look.
    fn costly<V: View + 'static>(
        &mut self,
        name: &'static str,
        lens: Lens,
        ration: Ration,
        make: impl Fn() -> V + Send + 'static,
    ) {
        let make: MakeView = Box::new(move || Box::new(make()));
        self.0.push(ScheduledView::new(name, lens, Some(ration), make));
    }

    /// Views that follow words and need little memory.
    fn add_for_structure(&mut self, lens: Lens, word_size: WordSize) {
        self.cheap("balance", lens, move || Balance::new(word_size));
        let ration = each_time(GapRaces::WORDS * word_size.width);
        self.costly("gap races", lens, ration, move || GapRaces::new(word_size));

        let bits = Recurrences::WORDS * word_size.width;
        let ration = if word_size.is_second_guess { at_first(bits) } else { each_time(bits) };
        self.costly("recurrence", lens, ration, move || Recurrences::new(word_size));

        if word_size.width >= Sums::NARROWEST {
            let ration = each_time(Sums::WORDS * word_size.width);
            self.costly("sums", lens, ration, move || Sums::new(word_size));
        }
    }

    /// Views that follow single bit positions through many words. They are shown only the whole.
    fn add_for_bit_positions(&mut self, word_size: WordSize) {
        let ration = at_first((2 * MIB / word_size.width).next_power_of_two() * word_size.width);
        self.costly("races by bit", Lens::Whole, ration, move || {
            ShortRaces::on_each_bit(word_size)
        });

        let ration = at_first(FarEchoes::WORDS * word_size.width);
        self.costly("far echoes", Lens::Whole, ration, move || FarEchoes::new(word_size));

        let ration = at_first(LongRaces::WORDS * word_size.width);
        self.costly("long races", Lens::Whole, ration, move || LongRaces::new(word_size));
    }

    /// Views that need no word size.
    fn add_for_bytes(&mut self, lens: Lens) {
        self.cheap("waits", lens, Waits::<{ 1 << 16 }>::new);
        self.cheap("urn", lens, Values::default);
        self.cheap("differences", lens, Differences::default);
        for bits in [16, 32, 64] {
            self.cheap("dice", lens, move || Dice::new(FaceRule::Weight, bits));
        }
        for bits in [32, 64] {
            self.cheap("dice", lens, move || Dice::new(FaceRule::Remainder, bits));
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
