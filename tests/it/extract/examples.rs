//! Extraction: examples.
