//! How large a page may be, and how new a saved one.

/// Each attribute of a tag is compared with all before it.
pub const MAX_ATTRIBUTES: usize = 10_000;
/// Raise it when a saved snapshot changes shape, and keep reading the older ones.
pub const SNAPSHOT_VERSION: u32 = 1;

/// The bounds past which a page is refused. The defaults are ten times what large real pages bring, or more.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes, both before and after gunzip.
    pub bytes: usize,
    /// Elements, texts and comments. Embedded data with more values than this is left unread, and the map says so.
    pub nodes: usize,
    /// Elements inside one another. Past 512, HTML nests only by tables and templates.
    pub depth: usize,
    /// Pages of a PDF. Those after them are left unread, and the map says so.
    pub pages: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { bytes: 64 << 20, nodes: crate::page::snapshot::MAX_NODES, depth: 2048, pages: 500 }
    }
}
