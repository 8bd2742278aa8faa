//! Refuses an experiment whose options make no sense together.

use super::{Experiment, Size};
use crate::{
    error::{Fallible, require},
    input::Recording,
    limits,
    options::{
        BACKEND, BIT, DECK, GAMES, HEADS, INPUT, INPUT_FORMAT, Key, LENGTH, RNG, SAVE, SAVE_DECKS,
        SAVE_POINTS, SEED, SHARD, TIME,
    },
    sim::Backend,
};

impl Experiment {
    /// Fails with the first conflict that it finds.
    pub(super) fn check_options(&self) -> Fallible<()> {
        let Self { game, input, rng, shard, save_decks, .. } = self;
        let patterns = game.player_count();
        let limit = limits::SIMULATED_TABLE_PATTERNS;
        require!(
            patterns <= limit,
            about = LENGTH,
            "a table of {patterns} patterns is past the limit of {limit} for simulation; leave out the size for exact odds"
        );
        require!(
            input.is_none() || rng.is_none(),
            about = INPUT,
            [INPUT, " and ", RNG, " are two sources of flips; choose one"]
        );
        require!(
            input.is_none() || self.seed.is_none(),
            about = SEED,
            [INPUT, " has no use for ", SEED, "; drop it"]
        );
        if let Some(option) = game.rules().option_that_is_not_plain() {
            require!(
                !self.is_streamed(),
                about = option,
                [
                    option,
                    " is played only on the engine's own throws, since ",
                    if input.is_some() { INPUT } else { RNG },
                    " is one stream that does not start afresh with each game; drop one of them"
                ]
            );
        }
        require!(
            self.save_points.is_none() || !game.is_table(),
            about = SAVE_POINTS,
            [SAVE_POINTS, " is for one race, not a table"]
        );
        require!(
            save_decks.is_none() || game.rules().source().is_deck(),
            about = SAVE_DECKS,
            [SAVE_DECKS, " needs a deck; add ", DECK, " 52"]
        );
        if let Some(recording) = input {
            recording.check()?;
        }
        if let Some(bit) = self.bit {
            self.check_bit(bit)?;
        }
        if let Some(option) = self.option_that_goes_in_order() {
            self.check_run_in_order(option)?;
        }
        require!(
            !self.is_one_stream() || self.backend == Backend::Auto,
            about = BACKEND,
            [BACKEND, " does not apply to flips that are read in order; drop it"]
        );
        if shard.is_some() {
            self.check_sharded_run()?;
        }
        Ok(())
    }

    fn check_bit(&self, bit: usize) -> Fallible<()> {
        let Self { input, rng, .. } = self;
        let has_words = rng.is_some() || input.as_ref().is_some_and(Recording::has_words);
        require!(
            has_words,
            about = BIT,
            [
                BIT,
                " picks a bit of a generator's words; give ",
                RNG,
                ", or ",
                INPUT,
                " with ",
                INPUT_FORMAT,
                " raw"
            ]
        );
        let last = rng.map_or(64, |rng| rng.word_bits()) - 1;
        require!(
            bit <= last,
            about = BIT,
            [BIT, " {bit} is not from 0 to {last}, the bits of a word"]
        );
        Ok(())
    }

    /// The first option given that makes the games be played one after another.
    pub(super) fn option_that_goes_in_order(&self) -> Option<Key> {
        if self.input.is_some() {
            Some(INPUT)
        } else if self.rng.is_some() {
            Some(RNG)
        } else if self.save_decks.is_some() {
            Some(SAVE_DECKS)
        } else if self.save_points.is_some() {
            Some(SAVE_POINTS)
        } else {
            None
        }
    }

    /// Refuses what cannot be done in a run that `option` makes go in order.
    fn check_run_in_order(&self, option: Key) -> Fallible<()> {
        let Self { game, shard, .. } = self;
        require!(
            !game.is_sweep(),
            about = option,
            [
                option,
                if option == SAVE_POINTS {
                    " holds the games of one race, and a sweep has one for each bias; give "
                } else {
                    " is one stream of flips, and a sweep needs one for each bias; give "
                },
                HEADS,
                " one value"
            ]
        );
        require!(
            shard.is_none(),
            about = SHARD,
            ["a run with ", option, " goes in order and cannot be split; drop ", SHARD]
        );
        require!(
            !self.is_streamed() || self.save.as_ref().is_none_or(|path| !path.exists()),
            about = SAVE,
            [
                "a run with ",
                option,
                " cannot be resumed, and the ",
                SAVE,
                " file exists; remove it or name another"
            ]
        );
        let backend = self.backend;
        let is_unused =
            backend == Backend::Gpu || (self.is_streamed() && backend == Backend::Reference);
        require!(
            !is_unused,
            about = BACKEND,
            [BACKEND, " {backend} does not play a run with ", option, "; drop it"]
        );
        Ok(())
    }

    fn check_sharded_run(&self) -> Fallible<()> {
        require!(
            self.seed.is_some(),
            about = SHARD,
            [SHARD, " needs ", SEED, ", so that all shards are of one run"]
        );
        let is_timed = matches!(self.size, Some(Size::Time(_)));
        require!(
            !is_timed,
            about = SHARD,
            [SHARD, " needs a fixed size; give ", GAMES, " instead of ", TIME]
        );
        Ok(())
    }
}
