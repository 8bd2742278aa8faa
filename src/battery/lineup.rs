//! Which views make up the battery, what each is shown, and how much it reads.

use super::{
    reading::{InOrder, SideBySide},
    scheduled::{MakeReading, Ration, ScheduledView},
    stretch::Lens,
    views::{
        Additive, AfterZeros, Balance, Copies, Dice, Differences, Distances, Echoes,
        EchoesOfTheStart, FaceRule, FarEchoes, Followers, GapRaces, LongRaces, Pairs,
        Parallelograms, PhasedEchoes, Rank, RecentWords, Recurrences, Repeats, ShortRaces,
        SmallWords, Spacings, Streaks, Sums, Values, View, Waits,
    },
    word_size::WordSize,
};

/// Goes up whenever the same bits would get another report.
pub(super) const VERSION: u32 = 3;

/// The bits in a mebibyte.
const MIB: usize = 8 << 20;
const EVERYTHING: Ration = Ration::EVERYTHING;

/// Of streams that are tested together, this many are also followed each by itself.
const FOLLOWED_ALONE: usize = 8;

/// The share of the false alarms that the views of one name get, against those of other names.
///
/// Only the simple views can judge a short record, and there the evidence is too scarce to spare.
/// The others pay for it with about a bit of theirs, which on a long stream grows by thousands.
pub(super) fn weight(name: &str) -> u32 {
    if ["balance", "streaks", "near echoes"].contains(&name) { 8 } else { 1 }
}

#[derive(Default)]
struct Lineup(Vec<ScheduledView>);

/// The views for `streams` streams, which are cut into words of each of the given sizes, the usual
/// size first. Views of one name are reported as one, and split one share of the false alarms.
pub(super) fn views(word_sizes: &[WordSize], streams: usize) -> Vec<ScheduledView> {
    let mut lineup = Lineup::default();
    let usual = word_sizes[0];
    lineup.add_for_lattices(usual);
    lineup.in_order("copies", Lens::EachStream, EVERYTHING, move || Copies::new(usual, streams));
    for &word_size in word_sizes {
        lineup.add_for_structure(Lens::Whole, word_size);
        lineup.add_for_bit_positions(word_size);
    }
    lineup.add_along_the_stream();
    lineup.add_for_bytes(Lens::Whole);
    if usual.width >= 8 {
        lineup.add_for_low_bits(word_sizes);
    }
    if streams > 1 {
        lineup.in_order("pairs", Lens::EachStream, EVERYTHING, move || Pairs::new(usual, streams));
        for lens in (0..streams.min(FOLLOWED_ALONE)).map(Lens::Stream) {
            for &word_size in word_sizes {
                lineup.add_for_structure(lens, word_size);
            }
            lineup.in_order("differences", lens, EVERYTHING, Differences::default);
        }
    }
    lineup.0
}

