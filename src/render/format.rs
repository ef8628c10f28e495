//! The forms in which the command line and the HTTP service give a page.

use serde_json::Value;

use super::PageAnalysis;
use crate::engine::Wait;
use crate::page::Snapshot;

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
    /// Whether it gives the content alone, with no header that could tell of a status or a caution.
    fn is_bare(self) -> bool {
        matches!(self, Self::Markdown | Self::Plain)
    }

    /// Refuses an error page that would pass for the content.
    pub fn check(self, page: &Snapshot) -> Result<(), String> {
        let Some(status) = page.status().filter(|status| *status >= 400 && self.is_bare()) else { return Ok(()) };
        let next_step = match (status, Wait::of(page)) {
            (_, Some(wait)) => format!("wait {}, and try again", wait.worded()),
            (408 | 429 | 500.., _) => "try later".into(),
            (401 | 403, _) => "the site wants a login, or turns this visitor away".into(),
            _ => "check the address".into(),
        };
        Err(format!(
            "the server answered with status {status}, so the page is no content; {next_step}. \
             The text and json formats show what it says"
        ))
    }

    /// What a reader should know beside the output.
    pub fn warning(self, page: &Snapshot) -> Option<String> {
        let styles = self.is_bare().then(|| page.missing_styles()).flatten();
        page.warning().into_iter().chain(styles).reduce(|first, second| format!("{first}; {second}"))
    }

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
