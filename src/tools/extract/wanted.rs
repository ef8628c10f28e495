//! What a caller of the tool or of the route asks to have extracted.

use serde_json::Value;

use crate::extract::learn::{Example, Learnt};
use crate::extract::{ExtractError, Extraction, Extractor};
use crate::render::PageAnalysis;

pub enum Wanted {
    Ready(Extractor),
    /// Names with their values on the page itself.
    Examples(Value),
}

impl Wanted {
    pub fn new(schema: Option<Value>, examples: Option<Value>, tables: bool) -> Result<Self, String> {
        match (object("schema", schema)?, object("examples", examples)?, tables) {
            (Some(schema), None, false) => Extractor::new(&schema).map(Self::Ready).map_err(|cause| cause.to_string()),
            (None, Some(examples), false) => Ok(Self::Examples(examples)),
            (None, None, true) => Ok(Self::Ready(Extractor::tables())),
            _ => Err("give exactly one of `schema`, `examples` and `tables`".into()),
        }
    }

    pub fn extract(&self, page: &PageAnalysis) -> Result<Extraction, ExtractError> {
        match self {
            Self::Ready(extractor) => extractor.extract(page),
            Self::Examples(values) => {
                let request = Learnt::new(&[Example::new(page, values)?])?.request();
                let mut extraction = Extractor::new(&request)?.extract(page)?;
                extraction.notes.push(format!("for the site's other pages, give this as `schema`: {request}"));
                Ok(extraction)
            }
        }
    }
}

/// An object may come as its JSON in a string. Models that must fill in every argument send an empty one for none.
fn object(name: &str, given: Option<Value>) -> Result<Option<Value>, String> {
    let value = match given {
        Some(Value::String(text)) if text.trim().is_empty() => None,
        Some(Value::String(text)) => {
            Some(serde_json::from_str(&text).map_err(|cause| format!("`{name}` is no JSON: {cause}"))?)
        }
        given => given,
    };
    Ok(value.filter(|value| !value.is_null() && value.as_object().is_none_or(|members| !members.is_empty())))
}
