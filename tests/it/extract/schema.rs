//! Extraction: schema.
