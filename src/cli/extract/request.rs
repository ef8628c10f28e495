//! The flags that say what to extract, for every command that can.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::examples::ExampleFlags;
use crate::cli::{Failure, Settings};
use crate::diagnostic::Source;
use crate::pack::yaml;
use crate::text::read_text;
use crate::{Extractor, Snapshot};

/// Gives the page that an address or a path names. With no name, the command's own: its first, if it has several.
pub type Open<'a> = &'a dyn Fn(Option<&str>) -> Result<Snapshot, String>;

#[derive(clap::Args)]
pub struct RequestFlags {
    /// What to extract, in JSON or YAML: a JSON Schema, expressions {each, fields}, or a CSS schema of crawl4ai
    #[arg(long, value_name = "FILE")]
    schema: Option<PathBuf>,
    /// Extract the page's data tables
    #[arg(long)]
    tables: bool,
    #[command(flatten)]
    examples: ExampleFlags,
}

impl RequestFlags {
    pub fn is_given(&self) -> bool {
        self.schema.is_some() || self.tables || self.examples.is_given()
    }

    #[cfg(feature = "crawl")]
    pub fn has_examples(&self) -> bool {
        self.examples.is_given()
    }

    /// Nothing, if no flag asks for an extraction.
    pub fn extractor(&self, settings: &Settings, open: Open) -> Result<Option<Extractor>, Failure> {
        match (&self.schema, self.tables, self.examples.is_given()) {
            (Some(path), false, false) => read(path).map(Some).map_err(Failure::Usage),
            (None, true, false) => Ok(Some(Extractor::tables())),
            (None, false, _) => self.examples.learn(settings, open),
            _ => Err(Failure::Usage("give only one of --schema, --tables and examples".into())),
        }
    }
}

/// The request in a file, or in the argument itself where that is JSON.
fn read(path: &Path) -> Result<Extractor, String> {
    let inline = path.to_str().filter(|text| text.trim_start().starts_with('{'));
    let name = if inline.is_some() { "--schema".to_owned() } else { path.display().to_string() };
    let text = inline.map_or_else(|| read_text(path), |text| Ok(text.to_owned()));
    let text = text.map_err(|cause| format!("cannot read {name}: {cause}"))?;
    // YAML takes most JSON, but not a character that is escaped as a pair of surrogates.
    let request = serde_json::from_str(&text).or_else(|_| {
        yaml::read(&Arc::new(Source { name: name.as_str().into(), text: text.as_str().into() }))
            .map_err(|fault| fault.to_string().trim_start_matches("error: ").to_owned())
    })?;
    Extractor::new(&request).map_err(|cause| format!("{name}: {cause}"))
}
