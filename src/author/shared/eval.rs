//! `rules eval`: tries expressions on one page.

use std::sync::Arc;

use super::show;
use crate::diagnostic::{Diagnostic, Place, Source};
use crate::dsl::{self, List, Type};
use crate::engine::{Analysis, Options};
use crate::pack::{Names, RuleSet};
use crate::page::Snapshot;

/// Each item's text is cut to this many characters.
const WIDTH: usize = 300;

/// A page under the packs that apply to it, ready for any number of expressions.
pub struct Prompt<'a> {
    pub(in crate::author) analysis: Analysis<'a>,
    set: &'a RuleSet,
}

impl<'a> Prompt<'a> {
    pub fn new(page: &'a Snapshot, set: &'a RuleSet) -> Self {
        Self { analysis: Analysis::new(page, set, &Options::default()), set }
    }

    /// What an expression gives, and its type. It may read the names of every pack that applies.
    pub fn value(&self, text: &str) -> Result<(List, Type), Diagnostic> {
        evaluate(&self.analysis, &mut self.set.names(&self.analysis.selection), text)
    }

    /// The first `most` items of an expression's value, one on each line, and then their number and type.
    pub fn answer(&self, text: &str, most: usize) -> Result<String, Diagnostic> {
        let (value, output) = self.value(text)?;
        let items = value.iter().take(most).map(|item| show::item(&self.analysis.page, item, WIDTH) + "\n");
        let total = match value.len() {
            0 => "nothing".to_owned(),
            all if all > most => format!("{most} of {all} items"),
            all => show::count(all, "item"),
        };
        Ok(format!("{}({total}, {output})", items.collect::<String>()))
    }
}

/// What an expression that may read `names` gives on a page, and its type.
pub(in crate::author) fn evaluate(
    analysis: &Analysis,
    names: &mut Names,
    text: &str,
) -> Result<(List, Type), Diagnostic> {
    let expression = dsl::compile(text, None, names).map_err(|fault| {
        let source = Arc::new(Source { name: "expression".into(), text: text.into() });
        Diagnostic::error(fault.message).at(Place::new(source, fault.span)).help(fault.help)
    })?;
    analysis.page.start_afresh();
    let value = analysis.page.whole(|| analysis.evaluator().run(&expression, None)).map_err(|overrun| {
        Diagnostic::error(format!("the expression {overrun}"))
            .help("narrow it down before nesting `where` or `each`".to_owned())
    })?;
    Ok((value, expression.output))
}
