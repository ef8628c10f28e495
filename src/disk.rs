//! The one way to write a file: whole or not at all, so that neither a reader nor a full disk meets half of it.

use std::fs::{self, File, Metadata};
use std::io::{Error, Read, Result, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

/// Systems give up at about this many links in a row.
const MAX_LINKS: usize = 40;
/// Enough of a file to tell what wrote it.
const TELLING_BYTES: u64 = 1 << 20;
const READ_ONLY: &str = "it is read-only";

/// Who may read a file, on Unix.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    /// Whom the umask allows. A file that is replaced keeps its permissions.
    Usual,
    /// Its owner, unless it replaces a file that was opened to others.
    Personal,
    /// Its owner alone, always.
    Secret,
}

/// Writes a file that is not there yet. Fails with [`std::io::ErrorKind::AlreadyExists`] if it is.
pub fn create(path: &Path, bytes: &[u8], access: Access) -> Result<()> {
    staged(path, bytes, access, None)?.persist_noclobber(path).map(drop).map_err(|fault| fault.error)
}

/// Gives a whole file a name that is free. Fails as [`create`] does, and then leaves the file where it is.
pub fn rename(file: &Path, path: &Path) -> Result<()> {
    let mut file = TempPath::try_from_path(file)?;
    file.disable_cleanup(true);
    file.persist_noclobber(path).map_err(|fault| fault.error)
}

/// Fails as a write to `path` would for its folder's sake, and leaves no file.
pub fn try_beside(path: &Path, access: Access) -> Result<()> {
    staged(path, b"?", access, None).map(drop)
}

/// Fails as [`replace`] would, and changes no file.
pub fn try_replacing(path: &Path, access: Access) -> Result<()> {
    match path.metadata() {
        Ok(old) if old.is_dir() => Err(std::io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => Ok(()),
        Ok(old) if old.permissions().readonly() => Err(Error::other(READ_ONLY)),
        _ => try_beside(&link_target(path)?, access),
    }
}

/// Writes a file, in place of any that is there. A symbolic link stays one, and its target changes.
pub fn replace(path: &Path, bytes: &[u8], access: Access) -> Result<()> {
    let old = path.metadata().ok();
    match &old {
        // A pipe or a device, such as `/dev/stdout`, has no content to lose and must stay what it is.
        Some(old) if !old.is_file() => return fs::write(path, bytes),
        Some(old) if old.permissions().readonly() => return Err(Error::other(READ_ONLY)),
        _ => {}
    }
    let path = link_target(path)?;
    staged(&path, bytes, access, old.as_ref())?.persist(&path).map(drop).map_err(|fault| fault.error)
}

/// Whether to replace a file would lose something else than an earlier output, which `is_ours` knows by its start.
pub fn holds_other_work(path: &Path, is_ours: impl FnOnce(&str) -> bool) -> bool {
    if !path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) {
        return false;
    }
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(TELLING_BYTES).read_to_end(&mut start));
    read.is_err() || !is_ours(&String::from_utf8_lossy(&start))
}

/// Where links lead, also if nothing is there yet.
fn link_target(path: &Path) -> Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path = folder_of(&path).join(target);
    }
    Err(Error::other("its links lead in a circle"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The whole content on disk beside `path`, under a hidden name. It is deleted unless it is moved into place.
fn staged(path: &Path, bytes: &[u8], access: Access, old: Option<&Metadata>) -> Result<NamedTempFile> {
    let (mut folders, mut options) = (fs::DirBuilder::new(), File::options());
    #[cfg(unix)]
    if access != Access::Usual {
        std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
    }
    #[cfg(unix)]
    if access != Access::Usual || old.is_some() {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    folders.recursive(true).create(folder_of(path))?;
    options.write(true).create_new(true);
    let mut file = tempfile::Builder::new().make_in(folder_of(path), |name| options.open(name))?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        // Only root may give a file away, and only root needs to.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            fchown(file.as_file(), Some(old.uid()), Some(old.gid())).ok();
        }
        if access != Access::Secret {
            file.as_file().set_permissions(old.permissions())?;
        }
    }
    file.as_file().sync_all()?;
    Ok(file)
}
