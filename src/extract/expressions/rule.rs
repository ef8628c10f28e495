//! Compiles and runs one of a caller's expressions.

use std::sync::Arc;

use super::walk::Reader;
use crate::diagnostic::did_you_mean;
use crate::dsl::{self, Expression, Fault, Item, List, Overrun, Pattern, Scope, Type};
use crate::engine::Analysis;
use crate::pack::{Names, RuleSet, Selection, Unit};
use crate::page::Selector;

pub struct Rule {
    text: String,
    /// Absent while it waits for the packs.
    expression: Option<Expression>,
}

/// What `it` is.
#[derive(Clone, Copy, PartialEq)]
pub enum Hand {
    Empty,
    Of(Type),
    /// Only the packs can tell.
    Unknown,
}

pub struct Compiler<'s> {
    names: Names,
    packs: Option<(&'s RuleSet, &'s Selection)>,
    /// How often an expression has used what only packs define.
    needs: usize,
}

impl<'s> Compiler<'s> {
    /// Checks each expression up to the first name that a pack would define.
    pub fn without_packs() -> Self {
        Self { names: Names::default(), packs: None, needs: 0 }
    }

    pub fn under(set: &'s RuleSet, selection: &'s Selection) -> Self {
        Self { names: set.names(selection), packs: Some((set, selection)), needs: 0 }
    }

    pub fn needs_packs(&self) -> bool {
        self.needs > 0
    }

    pub fn compile(&mut self, written: &str, it: Hand) -> Result<Rule, String> {
        let text = spelled_out(written.trim(), it)?;
        let needs = self.needs;
        let expression = match it {
            Hand::Unknown => Ok(None),
            Hand::Empty => dsl::compile(&text, None, self).map(Some),
            Hand::Of(item) => dsl::compile(&text, Some(item), self).map(Some),
        };
        let expression = match expression {
            Ok(Some(expression)) => self.check(&expression, &text).map(|()| Some(expression)),
            Err(_) if self.needs > needs => Ok(None),
            Err(fault) if it == Hand::Empty && &text[fault.span.clone()] == "it" => Err(fault
                .help("`it` is the item of `each`; without one, start from the page, as in `css('h1')`".to_owned())),
            other => other,
        };
        Ok(Rule { expression: expression.map_err(|fault| worded(&fault, &text))?, text })
    }

    /// Refuses what compiles, but could only give nothing or nonsense.
    fn check(&mut self, expression: &Expression, text: &str) -> Result<(), Fault> {
        if expression.output == Type::Ref {
            let fault = Fault::new("a ref has a meaning only in a map", 0..text.len());
            return Err(fault.help("take the control's `.name()` or `.link()`".to_owned()));
        } else if let Some((_, span)) = expression.uses.selectors.iter().find(|(css, _)| css.contains(":scope")) {
            let fault = Fault::new("a selector is matched against the whole page, so it has no `:scope`", span.clone());
            return Err(fault.help("for a child, write `it.children().is('li')`".to_owned()));
        }
        let Some((set, selection)) = self.packs else {
            self.needs += expression.uses.terms.len();
            return Ok(());
        };
        let known =
            || set.units(selection).chain(set.all_units()).flat_map(Unit::written).flat_map(|pack| pack.words.keys());
        let Some((term, span)) = expression.uses.terms.iter().find(|(term, _)| !known().any(|own| own == term)) else {
            return Ok(());
        };
        let help = did_you_mean(term, known().map(String::as_str))
            .unwrap_or_else(|| "to look for a text of your own, use `.mentions('text')`".into());
        Err(Fault::new(format!("no pack has a list of words called `{term}`"), span.clone()).help(help))
    }
}

impl Scope for Compiler<'_> {
    fn variable(&mut self, name: &str) -> Result<(Arc<str>, Type), Fault> {
        self.names.variable(name).inspect_err(|_| self.needs += usize::from(self.packs.is_none()))
    }

    fn pattern(&mut self, text: &str) -> Result<Pattern, String> {
        self.names.pattern(text)
    }
}

/// An expression as it is, and a bare CSS selector, or a path in a JSON item, as the expression that it stands for.
fn spelled_out(text: &str, it: Hand) -> Result<String, String> {
    let Err(fault) = dsl::check_syntax(text) else { return Ok(text.to_owned()) };
    let css = if it == Hand::Empty { "css" } else { "it.css" };
    // A chain that lacks its brackets reads as a selector too.
    let is_chain = text.starts_with("it.") || text.starts_with("outer.");
    let quote = ['\'', '"'].into_iter().find(|&quote| !text.contains(quote));
    let is_path = it == Hand::Of(Type::Json) && text.chars().all(|c| c.is_alphanumeric() || "._-@*".contains(c));
    match quote.filter(|_| !is_chain && (is_path || Selector::parse(text).is_ok())) {
        Some(_) if is_path => Ok(format!("it.get('{text}')")),
        Some(quote) => Ok(format!("{css}({quote}{text}{quote})")),
        None if fault.help.is_some() => Err(worded(&fault, text)),
        None => {
            let help = format!("write a CSS selector alone, or an expression such as `{css}('a').attr('title')`");
            Err(worded(&fault.help(help), text))
        }
    }
}

fn worded(fault: &Fault, text: &str) -> String {
    let column = text[..text.floor_char_boundary(fault.span.start)].chars().count() + 1;
    let help = fault.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
    format!("{}, at character {column} of `{}`{help}", fault.message, crate::text::clip(text, 200))
}

impl Rule {
    pub fn gives(&self) -> Hand {
        self.expression.as_ref().map_or(Hand::Unknown, |expression| Hand::Of(expression.output))
    }

    fn overran(&self, overrun: Overrun) -> String {
        format!("`{}` {overrun}; narrow it down, or search from `it`", self.text)
    }
}

impl Reader for Rule {
    type Memory = ();

    fn read(&self, analysis: &Analysis, (): &mut (), it: Option<&Item>) -> Result<List, String> {
        let run = || self.expression.as_ref().map(|expression| analysis.evaluator().run(expression, it));
        analysis.page.whole(run).map(Option::unwrap_or_default).map_err(|overrun| self.overran(overrun))
    }

    fn source(&self) -> &str {
        &self.text
    }

    /// A search of the page that finds something in the items was surely meant for each of them.
    fn is_page_wide(&self, analysis: &Analysis, items: &List) -> Result<bool, String> {
        let Some(expression) = &self.expression else { return Ok(false) };
        let searches = analysis.page.whole(|| analysis.evaluator().page_searches(expression));
        let (is_in_item, mut is_page_wide) = (items.cover(analysis.document().tree), false);
        for (function, found) in searches.map_err(|overrun| self.overran(overrun))? {
            let form = match found.first() {
                Some(Item::Node(_)) if found.nodes().any(&is_in_item) => function.map_or_else(
                    || "`.within(it)` after the search".into(),
                    |function| format!("`it.{function}(…)`, or `it` for the item itself"),
                ),
                Some(Item::Json(_)) if items.len() > 1 && found.contains(&items[0]) => "`it.get('name')`".into(),
                first => {
                    is_page_wide |= matches!(first, Some(Item::Node(_) | Item::Json(_)));
                    continue;
                }
            };
            let text = &self.text;
            return Err(format!(
                "`{text}` searches the whole page, so every item would get the first one's value; write {form}"
            ));
        }
        Ok(is_page_wide)
    }
}
