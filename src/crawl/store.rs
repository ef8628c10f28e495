//! The tables of a crawl, on disk so that memory stays flat. Changes last from the next commit on.

use std::path::Path;

use redb::backends::FileBackend;
use redb::{Builder, Database, DatabaseError, ReadableTable, Table, TableDefinition, TableHandle, WriteTransaction};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::address::Key;
use super::error::{CrawlError, Result};
use super::scope::LaneId;
use super::task::Task;

const CACHE_BYTES: usize = 4 << 20;

/// A task's lane, rank, depth and number, which is the order of work.
pub type Place = (LaneId, u8, u32, u64);

const HEAD: TableDefinition<&str, &[u8]> = TableDefinition::new("pagelens_crawl");
const QUEUE: TableDefinition<Place, &[u8]> = TableDefinition::new("queue");
const NOTES: TableDefinition<(u8, Key), u64> = TableDefinition::new("notes");
const SHELF: TableDefinition<(Key, u64), &[u8]> = TableDefinition::new("shelf");

/// What a number is kept for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Note {
    /// How far an address has come.
    Address,
    /// An address that was queued to see if it is a list, and may yet be wanted as an item.
    Sought,
    Sitemap,
    Gist,
    Word,
    /// How many links of a family were followed since it last gave anything new.
    Barren,
    /// The signs of the page that was written for an address.
    Text,
    Title,
    Subject,
}

pub struct Store {
    /// Absent only after a commit has failed.
    changes: Option<WriteTransaction>,
    database: Database,
}

fn builder() -> Builder {
    let mut builder = Database::builder();
    builder.set_cache_size(CACHE_BYTES);
    builder
}

impl Store {
    /// One that is gone with the process.
    pub fn temporary() -> Result<Self> {
        let file = tempfile::tempfile().map_err(CrawlError::state)?;
        Self::of(builder().create_with_backend(FileBackend::new(file)).map_err(CrawlError::state)?)
    }

    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display();
        if !path.exists() {
            Self::create(path).map_err(|cause| CrawlError::Refused(format!("cannot create {name}: {cause}")))?;
        }
        let foreign = |why: &str| CrawlError::Refused(format!("{name} {why}; name another file with --state"));
        let store = Self::of(builder().create(path).map_err(|cause| match cause {
            DatabaseError::DatabaseAlreadyOpen => CrawlError::Refused(format!("another crawl is using {name} now")),
            cause => foreign(&format!("cannot be read as the state of a crawl ({cause})")),
        })?)?;
        let tables = store.changes()?.list_tables().map_err(CrawlError::state)?;
        let names: Vec<_> = tables.map(|table| table.name().to_owned()).collect();
        let is_ours = names.is_empty() || names.iter().any(|name| name == HEAD.name());
        if is_ours { Ok(store) } else { Err(foreign("is the database of another program")) }
    }

    /// It gets its name only once it is whole, and is its owner's alone, since addresses may hold tokens.
    fn create(path: &Path) -> std::result::Result<(), Box<dyn std::error::Error>> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let staged = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
        builder().create(&staged)?.close()?;
        Ok(staged.persist_noclobber(path)?)
    }

    fn of(database: Database) -> Result<Self> {
        Ok(Self { changes: Some(database.begin_write().map_err(CrawlError::state)?), database })
    }

    fn changes(&self) -> Result<&WriteTransaction> {
        self.changes.as_ref().ok_or_else(|| CrawlError::state("an earlier write failed"))
    }

    fn with<K: redb::Key + 'static, V: redb::Value + 'static, T>(
        &self,
        table: TableDefinition<K, V>,
        work: impl FnOnce(&mut Table<K, V>) -> redb::Result<T>,
    ) -> Result<T> {
        let mut table = self.changes()?.open_table(table).map_err(CrawlError::state)?;
        work(&mut table).map_err(CrawlError::state)
    }

    pub fn commit(&mut self) -> Result<()> {
        self.changes.take().map(WriteTransaction::commit).transpose().map_err(CrawlError::state)?;
        self.changes = Some(self.database.begin_write().map_err(CrawlError::state)?);
        Ok(())
    }

    pub fn clear(&self) -> Result<()> {
        let changes = self.changes()?;
        let deleted = [changes.delete_table(QUEUE), changes.delete_table(NOTES), changes.delete_table(SHELF)];
        deleted.into_iter().try_for_each(|outcome| outcome.map(drop)).map_err(CrawlError::state)
    }

    pub fn head(&self, name: &str) -> Result<Option<Vec<u8>>> {
        self.with(HEAD, |table| Ok(table.get(name)?.map(|bytes| bytes.value().to_vec())))
    }

    pub fn set_head(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.with(HEAD, |table| table.insert(name, bytes).map(drop))
    }

    pub fn note(&self, note: Note, key: Key) -> Result<Option<u64>> {
        self.with(NOTES, |table| Ok(table.get((note as u8, key))?.map(|value| value.value())))
    }

    pub fn set_note(&self, note: Note, key: Key, value: u64) -> Result<()> {
        self.with(NOTES, |table| table.insert((note as u8, key), value).map(drop))
    }

    /// Notes each key, and says how many of them were new.
    pub fn add_notes(&self, note: Note, keys: impl IntoIterator<Item = Key>) -> Result<usize> {
        self.with(NOTES, |table| {
            let mut added = 0;
            for key in keys {
                if table.get((note as u8, key))?.is_none() {
                    table.insert((note as u8, key), 0)?;
                    added += 1;
                }
            }
            Ok(added)
        })
    }

    pub fn push(&self, place: Place, task: &Task) -> Result<()> {
        let bytes = encoded(task)?;
        self.with(QUEUE, |table| table.insert(place, bytes.as_slice()).map(drop))
    }

    /// A task stays in the queue until it is settled, so that a kill loses none.
    pub fn first(&self, lane: LaneId, taken: &[Place]) -> Result<Option<(Place, Task)>> {
        let found = self.with(QUEUE, |table| {
            let (from, to): (Place, Place) = ((lane, 0, 0, 0), (lane + 1, 0, 0, 0));
            for entry in table.range(from..to)? {
                let (place, task) = entry?;
                if !taken.contains(&place.value()) {
                    return Ok(Some((place.value(), task.value().to_vec())));
                }
            }
            Ok(None)
        })?;
        found.map(|(place, bytes)| Ok((place, decoded(&bytes)?))).transpose()
    }

    pub fn remove(&self, place: Place) -> Result<()> {
        self.with(QUEUE, |table| table.remove(place).map(drop))
    }

    /// Keeps something until the page with this key has been seen.
    pub fn shelve(&self, key: Key, number: u64, thing: &impl Serialize) -> Result<()> {
        let bytes = encoded(thing)?;
        self.with(SHELF, |table| table.insert((key, number), bytes.as_slice()).map(drop))
    }

    pub fn unshelve<T: DeserializeOwned>(&self, key: Key) -> Result<Option<T>> {
        let bytes = self.with(SHELF, |table| {
            let first = table.range((key, 0)..=(key, u64::MAX))?.next().transpose()?.map(|(own, _)| own.value());
            let Some(first) = first else { return Ok(None) };
            Ok(table.remove(first)?.map(|bytes| bytes.value().to_vec()))
        })?;
        bytes.as_deref().map(decoded).transpose()
    }
}

pub fn encoded(thing: &impl Serialize) -> Result<Vec<u8>> {
    serde_json::to_vec(thing).map_err(CrawlError::state)
}

pub fn decoded<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    serde_json::from_slice(bytes).map_err(CrawlError::state)
}
