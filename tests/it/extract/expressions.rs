//! Extraction: expressions.
