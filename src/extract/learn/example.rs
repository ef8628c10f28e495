//! A page with the values that it is known to have.

use indexmap::IndexMap;
use serde_json::Value;

use super::search::Prompt;
use super::search::own::Own;
use crate::extract::ExtractError;
use crate::pack::RuleSet;
use crate::page::Snapshot;
use crate::render::PageAnalysis;
use crate::text::{Likeness, clip, tidy};

/// What people put between several values in one cell.
const SEPARATORS: [char; 6] = [',', ';', '|', '\n', '、', '，'];
/// So many characters of a text stand in a fault.
const SHOWN: usize = 80;

/// A page, and the right values on it.
pub struct Example<'a> {
    page: &'a Snapshot,
    set: &'a RuleSet,
    pub(super) columns: IndexMap<String, Vec<Given>>,
}

/// One field of one page or row.
#[derive(Clone)]
pub(super) struct Given {
    /// Empty if the page or the row lacks the field.
    pub texts: Vec<String>,
    pub is_list: bool,
    pub is_number: bool,
}

impl<'a> Example<'a> {
    /// `values` is an object. Each name has a value, or a list with a value for each of some rows of the page.
    ///
    /// Several values of one row are a list in that list. An empty text or null says that the field is not there.
    pub fn new(page: &'a PageAnalysis, values: &Value) -> Result<Self, ExtractError> {
        let entries = values.as_object().filter(|entries| !entries.is_empty()).ok_or_else(|| {
            ExtractError::Request(r#"examples are names with their values, as in {"name": "Teapot"}"#.to_owned())
        })?;
        let column = |(name, value): (&String, &Value)| {
            let rows = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            let rows = rows.iter().map(Given::new).collect::<Option<Vec<_>>>().filter(|rows| !rows.is_empty());
            match rows {
                _ if name.trim().is_empty() => Err("an example has no name".to_owned()),
                Some(rows) => Ok((name.trim().to_owned(), rows)),
                None => Err(format!("the example `{name}` must be a text, a number or a list of them")),
            }
        };
        let columns = entries.iter().map(column).collect::<Result<_, _>>().map_err(ExtractError::Request)?;
        Ok(Self { page: page.analysis.document().tree, set: &page.set, columns })
    }

    pub(super) fn prompt(&self) -> Prompt<'a> {
        Prompt::new(self.page, self.set)
    }

    pub(super) fn rows(&self) -> usize {
        self.columns.values().map(Vec::len).max().unwrap_or_default()
    }

    /// Takes the values that one name has as several of one field.
    pub(super) fn as_one_row(&self) -> Self {
        let joined = |rows: &Vec<Given>| match &rows[..] {
            [only] => only.clone(),
            _ => Given { texts: rows.iter().flat_map(|row| row.texts.clone()).collect(), is_list: true, ..rows[0] },
        };
        Self { columns: self.columns.iter().map(|(name, rows)| (name.clone(), vec![joined(rows)])).collect(), ..*self }
    }

    /// Its values, and for a page that is no list its slug.
    pub(super) fn own(&self) -> Own {
        let address = self.page.address().filter(|address| self.rows() == 1 && address.query().is_none());
        let slug = address.and_then(|address| address.path().split('/').rfind(|part| !part.is_empty()));
        Own::new(self.columns.values().flatten().flat_map(|given| &given.texts).map(String::as_str).chain(slug))
    }
}

impl Given {
    fn new(value: &Value) -> Option<Self> {
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let text = |value: &Value| match value {
            Value::Null => Some(String::new()),
            Value::String(text) => Some(text.clone()),
            Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
            Value::Array(_) | Value::Object(_) => None,
        };
        let mut texts: Vec<String> = values.iter().map(text).collect::<Option<_>>()?;
        texts.retain(|text| !tidy(text).is_empty());
        Some(Self { texts, is_list: value.is_array(), is_number: values.iter().all(Value::is_number) })
    }

    /// Its values, if it holds several.
    pub fn pieces(&self) -> Vec<&str> {
        let pieces = self.texts.iter().flat_map(|text| text.split(|c| !self.is_list && SEPARATORS.contains(&c)));
        pieces.filter(|piece| !tidy(piece).is_empty()).collect()
    }
}

pub(super) fn quoted(text: &str) -> String {
    Value::from(clip(&tidy(text), SHOWN)).to_string()
}

/// The fault of a value that a page does not have.
pub(super) fn not_found(name: &str, value: &str, prompt: &Prompt) -> String {
    let (document, tree, wanted) = (prompt.analysis.document(), prompt.tree(), Likeness::of(value));
    let texts = tree.ids().map(|node| document.text_of(node..tree.end(node).max(node + 1)));
    let texts = texts.filter(|text| !text.is_empty() && text.len() <= 2 * value.len() + SHOWN);
    let nearest = texts.map(|text| (wanted.to(&Likeness::of(text)), text)).reduce(|a, b| if b.0 > a.0 { b } else { a });
    let nearest = nearest.map(|(_, text)| format!("; the nearest text is {}", quoted(text))).unwrap_or_default();
    let page = tree.url().map_or("the page".to_owned(), |url| clip(url, 2 * SHOWN));
    format!("the example `{name}`, {}, is not on {page}{nearest}. Write it as the page shows it", quoted(value))
}
