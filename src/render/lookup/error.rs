//! Why a part of a page cannot be given.

/// Why a part of a page cannot be given.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LookupError {
    /// The query is empty or too long.
    #[error("Give a query of a few words, and at most {longest} characters.")]
    Query {
        /// The most characters that a query may have.
        longest: usize,
    },
    /// A query for controls cannot be read, or names a type or an intent that there is not.
    #[error("{0}")]
    Filter(String),
    /// No element, id or heading has that name.
    #[error("The selector matches nothing on this page: no element, id or heading. Try a query, or the outline.")]
    NoSuchPart,
    /// No id or heading has that name, and it cannot be read as CSS.
    #[error("That is no CSS selector ({0}), and no id or heading of this page. Try a query, or the outline.")]
    NoSelector(String),
    /// The elements are there, but hidden or empty.
    #[error("What the selector picks has no text that shows. Try a query, or the outline.")]
    NoText,
}
