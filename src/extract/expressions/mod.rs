//! Reads a page by a caller's own expressions, or by a CSS schema of crawl4ai.
//!
//! Both are read into a `shape`, which `walk` fills. `written` and `rule` know expressions, and `css` knows the schemas.

mod css;
mod rule;
mod shape;
mod walk;
mod written;

use std::sync::{Arc, Mutex, PoisonError, Weak};

use serde_json::Value;

use super::{ExtractError, Extraction};
use crate::pack::{RuleSet, Selection};
use crate::render::PageAnalysis;
use rule::{Compiler, Rule};
use shape::Shape;

pub struct Expressions(Form);

enum Form {
    Rules(Shape<Rule>),
    /// Expressions that use what packs define, and so compile only once it is known which packs apply.
    Unbound {
        request: Value,
        paths: Vec<String>,
        latest: Mutex<Option<Bound>>,
    },
    Css(Shape<css::Reading>),
}

/// Expressions as they compile under one choice of packs.
struct Bound {
    set: Weak<RuleSet>,
    selection: Selection,
    shape: Arc<Shape<Rule>>,
}

impl Expressions {
    /// Nothing, if the request has the shape of neither expressions nor a CSS schema.
    pub fn read(request: &Value) -> Result<Option<Self>, ExtractError> {
        if css::is_meant(request) {
            return Ok(Some(Self(Form::Css(css::read(request)?))));
        } else if !written::is_meant(request) {
            return Ok(None);
        }
        let mut compiler = Compiler::without_packs();
        let shape = written::read(request, &mut compiler)?;
        Ok(Some(Self(match compiler.needs_packs() {
            true => Form::Unbound { request: request.clone(), paths: shape.paths(), latest: Mutex::default() },
            false => Form::Rules(shape),
        })))
    }

    pub fn run(&self, page: &PageAnalysis) -> Result<Extraction, ExtractError> {
        let analysis = &page.analysis;
        match &self.0 {
            Form::Rules(shape) => walk::fill(shape, analysis),
            Form::Unbound { request, latest, .. } => walk::fill(&*bind(request, latest, page)?, analysis),
            Form::Css(shape) => walk::fill(shape, analysis),
        }
    }

    #[cfg(feature = "crawl")]
    pub fn has_condition(&self) -> bool {
        match &self.0 {
            Form::Rules(shape) => shape.when.is_some(),
            Form::Unbound { request, .. } => request["when"].is_string(),
            Form::Css(_) => false,
        }
    }

    pub fn paths(&self) -> Vec<String> {
        match &self.0 {
            Form::Rules(shape) => shape.paths(),
            Form::Unbound { paths, .. } => paths.clone(),
            Form::Css(shape) => shape.paths(),
        }
    }
}

/// The pages of a crawl mostly have the same packs as the one before.
fn bind(request: &Value, latest: &Mutex<Option<Bound>>, page: &PageAnalysis) -> Result<Arc<Shape<Rule>>, ExtractError> {
    let (set, selection) = (Arc::downgrade(&page.set), &page.analysis.selection);
    let mut latest = latest.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(bound) = latest.as_ref().filter(|bound| bound.set.ptr_eq(&set) && bound.selection == *selection) {
        return Ok(bound.shape.clone());
    }
    let shape = Arc::new(written::read(request, &mut Compiler::under(&page.set, selection))?);
    *latest = Some(Bound { set, selection: selection.clone(), shape: shape.clone() });
    Ok(shape)
}
