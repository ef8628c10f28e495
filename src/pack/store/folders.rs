//! Follows the pack files in folders, and reads again only those that may have changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use rustc_hash::FxHashMap;

use super::files;
use crate::diagnostic::{Diagnostic, Source};

/// File systems round times by up to two seconds, so a younger file may change again under the same time.
const YOUNG: Duration = Duration::from_secs(3);

/// A pack file on disk, or a folder that cannot be listed.
#[derive(Debug, Clone, PartialEq)]
pub struct Found {
    pub path: PathBuf,
    /// Its path within its folder and its text, or why it cannot be read.
    pub read: Result<(String, Arc<Source>), Diagnostic>,
}

impl Found {
    /// Whether a fault lies in this file.
    pub(in crate::pack) fn holds(&self, fault: &Diagnostic) -> bool {
        match &self.read {
            Ok((_, source)) => fault.place.as_ref().is_some_and(|place| place.source.name == source.name),
            Err(own) => own == fault,
        }
    }
}

#[derive(Default)]
pub struct Reader(FxHashMap<PathBuf, Known>);

struct Known {
    /// Absent while the file is young.
    stamp: Option<Stamp>,
    source: Arc<Source>,
}

#[derive(PartialEq)]
struct Stamp {
    bytes: u64,
    modified: SystemTime,
    /// Archives and build tools set the time of modification at will. They cannot set this.
    #[cfg(unix)]
    changed: (i64, i64),
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let file = path.metadata().ok()?;
        Some(Self {
            bytes: file.len(),
            modified: file.modified().ok().filter(|time| time.elapsed().is_ok_and(|age| age > YOUNG))?,
            #[cfg(unix)]
            changed: (file.ctime(), file.ctime_nsec()),
        })
    }
}

impl Reader {
    /// A file that has not changed comes in the same `Arc` as before.
    pub fn read<'a>(&mut self, folders: impl Iterator<Item = &'a PathBuf>) -> Vec<Found> {
        let (earlier, mut on_disk) = (std::mem::take(&mut self.0), Vec::new());
        for folder in folders {
            let unlisted = |fault| on_disk.push(Found { path: folder.clone(), read: Err(fault) });
            let paths = files::paths_in(folder).map_err(unlisted).unwrap_or_default();
            for path in paths {
                let (stamp, key) =
                    (Stamp::of(&path), files::key(&files::slashed(path.strip_prefix(folder).unwrap_or(&path))));
                let source = match earlier.get(&path) {
                    Some(known) if stamp.is_some() && known.stamp == stamp => Ok(known.source.clone()),
                    Some(known) => {
                        files::read(&path).map(|now| if now == known.source { known.source.clone() } else { now })
                    }
                    None => files::read(&path),
                };
                self.0.extend(source.clone().ok().map(|source| (path.clone(), Known { stamp, source })));
                on_disk.push(Found { path, read: source.map(|source| (key, source)) });
            }
        }
        on_disk
    }
}
