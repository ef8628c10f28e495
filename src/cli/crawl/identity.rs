//! Tells whether a command is the same as an earlier one, so that it may add to that one's records.

use std::path::Path;

use clap::{ArgMatches, Args, Command};

use super::ChoiceFlags;
use crate::cli::extract::RequestFlags;
use crate::cli::output::OutputFlags;
use crate::crawl::Plan;

/// All that decides which records there are and what they hold. The pace, the limit and the engine may change.
pub fn of(plan: &Plan, matches: &ArgMatches) -> Vec<u8> {
    let flags = RequestFlags::augment_args(OutputFlags::augment_args(ChoiceFlags::augment_args(Command::new(""))));
    let given = matches.subcommand().map_or(matches, |(_, own)| own);
    let starts: Vec<_> = plan.starts.iter().map(url::Url::as_str).collect();
    let mut identity = format!("{starts:?} {:?}", plan.form.header()).into_bytes();
    for flag in flags.get_arguments() {
        for value in given.get_raw(flag.get_id().as_str()).into_iter().flatten() {
            identity.extend(format!("\0{}=", flag.get_id()).bytes());
            // A schema is known by what it says, and a pipe cannot be read twice.
            let content = (flag.get_id() == "schema" && Path::new(value).is_file()).then(|| std::fs::read(value));
            identity.extend(content.and_then(Result::ok).unwrap_or_else(|| value.as_encoded_bytes().to_vec()));
        }
    }
    identity
}
