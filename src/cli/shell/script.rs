//! `pagelens do`: reads several steps, all of them before the first is taken.

use clap::Parser;

use super::steps::{Job, Step, standard_input};
use crate::cli::Failure;

#[derive(clap::Args)]
pub struct Script {
    /// Each a command without `pagelens`, as in 'type 3 "Ada Lovelace"' 'click 5'. With none, the lines of standard input
    steps: Vec<String>,
}

#[derive(Parser)]
#[command(name = "pagelens", no_binary_name = true, disable_help_subcommand = true)]
struct Line {
    #[command(subcommand)]
    step: Scripted,
    #[arg(long, global = true, value_parser = clap::value_parser!(u32).range(1..=3600))]
    timeout: Option<u32>,
}

#[derive(clap::Subcommand)]
enum Scripted {
    #[command(flatten)]
    Step(Step),
    Close,
}

impl Script {
    /// A step that is none closes the session.
    pub fn jobs(self, timeout: Option<u32>) -> Result<Vec<Option<Job>>, Failure> {
        let mut steps = Vec::new();
        if self.steps.is_empty() || self.steps == ["-"] {
            steps.extend(standard_input()?.split(['\r', '\n']).map(shlex::split));
        }
        for given in self.steps.iter().filter(|_| self.steps != ["-"]) {
            // Only in an argument may a quote span lines. Among many lines, two stray ones would join their steps.
            match given.lines().map(shlex::split).collect::<Option<Vec<_>>>() {
                Some(lines) => steps.extend(lines.into_iter().map(Some)),
                None => steps.push(shlex::split(given)),
            }
        }
        steps.retain(|words| words.as_ref().is_none_or(|words| !words.is_empty()));
        if steps.is_empty() {
            return Err(Failure::Usage("there is no step; give some, as in: pagelens do 'click 3' look".into()));
        }
        let read = |words: Option<Vec<String>>| job(&words.ok_or("a quote is not closed")?, timeout);
        steps.into_iter().enumerate().map(|(index, words)| read(words).map_err(|why| unread(index, &why))).collect()
    }
}

fn job(words: &[String], timeout: Option<u32>) -> Result<Option<Job>, String> {
    let words = words.strip_prefix(&[env!("CARGO_PKG_NAME").to_owned()]).unwrap_or(words);
    let line = Line::try_parse_from(words).map_err(|fault| fault.to_string())?;
    match line.step {
        Scripted::Step(step) => step.job(line.timeout.or(timeout)).map(Some).map_err(|fault| fault.to_string()),
        Scripted::Close => Ok(None),
    }
}

fn unread(index: usize, why: &str) -> Failure {
    let why = why.trim_start_matches("error: ").trim_end();
    Failure::Usage(format!("step {} is wrong, and no step was taken: {why}", index + 1))
}
