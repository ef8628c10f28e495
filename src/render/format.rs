//! The forms in which the command line and the HTTP service give a page.

use serde_json::Value;

use super::PageAnalysis;

/// A smaller budget cannot hold the header.
pub const SMALLEST_BUDGET: usize = 50;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// The map, for a model
    #[default]
    Text,
    /// The map, for a program
    Json,
    /// The whole main content, with no budget
    Markdown,
    /// The same without markup
    Plain,
}

impl Format {
    /// An object for JSON, and otherwise a string.
    pub fn render(self, analysis: &PageAnalysis) -> Value {
        match self {
            Self::Text => analysis.map().text().into(),
            Self::Json => analysis.map().json(),
            Self::Markdown => analysis.markdown().into(),
            Self::Plain => analysis.plain().into(),
        }
    }
}
