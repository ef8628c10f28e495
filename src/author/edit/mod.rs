//! Changes the file of a pack or a plan in place. Its comments, layout, encoding and line endings stay.

mod migrate;
mod splice;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::shared::workspace::{shown, whole};
use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::disk::{self, Access};
use crate::engine::Analysis;
use crate::pack::screen::screen;
use crate::pack::{PackError, PackFile, RuleSet, files};
pub use migrate::migrate;
pub use splice::{Change, Put, scalar};

/// A pack's text while it is changed. Nothing is written until [`Self::save`].
pub struct Draft {
    path: PathBuf,
    source: Arc<Source>,
    /// What the file held when it was opened; absent for a new one.
    saved: Option<Vec<u8>>,
    is_changed: bool,
}

impl Draft {
    pub fn new(path: &Path, text: String) -> Self {
        let source = Arc::new(Source { name: shown(path).display().to_string(), text });
        Self { path: whole(path), source, saved: None, is_changed: false }
    }

    /// Opens a file that is known to load, or is loaded next.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let source = files::read(&shown(path))?;
        Ok(Self { path: whole(path), source, saved: std::fs::read(path).ok(), is_changed: false })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the pack's rules give as their origin.
    pub fn name(&self) -> &str {
        &self.source.name
    }

    pub fn is_changed(&self) -> bool {
        self.is_changed
    }

    /// Brings the text to the current format, and tells whether it had an older one. `set` holds the pack.
    pub fn migrate(&mut self, set: &RuleSet) -> Result<bool, Diagnostic> {
        let own = set.all_units().flat_map(|unit| &unit.files).find(|pack| pack.origin.pack() == self.name());
        let Some(migration) = own.and_then(PackFile::migrated) else { return Ok(false) };
        if !migration.keeps_comments {
            let fault = Diagnostic::error(format!("{} cannot be migrated without losing its comments", self.name()));
            return Err(fault.help(
                "write out the aliases (`*name`) under `let` and `picks`; until then it loads as it is".to_owned(),
            ));
        }
        self.source = Arc::new(Source { name: self.name().to_owned(), text: migration.text.clone() });
        Ok(true)
    }

    /// Puts `new` in place of the whole text, and tells whether that was still `old`. If not, it stays.
    pub fn replace(&mut self, old: &str, new: String) -> bool {
        let is_same = self.source.text == old;
        if is_same {
            self.source = Arc::new(Source { name: self.name().to_owned(), text: new });
        }
        is_same
    }

    /// Gives the text that the change replaced, if it replaced one.
    pub fn put(&mut self, change: &Change) -> Result<Option<String>, Diagnostic> {
        let earlier = splice::text_at(&self.source.text, &change.path);
        let text = splice::apply(&self.source.text, change).ok_or_else(|| {
            let (key, name) = (change.path.join("/"), self.name());
            Diagnostic::error(format!("cannot change `{key}` of {name} alone, as when an alias shares it"))
                .help(format!("add this by hand:\n{}", change.alone()))
        })?;
        self.is_changed |= text != self.source.text;
        self.source = Arc::new(Source { name: self.name().to_owned(), text });
        Ok(earlier)
    }

    /// Rules and tests for a page are of no use in a pack that is not chosen for it.
    pub fn must_apply(&self, analysis: &Analysis, set: &RuleSet) -> Result<(), Diagnostic> {
        let mut packs = set.units(&analysis.selection).flat_map(|unit| &unit.files);
        if packs.any(|pack| pack.origin.pack() == self.name()) {
            return Ok(());
        }
        let (page, help) = match analysis.document().tree.address().and_then(url::Url::host_str) {
            Some(host) => (format!("this page of {host}"), "check the pack's `hosts` or `when`, and --url"),
            None => ("a page with no address".to_owned(), "give the address with --url"),
        };
        Err(Diagnostic::error(format!("{} does not apply to {page}", self.name())).help(help.to_owned()))
    }

    /// The packs of `set`, with this text in place of its earlier version or else over them.
    pub fn over(&self, set: &RuleSet) -> Result<RuleSet, PackError> {
        let faults = screen(&self.source);
        if !faults.is_empty() {
            return Err(PackError(Diagnostics(faults)));
        }
        let own = PackFile::read(self.source.clone()).map_err(|fault| PackError(fault.into()))?;
        let mut packs: Vec<PackFile> = set.all_units().flat_map(|unit| unit.files.clone()).collect();
        match packs.iter_mut().find(|pack| pack.origin.pack() == self.name()) {
            Some(earlier) => *earlier = own,
            None => packs.push(own),
        }
        RuleSet::new(packs).map_err(PackError)
    }

    pub fn save(&self) -> Result<(), Diagnostic> {
        // Opening a page may take a while, in which an editor can save.
        if std::fs::read(&self.path).ok() != self.saved {
            let fault = Diagnostic::error(format!("{} has changed meanwhile, so nothing was written", self.name()));
            return Err(fault.help("run the command again".to_owned()));
        }
        replace_file(&self.path, &self.bytes())
    }

    fn bytes(&self) -> Vec<u8> {
        let saved = self.saved.as_deref().unwrap_or_default();
        let (encoding, mark) = Encoding::for_bom(saved).unzip();
        let had_crlf = encoding.unwrap_or(encoding_rs::UTF_8).decode(saved).0.contains("\r\n");
        let text = self.source.text.replace('\n', if had_crlf { "\r\n" } else { "\n" });
        let body = match encoding {
            Some(own) if own == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(own) if own == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        };
        [&saved[..mark.unwrap_or_default()], &body].concat()
    }
}

/// Writes a file of a pack author's, in place of any that is there.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    disk::replace(path, bytes, Access::Usual).map_err(|cause| unwritable(path, cause))
}

/// Writes a file that must not be there yet.
pub fn create_file(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    disk::create(path, bytes, Access::Usual).map_err(|cause| unwritable(path, cause))
}

/// Refuses a path for an output if its file is no earlier one, which `is_ours` knows by its start.
pub fn must_be_replaceable(path: &Path, output: &str, is_ours: impl FnOnce(&str) -> bool) -> Result<(), Diagnostic> {
    if disk::holds_other_work(path, is_ours) {
        let fault = Diagnostic::error(format!("{} is no earlier {output}, so nothing was written", path.display()));
        return Err(fault.help("give another path, or move that file away".to_owned()));
    }
    Ok(())
}

fn unwritable(path: &Path, cause: std::io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot write {}: {cause}", shown(path).display()))
}
