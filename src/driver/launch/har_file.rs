//! The HAR of all sessions, which a browser leaves behind.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use crate::browser::lock;
use crate::disk::{self, Access};
use crate::driver::answer::{Cause, LiveError, Result};
use crate::driver::har::Journal;
use crate::driver::privacy::Secrets;

#[derive(Clone)]
pub struct HarFile {
    path: PathBuf,
    pub journal: Arc<Journal>,
    /// How many requests there had been when it was last written. A browser may be closed twice.
    written: Arc<Mutex<Option<u64>>>,
}

impl HarFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path, journal: Arc::default(), written: Arc::default() }
    }

    pub async fn write(&self, secrets: &Secrets) -> Result<()> {
        let (file, secrets) = (self.clone(), secrets.clone());
        tokio::task::spawn_blocking(move || file.write_now(secrets)).await.map_err(|_| LiveError::bug())?
    }

    fn write_now(&self, secrets: Secrets) -> Result<()> {
        let (mut written, (exchanges, dropped)) = (lock(&self.written), self.journal.archive.exchanges());
        let count = Some(exchanges.len() as u64 + dropped);
        if *written == count {
            return Ok(());
        }
        let har = self.journal.har((exchanges, dropped), false, secrets, Vec::new());
        disk::replace(&self.path, &har.bytes, Access::Secret).map_err(|cause| {
            Cause::File
                .says(format!("The HAR was not written to {} ({cause}). Name another file.", self.path.display()))
        })?;
        if let Some(lack) = har.lack() {
            tracing::warn!("the HAR is not whole: {lack}");
        }
        *written = count;
        Ok(())
    }
}
