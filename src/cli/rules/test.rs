//! `rules test`: one run, or one after every change.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{OsStringValueParser, TypedValueParser};

use super::{Failure, Settings, print, verdict, workspace};
use crate::author::Workspace;
use crate::author::test::{self, Mode};

const WATCH_POLL: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
pub struct Arguments {
    /// Pack files or folders. Without any, the packs in this folder and under --packs
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Pin each passing test's map as its snapshot, and delete the snapshots of tests that are gone
    #[arg(long)]
    update: bool,
    /// Check only the expected values
    #[arg(long, conflicts_with = "update")]
    no_snapshots: bool,
    /// Run again whenever a pack or a test's page changes
    #[arg(long)]
    watch: bool,
    /// Also list the rules that take the most steps on the tests' pages
    // It takes the place of the shared `--profile DIR`, whose type clap makes it keep. No folder has an empty name.
    #[arg(long, num_args = 0, default_missing_value = "", value_parser = OsStringValueParser::new().map(PathBuf::from))]
    profile: Option<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// The failures and a summary, for a person
    #[default]
    Text,
    /// Every result as one line of JSON
    Json,
}

pub fn run(arguments: &Arguments, settings: &Settings) -> Result<(), Failure> {
    if !arguments.watch {
        return once(&workspace(&arguments.paths, settings), arguments);
    }
    let mut known = None;
    loop {
        let space = workspace(&arguments.paths, settings);
        let seen = Some(test::inputs(&space));
        if seen != known {
            match once(&space, arguments) {
                Ok(()) | Err(Failure::Reported) => {}
                Err(Failure::Packs(faults)) => eprintln!("{faults}"),
                Err(other) => return Err(other),
            }
            eprintln!("watching for changes; Ctrl-C ends\n");
            known = seen;
        }
        std::thread::sleep(WATCH_POLL);
    }
}

fn once(space: &Workspace, arguments: &Arguments) -> Result<(), Failure> {
    let mode = match (arguments.update, arguments.no_snapshots) {
        (true, _) => Mode::Update,
        (_, true) => Mode::Ignore,
        _ => Mode::Compare,
    };
    let costliest = arguments.profile.as_ref().is_some_and(|folder| folder.as_os_str().is_empty());
    let report = test::run(space, mode, costliest)?;
    print(&match arguments.format {
        Format::Text => report.to_string(),
        Format::Json => report.json().to_string(),
    })?;
    verdict(report.passed())
}
