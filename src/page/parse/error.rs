//! Why a page was refused.

use super::limits::{MAX_ATTRIBUTES, SNAPSHOT_VERSION};

/// Why some bytes are not a page.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PageError {
    /// There is nothing but white space.
    #[error("the input is empty; give it a page's HTML")]
    Empty,
    /// The bytes are not text.
    #[error("the input is binary data, not HTML; give it an HTML, MHTML, PDF or snapshot file, best in UTF-8")]
    Binary,
    /// The bytes are of this media type, for which there is no reader.
    #[error("the input is {0}, which pagelens does not read; give it HTML, MHTML, text or a snapshot")]
    Unsupported(String),
    /// The gzip stream is damaged.
    #[error("the gzip data is broken or cut short ({0}); save or download the file again")]
    BrokenGzip(String),
    /// The page has more bytes than this limit.
    #[error("the page is larger than the limit of {0} bytes; cut it down, or raise --max-bytes")]
    TooLarge(usize),
    /// The page has more nodes than this limit.
    #[error("the page has more than the limit of {0} nodes; cut it down, or raise --max-nodes")]
    TooManyNodes(usize),
    /// The page nests its elements deeper than this limit.
    #[error("the page nests elements past the depth limit of {0}; close its tags, or raise --max-depth")]
    TooDeep(usize),
    /// One tag has more attributes than any real page needs.
    #[error("a tag has more than the limit of {} attributes; look for a missing `>`", MAX_ATTRIBUTES)]
    TooManyAttributes,
    /// The MHTML archive has no readable HTML part.
    #[error("the MHTML archive holds no HTML page; save the page again")]
    BrokenArchive,
    /// The PDF opens only with a password.
    #[error("the PDF is encrypted, and opens only with a password; give it a decrypted copy")]
    EncryptedPdf,
    /// The PDF cannot be parsed, for this reason.
    #[error("the PDF is damaged or cut short ({0}); save or download the file again")]
    DamagedPdf(String),
    /// Reading the PDF took more than this much time or memory.
    #[error("reading the PDF took more than the limit of {0}; lower --max-pdf-pages, or split the file")]
    CostlyPdf(String),
    /// The process or thread that reads a PDF did not start, for this reason.
    #[error("cannot start the reader for PDFs ({0}); check that pagelens may start a process")]
    NoPdfReader(String),
    /// A browser shows the PDF, but does not give its bytes.
    #[error("the browser shows a PDF that it does not hand over; take a screenshot, or download the file")]
    PdfOutOfReach,
    /// The response did not come whole.
    #[error("the file did not arrive whole; try again")]
    CutShort,
    /// The saved snapshot is damaged.
    #[error("the saved snapshot is broken ({0}); record the page again")]
    BrokenSnapshot(String),
    /// The saved snapshot has this version, which is too new.
    #[error("the snapshot has format version {0}, and this pagelens reads up to {max}; upgrade pagelens", max = SNAPSHOT_VERSION)]
    NewerSnapshot(u32),
    /// The address given for the page is not one.
    #[error("`{0}` is not an address; write it whole, as in https://example.com/page")]
    BadAddress(String),
}
