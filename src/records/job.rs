//! Reads one line of a list of pages: a job in JSON, or an address.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::text::{Decoded, clip, decode, has_known_suffix};

const FORM: &str =
    r#"write an address or a job on each line, as in {"id": 1, "url": "https://example.com/", "file": "page.html"}"#;

/// One line or row of a list.
pub struct Entry {
    pub line: usize,
    /// The job's own, if it has one.
    pub id: Option<Value>,
    /// The job, or what is wrong with it.
    pub job: Result<Job, String>,
}

/// The page that a job names. A saved one may come with its address.
pub enum Job {
    File(PathBuf, Option<String>),
    Html(String, Option<String>),
    Address(String),
}

impl Job {
    pub fn url(&self) -> Option<&str> {
        match self {
            Self::File(_, url) | Self::Html(_, url) => url.as_deref(),
            Self::Address(url) => Some(url),
        }
    }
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

pub fn read(number: usize, line: &[u8]) -> Entry {
    let Decoded { text, damage } = decode(line);
    let line = text.trim();
    let bare = line.strip_prefix('"').and_then(|line| line.strip_suffix('"')).unwrap_or(line);
    let value = address_in(bare).map_or_else(|| serde_json::from_str::<Value>(line), |url| Ok(json!({"url": url})));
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
    Entry { line: number, id, job }
}

/// The address that a text is. One that starts with its host is taken as https, unless a file has that name.
pub fn address_in(text: &str) -> Option<String> {
    let (start, rest) = text.split_at(text.find(['/', '?', '#']).unwrap_or(text.len()));
    let is_host = || {
        let is_name = start.chars().all(|c| c.is_alphanumeric() || matches!(c, '.' | '-'));
        is_name && has_known_suffix(&start.to_lowercase()) && !Path::new(text).exists()
    };
    match start.strip_suffix(':') {
        _ if text.contains(char::is_whitespace) => None,
        // A misspelt scheme is a fault to tell, and no heading to pass over.
        Some(scheme) => (scheme.chars().all(char::is_alphabetic) && rest.starts_with("//")).then(|| text.to_owned()),
        None => is_host().then(|| format!("https://{text}")),
    }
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
