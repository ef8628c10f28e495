//! Keeps a server small. The allocator's own habit is to hold on to freed memory, which suits a batch.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::time::{Duration, Instant};

use mimalloc::sys::{mi_collect, mi_option_purge_delay, mi_option_set_default};

/// A sweep visits all of a thread's memory, and a thread rests after every message.
const BETWEEN_SWEEPS: Duration = Duration::from_millis(100);

/// Call it before any other thread starts.
pub fn return_memory_at_once() {
    // SAFETY: it stores a number, and no other thread runs that could read it.
    unsafe { mi_option_set_default(mi_option_purge_delay, 0) }
}

/// Gives back what this thread allocated and others have freed.
pub fn sweep_if_due() {
    thread_local!(static LAST: Cell<Instant> = Cell::new(Instant::now()));
    if LAST.get().elapsed() > BETWEEN_SWEEPS {
        // SAFETY: any thread may call it at any time, and it touches only freed memory.
        unsafe { mi_collect(true) }
        LAST.set(Instant::now());
    }
}
