//! Where something that is read comes from: a path, or memory.

use std::{
    fmt,
    fs::File,
    io::{self, Cursor, Read},
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use crate::system::npy_header;

/// Bytes that a [`Request`](crate::Request) reads in place of a file. They are not copied.
///
/// ```
/// use penney::{Memory, Request};
///
/// let sim = Request::new("sim").set("patterns", ["HH", "HT"]);
/// let text = Memory::file("my flips", "H H T H T");
/// let bytes = Memory::rows("my flips", [1, 1, 0, 1, 0], 5);
/// for flips in [text, bytes] {
///     assert_eq!(sim.clone().set("input", flips).run()?.record().unwrap().games(), Some(2));
/// }
/// # Ok::<(), penney::Fault>(())
/// ```
#[derive(Clone)]
pub struct Memory {
    pub(crate) name: String,
    backing: Backing,
}

#[derive(Clone)]
enum Backing {
    Bytes {
        /// What a file would have before the bytes, such as a `.npy` header.
        header: Vec<u8>,
        bytes: SharedBytes,
    },
    Stream {
        reader: SharedReader,
        size: Option<u64>,
    },
}

#[derive(Clone)]
struct SharedReader(Arc<Mutex<dyn Read + Send>>);

impl Read for SharedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).read(buffer)
    }
}

#[derive(Clone)]
pub(crate) struct SharedBytes(Arc<dyn AsRef<[u8]> + Send + Sync>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

impl Memory {
    /// The contents of any file that can be read: flips, decks, words, a result or a config.
    /// Messages and results call it `name`.
    pub fn file(name: &str, contents: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self::after_header(name, Vec::new(), contents)
    }

    fn after_header(
        name: &str,
        header: Vec<u8>,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            backing: Backing::Bytes { header, bytes: SharedBytes(Arc::new(bytes)) },
        }
    }

    /// A file's contents from a reader, which is read once, as a pipe is. With a `size` in bytes,
    /// the generator test reads it all, as it does a file.
    pub fn stream(name: &str, reader: impl Read + Send + 'static, size: Option<u64>) -> Self {
        let reader = SharedReader(Arc::new(Mutex::new(reader)));
        Self { name: name.into(), backing: Backing::Stream { reader, size } }
    }

    /// Rows of `row_length` flips or cards, one row after another, a byte each: 1 for heads or red,
    /// and 0 for tails or black.
    pub fn rows(
        name: &str,
        symbols: impl AsRef<[u8]> + Send + Sync + 'static,
        row_length: usize,
    ) -> Self {
        let rows = symbols.as_ref().len().div_ceil(row_length.max(1));
        Self::after_header(
            name,
            npy_header::for_rows(npy_header::UINT8, rows as u64, row_length as u64),
            symbols,
        )
    }

    pub(crate) fn reader(&self) -> Box<dyn Read + Send> {
        match self.backing.clone() {
            Backing::Bytes { header, bytes } => {
                Box::new(Cursor::new(header).chain(Cursor::new(bytes)))
            }
            Backing::Stream { reader, .. } => Box::new(reader),
        }
    }

    /// The bytes without their header; `None` for a stream.
    pub(crate) fn bytes(&self) -> Option<SharedBytes> {
        if let Backing::Bytes { bytes, .. } = &self.backing { Some(bytes.clone()) } else { None }
    }

    pub(crate) fn size(&self) -> Option<u64> {
        match &self.backing {
            Backing::Bytes { bytes, .. } => Some(bytes.as_ref().len() as u64),
            Backing::Stream { size, .. } => *size,
        }
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Memory").field("name", &self.name).finish_non_exhaustive()
    }
}

/// A file, or the memory that stands in for one.
#[derive(Clone, Debug)]
pub(crate) enum Location {
    Path(PathBuf),
    Memory(Memory),
}

impl Location {
    pub fn path(&self) -> Option<&PathBuf> {
        match self {
            Self::Path(path) => Some(path),
            Self::Memory(_) => None,
        }
    }

    /// Whether this is `-`, which stands for standard input where flips or words are read.
    pub fn is_dash(&self) -> bool {
        self.path().is_some_and(|path| path.as_os_str() == "-")
    }

    pub fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        Ok(match self {
            Self::Path(path) => Box::new(File::open(path)?),
            Self::Memory(memory) => memory.reader(),
        })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => path.display().fmt(formatter),
            Self::Memory(memory) => memory.name.fmt(formatter),
        }
    }
}
