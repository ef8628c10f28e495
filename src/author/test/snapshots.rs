//! Pins each test's text map in `snapshots/`, in the format of insta, through which `cargo test` reads the same files.

use std::path::PathBuf;

use crate::author::edit::replace_file;
use crate::author::shared::workspace::{Entry, root_of, shown};
use crate::diagnostic::Diagnostic;
use crate::pack::written::Test;

/// Stands between the folders of a pack's path, and before a test's name.
const SEPARATOR: &str = "__";
const FENCE: &str = "---\n";
const LONGEST_NAME: usize = 60;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Compare,
    Update,
    Ignore,
}

/// How a map stands to its snapshot.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Pinned {
    Unchecked,
    Absent,
    Same,
    Written,
    /// With the diff.
    Differs(String),
}

/// A name for each test, fit for a file and not shared with another.
pub fn names(tests: &[Test]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for test in tests {
        let stem = test.page.as_deref().and_then(|page| page.rsplit(['/', '\\']).next()?.split('.').next());
        let base = Some(slug(test.name.as_deref().or(stem).unwrap_or_default())).filter(|base| !base.is_empty());
        let base = base.unwrap_or_else(|| "inline".to_owned());
        let mut numbered = [base.clone()].into_iter().chain((2..).map(|number| format!("{base}-{number}")));
        names.extend(numbered.find(|name| !names.contains(name)));
    }
    names
}

/// A text as lower-case words joined by `-`.
pub fn slug(text: &str) -> String {
    let lower: String = text.to_lowercase().chars().take(LONGEST_NAME).collect();
    lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// The snapshots of one pack.
pub struct Shelf {
    /// Absent if snapshots are not looked at.
    folder: Option<PathBuf>,
    pack: String,
    prefix: String,
    update: bool,
}

impl Shelf {
    pub fn new(entry: &Entry, mode: Mode) -> Self {
        let folder = entry.path.as_ref().filter(|_| mode != Mode::Ignore).map(|pack| root_of(pack).join("snapshots"));
        let stem = entry.key.rsplit_once('.').map_or(&*entry.key, |(stem, _)| stem);
        let prefix = stem.replace('/', SEPARATOR) + SEPARATOR;
        Self { folder, pack: entry.key.clone(), prefix, update: mode == Mode::Update }
    }

    pub fn name(&self, test: &str) -> String {
        format!("{}{test}", self.prefix)
    }

    pub fn compare(&self, name: &str, map: &str) -> Result<Pinned, Diagnostic> {
        let Some(folder) = &self.folder else { return Ok(Pinned::Unchecked) };
        let (path, map) = (folder.join(format!("{name}.snap")), format!("{}\n", map.trim_end()));
        let pinned = std::fs::read(&path).ok().map(|bytes| {
            let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
            format!("{}\n", text.splitn(3, FENCE).last().unwrap_or_default().trim_end())
        });
        match pinned {
            Some(pinned) if pinned == map => Ok(Pinned::Same),
            _ if self.update => {
                let text =
                    format!("{FENCE}source: {}\nexpression: map\n{FENCE}{map}", serde_json::Value::from(&*self.pack));
                replace_file(&path, text.as_bytes())?;
                Ok(Pinned::Written)
            }
            Some(pinned) => {
                let name = shown(&path).display().to_string();
                let mut diff = diffy::DiffOptions::new();
                diff.set_context_len(2).set_original_filename(name).set_modified_filename("the map now");
                Ok(Pinned::Differs(diff.create_patch(&pinned, &map).to_string()))
            }
            None => Ok(Pinned::Absent),
        }
    }

    /// When updating, deletes the snapshots of this pack's tests that are gone.
    pub fn drop_all_but(&self, kept: &[&str]) {
        let Some(folder) = self.folder.as_ref().filter(|_| self.update) else { return };
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let file = entry.file_name();
            let name = file.to_str().and_then(|name| name.strip_suffix(".snap")).filter(|name| !kept.contains(name));
            if name.and_then(|name| name.strip_prefix(&self.prefix)).is_some_and(|test| !test.contains(SEPARATOR))
                && let Err(cause) = std::fs::remove_file(entry.path())
            {
                tracing::warn!("cannot delete {}: {cause}", entry.path().display());
            }
        }
    }
}
