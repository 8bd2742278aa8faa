//! Tells a Ctrl-C that was typed at a terminal from a SIGINT that a program sent.
//!
//! The shell gets a typed one too, but goes on with its loop or script unless the command dies by the
//! signal. A program that sends one expects the exit code 130.

pub(super) use platform::CtrlC;

#[cfg(any(target_os = "linux", target_os = "macos"))]
mod platform {
    use std::{
        io::{self, Write},
        sync::{
            Arc,
            atomic::{AtomicBool, Ordering},
            mpsc,
        },
        thread::{self, JoinHandle},
    };

    use signal_hook::{
        consts::SIGINT,
        iterator::{Handle, Pending, SignalsInfo, exfiltrator::WithRawSiginfo},
        low_level,
    };

    type Interrupts = SignalsInfo<WithRawSiginfo>;
    type Interrupt = <Pending<WithRawSiginfo> as Iterator>::Item;

    /// A signal's sender can be read only outside its handler, so a thread waits for each.
    pub struct CtrlC {
        handle: Handle,
        /// It ends with whether any was typed.
        thread: JoinHandle<bool>,
    }

    impl CtrlC {
        /// While `ends_process` is set, a SIGINT ends the process at once.
        pub fn watch(ends_process: Arc<AtomicBool>) -> Option<Self> {
            // The thread comes first, since a handler that nobody reads would swallow the signal.
            let (sender, receiver) = mpsc::channel();
            let work = move || receiver.recv().is_ok_and(|signals| follow(signals, &ends_process));
            let thread = thread::Builder::new().spawn(work).ok()?;
            let interrupts = Interrupts::new([SIGINT]).ok()?;
            let handle = interrupts.handle();
            sender.send(interrupts).ok()?;
            Some(Self { handle, thread })
        }

        pub fn die_if_typed(self) {
            self.handle.close();
            if self.thread.join().unwrap_or(false) {
                _ = io::stdout().flush();
                _ = low_level::emulate_default_handler(SIGINT);
            }
        }
    }

    fn follow(mut interrupts: Interrupts, ends_process: &AtomicBool) -> bool {
        let mut was_typed = false;
        for interrupt in interrupts.forever() {
            was_typed |= is_typed(&interrupt);
            if ends_process.load(Ordering::SeqCst) {
                if was_typed {
                    _ = low_level::emulate_default_handler(SIGINT);
                }
                low_level::exit(128 + SIGINT);
            }
        }
        was_typed || interrupts.pending().any(|interrupt| is_typed(&interrupt))
    }

    /// Linux gives a positive code only to a signal from the kernel, as a terminal's is.
    #[cfg(target_os = "linux")]
    fn is_typed(interrupt: &Interrupt) -> bool {
        interrupt.si_code > 0
    }

    /// macOS leaves the code at 0, and a signal from the kernel has no sender.
    #[cfg(target_os = "macos")]
    fn is_typed(interrupt: &Interrupt) -> bool {
        interrupt.si_pid == 0
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
mod platform {
    use std::sync::{Arc, atomic::AtomicBool};

    pub enum CtrlC {}

    impl CtrlC {
        pub fn watch(_ends_process: Arc<AtomicBool>) -> Option<Self> {
            None
        }

        pub fn die_if_typed(self) {
            match self {}
        }
    }
}
