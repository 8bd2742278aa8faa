//! Converts between Python's values and the library's. It holds no rule and no format.

mod blocks;
mod errors;
mod watcher;

use std::{ffi::OsString, path::PathBuf};

use blocks::Blocks;
use errors::exception;
use penney::{Decks, Format, Memory, Request, Value, keywords};
use pyo3::{
    prelude::*,
    types::{PyByteArray, PyBytes},
};
use watcher::Watcher;

/// One item of an option's value.
#[derive(FromPyObject)]
enum Item {
    Text(String),
    /// A name, an iterator of bytes, and perhaps their size.
    Stream(String, Py<PyAny>, Option<u64>),
    Path(PathBuf),
}

type Options = Vec<(String, Vec<Item>)>;

fn request(command: &str, options: Options, watcher: &Watcher) -> Request {
    let value = |item: Item| -> Value {
        match item {
            Item::Text(text) => text.into(),
            Item::Stream(name, blocks, size) => {
                Memory::stream(&name, Blocks::new(blocks, watcher.alarm()), size).into()
            }
            Item::Path(path) => path.into(),
        }
    };
    let set = |request: Request, (name, items): (String, Vec<Item>)| {
        request.set(&name, Value::from_iter(items.into_iter().map(value)))
    };
    options.into_iter().fold(Request::new(command), set)
}

#[pyclass(frozen)]
struct Answer(penney::Answer);

#[pymethods]
impl Answer {
    fn render<'py>(&self, py: Python<'py>, format: &str) -> PyResult<Bound<'py, PyBytes>> {
        let format = format.parse::<Format>().map_err(|error| exception(error.into()))?;
        let mut bytes = Vec::new();
        py.detach(|| self.0.write(format, &mut bytes)).map_err(exception)?;
        Ok(PyBytes::new(py, &bytes))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.0.write_file(path)).map_err(exception)
    }
}

/// Returns what was found, the notes, and any exception. An interrupted run has all three.
#[pyfunction]
fn run(
    py: Python<'_>,
    command: &str,
    options: Options,
    progress: Py<PyAny>,
) -> (Option<Answer>, Vec<String>, Option<PyErr>) {
    let mut watcher = Watcher::new(progress);
    let request = request(command, options, &watcher);
    let stop = watcher.alarm().stop;
    let fault = py.detach(|| {
        let ran = request.run_with_progress(&stop, |event| watcher.take(event));
        let fault = ran.map(|answer| watcher.answer = Some(answer)).err();
        fault.or(watcher.answer.as_ref().and_then(|answer| answer.write_files().err()))
    });
    let raised = watcher.alarm().take().or(fault.map(exception));
    (watcher.answer.map(Answer), watcher.notes, raised)
}

/// Returns the cards, and how many are in a deck.
#[pyfunction]
fn decks(
    py: Python<'_>,
    options: Options,
    progress: Py<PyAny>,
) -> PyResult<(Bound<'_, PyByteArray>, usize)> {
    let mut watcher = Watcher::new(progress);
    let decks = Decks::new(&request("decks", options, &watcher)).map_err(exception)?;
    let [count, size] = decks.shape();
    let alarm = watcher.alarm();
    let deal = |cards: &mut [u8]| {
        let dealt = py.detach(|| decks.deal(cards, &alarm.stop, |event| watcher.take(event)));
        alarm.take().map_or(dealt.map_err(exception), Err)
    };
    Ok((PyByteArray::new_with(py, count * size, deal)?, size))
}

#[pyfunction]
fn option_names(command: &str) -> Vec<&'static str> {
    Request::new(command).option_names()
}

#[pyfunction]
fn nearest(typed: &str, known: Vec<String>) -> String {
    keywords::nearest(typed, known.iter().map(String::as_str)).into()
}

#[pyfunction]
fn takes_path(keyword: &str) -> bool {
    keywords::takes_path(keyword)
}

/// The `penney` command.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| penney::cli::run(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Answer, decks, main, nearest, option_names, run, takes_path};

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
