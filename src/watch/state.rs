//! What a watch remembers, and the file that keeps it between runs.

use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::actions::Letter;
use super::line::Status;
use super::signs::Looks;
use super::subject::Subject;
use super::watched::Way;
use crate::disk::{self, Access};

const FORMAT: u64 = 1;
/// The key of the format's version, by which a file is known as ours.
const MARK: &str = "pagelens_watch";

/// Pages and fields that are no longer watched stay in it, in case they are again.
#[derive(Serialize, Deserialize)]
pub struct State {
    pagelens_watch: u64,
    pub pages: IndexMap<String, Memory>,
    /// The oldest first.
    pub outbox: Vec<Letter>,
}

/// All that is known of one page.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    /// Absent until the page has been read.
    pub looks: Option<Looks>,
    pub fields: IndexMap<String, Kept>,
    /// Why the page gives no values now. It has been told.
    pub trouble: Option<Status>,
    /// The product that the present one replaced.
    pub former: Option<Subject>,
    /// The one that ran, if the map would name it.
    pub engine: Option<String>,
    /// Not all of the page had loaded.
    pub was_flawed: bool,
    /// The condition that held.
    pub held: Option<String>,
}

/// The last known value of a field.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Kept {
    pub value: Value,
    pub way: Way,
    /// The page has not given it since.
    pub is_lost: bool,
}

pub struct Store {
    pub state: State,
    /// With its lock, which is held for as long as that file is open.
    file: Option<(PathBuf, File)>,
}

impl Store {
    /// With no path, it lasts as long as the process.
    pub fn open(path: Option<&Path>) -> Result<Self, String> {
        let Some(path) = path else { return Ok(Self { state: State::new(), file: None }) };
        let named = |cause: String| format!("--state {}: {cause}", path.display());
        // No lock is left beside another program's file.
        read(path).map_err(named)?;
        disk::try_replacing(path, Access::Secret).map_err(|cause| named(format!("cannot be written: {cause}")))?;
        let lock = lock(path).map_err(named)?;
        Ok(Self { state: read(path).map_err(named)?, file: Some((path.to_owned(), lock)) })
    }

    pub fn is_kept(&self) -> bool {
        self.file.is_some()
    }

    pub fn save(&self) -> Result<(), String> {
        let Some((path, _)) = &self.file else { return Ok(()) };
        let written = serde_json::to_vec(&self.state).map_err(std::io::Error::from);
        written.and_then(|json| disk::replace(path, &json, Access::Secret)).map_err(|cause| {
            format!("cannot write --state {}: {cause}; the next run will tell these changes again", path.display())
        })
    }
}

impl State {
    fn new() -> Self {
        Self { pagelens_watch: FORMAT, pages: IndexMap::new(), outbox: Vec::new() }
    }
}

fn read(path: &Path) -> Result<State, String> {
    let bytes = match path.metadata() {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
        Ok(other) if !other.is_file() => return Err("it is no file; name one, such as watch.json".into()),
        _ => std::fs::read(path).map_err(|cause| format!("cannot be read: {cause}"))?,
    };
    if bytes.trim_ascii().is_empty() {
        return Ok(State::new());
    }
    let refusal = |cause: &dyn std::fmt::Display| {
        format!(
            "it is damaged, or no state of `pagelens watch` ({cause}); it is left as it is, so name another file or delete it"
        )
    };
    let json: Value = serde_json::from_slice(&bytes).map_err(|cause| refusal(&cause))?;
    match json[MARK].as_u64() {
        Some(FORMAT) => serde_json::from_value(json).map_err(|cause| refusal(&cause)),
        Some(format) if format > FORMAT => {
            Err(format!("it has format {format}, and this pagelens reads {FORMAT}; upgrade, or name another file"))
        }
        _ => Err(refusal(&format!("it has no `{MARK}`"))),
    }
}

/// The state is replaced at each save, so the lock is on a file beside it.
fn lock(path: &Path) -> Result<File, String> {
    let mut name = path.canonicalize().unwrap_or_else(|_| path.to_owned()).into_os_string();
    name.push(".lock");
    let unlocked = |cause: std::io::Error| format!("cannot be locked: {cause}");
    let file = File::options().append(true).read(true).create(true).open(name).map_err(unlocked)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err("another watch is using it; let that end, or name another file".into()),
        Err(TryLockError::Error(cause)) => Err(unlocked(cause)),
    }
}
