//! Writing an answer: one file for each format. Text, Markdown and HTML all show one `document`.

mod csv;
mod document;
mod dot;
mod html;
mod json;
mod markdown;
pub mod numbers;
mod picture;
mod text;

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Args, ValueEnum};
use tempfile::NamedTempFile;

use crate::{
    answer::{Answer, Answered},
    job::Job,
};

const BUFFER_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Csv,
    #[value(alias = "md")]
    Markdown,
    #[value(skip)]
    Html,
    #[value(skip)]
    Svg,
    #[value(skip)]
    Png,
    #[value(skip)]
    Dot,
}

const EXTENSIONS: [(&str, Format); 8] = [
    ("txt", Format::Text),
    ("json", Format::Json),
    ("csv", Format::Csv),
    ("md", Format::Markdown),
    ("html", Format::Html),
    ("svg", Format::Svg),
    ("png", Format::Png),
    ("dot", Format::Dot),
];

#[derive(Clone)]
struct OutputFile {
    path: PathBuf,
    format: Format,
}

impl OutputFile {
    fn parse(text: &str) -> Result<Self> {
        let path = PathBuf::from(text);
        let extension = path.extension().unwrap_or_default();
        let known = EXTENSIONS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
        let unknown = || {
            anyhow!(
                "the format comes from the extension: .{}",
                EXTENSIONS.map(|known| known.0).join(", .")
            )
        };
        Ok(Self { format: known.ok_or_else(unknown)?.1, path })
    }

    /// A new file beside this one, so that a failure leaves what was there.
    fn draft(&self) -> io::Result<(NamedTempFile, PathBuf)> {
        let path = self.path.canonicalize().or_else(|_| std::path::absolute(&self.path))?;
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("it is not a plain file"));
        }
        let draft = tempfile::Builder::new()
            .make_in(path.with_file_name(""), |name| File::create_new(name))?;
        Ok((draft, path))
    }

    fn cannot_write(&self) -> String {
        format!("cannot write {}", self.path.display())
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// What to print
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,

    /// Also write a .txt, .json, .csv, .md, .html, .svg, .png or .dot file. Repeatable
    #[arg(short, long, value_name = "FILE", value_parser = OutputFile::parse)]
    output: Vec<OutputFile>,
}

impl OutputArgs {
    pub fn wants_graph(&self) -> bool {
        self.output.iter().any(|file| file.format == Format::Dot)
    }

    /// Finds a file that cannot be written before any work is spent on it.
    pub fn check_paths(&self) -> Result<()> {
        self.output
            .iter()
            .try_for_each(|file| file.draft().map(drop).with_context(|| file.cannot_write()))
    }

    /// Refuses to write, here or to `also`, over a file that is to be read.
    pub fn check_apart_from(&self, inputs: &[PathBuf], also: Option<&PathBuf>) -> Result<()> {
        let is_input = |path: &Path| {
            inputs.iter().any(|input| same_file::is_same_file(input, path).unwrap_or(false))
        };
        match self
            .output
            .iter()
            .map(|file| &file.path)
            .chain(also)
            .find(|path| path.is_file() && is_input(path))
        {
            Some(path) => bail!(
                "{} is the input, and would be overwritten; write to another file",
                path.display()
            ),
            None => Ok(()),
        }
    }

    /// Refuses a picture or a graph of a result that has none.
    pub fn check_fit(&self, job: &Job) -> Result<()> {
        let (has_picture, has_graph) = match job {
            Job::Done(answer) => (
                !picture::of(answer).is_empty(),
                matches!(answer, Answer::Record(_, extras) if extras.graph.is_some()),
            ),
            Job::Simulate(_) | Job::TestGenerator(..) => (true, false),
            Job::Batch(_) => (false, false),
        };
        for OutputFile { path, format } in &self.output {
            let path = path.display();
            ensure!(
                has_graph || *format != Format::Dot,
                "-o {path}: only `odds` on one endless race has a graph"
            );
            ensure!(
                has_picture || !matches!(format, Format::Svg | Format::Png),
                "-o {path}: pictures are of one `sim`, `table`, `rng-test`, --lengths or sweep of --heads; try a .html page"
            );
        }
        Ok(())
    }

    pub fn write_files(&self, answered: &Answered) -> Result<()> {
        for file in &self.output {
            let write_whole = || -> Result<()> {
                let (draft, path) = file.draft()?;
                let mut out = BufWriter::with_capacity(BUFFER_BYTES, draft);
                write(file.format, answered, false, &mut out)?;
                out.into_inner()?.persist(path)?;
                Ok(())
            };
            write_whole().with_context(|| file.cannot_write())?;
        }
        Ok(())
    }

    pub fn print(&self, answered: &Answered) -> Result<()> {
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
        write(self.format, answered, true, &mut out)
            .and_then(|()| Ok(out.flush()?))
            .context("cannot write the result")
    }
}

fn write(format: Format, answered: &Answered, is_stdout: bool, out: &mut impl Write) -> Result<()> {
    let answer = &answered.answer;
    let first_picture =
        || picture::of(answer).into_iter().next().context("there is nothing to draw");
    match format {
        Format::Text => text::write(answer, is_stdout, out)?,
        Format::Json => json::write(answer, out)?,
        Format::Csv => csv::write(answer, out)?,
        Format::Markdown => markdown::write(answer, out)?,
        Format::Html => html::write(answered, out)?,
        Format::Svg => out.write_all(first_picture()?.svg()?.as_bytes())?,
        Format::Png => first_picture()?.write_png(out)?,
        Format::Dot => dot::write(answer, out)?,
    }
    Ok(())
}
