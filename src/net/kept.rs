//! The guard's open connections to servers of plain HTTP, for a client that asks one server for many pages.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use http_body_util::{Either, Empty};
use hyper::body::{Bytes, Incoming};
use hyper::client::conn::http1::SendRequest;

const MOST_KEPT: usize = 64;

/// The client's body, or none.
pub type Outgoing = Either<Incoming, Empty<Bytes>>;
type Sender = SendRequest<Outgoing>;

/// Each with the destination for which the policy cleared it.
pub struct Kept<D> {
    is_on: AtomicBool,
    senders: Mutex<VecDeque<(D, Sender)>>,
}

impl<D: PartialEq + Clone> Kept<D> {
    /// It keeps none until it is turned on.
    pub fn new() -> Self {
        Self { is_on: false.into(), senders: Mutex::default() }
    }

    pub fn turn_on(&self) {
        self.is_on.store(true, Ordering::Relaxed);
    }

    /// It may still be busy with its answer's body.
    pub fn keep(&self, destination: &D, sender: Sender) {
        if self.is_on.load(Ordering::Relaxed) {
            let mut senders = self.senders.lock().unwrap_or_else(PoisonError::into_inner);
            senders.retain(|(_, sender)| !sender.is_closed());
            senders.push_front((destination.clone(), sender));
            senders.truncate(MOST_KEPT);
        }
    }

    /// One that is idle.
    pub fn take(&self, destination: &D) -> Option<Sender> {
        let mut senders = self.senders.lock().unwrap_or_else(PoisonError::into_inner);
        let at = senders.iter().position(|(own, sender)| own == destination && sender.is_ready())?;
        senders.remove(at).map(|(_, sender)| sender)
    }
}
