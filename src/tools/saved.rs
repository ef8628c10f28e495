//! The files that tools keep under `--save-dir`. A client gives a name, never a path.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::disk::{self, Access};
use crate::driver::{BrowserOptions, Cause, LiveError};

const MAX_NAME: usize = 64;

/// A file directly inside the folder. It need not exist.
pub struct Saved {
    pub name: String,
    folder: PathBuf,
}

impl Saved {
    pub fn named(name: &str, extension: &str, options: &BrowserOptions) -> Result<Self, LiveError> {
        let folder = options
            .save_dir
            .clone()
            .ok_or_else(|| LiveError::invalid("Files are off. Leave out `name`, or start pagelens with --save-dir."))?;
        let stem = name.strip_suffix(&format!(".{extension}")).unwrap_or(name);
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        if !(1..=MAX_NAME).contains(&stem.len()) || !stem.chars().all(is_plain) {
            return Err(LiveError::invalid(format!(
                "`name` is up to {MAX_NAME} letters, digits, dashes or underscores. It is no path."
            )));
        }
        Ok(Self { name: format!("{stem}.{extension}"), folder })
    }

    /// Its path, if it is a file itself: a link could lead anywhere, and a pipe might never end.
    pub fn existing(&self) -> Option<PathBuf> {
        Some(self.folder.join(&self.name)).filter(|path| path.symlink_metadata().is_ok_and(|found| found.is_file()))
    }

    /// Writes all of it or nothing. A file is replaced only with `overwrite`, and only if it passes `is_same_kind`.
    pub async fn write(
        &self,
        text: String,
        access: Access,
        overwrite: bool,
        is_same_kind: fn(&Path) -> bool,
    ) -> Result<(), LiveError> {
        let (name, path) = (&self.name, self.folder.join(&self.name));
        if path.symlink_metadata().is_ok() && !self.existing().is_some_and(|path| is_same_kind(&path)) {
            return Err(Cause::File
                .says(format!("{name} is another kind of file, and stays. Give another `name`."))
                .into());
        }
        // To write the same again loses nothing, so a call may be repeated.
        let write = move || match overwrite || std::fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
            true => disk::replace(&path, text.as_bytes(), access),
            false => disk::create(&path, text.as_bytes(), access),
        };
        let written = tokio::task::spawn_blocking(write).await.unwrap_or_else(|cause| Err(cause.into()));
        // The error's own text would hold the folder's path.
        written.map_err(|error| {
            let what = match error.kind() {
                ErrorKind::AlreadyExists if self.existing().is_some() => {
                    format!(
                        "Nothing was saved: {name} is there already. Give another `name`, or `overwrite` to replace it."
                    )
                }
                kind => format!("Cannot write {name} ({kind}). Check it and the folder of --save-dir."),
            };
            Cause::File.says(what).into()
        })
    }
}
