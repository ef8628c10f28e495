//! Tries expressions on one page.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Place, Source};
use crate::dsl::{self, Expression, Item, List, Overrun, Scope, Type};
use crate::engine::{Analysis, Options};
use crate::pack::RuleSet;
use crate::page::Snapshot;

/// A page under the packs that apply to it, ready for any number of expressions.
pub struct Prompt<'a> {
    pub(crate) analysis: Analysis<'a>,
    set: &'a RuleSet,
}

impl<'a> Prompt<'a> {
    pub fn new(page: &'a Snapshot, set: &'a RuleSet) -> Self {
        Self { analysis: Analysis::new(page, set, &Options::default()), set }
    }

    pub fn tree(&self) -> &Snapshot {
        self.analysis.document().tree
    }

    /// What an expression gives, and its type. It may read the names of every pack that applies.
    pub fn value(&self, text: &str) -> Result<(List, Type), Diagnostic> {
        evaluate(&self.analysis, &mut self.set.names(&self.analysis.selection), text)
    }

    /// What an expression gives for the page, or with a node or some data as `it`. One that fails gives nothing.
    pub fn gives(&self, text: &str, it: Option<&Item>) -> List {
        match it {
            Some(it) => self.gives_each(text, std::slice::from_ref(it)).pop().unwrap_or_default(),
            None => self.value(text).map(|(value, _)| value).unwrap_or_default(),
        }
    }

    /// The same for each of several items of one type.
    pub fn gives_each(&self, text: &str, items: &[Item]) -> Vec<List> {
        let kind = items.first().map(|it| if it.json().is_some() { Type::Json } else { Type::Node });
        let expression = dsl::compile(text, kind, &mut self.set.names(&self.analysis.selection)).ok();
        items
            .iter()
            .map(|it| run(&self.analysis, expression.as_ref()?, Some(it)).ok())
            .map(Option::unwrap_or_default)
            .collect()
    }
}

/// What an expression that may read `names` gives on a page, and its type.
pub fn evaluate(analysis: &Analysis, names: &mut dyn Scope, text: &str) -> Result<(List, Type), Diagnostic> {
    let expression = dsl::compile(text, None, names).map_err(|fault| {
        let source = Arc::new(Source { name: "expression".into(), text: text.into() });
        Diagnostic::error(fault.message).at(Place::new(source, fault.span)).help(fault.help)
    })?;
    let value = run(analysis, &expression, None).map_err(|overrun| {
        Diagnostic::error(format!("the expression {overrun}"))
            .help("narrow it down before nesting `where` or `each`".to_owned())
    })?;
    Ok((value, expression.output))
}

fn run(analysis: &Analysis, expression: &Expression, it: Option<&Item>) -> Result<List, Overrun> {
    analysis.page.start_afresh();
    analysis.page.whole(|| analysis.evaluator().run(expression, it))
}
