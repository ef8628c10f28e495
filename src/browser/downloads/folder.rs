//! The folder that downloads go to: what it holds, and why it may take no more.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::name::names;
use crate::disk::{self, Access};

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
        self.under_free_name(name, |path| disk::rename(&file, path)).inspect_err(|_| self.discard(id))
    }

    pub(super) fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf, String> {
        self.under_free_name(name, |path| disk::create(path, bytes, Access::Secret))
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
        let error = disk::try_beside(&self.path.join("download"), Access::Secret).err();
        let error = error.or_else(|| is_full().then(|| ErrorKind::StorageFull.into()))?;
        Some(self.unwritable(&error))
    }

    /// `create` must fail where a file is, even one that another process makes at the same moment.
    fn under_free_name(&self, offered: &str, create: impl Fn(&Path) -> io::Result<()>) -> Result<PathBuf, String> {
        let free = names(offered).map(|name| self.path.join(name)).filter(|path| path.symlink_metadata().is_err());
        for path in free {
            match create(&path) {
                // A file in the folder's own place fails in the same way.
                Err(taken) if taken.kind() == ErrorKind::AlreadyExists && path.symlink_metadata().is_ok() => {}
                created => return created.map(|()| path).map_err(|error| self.unwritable(&error)),
            }
        }
        Err(self.unwritable(&ErrorKind::AlreadyExists.into()))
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
