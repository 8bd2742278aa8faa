//! `rng-test`: tests the bits of a built-in generator or of files. `value_test` has its other forms.

use super::{run_options, value_test};
use crate::{
    battery::RngTest,
    error::{Fallible, Fault, message, require},
    input::{BitStream, Layout},
    limits,
    options::{
        AT_LEAST, BIG_ENDIAN, BYTES, FILE, GAME_OPTIONS, INPUT_OPTIONS, Key, LIST, RNG,
        RUN_OPTIONS, SEED, STREAMS,
    },
    report::Findings,
    request::{
        checked::{CheckedCommand, Context},
        option_values::OptionValues,
        prepared::Task,
        readers,
    },
    sim::generators::Generator,
    system::location::Location,
};

struct ListGenerators;

struct GeneratorTest {
    tested: Tested,
    bytes: Option<u64>,
    at_least: Option<u64>,
}

enum Tested {
    Generator { generator: Generator, seed: Option<u64>, streams: usize },
    Files(Vec<Location>, Layout),
}

pub(super) fn read(options: OptionValues) -> Fallible<Box<dyn CheckedCommand>> {
    options.exclude(
        LIST,
        &[&[FILE], GAME_OPTIONS.keys, RUN_OPTIONS.keys, INPUT_OPTIONS.keys].concat(),
    )?;
    options.exclude(FILE, &[RNG, SEED, STREAMS])?;
    options.exclude(RNG, INPUT_OPTIONS.keys)?;
    if options.flag(LIST)? {
        return Ok(Box::new(ListGenerators));
    }

    let big_endian = options.flag(BIG_ENDIAN)?;
    let layout = Layout { big_endian, ..run_options::selection(options)?.layout() };
    if let Some(contents) = value_test::contents(options)? {
        return value_test::read(options, contents, layout);
    }
    let streams = options.value(STREAMS, readers::small)?.unwrap_or(1);
    let limit = limits::STREAMS;
    require!(
        (1..=limit).contains(&streams),
        about = STREAMS,
        [STREAMS, " {streams} is not from 1 to {limit}"]
    );
    let files = options.locations(FILE)?;
    require!(
        files.iter().filter(|file| file.is_dash()).count() < 2,
        about = FILE,
        "standard input can be only one of the streams"
    );
    let tested = match options.value(RNG, str::parse)? {
        Some(generator) => {
            Tested::Generator { generator, seed: options.value(SEED, readers::seed)?, streams }
        }
        None if !files.is_empty() => Tested::Files(files, layout),
        None => {
            let advice = message![
                "give a file to test, - for standard input, or ",
                RNG,
                " NAME (see ",
                LIST,
                ")"
            ];
            return Err(Fault::invalid(advice).about(FILE));
        }
    };
    let bytes = options.value(BYTES, readers::bytes)?;
    let at_least = check_at_least(options.value(AT_LEAST, readers::bytes)?, bytes, BYTES)?;
    Ok(Box::new(GeneratorTest { tested, bytes, at_least }))
}

/// Refuses a least size that the `most`, which `option` gives, would not let be read.
pub(super) fn check_at_least(
    least: Option<u64>,
    most: Option<u64>,
    option: Key,
) -> Fallible<Option<u64>> {
    require!(
        most.is_none() || least <= most,
        about = AT_LEAST,
        [AT_LEAST, " is more than ", option, " lets be read"]
    );
    Ok(least)
}

impl CheckedCommand for ListGenerators {
    fn prepare(self: Box<Self>, _: Context) -> Fallible<Task> {
        Ok(Task::Done(Findings::Generators))
    }
}

impl CheckedCommand for GeneratorTest {
    fn prepare(self: Box<Self>, context: Context) -> Fallible<Task> {
        let streams = match self.tested {
            Tested::Generator { generator, seed, streams } => {
                let first = generator.settle_seed(seed)?;
                (0..streams as u64)
                    .map(|number| {
                        BitStream::of_generator(generator, first.map(|seed| seed + number))
                    })
                    .collect()
            }
            Tested::Files(files, layout) => {
                let open = |file| {
                    BitStream::at(file, &layout, context.host.stop)
                        .map_err(|fault| fault.or_about(FILE))
                };
                files.iter().map(open).collect::<Fallible<_>>()?
            }
        };
        let test = RngTest::new()
            .bytes(self.bytes)
            .at_least(self.at_least)
            .threads(context.threads)
            .stop_on(context.host.stop);
        Ok(Task::TestGenerator(test, streams))
    }
}
