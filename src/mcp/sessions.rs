//! Keeps the book of a server that has many sessions: whose each is, what it has used, and when it ends.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::line::Line;
use super::server::Server;
use crate::tools::Toolbox;

/// A session's calls take turns, so a longer queue would only hold memory.
pub const MAX_WAITING_CALLS: usize = 16;
const SWEEP_EVERY: Duration = Duration::from_secs(1);

/// Who opened a session. To anyone else it does not exist.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Owner(pub usize);

#[derive(Clone, Copy)]
pub struct Quotas {
    pub sessions: usize,
    pub per_owner: usize,
    pub calls: u64,
    pub idle: Duration,
}

/// Why a session was not opened, or a call not let in.
#[derive(Debug, thiserror::Error)]
pub enum Denial {
    #[error("The server is at its capacity of {0} sessions (--max-sessions). Close one, or try later.")]
    Full(usize),
    #[error("This key has its {0} sessions open (--max-sessions-per-key). Close one.")]
    OverShare(usize),
    #[error("No such session: it was closed, or idle for too long. Open a new one.")]
    Unknown,
    #[error("This session has used its {0} calls (--max-session-calls), and has ended. Open a new one.")]
    Spent(u64),
    #[error("This session has {MAX_WAITING_CALLS} calls waiting. Let them finish first.")]
    Busy,
}

/// Clones share the book.
#[derive(Clone)]
pub struct Sessions {
    book: Arc<Mutex<Book>>,
    pub quotas: Quotas,
    new_server: Arc<dyn Fn() -> Server + Send + Sync>,
}

#[derive(Default)]
struct Book {
    /// The owner of each place that is taken, by an open session or by one being opened.
    owners: Vec<Owner>,
    entries: HashMap<String, Entry>,
}

struct Entry {
    owner: Owner,
    /// Its browser context goes with it.
    toolbox: Toolbox,
    line: Line,
    used: Instant,
    calls: u64,
    /// It takes no more requests and has given back its place, but its last calls may still finish.
    has_ended: bool,
    /// Each call in progress holds a clone.
    busy: Arc<()>,
}

/// Room for one session. It is given back unless the session opens.
pub struct Place {
    sessions: Sessions,
    owner: Option<Owner>,
}

/// A call that was let into a session, which does not count as idle meanwhile.
pub struct Seat {
    pub(super) toolbox: Toolbox,
    sessions: Sessions,
    id: String,
    _busy: Arc<()>,
}

impl Book {
    fn free(&mut self, owner: Owner) {
        if let Some(place) = self.owners.iter().position(|taken| *taken == owner) {
            self.owners.swap_remove(place);
        }
    }

    fn entry(&mut self, id: &str, owner: Owner) -> Result<&mut Entry, Denial> {
        self.entries.get_mut(id).filter(|entry| entry.owner == owner && !entry.has_ended).ok_or(Denial::Unknown)
    }

    fn end(&mut self, id: &str, owner: Owner) -> Result<(), Denial> {
        self.entry(id, owner)?.has_ended = true;
        self.free(owner);
        Ok(())
    }
}

impl Sessions {
    pub fn new(quotas: Quotas, new_server: impl Fn() -> Server + Send + Sync + 'static) -> Self {
        Self { book: Arc::default(), quotas, new_server: Arc::new(new_server) }
    }

    fn book(&self) -> MutexGuard<'_, Book> {
        self.book.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn new_server(&self) -> Server {
        (self.new_server)()
    }

    pub fn count(&self) -> usize {
        self.book().entries.values().filter(|entry| !entry.has_ended).count()
    }

    pub fn reserve(&self, owner: Owner) -> Result<Place, Denial> {
        let mut book = self.book();
        if book.owners.len() >= self.quotas.sessions {
            return Err(Denial::Full(self.quotas.sessions));
        }
        if book.owners.iter().filter(|taken| **taken == owner).count() >= self.quotas.per_owner {
            return Err(Denial::OverShare(self.quotas.per_owner));
        }
        book.owners.push(owner);
        Ok(Place { sessions: self.clone(), owner: Some(owner) })
    }

    /// Lets a request into a session, and gives the line of its calls.
    pub fn enter(&self, id: &str, owner: Owner) -> Result<Line, Denial> {
        let mut book = self.book();
        let entry = book.entry(id, owner)?;
        entry.used = Instant::now();
        Ok(entry.line.clone())
    }

    /// Counts a tool call against the session's quotas.
    pub fn begin_call(&self, id: &str, owner: Owner) -> Result<Seat, Denial> {
        let mut book = self.book();
        let entry = book.entry(id, owner)?;
        if entry.calls >= self.quotas.calls {
            book.end(id, owner)?;
            return Err(Denial::Spent(self.quotas.calls));
        }
        if Arc::strong_count(&entry.busy) > MAX_WAITING_CALLS {
            return Err(Denial::Busy);
        }
        entry.calls += 1;
        Ok(Seat { toolbox: entry.toolbox.clone(), sessions: self.clone(), id: id.into(), _busy: entry.busy.clone() })
    }

    pub fn end(&self, id: &str, owner: Owner) -> Result<(), Denial> {
        self.book().end(id, owner)
    }

    /// Waits a little, destroys the sessions that have ended or are idle, and gives their ids.
    pub async fn sweep(&self) -> Vec<String> {
        tokio::time::sleep(SWEEP_EVERY).await;
        let mut book = self.book();
        let is_over = |entry: &Entry| {
            Arc::strong_count(&entry.busy) == 1 && (entry.has_ended || entry.used.elapsed() >= self.quotas.idle)
        };
        let over: Vec<_> = book.entries.extract_if(|_, entry| is_over(entry)).collect();
        for (_, idle) in over.iter().filter(|(_, entry)| !entry.has_ended) {
            book.free(idle.owner);
            tracing::info!("idle session closed");
        }
        over.into_iter().map(|(id, _)| id).collect()
    }
}

impl Place {
    pub fn fill(mut self, id: &str) {
        let Some(owner) = self.owner.take() else { return };
        let entry = Entry {
            owner,
            toolbox: self.sessions.new_server().toolbox,
            line: Line::default(),
            used: Instant::now(),
            calls: 0,
            has_ended: false,
            busy: Arc::default(),
        };
        self.sessions.book().entries.insert(id.into(), entry);
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        if let Some(owner) = self.owner {
            self.sessions.book().free(owner);
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        if let Some(entry) = self.sessions.book().entries.get_mut(&self.id) {
            entry.used = Instant::now();
        }
    }
}
