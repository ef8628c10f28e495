//! The addresses that wait, and those that have been met.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Outcome;
use super::address::Key;
use super::error::Result;
use super::journal::Journal;
use super::scope::LaneId;
use super::store::{Note, Place};
use super::task::{Rank, Role, Task};

/// Most links of a page are those of its menus, which need no look at the disk.
const RECENT: usize = 16 << 10;

/// How far an address has come. One that was not followed has the number of its outcome.
const QUEUED: u64 = 1000;
const DONE: u64 = 1001;

pub struct Frontier {
    pub journal: Journal,
    /// The lanes that may have tasks, in the order of their turns.
    pub open_lanes: VecDeque<LaneId>,
    is_open: FxHashSet<LaneId>,
    recent: FxHashMap<Key, u64>,
}

impl Frontier {
    pub fn new(journal: Journal) -> Self {
        Self { journal, open_lanes: VecDeque::new(), is_open: FxHashSet::default(), recent: FxHashMap::default() }
    }

    pub fn open_lane(&mut self, lane: LaneId) {
        if self.is_open.insert(lane) {
            self.open_lanes.push_back(lane);
        }
    }

    /// For one that has been taken out of `open_lanes`.
    pub fn close_lane(&mut self, lane: LaneId) {
        self.is_open.remove(&lane);
    }

    pub fn next_number(&mut self) -> u64 {
        self.journal.ledger.last_number += 1;
        self.journal.ledger.last_number
    }

    /// Whether it has been met or not.
    pub fn push(&mut self, lane: LaneId, task: &Task) -> Result<()> {
        self.push_at(lane, task.rank, task)
    }

    pub fn push_at(&mut self, lane: LaneId, rank: Rank, task: &Task) -> Result<()> {
        let place = (lane, rank as u8, task.depth, self.next_number());
        self.journal.ledger.tally.waiting += u64::from(task.role != Role::Sitemap);
        self.open_lane(lane);
        self.journal.store.push(place, task)
    }

    pub fn remove(&mut self, place: Place, task: &Task) -> Result<()> {
        self.journal.ledger.tally.waiting -= u64::from(task.role != Role::Sitemap);
        self.journal.store.remove(place)
    }

    pub fn is_new(&mut self, key: Key, role: Role) -> Result<bool> {
        Ok(match role {
            Role::Sitemap => self.journal.store.note(Note::Sitemap, key)?.is_none(),
            _ if self.stage(key)? >= Some(QUEUED) => false,
            Role::Seek => self.journal.store.note(Note::Sought, key)?.is_none(),
            _ => true,
        })
    }

    /// True if it was new.
    pub fn add(&mut self, lane: LaneId, key: Key, task: &Task) -> Result<bool> {
        if !self.is_new(key, task.role)? {
            return Ok(false);
        }
        match task.role {
            Role::Sitemap => self.journal.store.set_note(Note::Sitemap, key, 0)?,
            Role::Seek => self.journal.store.set_note(Note::Sought, key, 0)?,
            _ => self.advance(key, QUEUED)?,
        }
        self.push(lane, task).map(|()| true)
    }

    /// Counts an address that is not followed, once.
    pub fn pass_over(&mut self, key: Key, why: Outcome) -> Result<()> {
        if self.stage(key)?.is_none() {
            self.journal.ledger.tally.add(why);
            self.advance(key, why as u64)?;
        }
        Ok(())
    }

    pub fn is_done(&mut self, key: Key) -> Result<bool> {
        Ok(self.stage(key)? == Some(DONE))
    }

    pub fn finish(&mut self, key: Key) -> Result<()> {
        self.advance(key, DONE)
    }

    pub fn reopen(&mut self, key: Key) -> Result<()> {
        self.advance(key, QUEUED)
    }

    /// Notes addresses that were opened only for the way on.
    pub fn look(&mut self, keys: &[Key]) -> Result<()> {
        self.journal.store.add_notes(Note::Sought, keys.iter().copied()).map(drop)
    }

    fn stage(&mut self, key: Key) -> Result<Option<u64>> {
        if let Some(&stage) = self.recent.get(&key) {
            return Ok(Some(stage));
        }
        Ok(self.journal.store.note(Note::Address, key)?.inspect(|&stage| self.remember(key, stage)))
    }

    fn advance(&mut self, key: Key, stage: u64) -> Result<()> {
        let before = self.stage(key)?;
        if let Some(why) = Outcome::OF_LINKS.into_iter().find(|&why| Some(why as u64) == before) {
            self.journal.ledger.tally.take_back(why);
        }
        self.remember(key, stage);
        self.journal.store.set_note(Note::Address, key, stage)
    }

    fn remember(&mut self, key: Key, stage: u64) {
        if self.recent.len() >= RECENT {
            self.recent.clear();
        }
        self.recent.insert(key, stage);
    }
}
