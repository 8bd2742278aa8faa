//! Turns the library's faults into Python's exceptions.

use std::io;

use penney::{Error, Fault, keywords};
use pyo3::{exceptions::PyValueError, prelude::*};

/// Options are spelled as keywords, and a file's error keeps its kind, such as `FileNotFoundError`.
pub fn exception(fault: Fault) -> PyErr {
    let message = keywords::in_fault(&fault);
    match Error::from(fault) {
        Error::Io { cause, .. } => os_error(&cause, message),
        _ => PyValueError::new_err(message),
    }
}

fn os_error(cause: &io::Error, message: String) -> PyErr {
    let error = PyErr::from(io::Error::new(cause.kind(), message));
    // Windows numbers its errors in another way than `errno` does.
    let number = cause.raw_os_error().filter(|_| cfg!(unix));
    Python::attach(|python| error.value(python).setattr("errno", number)).err().unwrap_or(error)
}
