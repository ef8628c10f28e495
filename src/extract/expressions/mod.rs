//! Reads a page by a caller's own expressions.

use serde_json::Value;

use super::{ExtractError, Extraction};
use crate::render::PageAnalysis;

pub struct Expressions;

impl Expressions {
    /// Nothing, if the request has the shape of neither expressions nor a CSS schema.
    pub fn read(_: &Value) -> Result<Option<Self>, ExtractError> {
        Ok(None)
    }

    pub fn run(&self, _: &PageAnalysis) -> Result<Extraction, ExtractError> {
        todo!()
    }

    pub fn paths(&self) -> Vec<String> {
        todo!()
    }
}
