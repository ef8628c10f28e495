//! Reads folders of labelled pages: `labels.jsonl`, and a file in `pages/` for each of its lines.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::Request;
use crate::Snapshot;
use crate::diagnostic::Diagnostic;
use crate::pack::written::Test;

const LINE_FORM: &str =
    r#"write one page on each line, as in {"id": "1", "url": "https://example.com/", "type": "landing"}"#;
const EXTENSIONS: [&str; 3] = ["html.gz", "html", "mhtml"];

/// A folder of labelled pages, as `DIR` or `DIR=TYPE` names it.
#[derive(Debug, Clone)]
pub struct Folder {
    pub path: PathBuf,
    /// The type of the pages whose line gives none.
    pub page_type: Option<String>,
}

impl From<&str> for Folder {
    fn from(written: &str) -> Self {
        match written.rsplit_once('=').filter(|_| !Path::new(written).exists()) {
            Some((path, page_type)) => Self { path: path.into(), page_type: Some(page_type.into()) },
            None => Self { path: written.into(), page_type: None },
        }
    }
}

/// One page and what is true of it, in the data set's own words.
#[derive(Debug, Default)]
pub struct Labelled {
    /// The name of its folder. A test of the pack has none.
    pub folder: Option<String>,
    pub id: String,
    pub url: Option<String>,
    pub types: Vec<String>,
    pub forms: Vec<LabelledForm>,
    /// The main content.
    pub text: Option<String>,
    /// Snippets that must, and must not, be in the main content. They count where there is no `text`.
    pub with: Vec<String>,
    pub without: Vec<String>,
    file: PathBuf,
    html: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct LabelledForm {
    pub kind: Option<String>,
    /// Purposes by the field's `name`. `null` is none of the purposes that the data set knows.
    #[serde(default)]
    pub fields: IndexMap<String, Option<String>>,
}

#[derive(Deserialize)]
struct Line {
    id: Value,
    url: Option<String>,
    forms: Option<Vec<LabelledForm>>,
    text: Option<String>,
    #[serde(flatten)]
    rest: IndexMap<String, Value>,
}

impl Labelled {
    /// A test of the pack that expects a type. Its `page` is relative to `root`.
    pub fn of_test(index: usize, test: &Test, root: &Path) -> Option<Self> {
        Some(Self {
            id: test.page.clone().unwrap_or_else(|| format!("tests/{index}")),
            url: test.url.clone(),
            types: vec![test.expect.get("type")?.as_str()?.to_owned()],
            file: root.join(test.page.as_deref().unwrap_or_default()),
            html: test.html.clone(),
            ..Self::default()
        })
    }

    /// What groups pages for cross-validation: pages of one host share their templates.
    pub fn host(&self) -> String {
        let host = self.url.as_deref().and_then(|url| Some(url::Url::parse(url).ok()?.host_str()?.to_owned()));
        host.map_or_else(|| self.id.clone(), |host| host.trim_start_matches("www.").to_owned())
    }

    pub fn open(&self) -> Result<Snapshot, String> {
        let url = self.url.as_deref().filter(|url| !url.is_empty());
        let page = match &self.html {
            Some(html) => Snapshot::from_html(html, url).map_err(|cause| cause.to_string()),
            None => std::fs::read(&self.file)
                .map_err(|cause| format!("cannot read {}: {cause}", self.file.display()))
                .and_then(|bytes| Snapshot::from_bytes(&bytes, url).map_err(|cause| cause.to_string())),
        };
        page.map_err(|cause| format!("{}: {cause}", self.id))
    }
}

pub fn read(folder: &Folder, request: &Request) -> Result<Vec<Labelled>, Diagnostic> {
    let path = folder.path.join("labels.jsonl");
    let text = crate::text::read_text(&path).map_err(|cause| {
        Diagnostic::error(format!("cannot read {}: {cause}", path.display()))
            .help("a folder of labelled pages holds `labels.jsonl` and `pages/`".to_owned())
    })?;
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let page = |(line, number): (&str, usize)| {
        let line = serde_json::from_str(line).map_err(|cause| {
            let cause = cause.to_string().replace(" at line 1 ", " at ");
            Diagnostic::error(format!("{}:{number}: {cause}", path.display())).help(LINE_FORM.to_owned())
        })?;
        Ok(labelled(line, folder, request))
    };
    lines.step_by(request.every.get()).map(page).collect()
}

/// A label that is one text or a list of them.
fn texts(label: &Value) -> Option<Vec<String>> {
    match label {
        Value::String(only) => Some(vec![only.clone()]),
        Value::Array(all) => Some(all.iter().filter_map(Value::as_str).map(String::from).collect()),
        _ => None,
    }
}

fn labelled(line: Line, folder: &Folder, request: &Request) -> Labelled {
    let id = line.id.as_str().map_or_else(|| line.id.to_string(), String::from);
    let types = request.type_key.iter().find_map(|key| line.rest.get(key)).and_then(texts);
    let snippets = |key: &str| line.rest.get(key).and_then(texts).unwrap_or_default();
    let [usual, others @ ..] = EXTENSIONS.map(|extension| folder.path.join("pages").join(format!("{id}.{extension}")));
    let name = folder.path.file_name().unwrap_or(folder.path.as_os_str());
    Labelled {
        folder: Some(name.to_string_lossy().into_owned()),
        id,
        url: line.url,
        types: types.unwrap_or_else(|| folder.page_type.iter().cloned().collect()),
        with: request.with_key.iter().flat_map(|key| snippets(key)).collect(),
        without: snippets("without"),
        forms: line.forms.unwrap_or_default(),
        text: line.text.filter(|text| !text.trim().is_empty()),
        file: others.into_iter().find(|other| !usual.exists() && other.exists()).unwrap_or(usual),
        html: None,
    }
}
