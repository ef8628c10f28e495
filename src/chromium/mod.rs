//! Gets hold of a Chromium program: the one named, an installed one, or a download.

mod download;
mod installed;
mod supply;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use download::Store;
pub use supply::Supply;

/// Why there is no Chromium to run.
#[derive(Debug, thiserror::Error)]
pub enum ChromiumError {
    #[error("`{}` is not a program that can be run; give --chrome the path of Chrome or Chromium", .0.display())]
    NotAProgram(PathBuf),
    #[error(
        "no Chromium was found, and downloading one failed: {0}; install Chrome or Chromium, or name one with --chrome"
    )]
    Download(String),
}

/// The Chromium that would be used, if there is one without a download.
pub fn find(explicit: Option<&Path>) -> Result<Option<PathBuf>, ChromiumError> {
    match explicit {
        Some(path) => installed::named(path).map(Some).ok_or_else(|| ChromiumError::NotAProgram(path.into())),
        None => Ok(installed::search().or_else(|| Store::for_user().ok()?.newest())),
    }
}
