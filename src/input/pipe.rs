//! Reads a pipe without waiting on it for long: after a tick of silence, a read fails with
//! `WouldBlock`, so that its caller can look for a stop.

pub(crate) use platform::Pipe;

#[cfg(unix)]
mod platform {
    use std::{
        fs::File,
        io::{self, Read},
        os::{fd::AsFd, unix::fs::OpenOptionsExt},
        path::Path,
    };

    use rustix::{
        event::{PollFd, PollFlags, Timespec, poll},
        fs::OFlags,
        io::Errno,
    };

    use crate::system::threads::TICK;

    pub struct Pipe(File);

    impl Pipe {
        /// Opening a named pipe waits for its writer. On Linux, that wait can be left to `poll`.
        pub fn open(path: &Path) -> io::Result<Self> {
            let flags = if cfg!(target_os = "linux") { OFlags::NONBLOCK } else { OFlags::empty() };
            File::options()
                .read(true)
                .custom_flags(flags.bits() as i32)
                .open(path)
                .map(Self::enlarged)
        }

        /// Lets the writer go on while a stretch is tested. It is no matter if this is refused.
        fn enlarged(file: File) -> Self {
            #[cfg(target_os = "linux")]
            let _ = rustix::pipe::fcntl_setpipe_size(&file, 1 << 20);
            Self(file)
        }

        #[cfg(feature = "cli")]
        pub fn of_child(output: std::process::ChildStdout) -> Self {
            Self::enlarged(std::os::fd::OwnedFd::from(output).into())
        }

        /// Past the standard library's buffer, which `poll` could not see into.
        pub fn stdin() -> io::Result<Self> {
            Ok(Self::enlarged(io::stdin().as_fd().try_clone_to_owned()?.into()))
        }
    }

    impl Read for Pipe {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let tick = Timespec::try_from(TICK).ok();
            match poll(&mut [PollFd::new(&self.0, PollFlags::IN)], tick.as_ref()) {
                Ok(0) | Err(Errno::INTR) => Err(io::ErrorKind::WouldBlock.into()),
                _ => self.0.read(buffer),
            }
        }
    }
}

/// Without `poll`, a read can be waited for only from another thread.
#[cfg(not(unix))]
mod platform {
    use std::{
        collections::VecDeque,
        fs::File,
        io::{self, Read},
        path::Path,
        sync::mpsc::{Receiver, RecvTimeoutError, sync_channel},
    };

    use crate::{sim::stream::symbols::CHUNK, system::threads::TICK};

    pub struct Pipe {
        chunks: Receiver<io::Result<Vec<u8>>>,
        unread: VecDeque<u8>,
    }

    impl Pipe {
        pub fn open(path: &Path) -> io::Result<Self> {
            File::open(path).map(Self::new)
        }

        pub fn stdin() -> io::Result<Self> {
            Ok(Self::new(io::stdin()))
        }

        #[cfg(feature = "cli")]
        pub fn of_child(output: std::process::ChildStdout) -> Self {
            Self::new(output)
        }

        fn new(mut reader: impl Read + Send + 'static) -> Self {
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
    }

    impl Read for Pipe {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            if self.unread.is_empty() {
                match self.chunks.recv_timeout(TICK) {
                    Ok(chunk) => self.unread = chunk?.into(),
                    Err(RecvTimeoutError::Timeout) => return Err(io::ErrorKind::WouldBlock.into()),
                    Err(RecvTimeoutError::Disconnected) => {}
                }
            }
            self.unread.read(buffer)
        }
    }
}
