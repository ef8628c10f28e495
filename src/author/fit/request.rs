//! What `rules fit` is asked to do.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::labels::{Folder, Labelled};
use crate::pack::{Layer, Named, Scorer};

/// The arguments of `rules fit`.
#[derive(Debug, clap::Args)]
pub struct Request {
    /// The pack file whose weights and thresholds are fitted
    pub pack: PathBuf,
    /// Folders with `labels.jsonl` and `pages/`. `DIR=TYPE` gives a type to the pages that have none
    #[arg(required = true, value_name = "DIR")]
    pub folders: Vec<Folder>,
    /// Fit only this part of the pack. Repeatable
    #[arg(long, value_name = "PART")]
    pub only: Vec<Part>,
    /// The pack's labels that are right for one of the data set's. Repeatable
    #[arg(long, value_name = "THEIRS=OURS,OURS", value_parser = acceptance)]
    pub accept: Vec<(String, Vec<String>)>,
    /// The keys of `labels.jsonl` that may hold a page's type
    #[arg(long, value_name = "KEY,KEY", default_value = "type", value_delimiter = ',')]
    pub type_key: Vec<String>,
    /// The keys of `labels.jsonl` that hold snippets which must be in the main content
    #[arg(long, value_name = "KEY,KEY", default_value = "with", value_delimiter = ',')]
    pub with_key: Vec<String>,
    /// How firmly the numbers are held to the written ones
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = positive)]
    pub pull: f64,
    /// Hold the numbers to 0 instead. Use it to cross-validate a pack that was fitted on these pages before
    #[arg(long)]
    pub from_zero: bool,
    /// The groups of hosts for cross-validation; 0 skips it
    #[arg(long, value_name = "N", default_value_t = 5)]
    pub folds: usize,
    /// Take only every Nth page of each folder
    #[arg(long, value_name = "N", default_value = "1")]
    pub every: NonZeroUsize,
    /// List what is still wrong
    #[arg(long)]
    pub misses: bool,
    /// Save each example's signals as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub export: Option<PathBuf>,
    /// Report, and leave the pack as it is
    #[arg(long)]
    pub dry_run: bool,
}

impl Request {
    /// The pack's labels that are right for a data set's name.
    pub(super) fn accepted<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        let mapped = self.accept.iter().find(|(theirs, _)| theirs == name);
        mapped.map_or_else(|| vec![name], |(_, ours)| ours.iter().map(String::as_str).collect())
    }
}

fn acceptance(written: &str) -> Result<(String, Vec<String>), &'static str> {
    let (theirs, ours) = written.split_once('=').ok_or("write it as in `collection=listing,search_results`")?;
    Ok((theirs.to_owned(), ours.split(',').map(|label| label.trim().to_owned()).collect()))
}

fn positive(written: &str) -> Result<f64, &'static str> {
    written.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0).ok_or("give a number above 0")
}

/// A key of a pack whose signals can be fitted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    Types,
    Forms,
    Purposes,
    Content,
}

impl Part {
    /// The labels that compete. Content has none: a block is kept or not.
    pub(super) fn labels(self, layer: &Layer) -> Option<&Named<Scorer>> {
        match self {
            Self::Types => Some(&layer.types),
            Self::Forms => Some(&layer.forms),
            Self::Purposes => Some(&layer.purposes),
            Self::Content => None,
        }
    }

    /// What a data set calls it when no label should reach its threshold.
    pub(super) fn no_label(self) -> &'static str {
        if self == Self::Types { "unknown" } else { "other" }
    }

    /// The data set's names for this part on one page.
    pub(super) fn names(self, page: &Labelled) -> Vec<&str> {
        match self {
            Self::Types => page.types.iter().map(String::as_str).collect(),
            Self::Forms => page.forms.iter().filter_map(|form| form.kind.as_deref()).collect(),
            Self::Purposes => {
                page.forms.iter().flat_map(|form| form.fields.values().flatten()).map(String::as_str).collect()
            }
            Self::Content => Vec::new(),
        }
    }

    pub(super) fn is_labelled_on(self, page: &Labelled) -> bool {
        match self {
            Self::Content => page.text.is_some() || !page.with.is_empty(),
            _ => !self.names(page).is_empty(),
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
