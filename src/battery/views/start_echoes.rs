//! The bits after each doubling against the stream's first bits, which reaches back further than
//! any memory.
//!
//! A generator modulo a power of two comes half round in its low bits at such distances. Where that
//! only shifts the bits that are shown, the shift has a short period, so each phase has its own
//! bet. A fresh bit repeats an earlier one half of the time, so the odds are even.

use super::{Evidence, View, positions::Positions};
use crate::numbers::bits::Bits;

/// The bits that are compared at each doubling.
const COMPARED: usize = 1 << 18;
const PHASES: usize = 64;

/// No stream doubles more often than this.
const DOUBLINGS: usize = 48;

/// The comparison that was made at one doubling.
struct Echo {
    distance: u64,
    /// At each phase, the bits that differed from those of the start.
    differed: Positions,
}

#[derive(Default)]
pub struct EchoesOfTheStart {
    start: Bits,
    read: u64,
    echoes: Vec<Echo>,
}

impl View for EchoesOfTheStart {
    fn read(&mut self, bits: &Bits) {
        if self.read >= COMPARED as u64 && self.read.is_power_of_two() {
            self.echoes.push(Echo { distance: self.read, differed: Positions::new(PHASES) });
        }
        if let Some(Echo { differed, .. }) = self.echoes.last_mut()
            && let done @ ..COMPARED = differed.bits as usize
        {
            let count = bits.len().min(COMPARED - done);
            differed.read(&bits.slice(0, count).xor(&self.start.slice(done, count)));
        }
        self.start.extend_up_to(bits, COMPARED);
        self.read += bits.len() as u64;
    }

    fn evidence(&self) -> Option<Evidence> {
        Evidence::strongest(self.echoes.iter().map(|Echo { distance, differed }| {
            let phase = differed.most_lopsided();
            let what =
                format!("bit {} of every {PHASES} repeated the one {distance} back", phase + 1);
            Evidence::of_fair_bets(
                DOUBLINGS * PHASES,
                differed.zeros(phase),
                differed.bets(phase),
                &what,
            )
        }))
    }
}
