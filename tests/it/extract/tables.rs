//! Extraction: tables.
