//! The views of numbers or decks, together with the views of their bits.

use super::{Views, fair_bits::FairBits, range::RangeViews, shuffles::ShuffleViews};
use crate::{
    battery::{
        RngReport,
        bit_feed::{FIRST_LOOK_BYTES, STRETCH_BYTES},
        panel::BitPanel,
        runner::{Amount, Moment, Panel},
        standing::Standing,
        word_size::WordSize,
    },
    input::Domain,
};

/// What goes before the name of each view of bits, and before its finding.
const BITS_NAME: &str = "bits: ";
const BITS_INTRODUCTION: &str = "turned into bits, ";

pub(in crate::battery) struct ValuePanel {
    views: Box<dyn Views>,
    /// The values that count as one.
    width: usize,
    count: u64,
    fair_bits: FairBits,
    bit_panel: BitPanel,
    word_bits: usize,
}

impl ValuePanel {
    pub fn new(domain: &Domain) -> Self {
        let (views, own_word): (Box<dyn Views>, _) = match domain {
            Domain::Range(range) => {
                // Where the size is a power of two, a value's bits are a generator's word.
                let bits = range.size().is_power_of_two().then(|| range.size().ilog2() as usize);
                (Box::new(RangeViews::new(range)), bits.filter(|&bits| bits >= 8))
            }
            Domain::Shuffles(items) => (Box::new(ShuffleViews::new(items)), None),
        };
        let width = own_word.unwrap_or(32);
        let word_size =
            WordSize { width, stored_width: width, is_real: true, is_second_guess: false };
        Self {
            views,
            width: domain.width(),
            count: 0,
            fair_bits: FairBits::default(),
            bit_panel: BitPanel::new(&[word_size], 1),
            word_bits: width,
        }
    }

    /// The views of bits need stretches that double, so they get those as they fill up, and have
    /// their looks at their own doublings.
    fn show_bits(&mut self, is_last: bool) {
        loop {
            let words_read = self.bit_panel.bits_read / self.word_bits as u64;
            let words = words_read.clamp(FIRST_LOOK_BYTES / 4, STRETCH_BYTES / 4);
            let wanted = words as usize * self.word_bits;
            if self.fair_bits.len() < wanted {
                break;
            }
            let moment = Moment::at(words_read + words, false);
            self.bit_panel.read(&[vec![self.fair_bits.take(wanted)]], moment);
        }
        if is_last {
            let whole_words = self.fair_bits.len() / self.word_bits * self.word_bits;
            self.bit_panel.read(&[vec![self.fair_bits.take(whole_words)]], Moment::Last);
        }
    }

    /// Adds what only this kind of test reports.
    pub fn complete(&self, report: &mut RngReport) {
        report.bits = self.bit_panel.bits_read;
        for test in report.tests.iter_mut().filter(|test| test.name.starts_with(BITS_NAME)) {
            test.finding.insert_str(0, BITS_INTRODUCTION);
        }
        self.views.add_counts(report);
    }
}

impl Panel for ValuePanel {
    type Data = Vec<u64>;

    fn read(&mut self, batch: &[Vec<u64>], moment: Moment) {
        let [values] = batch else { unreachable!("the feed of values has batches of one") };
        self.count += (values.len() / self.width) as u64;
        self.views.read(values, moment != Moment::Between && self.count > 0, &mut self.fair_bits);
        self.show_bits(moment == Moment::Last);
    }

    fn amount(&self) -> Amount {
        Amount { count: Some(self.count), ..self.bit_panel.amount() }
    }

    fn standings(&self) -> Vec<Standing<'_>> {
        let mut of_bits = self.bit_panel.standings();
        for standing in &mut of_bits {
            standing.name.insert_str(0, BITS_NAME);
            // Here it is the views of the values that judge a short record.
            standing.weight = 1;
        }
        self.views.standings().into_iter().chain(of_bits).collect()
    }
}
