use std::io;

use penney::{Error, Fault};
use pyo3::{exceptions::PyValueError, prelude::*};

/// Options are spelled as keywords, and a file's error keeps its kind, such as `FileNotFoundError`.
pub fn exception(fault: Fault) -> PyErr {
    let spelled = fault.message(|name| format!("{}=\0", name.replace('-', "_")));
    // What follows an option and is not a word is its value, and closes up: `heads=0.6`.
    let mut pieces = spelled.split('\0');
    let start = pieces.next().unwrap_or_default().to_string();
    let message = pieces.fold(start, |message, piece| {
        let value = piece.strip_prefix(' ').filter(|value| {
            value.starts_with(|first: char| {
                first.is_ascii_digit() || first.is_ascii_uppercase() || first == '\''
            })
        });
        message + value.unwrap_or(piece)
    });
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
