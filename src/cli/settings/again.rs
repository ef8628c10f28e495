//! Reads the flags that were given, to give them to another process, which may start in another folder.

use std::ffi::OsStr;
use std::path::Path;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches};

use crate::cli::Failure;

pub fn source(flag: &Arg, matches: &ArgMatches) -> Option<ValueSource> {
    let id = flag.get_id().as_str();
    matches.try_contains_id(id).ok().and_then(|_| matches.value_source(id))
}

/// With paths made absolute, and a switch as `true` or `false`.
pub fn values(flag: &Arg, matches: &ArgMatches) -> Result<Vec<String>, Failure> {
    let id = flag.get_id().as_str();
    if !flag.get_action().takes_values() {
        return Ok(vec![matches.get_flag(id).to_string()]);
    }
    let from_anywhere = |value: &OsStr| {
        // A bare name is a program on the search path.
        let is_bare = value_name(flag) == Some("PATH") && Path::new(value).components().count() == 1;
        let path = std::path::absolute(value).ok().filter(|_| takes_path(flag) && !is_bare);
        text(path.as_ref().map_or(value, |path| path.as_os_str())).map(str::to_owned)
    };
    matches.get_raw(id).into_iter().flatten().map(from_anywhere).collect()
}

/// What [`values`] would be for a flag that is not given.
pub fn usual_values(flag: &Arg) -> Vec<String> {
    match flag.get_action().takes_values() {
        true => flag.get_default_values().iter().map(|value| value.to_string_lossy().into()).collect(),
        false => vec![false.to_string()],
    }
}

pub fn words(flag: &Arg, values: &[String]) -> Vec<String> {
    let name = flag.get_long().unwrap_or_default();
    match flag.get_action().takes_values() {
        true => values.iter().map(|value| format!("--{name}={value}")).collect(),
        false => values.iter().filter(|value| *value == "true").map(|_| format!("--{name}")).collect(),
    }
}

pub fn takes_path(flag: &Arg) -> bool {
    matches!(value_name(flag), Some("DIR" | "FILE" | "PATH"))
}

fn value_name(flag: &Arg) -> Option<&str> {
    Some(flag.get_value_names()?.first()?.as_str())
}

pub fn text(value: &OsStr) -> Result<&str, Failure> {
    let unfit = || Failure::Job(format!("{} is not UTF-8, so JSON cannot hold it; rename it", value.display()));
    value.to_str().ok_or_else(unfit)
}
