//! The files that tools keep under `--save-dir`. A client gives a name, never a path.

use std::io::Write;
use std::path::{Path, PathBuf};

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

    /// Writes all of it or nothing, for its owner alone. Only a file that passes `is_same_kind` is replaced.
    pub async fn write(&self, text: String, is_same_kind: fn(&Path) -> bool) -> Result<(), LiveError> {
        let (name, folder, path) = (&self.name, self.folder.clone(), self.folder.join(&self.name));
        if path.symlink_metadata().is_ok() && !self.existing().is_some_and(|path| is_same_kind(&path)) {
            return Err(Cause::File
                .says(format!("{name} is another kind of file, and stays. Give another `name`."))
                .into());
        }
        let write = move || -> std::io::Result<()> {
            std::fs::create_dir_all(&folder)?;
            // A temporary file is made with mode 600.
            let mut file = tempfile::NamedTempFile::new_in(&folder)?;
            file.write_all(text.as_bytes())?;
            file.as_file().sync_all()?;
            file.persist(path).map(drop).map_err(|failure| failure.error)
        };
        let written = tokio::task::spawn_blocking(write).await.unwrap_or_else(|cause| Err(cause.into()));
        // The error's own text would hold the folder's path.
        written.map_err(|error| {
            Cause::File.says(format!("Cannot write {name} ({}). Check the folder of --save-dir.", error.kind())).into()
        })
    }
}
