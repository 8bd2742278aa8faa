//! Reads a pipe so that a stop ends the input even while the writer is silent.

use std::{
    fs::File,
    io::{self, Read},
};

use crate::{Stop, threads::TICK};

pub(super) struct Pipe {
    source: platform::Source,
    stop: Stop,
}

impl Pipe {
    pub fn new(file: File, stop: &Stop) -> Self {
        Self { source: platform::Source::new(file), stop: stop.clone() }
    }

    pub fn stdin(stop: &Stop) -> io::Result<Self> {
        Ok(Self { source: platform::Source::stdin()?, stop: stop.clone() })
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.stop.is_set() {
            if let Some(read) = self.source.read_within_a_tick(buffer) {
                return read;
            }
        }
        Ok(0)
    }
}

#[cfg(unix)]
mod platform {
    use std::os::fd::AsFd;

    use rustix::{
        event::{PollFd, PollFlags, Timespec, poll},
        io::Errno,
    };

    use super::*;

    pub struct Source(File);

    impl Source {
        pub fn new(file: File) -> Self {
            Self(file)
        }

        /// Past the standard library's buffer, which `poll` could not see into.
        pub fn stdin() -> io::Result<Self> {
            Ok(Self(io::stdin().as_fd().try_clone_to_owned()?.into()))
        }

        pub fn read_within_a_tick(&mut self, buffer: &mut [u8]) -> Option<io::Result<usize>> {
            let tick = Timespec::try_from(TICK).ok();
            match poll(&mut [PollFd::new(&self.0, PollFlags::IN)], tick.as_ref()) {
                Ok(0) | Err(Errno::INTR) => None,
                _ => Some(self.0.read(buffer)),
            }
        }
    }
}

/// Without `poll`, a read can be waited for only from another thread.
#[cfg(not(unix))]
mod platform {
    use std::{
        collections::VecDeque,
        sync::mpsc::{Receiver, RecvTimeoutError, sync_channel},
    };

    use super::*;
    use crate::symbols::CHUNK;

    pub struct Source {
        chunks: Receiver<io::Result<Vec<u8>>>,
        unread: VecDeque<u8>,
    }

    impl Source {
        pub fn new(mut reader: impl Read + Send + 'static) -> Self {
            let (sender, chunks) = sync_channel(8);
            std::thread::spawn(move || {
                let mut buffer = vec![0; CHUNK];
                loop {
                    let chunk = reader.read(&mut buffer).map(|bytes| buffer[..bytes].to_vec());
                    if chunk.as_ref().is_ok_and(Vec::is_empty) || sender.send(chunk).is_err() {
                        return;
                    }
                }
            });
            Self { chunks, unread: VecDeque::new() }
        }

        pub fn stdin() -> io::Result<Self> {
            Ok(Self::new(io::stdin()))
        }

        pub fn read_within_a_tick(&mut self, buffer: &mut [u8]) -> Option<io::Result<usize>> {
            if self.unread.is_empty() {
                match self.chunks.recv_timeout(TICK) {
                    Ok(Ok(chunk)) => self.unread = chunk.into(),
                    Ok(Err(cause)) => return Some(Err(cause)),
                    Err(RecvTimeoutError::Timeout) => return None,
                    Err(RecvTimeoutError::Disconnected) => {}
                }
            }
            Some(self.unread.read(buffer))
        }
    }
}
