//! Remembers which files of the config folder were added and from where, to tell them from the user's own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::author::edit::replace_file;
use crate::diagnostic::Diagnostic;

/// Packs are not looked for under names that start with a dot.
const FILE: &str = ".added.json";
const BIN: &str = ".removed";

pub struct Ledger {
    folder: PathBuf,
    added: BTreeMap<String, Added>,
}

#[derive(Serialize, Deserialize)]
struct Added {
    from: String,
    checksum: u32,
}

impl Ledger {
    /// Without a ledger that can be read, every file counts as the user's own.
    pub fn of(folder: &Path) -> Self {
        let added = std::fs::read(folder.join(FILE)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        Self { folder: folder.to_owned(), added: added.unwrap_or_default() }
    }

    pub fn origin(&self, key: &str) -> Option<&str> {
        self.added.get(key).map(|added| &*added.from)
    }

    pub fn keys_from(&self, origin: &str) -> Vec<String> {
        self.added.iter().filter(|(_, added)| added.from == origin).map(|(key, _)| key.clone()).collect()
    }

    pub fn has_file(&self, key: &str) -> bool {
        self.folder.join(key).symlink_metadata().is_ok()
    }

    /// Whether a file was added, and has not been edited since.
    pub fn is_as_added(&self, key: &str) -> bool {
        let now = std::fs::read(self.folder.join(key)).map(|bytes| checksum(&bytes));
        self.added.get(key).is_some_and(|added| now.is_ok_and(|now| now == added.checksum))
    }

    pub fn add(&mut self, key: &str, text: &str, origin: &str) -> Result<(), Diagnostic> {
        replace_file(&self.folder.join(key), text.as_bytes())?;
        self.added.insert(key.to_owned(), Added { from: origin.to_owned(), checksum: checksum(text.as_bytes()) });
        self.save()
    }

    /// Takes a file out of force. It may be the only copy, so it is moved, to the path that is given back.
    pub fn remove(&mut self, key: &str) -> Result<PathBuf, Diagnostic> {
        let (path, bin) = (self.folder.join(key), self.folder.join(BIN));
        let names = [key.to_owned()].into_iter().chain((2..).map(|number| format!("{key}.{number}")));
        let kept = names.map(|name| bin.join(name)).find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        std::fs::create_dir_all(kept.parent().unwrap_or(&bin))
            .and_then(|()| std::fs::rename(&path, &kept))
            .map_err(|cause| Diagnostic::error(format!("cannot remove {}: {cause}", path.display())))?;
        self.added.remove(key);
        self.save().map(|()| kept)
    }

    fn save(&self) -> Result<(), Diagnostic> {
        replace_file(&self.folder.join(FILE), format!("{:#}\n", serde_json::json!(self.added)).as_bytes())
    }
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut sum = flate2::Crc::new();
    sum.update(bytes);
    sum.sum()
}
