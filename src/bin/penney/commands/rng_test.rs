use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use penney::{BitStream, Generator, InputFormat, Layout};

use crate::{answer::Answer, args::values, job::Job, output::OutputArgs, terminal::Terminal};

/// Test a random number generator with pattern races
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  my_generator | penney rng-test - --word 64
  penney rng-test --rng randu
  penney rng-test words.bin --bits 31 --bytes 64M -o evidence.svg
  penney rng-test tosses.csv --column result"
)]
pub struct RngTest {
    /// Raw words, text of 0 and 1, dieharder's text or recorded flips; - is standard input
    #[arg(conflicts_with_all = ["rng", "seed"])]
    file: Option<PathBuf>,

    /// Instead: a built-in generator
    #[arg(long, value_name = "NAME", conflicts_with_all = ["word", "bits", "big_endian", "input_format", "column"])]
    rng: Option<Generator>,

    /// List the built-in generators
    #[arg(long, conflicts_with_all = ["file", "rng", "seed", "bytes", "word", "bits", "big_endian", "input_format", "column", "threads"])]
    list: bool,

    /// The built-in generator's seed [default: fresh]
    #[arg(long, value_name = "N", value_parser = values::seed)]
    seed: Option<u64>,

    /// Read at most this much: 64M, 4G, unlimited [default: 256M, but all of a file]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    bytes: Option<u64>,

    /// The bits in a word: 8, 16, 32 or 64 [default: 32]
    #[arg(long, value_name = "BITS", value_parser = values::small)]
    word: Option<usize>,

    /// Only the low N bits of each word count
    #[arg(long, value_name = "N", value_parser = values::small)]
    bits: Option<usize>,

    /// A raw word's first byte is its highest
    #[arg(long)]
    big_endian: bool,

    /// raw, text or dieharder [default: found from the file]
    #[arg(long, value_name = "NAME")]
    input_format: Option<InputFormat>,

    /// The spreadsheet column of recorded flips: its heading, or its number from 1
    #[arg(long, value_name = "NAME")]
    column: Option<String>,

    /// [default: the CPUs that the process may use]
    #[arg(long, value_name = "N", value_parser = values::small)]
    threads: Option<usize>,

    #[command(flatten)]
    pub output: OutputArgs,
}

impl RngTest {
    pub fn prepare(self, terminal: &Terminal) -> Result<Job> {
        let stream = match (self.file, self.rng) {
            _ if self.list => return Ok(Job::Done(Answer::Generators)),
            (_, Some(generator)) => BitStream::from_generator(generator, self.seed)?,
            (Some(file), _) => {
                self.output.check_apart_from(std::slice::from_ref(&file), None)?;
                let mut layout = Layout::default();
                (layout.format, layout.word, layout.bits) =
                    (self.input_format, self.word, self.bits);
                (layout.big_endian, layout.column) = (self.big_endian, self.column);
                BitStream::open(file, &layout, &terminal.stop)?
            }
            (None, None) => {
                bail!("give a file to test, - for standard input, or --rng NAME (see --list)")
            }
        };
        let test =
            penney::RngTest::new().bytes(self.bytes).threads(self.threads).stop_on(&terminal.stop);
        Ok(Job::TestGenerator(test, stream))
    }
}
