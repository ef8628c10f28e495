//! Reads one line of a batch.

use std::path::PathBuf;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::text::{Decoded, clip, decode};

const FORM: &str = r#"write one job on each line, as in {"id": 1, "url": "https://example.com/", "file": "page.html"}"#;

/// The page that a job names. A saved one may come with its address.
pub enum Job {
    File(PathBuf, Option<String>),
    Html(String, Option<String>),
    Address(String),
}

/// To pass over a misspelt `file` would fetch the live site.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "id")]
    _id: Option<IgnoredAny>,
    url: Option<String>,
    file: Option<PathBuf>,
    html: Option<String>,
}

/// The job's own id if it has one, and the job or what is wrong with it.
pub fn read(number: usize, line: &[u8]) -> (Option<Value>, Result<Job, String>) {
    let Decoded { text, damage } = decode(line);
    let line = text.trim();
    let bare = line.strip_prefix('"').and_then(|line| line.strip_suffix('"')).unwrap_or(line);
    let value = if is_address(bare) { Ok(json!({"url": bare})) } else { serde_json::from_str::<Value>(line) };
    let id = value.as_ref().ok().and_then(|job| job.get("id")).filter(|id| !id.is_null()).cloned();
    let job = if let Some(damage) = damage {
        Err(format!("line {number} is not valid {}; save the jobs as UTF-8", damage.encoding.name()))
    } else if line.starts_with('[') {
        Err(format!("line {number} starts a JSON array; {FORM}"))
    } else if value.is_err() && line.contains('\r') {
        Err(format!("line {number} holds carriage returns; end each job with a line feed"))
    } else {
        value.and_then(Written::deserialize).map_err(|cause| no_job(number, &cause)).and_then(|job| job.page(number))
    };
    (id, job)
}

fn is_address(line: &str) -> bool {
    let has_scheme = |scheme: &str| line.get(..scheme.len()).is_some_and(|own| own.eq_ignore_ascii_case(scheme));
    (has_scheme("http://") || has_scheme("https://")) && !line.contains(char::is_whitespace)
}

fn no_job(number: usize, cause: &serde_json::Error) -> String {
    format!("line {number} is not a job ({}); {FORM}", clip(&cause.to_string().replace(" at line 1 ", " at "), 300))
}

impl Written {
    fn page(self, number: usize) -> Result<Job, String> {
        match (self.file, self.html, self.url.filter(|url| !url.is_empty())) {
            (Some(_), Some(_), _) => Err(format!("the job on line {number} has both `file` and `html`; give one")),
            (Some(file), None, url) => Ok(Job::File(file, url)),
            (None, Some(html), url) => Ok(Job::Html(html, url)),
            (None, None, Some(url)) => Ok(Job::Address(url)),
            (None, None, None) => Err(format!("the job on line {number} names no page; {FORM}")),
        }
    }
}
