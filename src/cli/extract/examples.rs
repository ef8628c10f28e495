//! The flags that give examples.

use super::request::Open;
use crate::Extractor;
use crate::cli::{Failure, Settings};

#[derive(clap::Args)]
pub struct ExampleFlags {}

impl ExampleFlags {
    pub fn is_given(&self) -> bool {
        false
    }

    /// Nothing, if there is no example.
    pub fn learn(&self, _: &Settings, _: Open) -> Result<Option<Extractor>, Failure> {
        Ok(None)
    }
}
