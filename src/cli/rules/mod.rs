//! The arguments of the `rules` commands. Their work is in `author`.

mod create;
mod drift;
mod eval;
mod installed;
mod pages;
mod record;
mod suggest;
mod target;
mod test;

use std::path::{Path, PathBuf};

use super::{Failure, Settings, print};
use crate::author::{self, Detail, Explanation, Workspace};
use crate::pack::{Plan, RuleSet};
use pages::Page;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find every fault in packs, and warn of likely ones.
    Check {
        /// Pack files or folders. Without any, the packs in this folder and under --packs
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Fail on warnings too
        #[arg(long)]
        strict: bool,
    },
    /// Run the tests in packs, and compare each page's map with its snapshot.
    Test(test::Arguments),
    /// Show why a page gets its type, its barriers and each value.
    Explain {
        #[command(flatten)]
        page: Page,
        /// Also show signals that gave no points, and fields of other page types
        #[arg(long)]
        all: bool,
        /// Only the parts whose name holds this text, as in `price` or `barriers`
        #[arg(long, value_name = "NAME")]
        only: Option<String>,
        /// Write an HTML report, with the text blocks kept and dropped, to this file or to standard output
        #[arg(long, value_name = "FILE")]
        html: Option<Option<PathBuf>>,
    },
    /// Try an expression on a page, or on each in a folder. With no expression, a prompt.
    Eval {
        #[command(flatten)]
        page: Page,
        /// The expression, as in "css('h1').text()"
        #[arg(allow_hyphen_values = true)]
        expression: Option<String>,
        /// The most items to print
        #[arg(long, default_value_t = 50)]
        limit: usize,
    },
    /// Find where known values live on pages, and print rules that read them, or write them into a pack.
    Suggest(suggest::Arguments),
    /// Start a pack.
    #[command(subcommand)]
    New(create::New),
    /// Save a page as a small fixture without form values or tokens, and add a test of it to a pack.
    Record(record::Arguments),
    /// Run site and platform packs over pages, list the rules that are dead, and offer replacements.
    Drift(drift::Arguments),
    /// Learn a pack's weights and thresholds from labelled pages, and write them back.
    Fit(author::FitRequest),
    /// Write packs of an older format in the current one, with their comments.
    Migrate {
        /// Pack files or folders. Without any, the packs in this folder and under --packs
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    #[command(flatten)]
    Installed(installed::Command),
    /// Write the JSON Schemas of a pack, the JSON map and a plan.
    Schema {
        /// The folder to write them to
        #[arg(default_value = "schemas")]
        folder: PathBuf,
    },
    /// Print the reference of pack keys, the expression language and its functions, as Markdown.
    Reference,
}

pub fn run(command: &Command, settings: &Settings) -> Result<(), Failure> {
    settings.har.refuse_with("`rules`")?;
    match command {
        Command::Check { paths, strict } => {
            let checked = author::check(&workspace(paths, settings));
            print(&checked.to_string())?;
            verdict(checked.passed(*strict))
        }
        Command::Test(arguments) => test::run(arguments, settings),
        Command::Explain { page, all, only, html } => {
            let (set, page) = (rules(settings)?, page.open(settings)?);
            let explanation = Explanation::new(&page, &set, &Detail { all: *all, only: only.clone() });
            match html {
                Some(Some(path)) => {
                    author::edit::must_be_replaceable(path, "report", Explanation::is_html)?;
                    write(path, &explanation.html())
                }
                Some(None) => print(&explanation.html()),
                None => print(&explanation.to_string()),
            }
        }
        Command::Suggest(arguments) => suggest::run(arguments, settings),
        Command::Reference => print(&author::reference()),
        Command::New(kind) => create::new(kind),
        Command::Record(arguments) => record::run(arguments, settings),
        Command::Drift(arguments) => drift::run(arguments, settings),
        Command::Migrate { paths } => print(&author::edit::migrate(&workspace(paths, settings))?),
        Command::Installed(command) => installed::run(command, settings),
        Command::Schema { folder } => create::schemas(folder),
        Command::Eval { page, expression, limit } => eval::run(page, expression.as_deref(), *limit, settings),
        Command::Fit(request) => print(&author::fit(request, &settings.packs()?.current())?),
    }
}

/// The packs to read pages with, which include those in the current folder.
fn rules(settings: &Settings) -> Result<RuleSet, Failure> {
    Ok(Workspace::around(&settings.pack_plan()).compile()?)
}

/// The packs to check or test. The user's own are left out, so that everyone gets the same result.
fn workspace(paths: &[PathBuf], settings: &Settings) -> Workspace {
    Workspace::open(paths, &Plan { user_folder: None, ..settings.pack_plan() })
}

impl From<crate::diagnostic::Diagnostic> for Failure {
    fn from(fault: crate::diagnostic::Diagnostic) -> Self {
        crate::PackError(fault.into()).into()
    }
}

fn verdict(passed: bool) -> Result<(), Failure> {
    if passed { Ok(()) } else { Err(Failure::Reported) }
}

/// Writes an output in place of an earlier one.
fn write(path: &Path, text: &str) -> Result<(), Failure> {
    author::edit::replace_file(path, text.as_bytes())?;
    print(&format!("wrote {}", path.display()))
}

fn write_new(path: &Path, text: &str) -> Result<(), Failure> {
    author::edit::create_file(path, text.as_bytes())?;
    print(&format!("wrote {}", path.display()))
}
