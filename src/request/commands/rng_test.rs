use super::Command;
use crate::{
    BitStream, Fault, Generator, Layout, RngTest,
    error::Fallible,
    input::Selection,
    keys::{
        BIG_ENDIAN, BITS, BY_COLUMN, BYTES, COLUMN, FILE, INPUT_FORMAT, Key, LIST, RNG, SEED, SKIP,
        THREADS, WORD,
    },
    location::Location,
    report::Contents,
    request::{
        options::Options,
        prepared::Task,
        question::{Ask, Context},
        readers,
    },
};

const LAYOUT: &[Key] = &[WORD, BITS, BIG_ENDIAN, INPUT_FORMAT, COLUMN, BY_COLUMN, SKIP];
const TEST: &[Key] = &[RNG, SEED, BYTES, THREADS];

pub(super) const RNG_TEST: Command =
    Command { name: "rng-test", argument: FILE, options: &[&[LIST], TEST, LAYOUT], read };

struct List;

struct Test {
    subject: Subject,
    bytes: Option<u64>,
}

enum Subject {
    Generator(Generator, Option<u64>),
    File(Location, Layout),
}

fn read(options: Options) -> Fallible<Box<dyn Ask>> {
    options.exclude(LIST, &[&[FILE], TEST, LAYOUT].concat())?;
    options.exclude(FILE, &[RNG, SEED])?;
    options.exclude(RNG, LAYOUT)?;
    if options.flag(LIST)? {
        return Ok(Box::new(List));
    }
    let Selection { column, more_columns, by_column, skip } =
        super::run_options::selection(options)?;
    let layout = Layout {
        format: options.value(INPUT_FORMAT, str::parse)?,
        word: options.value(WORD, readers::small)?,
        bits: options.value(BITS, readers::small)?,
        big_endian: options.flag(BIG_ENDIAN)?,
        column,
        more_columns,
        by_column,
        skip,
    };
    let subject = match (options.value(RNG, str::parse)?, options.locations(FILE)?.pop()) {
        (Some(generator), _) => Subject::Generator(generator, options.value(SEED, readers::seed)?),
        (None, Some(file)) => Subject::File(file, layout),
        (None, None) => {
            let advice =
                format!("give a file to test, - for standard input, or {RNG} NAME (see {LIST})");
            return Err(Fault::invalid(advice).about(FILE));
        }
    };
    Ok(Box::new(Test { subject, bytes: options.value(BYTES, readers::bytes)? }))
}

impl Ask for List {
    fn prepare(self: Box<Self>, _: Context) -> Fallible<Task> {
        Ok(Task::Done(Contents::Generators))
    }
}

impl Ask for Test {
    fn prepare(self: Box<Self>, context: Context) -> Fallible<Task> {
        let stream = match self.subject {
            Subject::Generator(generator, seed) => BitStream::of_generator(generator, seed)?,
            Subject::File(file, layout) => BitStream::at(&file, &layout, context.host.stop)
                .map_err(|fault| fault.or_about(FILE))?,
        };
        let test =
            RngTest::new().bytes(self.bytes).threads(context.threads).stop_on(context.host.stop);
        Ok(Task::TestGenerator(test, Box::new(stream)))
    }
}
