//! An opponent who learns the shortest linear recurrence that fits the bits so far (Berlekamp and
//! Massey), and bets on the next. On fresh fair bits she is right half of the time, whatever she
//! has learnt, so `r` right in a row from a given start has chance `2^-r`. For each start,
//! one gambler stakes all on such a streak.
//!
//! Her *rule* is a polynomial with a term `x^k` if the bit `k` back is in the XOR that she guesses.
//! When it guesses wrongly, she mends it by adding the *fallback*, which is the rule that she last
//! outgrew, shifted so that its old mistake lies on the new one and cancels it:
//!
//! ```text
//! bit   guess   rule afterwards
//!               1              guesses 0
//! 1     0       1 + x          guesses the bit before; the fallback is now 1
//! 1     1
//! 0     1       1 + x + x^2    that fallback failed two bits ago, so it is added times x^2
//! 1     1
//! 1     1
//! 0     0                      a streak of 3
//! ```
//!
//! A linear generator with `n` bits of state is learnt within `2n` bits, and then she never misses.

use std::f64::consts::LN_2;

use fearless_simd::{Level, dispatch};

use super::{Evidence, View, WordSize};
use crate::{numbers::bits::Bits, system::threads};

/// The bits that she reads of the lowest and of the highest position. They are enough for a
/// recurrence of 24,000 terms.
const AT_THE_ENDS: usize = 3 << 14;
/// The bits that she reads of the stream in order.
const ALONG_THE_STREAM: usize = 1 << 13;
/// The bits that she reads of each other position.
const ELSEWHERE: usize = 1 << 11;

/// Right guesses in a row. The greatest is the longest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Streak {
    guesses: usize,
    /// The terms of the rule that made them.
    terms: usize,
}

/// The opponent on one sequence of bits.
struct Learner {
    /// The bit position that she follows, or `None` for the stream in order.
    position: Option<usize>,
    /// The most bits that she reads.
    most: usize,
    bits: Bits,
    /// The bits learnt from, backwards from the end, so that the newest come first.
    reversed: Vec<u64>,
    learnt: usize,
    /// The recurrence as a polynomial: bit `k` stands for `x^k`.
    rule: Vec<u64>,
    /// How far back the rule reaches.
    terms: usize,
    /// The rule before it last grew.
    fallback: Vec<u64>,
    /// The bits that had been learnt when the fallback made its mistake.
    fallback_at: usize,
    streak: usize,
    best: Streak,
}

impl Learner {
    fn new(position: Option<usize>, most: usize) -> Self {
        Self {
            position,
            most,
            bits: Bits::default(),
            reversed: vec![0; most / 64 + 3],
            learnt: 0,
            rule: vec![1],
            terms: 0,
            fallback: vec![1],
            fallback_at: 0,
            streak: 0,
            best: Streak::default(),
        }
    }

    /// Guesses each bit that is new in `bits`, and learns from it.
    #[inline(always)]
    fn learn(&mut self) {
        while self.learnt < self.bits.len() {
            let newest = self.most - 1 - self.learnt;
            self.reversed[newest / 64] |= self.bits.get(self.learnt, 1) << (newest % 64);
            self.learnt += 1;
            let recent = &self.reversed[newest / 64..];
            let shift = newest % 64;
            // The guess was right if the bits that the rule picks, with the newest, XOR to 0.
            let mut picked = 0;
            for (rule, (low, high)) in self.rule.iter().zip(recent.iter().zip(&recent[1..])) {
                picked ^= rule & (low >> shift | high << 1 << (63 - shift));
            }
            if picked.count_ones() % 2 == 0 {
                self.streak += 1;
                self.best = self.best.max(Streak { guesses: self.streak, terms: self.terms });
            } else {
                self.streak = 0;
                self.mend();
            }
        }
    }

    /// Adds the fallback, shifted so that its old mistake cancels the present one.
    #[inline(always)]
    fn mend(&mut self) {
        let distance = self.learnt - self.fallback_at;
        let outgrown = (2 * self.terms < self.learnt).then(|| self.rule.clone());
        if outgrown.is_some() {
            self.terms = self.learnt - self.terms;
            self.rule.resize(self.terms / 64 + 1, 0);
        }
        let rule = &mut self.rule[distance / 64..];
        let shift = distance % 64;
        // Shifts by `64 - shift` are made in two steps, since `shift` may be 0.
        rule[0] ^= self.fallback[0] << shift;
        for (rule, (low, high)) in
            rule[1..].iter_mut().zip(self.fallback.iter().zip(&self.fallback[1..]))
        {
            *rule ^= low >> 1 >> (63 - shift) | high << shift;
        }
        if let (Some(rule), Some(last)) = (rule.get_mut(self.fallback.len()), self.fallback.last())
        {
            *rule ^= last >> 1 >> (63 - shift);
        }
        if let Some(rule) = outgrown {
            self.fallback = rule;
            self.fallback_at = self.learnt;
        }
    }
}

pub struct Recurrences {
    word_size: WordSize,
    learners: Vec<Learner>,
}

impl Recurrences {
    pub const WORDS: usize = AT_THE_ENDS;

    pub fn new(word_size: WordSize) -> Self {
        let at = |position| {
            let most = if word_size.ends().contains(&position) { AT_THE_ENDS } else { ELSEWHERE };
            Learner::new(Some(position), most)
        };
        let mut learners: Vec<Learner> = (0..word_size.width).map(at).collect();
        learners.push(Learner::new(None, ALONG_THE_STREAM));
        Self { word_size, learners }
    }
}

impl View for Recurrences {
    fn read(&mut self, bits: &Bits) {
        let width = self.word_size.width;
        threads::for_each(&mut self.learners, |(_, learner)| {
            let wanted = bits.len().min(width * (learner.most - learner.bits.len()));
            let strand =
                learner.position.map(|position| bits.slice(0, wanted).fields::<1>(width, position));
            learner.bits.extend_up_to(strand.as_ref().unwrap_or(bits), learner.most);
            dispatch!(Level::new(), _simd => learner.learn());
        });
    }

    fn evidence(&self) -> Option<Evidence> {
        let starts = self.learners.iter().map(|learner| learner.most).sum();
        let learner = self.learners.iter().rev().max_by_key(|learner| learner.best.guesses)?;
        let Streak { guesses: streak, terms } = learner.best;
        let place = learner
            .position
            .map_or("all bits in order".into(), |position| self.word_size.place(position));
        let finding = format!(
            "{place}: a linear recurrence of length {terms} foretold {streak} bits in a row"
        );
        Some(Evidence::one_of(starts, streak as f64 * LN_2, finding))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_is_no_likelier_than_it_says() {
        let streak = |bits: u64| {
            let mut learner = Learner::new(None, 14);
            learner.bits.push(bits, 14);
            learner.learn();
            learner.best.guesses
        };
        let all: Vec<usize> = (0..1 << 14).map(streak).collect();
        for length in 1..=14 {
            let found = all.iter().filter(|&&streak| streak >= length).count();
            assert!((1..=(15 - length) << 14).contains(&(found << length)), "{length}");
        }
    }
}