impl Lineup {
    fn in_order<V: View + 'static>(
        &mut self,
        name: &'static str,
        lens: Lens,
        ration: Ration,
        make: impl Fn() -> V + Send + 'static,
    ) {
        let make: MakeReading = Box::new(move || Box::new(InOrder(Box::new(make()))));
        self.0.push(ScheduledView::new(name, lens, ration, make));
    }

    /// Shares the view among the threads if it is shown the whole. Low bits are too few for that.
    fn additive<V: Additive + 'static>(
        &mut self,
        name: &'static str,
        lens: Lens,
        ration: Ration,
        make: impl Fn() -> V + Copy + Send + Sync + 'static,
    ) {
        if lens != Lens::Whole {
            return self.in_order(name, lens, ration, make);
        }
        let make: MakeReading = Box::new(move || Box::new(SideBySide::new(make)));
        self.0.push(ScheduledView::new(name, lens, ration, make));
    }

    /// Views that sort many points. They come first, since their jobs are the longest.
    fn add_for_lattices(&mut self, usual: WordSize) {
        // It needs much memory, so it waits until the spacings have given theirs back.
        let ration = Ration::once(Parallelograms::BITS).after(128 * MIB);
        self.in_order("parallelograms", Lens::Whole, ration, Parallelograms::default);
        for form in Spacings::forms(usual.width) {
            let ration = Ration::once(Spacings::bits_needed(form));
            self.in_order("spacings", Lens::Whole, ration, move || Spacings::new(form));
        }
    }

    /// Views of the whole that need no word size.
    fn add_along_the_stream(&mut self) {
        let whole = Lens::Whole;
        self.in_order("streaks", whole, Ration::once(Streaks::BITS), Streaks::default);
        self.in_order("races", whole, Ration::at_first(2 * MIB), ShortRaces::along_the_stream);
        self.in_order("followers", whole, Ration::at_first(MIB), Followers::default);
        self.in_order("repeats", whole, EVERYTHING, Repeats::<26>::new);
        self.in_order("recent words", whole, Ration::at_first(MIB), RecentWords::default);
        self.additive("near echoes", whole, EVERYTHING, Echoes::of_likely_lags);
        self.additive("echoes", whole, Ration::at_first(16 * MIB), Echoes::of_other_lags);
        self.additive("distances", whole, Ration::at_first(256 * MIB), Distances::default);
        for (rule, bits) in [(FaceRule::Weight, 8), (FaceRule::Remainder, 16)] {
            let ration = Ration::at_first(64 * MIB);
            self.additive("small dice", whole, ration, move || Dice::new(rule, bits));
        }
    }

    /// Views that follow words and need little memory.
    fn add_for_structure(&mut self, lens: Lens, word_size: WordSize) {
        self.in_order("balance", lens, EVERYTHING, move || Balance::new(word_size));
        let ration = Ration::each_time(GapRaces::WORDS * word_size.width);
        self.in_order("gap races", lens, ration, move || GapRaces::new(word_size));

        let ration = if word_size.is_second_guess { Ration::at_first } else { Ration::each_time };
        let ration = ration(Recurrences::WORDS * word_size.width);
        self.in_order("recurrence", lens, ration, move || Recurrences::new(word_size));

        if word_size.width >= Sums::NARROWEST {
            let ration = Ration::each_time(Sums::WORDS * word_size.width);
            self.in_order("sums", lens, ration, move || Sums::new(word_size));
        }
    }

    /// Views that follow single bit positions through many words. They are shown only the whole.
    fn add_for_bit_positions(&mut self, word_size: WordSize) {
        let words = |count: usize| Ration::at_first(count * word_size.width);
        let whole = Lens::Whole;
        let ration = words((2 * MIB / word_size.width).next_power_of_two());
        self.in_order("races by bit", whole, ration, move || ShortRaces::on_each_bit(word_size));
        let ration = words(FarEchoes::WORDS);
        self.in_order("far echoes", whole, ration, move || FarEchoes::new(word_size));
        let ration = words(LongRaces::WORDS);
        self.in_order("long races", whole, ration, move || LongRaces::new(word_size));
        if word_size.width >= SmallWords::NARROWEST {
            let ration = words(SmallWords::WORDS);
            self.in_order("small words", whole, ration, move || SmallWords::new(word_size));
        }
    }

    /// Views of the lowest bit and the lowest four of each word.
    fn add_for_low_bits(&mut self, word_sizes: &[WordSize]) {
        let usual = word_sizes[0];
        self.add_for_bytes(Lens::LowestFour(usual));
        for lens in word_sizes.iter().copied().map(Lens::LowestBit) {
            self.add_for_bytes(lens);
            self.in_order("far echoes", lens, EVERYTHING, EchoesOfTheStart::default);
        }

        // A word of whole bytes may be several narrower outputs, or half of a wider one.
        let is_whole_bytes = usual.width.is_power_of_two();
        let guess = |width: usize| if is_whole_bytes { usual.second_guess(width) } else { usual };
        for lens in [Lens::LowestFour(guess(16)), Lens::LowestBit(guess(16))] {
            self.in_order("after zeros", lens, EVERYTHING, AfterZeros::default);
        }
        let widths: &[usize] = if is_whole_bytes { &[8, 16, 32, 64] } else { &[usual.width] };
        for word_size in widths.iter().copied().map(guess) {
            let ration = Ration::at_first(PhasedEchoes::WORDS * word_size.width);
            self.in_order("phased echoes", Lens::Whole, ration, move || {
                PhasedEchoes::new(word_size)
            });
        }
    }

    /// Views that need no word size, and are also shown low bits.
    fn add_for_bytes(&mut self, lens: Lens) {
        self.additive("waits", lens, EVERYTHING, Waits::<{ 1 << 16 }>::new);
        self.additive("urn", lens, EVERYTHING, Values::default);
        self.in_order("differences", lens, EVERYTHING, Differences::default);
        for bits in [16, 32, 64] {
            self.additive("dice", lens, EVERYTHING, move || Dice::new(FaceRule::Weight, bits));
        }
        for bits in [32, 64] {
            self.additive("dice", lens, EVERYTHING, move || Dice::new(FaceRule::Remainder, bits));
        }

        // Low bits are taken from many words, so shorter rows reach as far.
        let longest = if lens == Lens::Whole { 2048 } else { 512 };
        for columns in [256, 512, 1024, 2048].into_iter().filter(|&columns| columns <= longest) {
            let ration = Ration::each_time(Rank::bits_needed(columns));
            self.in_order("rank", lens, ration, move || Rank::new(columns));
        }
    }
}
