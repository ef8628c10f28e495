//! Why a crawl cannot begin or go on. What befalls one page is an outcome instead.

#[derive(Debug, thiserror::Error)]
pub enum CrawlError {
    /// The files are not this crawl's to write, or a pack is at fault. Nothing was changed.
    #[error("{0}")]
    Refused(String),
    #[error("cannot write {name}: {cause}; once that is mended, the same command goes on")]
    Write { name: String, cause: std::io::Error },
    #[error("cannot keep the crawl's state: {0}; once that is mended, the same command goes on")]
    State(String),
    #[error("{}", .0.in_brief())]
    Browser(#[from] crate::LiveError),
    /// Whoever read standard output has had enough.
    #[error("standard output is closed")]
    OutputClosed,
}

pub type Result<T> = std::result::Result<T, CrawlError>;

impl CrawlError {
    pub(super) fn state(cause: impl std::fmt::Display) -> Self {
        Self::State(cause.to_string())
    }
}
