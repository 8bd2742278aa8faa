//! The program that `--exec` starts. Unlike one in a shell's pipeline, its failure is noticed, and
//! being cut off is no failure.

use std::{
    io::{self, Read},
    process::{Child, Command, Stdio},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use crate::{
    error::{Fallible, Fault, quoted},
    input::Pipe,
    system::{location::Memory, stop::Stop, threads::TICK},
};

/// Dropping it ends the program.
pub(super) struct Producer {
    name: String,
    child: Child,
    /// Kept open for as long as the program runs, so that it never meets a closed pipe.
    output: Memory,
    has_output_ended: Arc<AtomicBool>,
}

struct Output {
    pipe: Pipe,
    has_ended: Arc<AtomicBool>,
}

impl Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.pipe.read(buffer)?;
        self.has_ended.fetch_or(read == 0 && !buffer.is_empty(), Ordering::Relaxed);
        Ok(read)
    }
}

impl Producer {
    /// The `line` is split by POSIX quoting, and no shell is involved.
    pub fn start(line: &str) -> Fallible<Self> {
        let words = shlex::split(line).unwrap_or_default();
        let Some((name, arguments)) = words.split_first() else {
            let problem = "is not a program and its arguments, with every quote closed";
            return Err(Fault::invalid(format!("--exec {} {problem}", quoted(line))));
        };
        let started = Command::new(name).args(arguments).stdout(Stdio::piped()).spawn();
        let mut child =
            started.map_err(|cause| Fault::invalid(format!("cannot start {name}: {cause}")))?;
        let has_output_ended = Arc::default();
        let output = Output {
            pipe: Pipe::of_child(child.stdout.take().expect("it is piped")),
            has_ended: Arc::clone(&has_output_ended),
        };
        let output = Memory::stream(&format!("the output of {name}"), output, None);
        Ok(Self { name: name.clone(), child, output, has_output_ended })
    }

    pub fn output(&self) -> Memory {
        self.output.clone()
    }

    /// Fails if the program has. One whose output has ended is waited for, until a `stop`.
    pub fn check(&mut self, stop: &Stop) -> Fallible<()> {
        while !stop.is_set() {
            match self.child.try_wait().map_err(Fault::reading(&self.name))? {
                Some(status) if !status.success() => {
                    return Err(Fault::invalid(format!("{} failed ({status})", self.name)));
                }
                None if self.has_output_ended.load(Ordering::Relaxed) => std::thread::sleep(TICK),
                _ => break,
            }
        }
        Ok(())
    }
}

impl Drop for Producer {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
