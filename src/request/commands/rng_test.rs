use super::Command;
use crate::{
    battery::RngTest,
    error::{Fallible, Fault, message, require},
    input::{BitStream, Layout},
    limits,
    options::{
        BIG_ENDIAN, BITS, BY_COLUMN, BYTES, COLUMN, FILE, INPUT_FORMAT, Key, LIST, RNG, SEED, SKIP,
        STREAMS, THREADS, WORD,
    },
    report::Contents,
    request::{
        options::Options,
        prepared::Task,
        question::{CheckedCommand, Context},
        readers,
    },
    sim::generators::Generator,
    system::location::Location,
};

const LAYOUT: &[Key] = &[WORD, BITS, BIG_ENDIAN, INPUT_FORMAT, COLUMN, BY_COLUMN, SKIP];
const TEST: &[Key] = &[RNG, SEED, STREAMS, BYTES, THREADS];

pub(super) const RNG_TEST: Command =
    Command { name: "rng-test", argument: FILE, options: &[&[LIST], TEST, LAYOUT], read };

struct List;

struct Test {
    subject: Subject,
    bytes: Option<u64>,
}

enum Subject {
    Generator { generator: Generator, seed: Option<u64>, streams: usize },
    Files(Vec<Location>, Layout),
}

fn read(options: Options) -> Fallible<Box<dyn CheckedCommand>> {
    options.exclude(LIST, &[&[FILE], TEST, LAYOUT].concat())?;
    options.exclude(FILE, &[RNG, SEED, STREAMS])?;
    options.exclude(RNG, LAYOUT)?;
    if options.flag(LIST)? {
        return Ok(Box::new(List));
    }
    let bits = options.value(BITS, readers::small)?;
    let big_endian = options.flag(BIG_ENDIAN)?;
    let layout = Layout { bits, big_endian, ..super::run_options::selection(options)?.layout() };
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
    let subject = match options.value(RNG, str::parse)? {
        Some(generator) => {
            Subject::Generator { generator, seed: options.value(SEED, readers::seed)?, streams }
        }
        None if !files.is_empty() => Subject::Files(files, layout),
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
    Ok(Box::new(Test { subject, bytes: options.value(BYTES, readers::bytes)? }))
}

impl CheckedCommand for List {
    fn prepare(self: Box<Self>, _: Context) -> Fallible<Task> {
        Ok(Task::Done(Contents::Generators))
    }
}

impl CheckedCommand for Test {
    fn prepare(self: Box<Self>, context: Context) -> Fallible<Task> {
        let streams = match self.subject {
            Subject::Generator { generator, seed, streams } => {
                let first = generator.settle_seed(seed)?;
                (0..streams as u64)
                    .map(|number| {
                        BitStream::of_generator(generator, first.map(|seed| seed + number))
                    })
                    .collect()
            }
            Subject::Files(files, layout) => {
                let open = |file| {
                    BitStream::at(file, &layout, context.host.stop)
                        .map_err(|fault| fault.or_about(FILE))
                };
                files.iter().map(open).collect::<Fallible<_>>()?
            }
        };
        let test =
            RngTest::new().bytes(self.bytes).threads(context.threads).stop_on(context.host.stop);
        Ok(Task::TestGenerator(test, streams))
    }
}
