use std::{
    fs::File,
    io::{self, BufRead, BufReader, Cursor, Read},
    path::Path,
    sync::mpsc::{Receiver, RecvTimeoutError, sync_channel},
    time::Duration,
};

use crate::{Error, Result, Stop, symbols::CHUNK};

/// How much of a file is looked at to tell what kind it is.
const HEAD_BYTES: u64 = 4096;

/// An open file or pipe, whose first bytes have been looked at but not used up.
pub(super) struct OpenFile {
    pub name: String,
    pub head: Vec<u8>,
    /// A regular file, which has an end and can seek. It shares its position with `reader`.
    pub file: Option<File>,
    pub reader: Box<dyn BufRead + Send>,
}

impl OpenFile {
    /// `-` is standard input.
    pub fn open(path: &Path, stop: &Stop) -> Result<Self> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
        let open = || -> io::Result<_> {
            let (mut reader, file): (Box<dyn Read + Send>, _) = if is_stdin {
                (Box::new(Pipe::new(io::stdin(), stop)), None)
            } else if path.is_file() {
                let file = File::open(path)?;
                (Box::new(file.try_clone()?), Some(file))
            } else {
                (Box::new(Pipe::new(File::open(path)?, stop)), None)
            };
            let mut head = Vec::new();
            reader.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
            let reader = BufReader::with_capacity(CHUNK, Cursor::new(head.clone()).chain(reader));
            Ok((head, file, reader))
        };
        let (head, file, reader) = open().map_err(Error::reading(&name))?;
        Ok(Self { name, head, file, reader: Box::new(reader) })
    }

    pub fn is_npy(&self) -> bool {
        self.head.starts_with(b"\x93NUMPY")
    }

    pub fn is_zip(&self) -> bool {
        self.head.starts_with(b"PK\x03\x04")
    }
}

/// Reads on a thread of its own, so that a stop ends the input even while the writer is silent.
struct Pipe {
    chunks: Receiver<io::Result<Vec<u8>>>,
    current: Cursor<Vec<u8>>,
    stop: Stop,
}

impl Pipe {
    fn new(mut source: impl Read + Send + 'static, stop: &Stop) -> Self {
        let (sender, chunks) = sync_channel(8);
        std::thread::spawn(move || {
            let mut buffer = vec![0; CHUNK];
            loop {
                let chunk = source.read(&mut buffer).map(|bytes| buffer[..bytes].to_vec());
                if chunk.as_ref().is_ok_and(Vec::is_empty) || sender.send(chunk).is_err() {
                    return;
                }
            }
        });
        Self { chunks, current: Cursor::default(), stop: stop.clone() }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.current.fill_buf()?.is_empty() {
            match self.chunks.recv_timeout(Duration::from_millis(50)) {
                Ok(chunk) => self.current = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) if !self.stop.is_set() => {}
                Err(_) => break,
            }
        }
        self.current.read(buffer)
    }
}
