//! Fills a JSON Schema from what the packs know of a page.
//!
//! `read` turns the schema into a `shape`. `page` gathers `facts` from the map's fields, `embedded` data and `labels`.
//! `lookup` finds those that a `name` means, `convert` gives one the wanted type, and `fill` walks the shape.

mod convert;
mod embedded;
mod facts;
mod fill;
mod labels;
mod lists;
mod lookup;
mod name;
mod page;
mod quantity;
mod read;
mod report;
mod shape;

use serde_json::Value;

use super::{ExtractError, Extraction};
use crate::render::PageAnalysis;

pub struct Schema(shape::Shape);

impl Schema {
    pub fn read(request: &Value) -> Result<Self, ExtractError> {
        read::shape(request).map(Self).map_err(ExtractError::Request)
    }

    pub fn fill(&self, page: &PageAnalysis) -> Extraction {
        fill::fill(&self.0, page)
    }

    pub fn paths(&self) -> Vec<String> {
        self.0.paths("")
    }
}
