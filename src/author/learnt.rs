//! Saves what was learnt from examples, as a pack or as expressions.

use std::path::Path;

use super::edit::{Draft, create_file, scalar};
use super::new;
use super::test::slug;
use crate::diagnostic::Diagnostic;
use crate::extract::Learnt;
use crate::pack::written::FORMAT;
use crate::pack::{PackError, RuleSet};

/// A site's pack, or for pages without an address one that knows them by their structure.
pub fn save_pack(learnt: &Learnt, host: Option<&str>, path: &Path, set: &RuleSet) -> Result<(), PackError> {
    if !crate::pack::files::is_pack(path) {
        let fault = Diagnostic::error(format!("{} would not be read as a pack", path.display()));
        return Err(fault.help("end its name in `.yaml`".to_owned()).into());
    }
    let name = slug(&path.file_stem().unwrap_or_default().to_string_lossy());
    let head = match host {
        Some(host) => new::site(host, set)?.text,
        None => format!("format: {FORMAT}\nplatform: {}\nwhen: {}\n", scalar(&name), scalar(learnt.when())),
    };
    let text = head + &yaml(&learnt.pack(&name.replace('-', "_")));
    Draft::new(path, text.clone()).over(set)?;
    Ok(save(path, &text)?)
}

pub fn save_expressions(learnt: &Learnt, path: &Path) -> Result<(), Diagnostic> {
    let is_json = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
    save(path, &if is_json { format!("{:#}\n", learnt.request()) } else { yaml(&learnt.request()) })
}

/// Mappings in block style, with no more quotes than an expression needs.
fn yaml(value: &serde_json::Value) -> String {
    let entry = |(key, value): (&String, &serde_json::Value)| match value.as_str() {
        Some(text) => format!("{}: {}\n", scalar(key), scalar(text)),
        None if value.is_object() => {
            yaml(value).lines().fold(format!("{}:\n", scalar(key)), |all, line| format!("{all}  {line}\n"))
        }
        None => format!("{}: {value}\n", scalar(key)),
    };
    value.as_object().into_iter().flatten().map(entry).collect()
}

/// A file that is there may hold rules that someone wrote, and is never replaced.
fn save(path: &Path, text: &str) -> Result<(), Diagnostic> {
    match std::fs::read(path) {
        Ok(earlier) if earlier == text.as_bytes() => Ok(()),
        Ok(earlier) if !earlier.is_empty() => {
            let fault = Diagnostic::error(format!("{} holds other rules, so nothing was written", path.display()));
            Err(fault.help("give another name, or remove that file".to_owned()))
        }
        Ok(_) => super::edit::replace_file(path, text.as_bytes()),
        Err(_) => create_file(path, text.as_bytes()),
    }
}
