//! The flags that say what to extract, for every command that can.

use std::path::PathBuf;

use super::examples::ExampleFlags;
use crate::cli::{Failure, Settings};
use crate::{Extractor, Snapshot};

/// Gives the page that an address or a path names. With no name, the command's own: its first, if it has several.
pub type Open<'a> = &'a dyn Fn(Option<&str>) -> Result<Snapshot, String>;

#[derive(clap::Args)]
pub struct RequestFlags {
    /// What to extract, in JSON or YAML: a JSON Schema, expressions {each, fields}, or a CSS schema of crawl4ai
    #[arg(long, value_name = "FILE")]
    schema: Option<PathBuf>,
    /// Extract the page's data tables
    #[arg(long, conflicts_with = "schema")]
    tables: bool,
    #[command(flatten)]
    examples: ExampleFlags,
}

impl RequestFlags {
    /// Nothing, if no flag asks for an extraction.
    pub fn extractor(&self, settings: &Settings, open: Open) -> Result<Option<Extractor>, Failure> {
        let Some(path) = &self.schema else {
            return if self.tables { Ok(Some(Extractor::tables())) } else { self.examples.learn(settings, open) };
        };
        let wrong = |cause: &dyn std::fmt::Display| Failure::Usage(format!("{}: {cause}", path.display()));
        let text = std::fs::read_to_string(path).map_err(|cause| wrong(&cause))?;
        let request = serde_yaml::from_str(&text).map_err(|cause| wrong(&cause))?;
        Extractor::new(&request).map(Some).map_err(|cause| wrong(&cause))
    }
}
