//! What an extraction gives.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

/// The data of one page. A path is keys and positions joined by dots, as in `items.0.price`.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Extraction {
    /// In the shape that was asked for, less what was not found.
    pub data: Value,
    /// For the path of each value, where it was read. `*` stands for every position in a list.
    pub sources: IndexMap<String, String>,
    /// The paths of what was not found. `*` stands for every position in a list.
    pub missing: Vec<String>,
    /// What a reader of the data should know, such as why a value that the page has was left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// Why there is no extraction. The message names the cause and the next step.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ExtractError {
    /// The schema, the expressions or the examples are at fault.
    #[error("{0}")]
    Request(String),
    /// The page is a wall or an error, and not what was asked for.
    #[error("{0}")]
    Page(String),
}
