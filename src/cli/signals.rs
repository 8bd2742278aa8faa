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

use super::ctrl_c::CtrlC;
use crate::{request::Event, system::stop::Stop};

pub(super) struct Signals {
    pub stop: Stop,
    ends_process: Arc<AtomicBool>,
    exit_code: Arc<AtomicUsize>,
    has_measured: Cell<bool>,
    /// `None` where a typed Ctrl-C cannot be told from any other SIGINT.
    ctrl_c: Option<CtrlC>,
}

impl Signals {
    pub fn listen() -> Self {
        let stop = Arc::<AtomicBool>::default();
        let ends_process = Arc::new(AtomicBool::new(true));
        let exit_code = Arc::<AtomicUsize>::default();
        // Handlers run in the order of their making. So once a flag is set, the sender is on record.
        let ctrl_c = CtrlC::watch(ends_process.clone());
        for signal in [SIGINT, SIGTERM] {
            let code = 128 + signal;
            // Where a handler cannot be installed, the signal keeps its usual effect.
            if signal != SIGINT || ctrl_c.is_none() {
                _ = flag::register_conditional_shutdown(signal, code, ends_process.clone());
            }
            _ = flag::register_usize(signal, exit_code.clone(), code as usize)
                .and_then(|_| flag::register(signal, stop.clone()));
        }
        Self { stop: stop.into(), ends_process, exit_code, has_measured: Cell::new(false), ctrl_c }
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

    /// The exit code for the signal that was caught, if any. After a typed Ctrl-C it does not return.
    pub fn finish(self) -> Option<u8> {
        let code = Some(self.exit_code.load(Ordering::SeqCst) as u8).filter(|&code| code > 0)?;
        if let Some(ctrl_c) = self.ctrl_c {
            ctrl_c.die_if_typed();
        }
        Some(code)
    }
}
