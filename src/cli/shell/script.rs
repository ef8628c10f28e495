//! `pagelens do`: reads several steps, all of them before the first is taken.

use clap::Parser;

use super::job::Job;
use super::steps::{Step, standard_input};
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
    pub fn jobs(self, timeout: Option<u32>) -> Result<Vec<Job>, Failure> {
        let mut steps: Vec<_> = if self.steps.is_empty() || self.steps == ["-"] {
            standard_input()?.split(['\r', '\n']).map(shlex::split).collect()
        } else {
            self.steps.iter().flat_map(|argument| steps_in(argument)).collect()
        };
        steps.retain(|words| words.as_ref().is_none_or(|words| !words.is_empty()));
        if steps.is_empty() {
            return Err(Failure::Usage("there is no step; give some, as in: pagelens do 'click 3' look".into()));
        }
        let read = |words: Option<Vec<String>>| job(&words.ok_or("a quote is not closed")?, timeout);
        steps.into_iter().enumerate().map(|(index, words)| read(words).map_err(|why| unread(index, &why))).collect()
    }
}

/// The words of each step, or none where a quote is not closed. Only in an argument may a quote span lines: among the
/// many of standard input, two stray ones would join their steps.
fn steps_in(argument: &str) -> Vec<Option<Vec<String>>> {
    let lines: Vec<_> = argument.lines().map(shlex::split).collect();
    if lines.contains(&None) { vec![shlex::split(argument)] } else { lines }
}

fn job(words: &[String], timeout: Option<u32>) -> Result<Job, String> {
    let words = words.strip_prefix(&[env!("CARGO_PKG_NAME").to_owned()]).unwrap_or(words);
    let line = Line::try_parse_from(words).map_err(|fault| fault.to_string())?;
    match line.step {
        Scripted::Step(step) => step.job(line.timeout.or(timeout)).map_err(|fault| fault.to_string()),
        Scripted::Close => Ok(Job::Close),
    }
}

fn unread(index: usize, why: &str) -> Failure {
    let why = why.trim_start_matches("error: ").trim_end();
    Failure::Usage(format!("step {} is wrong, and no step was taken: {why}", index + 1))
}
