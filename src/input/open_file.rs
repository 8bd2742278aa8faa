use std::{
    fs::File,
    io::{self, BufRead, BufReader, Cursor, Read, Seek},
};

use super::pipe::Pipe;
use crate::{Fault, Stop, error::Fallible, location::Location, npy_header, symbols::CHUNK};

/// How much of a file is looked at to tell what kind it is.
const HEAD_BYTES: u64 = 4096;

/// A regular file, or memory: it has an end, and can be read in any order.
pub(super) trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

/// An open file, pipe or piece of memory, whose first bytes have been looked at but not used up.
pub(super) struct OpenFile {
    pub name: String,
    pub head: Vec<u8>,
    /// `None` for a pipe. Seeking in it may move `reader` too.
    pub seekable: Option<Box<dyn Seekable>>,
    /// The bytes in all; `None` for a pipe.
    pub size: Option<u64>,
    pub reader: Box<dyn BufRead + Send>,
}

impl OpenFile {
    /// `-` is standard input.
    pub fn open(location: &Location, stop: &Stop) -> Fallible<Self> {
        let name = if location.is_dash() { "standard input".into() } else { location.to_string() };
        let opened = match location {
            Location::Memory(memory) => {
                let whole = (Cursor::new(memory.bytes.clone()), memory.bytes.as_ref().len() as u64);
                Self::new(&name, memory.reader(), Some(whole))
            }
            _ if location.is_dash() => {
                Pipe::stdin(stop).and_then(|pipe| Self::of_pipe(&name, pipe))
            }
            Location::Path(path) => File::open(path).and_then(|file| {
                if path.is_file() {
                    Self::of_file(&name, file)
                } else {
                    Self::of_pipe(&name, Pipe::new(file, stop))
                }
            }),
        };
        opened.map_err(Fault::reading(&name))
    }

    pub fn of_file(name: &str, file: File) -> io::Result<Self> {
        let size = file.metadata()?.len();
        Self::new(name, file.try_clone()?, Some((file, size)))
    }

    pub fn of_pipe(name: &str, pipe: impl Read + Send + 'static) -> io::Result<Self> {
        Self::new(name, pipe, None::<(File, _)>)
    }

    fn new(
        name: &str,
        mut reader: impl Read + Send + 'static,
        whole: Option<(impl Seekable + 'static, u64)>,
    ) -> io::Result<Self> {
        let mut head = Vec::new();
        reader.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        let reader =
            Box::new(BufReader::with_capacity(CHUNK, Cursor::new(head.clone()).chain(reader)));
        let (seekable, size) = whole.map(|(whole, size)| (Box::new(whole) as _, size)).unzip();
        Ok(Self { name: name.into(), head, seekable, size, reader })
    }

    pub fn is_npy(&self) -> bool {
        self.head.starts_with(npy_header::MAGIC)
    }

    pub fn is_zip(&self) -> bool {
        self.head.starts_with(b"PK\x03\x04")
    }
}
