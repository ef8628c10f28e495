//! Finds a Chromium, or else downloads one in a task that outlives the call which asked for it.

use std::path::{Path, PathBuf};

use tokio::task::JoinHandle;

use super::download::Store;
use super::{ChromiumError, find};
use crate::net::NetOptions;

/// Dropping it stops its download.
#[derive(Default)]
pub struct Supply {
    download: Option<JoinHandle<Result<PathBuf, String>>>,
}

impl Supply {
    /// Like [`find`], but downloads Chrome for Testing into the user's cache if there is none.
    pub async fn program(&mut self, explicit: Option<&Path>, net: &NetOptions) -> Result<PathBuf, ChromiumError> {
        match find(explicit)? {
            Some(program) => Ok(program),
            None => async { self.download(Store::for_user()?, net).await }.await.map_err(ChromiumError::Download),
        }
    }

    /// Joins the download that is under way. A client gives up on a call long before a slow one ends.
    pub(super) async fn download(&mut self, store: Store, net: &NetOptions) -> Result<PathBuf, String> {
        let net = net.clone();
        let ended = self.download.get_or_insert_with(|| tokio::spawn(async move { store.download(&net).await })).await;
        self.download = None;
        ended.map_err(|error| error.to_string())?
    }
}

impl Drop for Supply {
    fn drop(&mut self) {
        self.download.iter().for_each(JoinHandle::abort);
    }
}
