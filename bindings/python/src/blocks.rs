//! Lets the library read bytes that Python supplies.

use std::io::{self, Cursor, Read};

use pyo3::{prelude::*, pybacked::PyBackedBytes};

use crate::watcher::Alarm;

/// Reads what a Python iterator yields. Its exception ends the stream, and raises the alarm.
pub struct Blocks {
    iterator: Py<PyAny>,
    block: Option<Cursor<PyBackedBytes>>,
    alarm: Alarm,
}

impl Blocks {
    pub fn new(iterator: Py<PyAny>, alarm: Alarm) -> Self {
        Self { iterator, block: None, alarm }
    }

    /// `false` at the end.
    fn advance(&mut self, py: Python<'_>) -> PyResult<bool> {
        self.block = None;
        py.check_signals()?;
        let Some(next) = self.iterator.bind(py).try_iter()?.next() else { return Ok(false) };
        self.block = Some(Cursor::new(next?.extract()?));
        Ok(true)
    }
}

impl Read for Blocks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.block.as_mut().map_or(Ok(0), |block| block.read(buffer))?;
            if read > 0 || buffer.is_empty() {
                return Ok(read);
            }
            let has_more = Python::attach(|py| self.advance(py));
            if has_more.map_err(|exception| self.alarm.raise(exception)) != Ok(true) {
                return Ok(0);
            }
        }
    }
}
