//! The flags that give examples.

mod file;

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command, FromArgMatches};
use indexmap::IndexMap;
use serde_json::Value;

use super::request::Open;
use crate::cli::{Failure, Settings};
use crate::{Example, ExtractError, Extractor, Learnt, Options, PageAnalysis, author};

/// For each page, or with no name the command's own, each field's value in each row.
type Pages = IndexMap<Option<String>, IndexMap<String, Vec<Value>>>;

#[derive(Args)]
#[group(skip)]
struct Flags {
    /// A value on the page, from which to learn where such pages have it. A name given twice means two rows of a list
    #[arg(long, value_name = "NAME=VALUE", value_parser = pair)]
    example: Vec<(String, String)>,
    /// The address or file that the --example flags after it are about. Repeatable
    #[arg(long, value_name = "PAGE")]
    example_page: Vec<String>,
    /// Examples in CSV, JSON or YAML: a column of addresses, and one for each field
    #[arg(long, value_name = "FILE")]
    examples: Option<PathBuf>,
    /// Save the rules that were learnt as a site pack, for --packs or --schema
    #[arg(long, value_name = "FILE")]
    save_pack: Option<PathBuf>,
    /// Save them as expressions, for --schema
    #[arg(long, value_name = "FILE")]
    save_schema: Option<PathBuf>,
}

/// The flags with their order, which a derived parser forgets.
pub struct ExampleFlags {
    flags: Flags,
    /// For each `--example`, how many `--example-page` stand before it.
    pages_before: Vec<usize>,
}

impl FromArgMatches for ExampleFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let places = |id| matches.indices_of(id).into_iter().flatten();
        let pages_before = places("example").map(|own| places("example_page").filter(|&page| page < own).count());
        Ok(Self { pages_before: pages_before.collect(), flags: Flags::from_arg_matches(matches)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

impl Args for ExampleFlags {
    fn augment_args(command: Command) -> Command {
        Flags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Flags::augment_args_for_update(command)
    }
}

fn pair(text: &str) -> Result<(String, String), String> {
    let (name, value) =
        text.split_once('=').filter(|(name, _)| !name.trim().is_empty()).ok_or("write it as in price=42.00")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

impl ExampleFlags {
    pub fn is_given(&self) -> bool {
        let Flags { example, example_page, examples, save_pack, save_schema } = &self.flags;
        example.len() + example_page.len() > 0 || [examples, save_pack, save_schema].iter().any(|path| path.is_some())
    }

    /// Nothing, if there is no example.
    pub fn learn(&self, settings: &Settings, open: Open) -> Result<Option<Extractor>, Failure> {
        let (given, Flags { save_pack, save_schema, .. }) = (self.pages()?, &self.flags);
        if !self.is_given() {
            return Ok(None);
        } else if given.is_empty() {
            return Err(Failure::Usage("there is nothing to save without --example or --examples".into()));
        }
        let packs = settings.packs()?;
        let pages =
            given.keys().map(|page| open(page.as_deref())).collect::<Result<Vec<_>, _>>().map_err(Failure::Job)?;
        let analyses: Vec<_> = pages.iter().map(|page| PageAnalysis::new(page, &packs, &Options::default())).collect();
        let examples =
            analyses.iter().zip(given.values()).map(|(page, values)| Example::new(page, &serde_json::json!(values)));
        let failed = |cause: ExtractError| Failure::Job(cause.to_string());
        let learnt = Learnt::new(&examples.collect::<Result<Vec<_>, _>>().map_err(failed)?).map_err(failed)?;
        let request = learnt.request();
        let extractor = Extractor::new(&request).map_err(failed)?;
        tracing::info!("learnt: {request}");
        if let Some(path) = save_pack {
            let host = pages.iter().find_map(|page| page.address()?.host_str());
            author::learnt::save_pack(&learnt, host, path, &packs.current())?;
        }
        if let Some(path) = save_schema {
            author::learnt::save_expressions(&learnt, path).map_err(crate::PackError::from)?;
        }
        Ok(Some(extractor))
    }

    fn pages(&self) -> Result<Pages, Failure> {
        let Flags { example, example_page, examples, .. } = &self.flags;
        let mut pages = Pages::new();
        if let Some(path) = examples {
            pages = file::read(path).map_err(|cause| Failure::Usage(format!("{}: {cause}", path.display())))?;
        }
        if let Some((page, _)) = example_page.iter().zip(1..).find(|(_, count)| !self.pages_before.contains(count)) {
            return Err(Failure::Usage(format!(
                "no --example follows `--example-page {page}`; give each page before its values"
            )));
        }
        for ((name, value), before) in example.iter().zip(&self.pages_before) {
            let page = before.checked_sub(1).map(|place| example_page[place].clone());
            pages.entry(page).or_default().entry(name.clone()).or_default().push(value.as_str().into());
        }
        Ok(pages)
    }
}
