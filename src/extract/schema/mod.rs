//! Fills a JSON Schema from what the packs know of a page.

use serde_json::Value;

use super::{ExtractError, Extraction};
use crate::render::PageAnalysis;

pub struct Schema;

impl Schema {
    pub fn read(_: &Value) -> Result<Self, ExtractError> {
        todo!()
    }

    pub fn fill(&self, _: &PageAnalysis) -> Extraction {
        todo!()
    }

    pub fn paths(&self) -> Vec<String> {
        todo!()
    }
}
