//! The bits after each doubling against the stream's first, which reaches back further than any memory.
//!
//! A generator modulo a power of two comes half round in its low bits at such distances. Where that
//! only shifts the bits that are shown, the shift has a short period, so each phase has its own bet.

use super::{Evidence, View, positions::Positions};
use crate::numbers::bits::Bits;

const COMPARED: usize = 1 << 18;
const PHASES: usize = 64;

/// No stream doubles more often than this.
const DOUBLINGS: usize = 48;

#[derive(Default)]
pub struct EchoesOfTheStart {
    start: Bits,
    read: u64,
    /// Each distance, and where the bits there differed from the first.
    echoes: Vec<(u64, Positions)>,
}

impl View for EchoesOfTheStart {
    fn read(&mut self, bits: &Bits) {
        if self.read >= COMPARED as u64 && self.read.is_power_of_two() {
            let count = bits.len().min(COMPARED);
            let mut differed = Positions::new(PHASES);
            differed.read(&bits.slice(0, count).xor(&self.start.slice(0, count)));
            self.echoes.push((self.read, differed));
        }
        self.start.extend_up_to(bits, COMPARED);
        self.read += bits.len() as u64;
    }

    fn evidence(&self) -> Option<Evidence> {
        Evidence::strongest(self.echoes.iter().map(|(distance, differed)| {
            let phase = differed.most_lopsided();
            let what =
                format!("bit {} of every {PHASES} repeated the one {distance} back", phase + 1);
            Evidence::of_fair_bets(
                DOUBLINGS * PHASES,
                differed.bets(phase) - differed.ones[phase],
                differed.bets(phase),
                &what,
            )
        }))
    }
}
