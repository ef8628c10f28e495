//! Reads YAML into typed data. serde_yaml is archived upstream, so no other module names it.

pub mod outline;
pub(super) mod positions;
pub mod screen;

use std::sync::Arc;

use serde::de::DeserializeOwned;

use crate::diagnostic::{Diagnostic, Place, Source, did_you_mean};

pub fn read<T: DeserializeOwned>(source: &Arc<Source>) -> Result<T, Diagnostic> {
    serde_yaml::from_str(&source.text).map_err(|error| {
        let start = error.location().map_or(0, |location| location.index());
        let rest = source.text.get(start..).unwrap_or_default();
        let place = Place::new(source.clone(), start..start + rest.find([':', ',', '\n']).unwrap_or(rest.len()));
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        match cause.split_once("unknown field `") {
            Some((_, names)) => {
                let mut names = names.split('`').step_by(2);
                unknown_key(names.next().unwrap_or_default(), &names.collect::<Vec<_>>()).at(place)
            }
            None if error.location().is_some() && !cause.contains("invalid ") => syntax_fault(cause, place),
            None => Diagnostic::error(cause).at(place),
        }
    })
}

pub fn unknown_key(key: &str, known: &[&str]) -> Diagnostic {
    let help =
        did_you_mean(key, known.iter().copied()).unwrap_or_else(|| format!("the keys here: {}", known.join(", ")));
    Diagnostic::error(format!("unknown key `{key}`")).help(help)
}

/// A parser's complaint, with the two usual causes named: a tab, and an expression that YAML took for its own syntax.
fn syntax_fault(cause: &str, place: Place) -> Diagnostic {
    let text = &place.source.text;
    let line_start = text[..place.span.start].rfind('\n').map_or(0, |end| end + 1);
    // A parser may blame the value before the line that has the tab.
    let mut start = line_start;
    for line in text[line_start..].split_inclusive('\n').take(2) {
        if let Some(tab) = line.find(|c| c != ' ').filter(|&at| line[at..].starts_with('\t')) {
            return Diagnostic::error("a tab is used for indentation, which YAML forbids")
                .at(Place::new(place.source.clone(), start + tab..start + tab + 1))
                .help("indent with spaces".to_owned());
        }
        start += line.len();
    }
    let is_expression = text[line_start..].lines().next().is_some_and(|line| line.contains('('));
    let help = "an expression that holds `: ` or ` #`, or starts with a bracket or quote, needs double quotes or `>-`";
    Diagnostic::error(format!("bad YAML: {cause}")).help(is_expression.then(|| help.to_owned())).at(place)
}

/// For a file that holds secrets: a fault gives only its line.
#[cfg(feature = "browser")]
pub fn read_quietly<T: DeserializeOwned>(text: &str) -> Result<T, usize> {
    serde_yaml::from_str(text).map_err(|error| error.location().map_or(1, |location| location.line()))
}
