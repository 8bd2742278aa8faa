//! SIGINT and SIGTERM end the process at once, except during work that can stop by itself.

use std::{
    cell::Cell,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

use crate::{request::Event, system::stop::Stop};

pub(super) struct Signals {
    pub stop: Stop,
    ends_process: Arc<AtomicBool>,
    exit_code: Arc<AtomicUsize>,
    has_measured: Cell<bool>,
}

impl Signals {
    pub fn listen() -> Self {
        let stop = Arc::<AtomicBool>::default();
        let ends_process = Arc::new(AtomicBool::new(true));
        let exit_code = Arc::<AtomicUsize>::default();
        for signal in [SIGINT, SIGTERM] {
            let code = 128 + signal;
            // Where a handler cannot be installed, the signal keeps its usual effect.
            _ = flag::register_conditional_shutdown(signal, code, ends_process.clone())
                .and_then(|_| flag::register_usize(signal, exit_code.clone(), code as usize))
                .and_then(|_| flag::register(signal, stop.clone()));
        }
        Self { stop: stop.into(), ends_process, exit_code, has_measured: Cell::new(false) }
    }

    /// Work that reports progress also obeys `stop`, so from then on a signal only sets that.
    pub fn hold_for(&self, event: Event) {
        let is_measuring =
            matches!(event, Event::Games(_) | Event::Bytes { .. } | Event::Values { .. });
        self.has_measured.set(self.has_measured.get() || is_measuring);
        self.ends_process.store(false, Ordering::SeqCst);
    }

    /// What was measured is written out whatever comes; exact values can be worked out again.
    pub fn release_unless_measured(&self) {
        self.ends_process.store(!self.has_measured.get(), Ordering::SeqCst);
    }

    /// The exit code for the signal that was caught, if any.
    pub fn exit_code(&self) -> Option<u8> {
        Some(self.exit_code.load(Ordering::SeqCst) as u8).filter(|&code| code > 0)
    }
}
