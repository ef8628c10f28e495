//! The folder that downloads go to: what it holds, and why it may take no more.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::name::names;

/// Chromium reports progress only now and then, so it has written more than it last said.
const SLACK_BYTES: u64 = 1 << 20;

#[derive(Debug, Clone)]
pub struct Folder {
    /// Absolute. It is made by the first download.
    pub path: PathBuf,
    /// A folder of ours, all of whose files count against the limit. Without one, the session's downloads count.
    pub counted: Option<PathBuf>,
    pub max_bytes: u64,
}

impl Folder {
    /// The bytes that count against the limit, apart from the `parts` of the session's unfinished downloads.
    pub(super) fn used<'a>(&self, saved: impl Iterator<Item = &'a PathBuf>, parts: &[&str]) -> u64 {
        match &self.counted {
            Some(root) => bytes_under(root, parts),
            None => saved.filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum(),
        }
    }

    pub(super) fn over_limit(&self) -> String {
        let holder = if self.counted.is_some() { "the download folder" } else { "this session's downloads" };
        let limit = self.max_bytes;
        format!(
            "it would take {holder} past the limit of {limit} bytes. Move some files away, or raise --max-download-bytes"
        )
    }

    /// Gives a finished download its name.
    pub(super) fn publish(&self, id: &str, name: &str) -> Result<PathBuf, String> {
        let file = self.path.join(id);
        if !file.is_file() {
            return Err(format!(
                "the browser left it as {}, where pagelens finds nothing. It may run on another machine",
                file.display()
            ));
        }
        TempPath::try_from_path(file).and_then(|file| self.rename(file, name)).map_err(|error| self.unwritable(&error))
    }

    pub(super) fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf, String> {
        self.draft(bytes).and_then(|file| self.rename(file, name)).map_err(|error| self.unwritable(&error))
    }

    /// Removes what there is of a download that failed.
    pub(super) fn discard(&self, id: &str) {
        for name in [id, &format!("{id}.crdownload")] {
            let _ = fs::remove_file(self.path.join(name));
        }
    }

    /// What keeps a file of this size out. Chromium does not say why it gave up on a download.
    pub(super) fn obstacle(&self, bytes: u64) -> Option<String> {
        let is_full = || fs4::available_space(&self.path).is_ok_and(|free| free < bytes.saturating_add(SLACK_BYTES));
        let error = self.draft(b"?").err().or_else(|| is_full().then(|| ErrorKind::StorageFull.into()))?;
        Some(self.unwritable(&error))
    }

    fn draft(&self, bytes: &[u8]) -> io::Result<TempPath> {
        let mut folder = fs::DirBuilder::new();
        // As Chromium makes it.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&self.path)?;
        let mut file = NamedTempFile::new_in(&self.path)?;
        file.as_file_mut().write_all(bytes)?;
        Ok(file.into_temp_path())
    }

    /// Never replaces a file, even one that another process makes at the same moment.
    fn rename(&self, mut file: TempPath, offered: &str) -> io::Result<PathBuf> {
        for path in names(offered).map(|name| self.path.join(name)) {
            match file.persist_noclobber(&path) {
                Ok(()) => return Ok(path),
                Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => file = taken.path,
                Err(failed) => return Err(failed.error),
            }
        }
        Err(ErrorKind::AlreadyExists.into())
    }

    fn unwritable(&self, error: &io::Error) -> String {
        let (folder, kind) = (self.path.display(), error.kind());
        match kind {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                format!("the folder {folder} is full. Free some space, or name another with --download-dir")
            }
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                format!("the folder {folder} is read-only. Name another with --download-dir")
            }
            _ => format!("the folder {folder} cannot be written to ({kind}). Name another with --download-dir"),
        }
    }
}

/// Links are not followed.
fn bytes_under(folder: &Path, parts: &[&str]) -> u64 {
    // Chromium begins each download in a hidden file, before it names it by its id.
    let is_part = |name: &str| name.starts_with('.') || parts.iter().any(|id| name.starts_with(id));
    let size = |entry: fs::DirEntry| match entry.metadata() {
        Ok(data) if data.is_dir() => bytes_under(&entry.path(), parts),
        Ok(data) if !is_part(&entry.file_name().to_string_lossy()) => data.len(),
        _ => 0,
    };
    fs::read_dir(folder).into_iter().flatten().flatten().map(size).sum()
}
