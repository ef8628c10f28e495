//! How far a download has come.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::texts::texts;

/// How far a download has come.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "stage", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text is its description")]
pub enum DownloadState {
    Running { bytes: u64 },
    Saved { path: String, bytes: u64 },
    InBrowser,
    Failed { why: String },
}

texts!(DownloadState: Running { bytes }, Saved { path, bytes }, InBrowser, Failed { why });

impl fmt::Display for DownloadState {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Running { bytes } => {
                write!(out, "is still running ({bytes} bytes so far). A later answer says how it ends.")
            }
            // Nothing follows the path, which may hold spaces.
            Self::Saved { path, bytes } => write!(out, "is saved ({bytes} bytes) as {path}"),
            Self::InBrowser => write!(out, "is left to the attached browser, which saves it as its owner has set."),
            Self::Failed { why } => write!(out, "failed, and is not saved: {why}."),
        }
    }
}
