//! How a caller names a control.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Names a control: by its ref, or by a semantic id such as `form-login-email`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Target {
    /// The number that a map shows.
    Ref(u32),
    /// The id that a search of the controls shows.
    Id(String),
}

impl From<u32> for Target {
    fn from(reference: u32) -> Self {
        Self::Ref(reference)
    }
}

impl From<&str> for Target {
    fn from(written: &str) -> Self {
        let bare = written.trim().trim_matches(['[', ']']);
        bare.parse().map_or_else(|_| Self::Id(bare.to_owned()), Self::Ref)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ref(reference) => write!(f, "[{reference}]"),
            Self::Id(id) => write!(f, "{id:?}"),
        }
    }
}
