//! An opponent who learns the shortest linear recurrence that fits the bits so far (Berlekamp and
//! Massey), and bets on the next. On fresh fair bits she is right half of the time, whatever she
//! has learnt, so `r` right in a row from a given start has chance `2^-r`.

use std::f64::consts::LN_2;

use fearless_simd::{Level, dispatch};

use super::{Evidence, View, Word};
use crate::{numbers::bits::Bits, system::threads};

/// The bits that she reads: of the lowest and highest position, which is enough for a recurrence
/// of 24,000 terms; of the stream in order; and of each other position.
const AT_THE_ENDS: usize = 3 << 14;
const ALONG_THE_STREAM: usize = 1 << 13;
const ELSEWHERE: usize = 1 << 11;

struct Learner {
    /// `None` for the stream in order.
    position: Option<usize>,
    most: usize,
    bits: Bits,
    /// The bits learnt from, backwards from the end, so that the newest come first.
    reversed: Vec<u64>,
    learnt: usize,
    /// The recurrence as a polynomial, and its number of terms.
    rule: Vec<u64>,
    terms: usize,
    /// The rule before it last grew, and the bits learnt by then.
    fallback: Vec<u64>,
    fallback_at: usize,
    streak: usize,
    /// The longest streak, and the terms of the rule that had it.
    best: (usize, usize),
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
            best: (0, 0),
        }
    }

    #[inline(always)]
    fn learn(&mut self) {
        while self.learnt < self.bits.len() {
            let newest = self.most - 1 - self.learnt;
            self.reversed[newest / 64] |= self.bits.get(self.learnt, 1) << (newest % 64);
            self.learnt += 1;
            let recent = &self.reversed[newest / 64..];
            let shift = newest % 64;
            let mut error = 0;
            for (rule, (low, high)) in self.rule.iter().zip(recent.iter().zip(&recent[1..])) {
                error ^= rule & (low >> shift | high << 1 << (63 - shift));
            }
            if error.count_ones() % 2 == 0 {
                self.streak += 1;
                self.best = self.best.max((self.streak, self.terms));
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
    word: Word,
    learners: Vec<Learner>,
}

impl Recurrences {
    pub const WORDS: usize = AT_THE_ENDS;

    pub fn new(word: Word) -> Self {
        let at = |position| {
            Learner::new(
                Some(position),
                if word.ends().contains(&position) { AT_THE_ENDS } else { ELSEWHERE },
            )
        };
        Self {
            word,
            learners: (0..word.width)
                .map(at)
                .chain([Learner::new(None, ALONG_THE_STREAM)])
                .collect(),
        }
    }
}

impl View for Recurrences {
    fn read(&mut self, bits: &Bits) {
        let width = self.word.width;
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
        let learner = self.learners.iter().rev().max_by_key(|learner| learner.best.0)?;
        let (streak, terms) = learner.best;
        let place = learner
            .position
            .map_or("all bits in order".into(), |position| self.word.place(position));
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
            learner.best.0
        };
        let all: Vec<usize> = (0..1 << 14).map(streak).collect();
        for length in 1..=14 {
            let found = all.iter().filter(|&&streak| streak >= length).count();
            assert!((1..=(15 - length) << 14).contains(&(found << length)), "{length}");
        }
    }
}
