//! Keeps the state and the output in step, through a kill at any moment.
//!
//! A batch of records is committed to the state together with the work that made it, and only then written out. So the
//! next run finds the output somewhere within the last batch, and completes it. No record is ever taken back.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::address::digest;
use super::error::{CrawlError, Result};
use super::scope::LaneId;
use super::sink::Sink;
use super::store::{Store, decoded, encoded};
use super::{Outcome, Tally};

const FORMAT: &str = "1";
/// By so many of its last bytes an output is known again.
const TAIL_BYTES: usize = 256;

pub struct Files<'a> {
    pub out: Option<&'a Path>,
    pub state: Option<&'a Path>,
    /// Gives up what an earlier crawl wrote there.
    pub restart: bool,
}

/// All of the state that is small enough to be kept whole.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Ledger {
    /// A digest of all that decides what is written.
    command: String,
    out: Option<String>,
    /// How long the output is before the last batch, and how it ends there.
    length: u64,
    tail: Vec<u8>,
    pub is_seeded: bool,
    pub is_finished: bool,
    pub tally: Tally,
    pub last_number: u64,
    /// The sites to which start addresses have led.
    pub adopted: Vec<(String, LaneId)>,
    /// Until which second of Unix time a site has asked to be left alone.
    pub pauses: BTreeMap<LaneId, i64>,
    pub has_goods: bool,
}

pub struct Journal {
    pub(super) store: Store,
    pub(super) ledger: Ledger,
    /// The records since the last commit.
    pub(super) batch: String,
    sink: Sink,
    /// Whether a later run can go on from this one.
    pub is_kept: bool,
}

impl Journal {
    /// Goes on from what the same `command` left, or begins with `header`.
    pub fn open(files: &Files, command: &[u8], header: String) -> Result<Self> {
        let mut sink = Sink::open(files.out)?;
        let length = sink.length()?;
        let beside = files.out.filter(|_| length.is_some()).map(|out| out.with_added_extension("state"));
        let state = files.state.map(PathBuf::from).or(beside);
        let name = sink.name.clone();
        let refusal = |why: &str| Err(CrawlError::Refused(format!("{name} {why}")));
        let foreign = "exists, and no crawl's state belongs to it; remove it, or name another file with --out";
        if state.as_ref().is_some_and(|state| Some(state.as_path()) == files.out) {
            return refusal("cannot hold both the records and the state; name another file with --state");
        } else if length > Some(0) && !state.as_ref().is_some_and(|state| state.exists()) {
            return refusal(foreign);
        }
        let store = state.as_deref().map_or_else(Store::temporary, Store::open)?;
        let out = files.out.and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned());
        let new = Ledger { command: format!("{:x}", digest(command)), out, ..Ledger::default() };
        let mut journal = Self { store, ledger: new, batch: header, sink, is_kept: state.is_some() };

        let Some((old, batch)) = journal.earlier(files.restart)? else {
            return if length > Some(0) && journal.store.head("format")?.is_none() {
                refusal(foreign)
            } else {
                journal.begin()
            };
        };
        let is_same = old.command == journal.ledger.command && (old.out == journal.ledger.out || length > Some(0));
        // Whoever removes the output wants it anew.
        let is_removed = length == Some(0) && old.length > 0 && old.out == journal.ledger.out;
        let again = "--restart gives that up and begins anew, or name other files with --out and --state";
        if is_removed {
            journal.begin()
        } else if length > Some(0) && !journal.ends_within(&old, &batch)? {
            refusal(&format!("has changed since a crawl wrote it; {again}"))
        } else if old.tally.of(Outcome::Ok) == 0 && (old.is_finished || !is_same) {
            journal.begin()
        } else if !is_same {
            refusal(&format!("and its state belong to a crawl with other addresses or flags; {again}"))
        } else {
            (journal.ledger, journal.batch) = (old, batch);
            journal.commit().map(|()| journal)
        }
    }

    pub fn tally(&self) -> &Tally {
        &self.ledger.tally
    }

    pub fn is_finished(&self) -> bool {
        self.ledger.is_finished
    }

    /// The ledger and the last batch of an earlier run, unless they are given up.
    fn earlier(&self, restart: bool) -> Result<Option<(Ledger, String)>> {
        let Some(format) = self.store.head("format")?.filter(|_| !restart) else { return Ok(None) };
        if format != FORMAT.as_bytes() {
            let found = String::from_utf8_lossy(&format);
            let why = format!("the crawl's state has format {found}, and this pagelens reads {FORMAT}");
            return Err(CrawlError::Refused(format!("{why}; upgrade it, or begin anew with --restart")));
        }
        let part = |name| Ok::<_, CrawlError>(self.store.head(name)?.unwrap_or_default());
        Ok(Some((decoded(&part("ledger")?)?, String::from_utf8(part("batch")?).map_err(CrawlError::state)?)))
    }

    fn ends_within(&mut self, ledger: &Ledger, batch: &str) -> Result<bool> {
        let expected = [&ledger.tail, batch.as_bytes()].concat();
        let found = self.sink.read(ledger.length - ledger.tail.len() as u64, expected.len() + 1)?;
        Ok(found.len() >= ledger.tail.len() && expected.starts_with(&found))
    }

    fn begin(mut self) -> Result<Self> {
        self.sink.empty()?;
        self.store.clear()?;
        self.store.set_head("format", FORMAT.as_bytes())?;
        self.commit().map(|()| self)
    }

    pub(super) fn commit(&mut self) -> Result<()> {
        self.keep()?;
        if self.batch.is_empty() {
            return Ok(());
        }
        let batch = std::mem::take(&mut self.batch);
        self.sink.put(self.ledger.length, &batch)?;
        self.ledger.length += batch.len() as u64;
        let tail = &mut self.ledger.tail;
        tail.extend(&batch.as_bytes()[batch.len().saturating_sub(TAIL_BYTES)..]);
        tail.drain(..tail.len().saturating_sub(TAIL_BYTES));
        // A stream cannot be asked how far it got, so the state must say at once that the batch is out.
        if self.is_kept && self.sink.length()?.is_none() { self.keep() } else { Ok(()) }
    }

    /// Leaves no batch in the state, so that an output which is removed later is known to have been there.
    pub(super) fn close(&mut self) -> Result<()> {
        self.commit()?;
        self.keep()
    }

    fn keep(&mut self) -> Result<()> {
        if self.is_kept {
            self.store.set_head("ledger", &encoded(&self.ledger)?)?;
            self.store.set_head("batch", self.batch.as_bytes())?;
        }
        self.store.commit()
    }
}
