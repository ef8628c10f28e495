//! The ways to say what is wanted, behind one type.

use std::sync::Arc;

use serde_json::Value;

use super::schema::Schema;
use super::{Expressions, ExtractError, Extraction, learn, tables};
use crate::render::PageAnalysis;

/// What to take from pages. It is checked once, and serves any number of them.
#[derive(Clone)]
pub struct Extractor(Arc<Way>);

enum Way {
    Schema(Schema),
    Expressions(Box<Expressions>),
    Tables,
}

impl Extractor {
    /// Reads a JSON Schema, expressions, a CSS schema of crawl4ai or a learnt pack, which are told apart by their shape.
    pub fn new(request: &Value) -> Result<Self, ExtractError> {
        if let Some(expressions) = learn::unpacked(request) {
            return Self::new(&expressions?);
        }
        Ok(match Expressions::read(request)? {
            Some(expressions) => expressions.into(),
            None => Self(Way::Schema(Schema::read(request)?).into()),
        })
    }

    /// Takes a page's data tables.
    pub fn tables() -> Self {
        Self(Way::Tables.into())
    }

    /// Whether it is [`Self::tables`].
    pub fn takes_tables(&self) -> bool {
        matches!(*self.0, Way::Tables)
    }

    /// Whether each value's source is the caller's own rule, and so is the same on every page.
    #[cfg(feature = "plans")]
    pub(crate) fn has_fixed_sources(&self) -> bool {
        matches!(*self.0, Way::Expressions(_))
    }

    /// Whether it says which kind of page it is for.
    #[cfg(feature = "crawl")]
    pub(crate) fn knows_its_pages(&self) -> bool {
        matches!(&*self.0, Way::Expressions(expressions) if expressions.has_condition())
    }

    /// The data of one page. A wall or an error page is refused, since its words would pass for data.
    pub fn extract(&self, page: &PageAnalysis) -> Result<Extraction, ExtractError> {
        if let Some(hindrance) = page.hindrance() {
            return Err(ExtractError::Page(hindrance.to_string()));
        }
        match &*self.0 {
            Way::Schema(schema) => Ok(schema.fill(page)),
            Way::Expressions(expressions) => expressions.run(page),
            Way::Tables => Ok(tables::extraction(page)),
        }
    }

    /// The path of each value that is asked for, in order, as `name` or `items.*.price`. Tables have none beforehand.
    pub fn paths(&self) -> Vec<String> {
        match &*self.0 {
            Way::Schema(schema) => schema.paths(),
            Way::Expressions(expressions) => expressions.paths(),
            Way::Tables => Vec::new(),
        }
    }
}

impl From<Expressions> for Extractor {
    fn from(expressions: Expressions) -> Self {
        Self(Way::Expressions(expressions.into()).into())
    }
}
