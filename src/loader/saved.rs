//! Reads a saved page with the style sheets that were saved beside it.
//!
//! The page is a stranger's, so it gets no file from outside its folder, and none that is plainly not its own.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use url::Url;

use crate::page::{Arrival, LinkedSheets};
use crate::{Limits, PageError, Snapshot};

/// `bytes` are those of the file at `path`.
pub fn read_saved(path: &Path, bytes: &[u8], arrival: &Arrival, limits: &Limits) -> Result<Snapshot, PageError> {
    let page = arrival.read(bytes, limits)?;
    let Some(folder) = Folder::around(path) else { return Ok(page) };
    let mut sheets = LinkedSheets::of(&page, folder.address.clone(), limits);
    while let Some(address) = sheets.next_wanted() {
        if let Some(sheet) = folder.read(&address, sheets.room()) {
            sheets.add(address.clone(), address, &sheet, None);
        }
    }
    if sheets.is_empty() {
        return Ok(page);
    }
    drop(page);
    sheets.read_page(arrival, bytes, limits)
}

struct Folder<'p> {
    /// With no link in it.
    path: PathBuf,
    address: Url,
    /// The page's name without its ending.
    page: &'p str,
}

impl<'p> Folder<'p> {
    fn around(page: &'p Path) -> Option<Self> {
        let path = std::path::absolute(page).ok()?.parent()?.canonicalize().ok()?;
        let name = page.file_name().and_then(OsStr::to_str).unwrap_or_default();
        let name = name.strip_suffix(".gz").unwrap_or(name);
        let page = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        Some(Self { address: Url::from_directory_path(&path).ok()?, path, page })
    }

    fn read(&self, address: &Url, max_bytes: usize) -> Option<Vec<u8>> {
        // Before the system is asked: on Windows, to look at a path on another machine sends it the user's login.
        if !address.as_str().starts_with(self.address.as_str()) {
            return None;
        }
        let path = address.to_file_path().ok()?.canonicalize().ok()?;
        // To open a pipe or a device may never end.
        if !self.may_be_sheet(path.strip_prefix(&self.path).ok()?) || !path.is_file() {
            return None;
        }
        let mut bytes = Vec::new();
        File::open(path).ok()?.take(max_bytes as u64 + 1).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    /// A browser saves a sheet under any name, in a folder that it names after the page: `Kettle_files`, `Kettle-Dateien`.
    fn may_be_sheet(&self, inside: &Path) -> bool {
        let folder = inside.parent().and_then(|above| above.iter().next()?.to_str());
        let ending = folder.filter(|_| !self.page.is_empty()).and_then(|folder| folder.strip_prefix(self.page));
        ending.is_some_and(|ending| ending.starts_with(['_', '-', '.']))
            || inside.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("css"))
    }
}
