//! Why an address gave no page.

use crate::{LiveError, NetError, PageError};

/// Why an address gave no page.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// It was refused or out of reach, or the browser failed.
    #[error("{}", .0.in_brief())]
    Open(#[from] LiveError),
    /// What it gave is no page.
    #[error("{url}: {cause}")]
    Read { url: String, cause: PageError },
    /// Lightpanda is missing, has crashed, or cannot do what the page asks.
    #[cfg(feature = "lightpanda")]
    #[error("{0}")]
    Lightpanda(String),
}

impl From<NetError> for LoadError {
    fn from(error: NetError) -> Self {
        Self::Open(error.into())
    }
}

impl LoadError {
    pub(super) fn late(what: String) -> Self {
        Self::Open(crate::driver::Cause::Late.says(format!("{what} `--timeout` raises the limit.")).into())
    }
}
