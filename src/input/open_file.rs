use std::{
    fs::File,
    io::{self, BufRead, BufReader, Cursor, Read, Seek},
};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{cutoff::Cutoff, pipe::Pipe};
use crate::{
    error::{Fallible, Fault},
    sim::stream::symbols::CHUNK,
    system::location::Location,
};

/// A regular file, or memory: it has an end, and can be read in any order.
pub(super) trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

/// An open file, pipe or piece of memory, whose first bytes can be looked at without using them up.
pub(super) struct OpenFile {
    pub name: String,
    /// What has been looked at, and the reader of what follows it.
    head: Vec<u8>,
    rest: Box<dyn Read + Send>,
    /// `None` for a pipe. Seeking in it may move the reader too.
    pub seekable: Option<Box<dyn Seekable>>,
    /// The bytes in all; `None` for a pipe.
    pub size: Option<u64>,
}

impl OpenFile {
    /// `-` is standard input.
    pub fn open(location: &Location, cutoff: &Cutoff) -> Fallible<Self> {
        let name = if location.is_dash() { "standard input".into() } else { location.to_string() };
        let opened = match location {
            Location::Memory(memory) => Ok(Self {
                seekable: memory.bytes().map(|bytes| Box::new(Cursor::new(bytes)) as _),
                size: memory.size(),
                ..Self::of_pipe(&name, memory.reader())
            }),
            _ if location.is_dash() => Pipe::stdin().map(|pipe| Self::of_pipe(&name, pipe)),
            Location::Path(path) if path.is_file() => {
                File::open(path).and_then(|file| Self::of_file(&name, file))
            }
            Location::Path(path) => Pipe::open(path).map(|pipe| Self::of_pipe(&name, pipe)),
        };
        let opened = opened.map_err(Fault::reading(&name))?;
        Ok(Self { rest: Box::new(cutoff.apply(opened.rest)), ..opened })
    }

    pub fn of_file(name: &str, file: File) -> io::Result<Self> {
        let size = Some(file.metadata()?.len());
        let seekable = file.try_clone()?;
        Ok(Self { size, seekable: Some(Box::new(seekable)), ..Self::of_pipe(name, file) })
    }

    pub fn of_pipe(name: &str, pipe: impl Read + Send + 'static) -> Self {
        Self {
            name: name.into(),
            head: Vec::new(),
            rest: Box::new(pipe),
            seekable: None,
            size: None,
        }
    }

    /// The first `bytes` bytes, or all if there are fewer. On a pipe, this waits for them.
    pub fn head(&mut self, bytes: usize) -> Fallible<&[u8]> {
        let missing = bytes.saturating_sub(self.head.len()) as u64;
        self.rest
            .by_ref()
            .take(missing)
            .read_to_end(&mut self.head)
            .map_err(Fault::reading(&self.name))?;
        Ok(&self.head[..bytes.min(self.head.len())])
    }

    /// Reads it all as UTF-8, from any encoding that a mark at its start names.
    pub fn into_text(self) -> Box<dyn Read + Send> {
        Box::new(
            DecodeReaderBytesBuilder::new()
                .utf8_passthru(true)
                .strip_bom(true)
                .build(self.into_reader()),
        )
    }

    /// Reads it all, from its first byte.
    pub fn into_reader(self) -> Box<dyn BufRead + Send> {
        Box::new(BufReader::with_capacity(CHUNK, Cursor::new(self.head).chain(self.rest)))
    }
}
