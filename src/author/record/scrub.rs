//! Takes out of a page what must never leave the browser: form values, cookies and tokens.

use std::borrow::Cow;
use std::sync::Arc;

use super::rebuild::{Edit, is_code, rebuild};
use crate::pack::{RuleSet, Selection};
use crate::page::{NodeId, Snapshot};
use crate::text::secret_names::{self, Place};
use crate::text::{Language, Pair, Redaction, Term, split_identifier};

/// The packs' word list of further names to take out.
const SECRET_NAMES: &str = "hint_secret";
pub const REMOVED: &str = "removed";

struct Scrub(Arc<Language>);

pub fn scrub(page: &Snapshot, set: &RuleSet) -> Snapshot {
    let scrub = Scrub(set.language(&Selection::default()));
    let mut clean = rebuild(page, &scrub);
    if let Some(address) = page.url().and_then(|url| scrub.redact(url, &[Pair::InAddress]).parse().ok()) {
        clean.set_address(address);
    }
    clean
}

impl Scrub {
    fn is_secret(&self, name: &str) -> bool {
        let mut words = String::new();
        split_identifier(name, &mut words);
        secret_names::is_secret(name, Place::Recording)
            || self.0.lexicon.scan(words.trim_end()).contains(&Term::new(SECRET_NAMES))
    }

    fn redact<'t>(&self, text: &'t str, pairs: &[Pair]) -> Cow<'t, str> {
        Redaction { mask: REMOVED, is_secret: &|name, _| self.is_secret(name) }.of(text, pairs)
    }
}

/// Whether a field's `value` is what it holds, as opposed to its label or the name of a choice.
fn holds_entry(page: &Snapshot, node: NodeId) -> bool {
    let kind = page.attr(node, "type").unwrap_or_default().to_ascii_lowercase();
    matches!(page.tag(node), "input" | "textarea")
        && !matches!(&*kind, "submit" | "button" | "reset" | "image" | "checkbox" | "radio")
}

impl Edit for Scrub {
    fn drops(&self, page: &Snapshot, node: NodeId) -> bool {
        let is_editor = |holder| {
            page.tag(holder) == "textarea" || page.attr(holder, "contenteditable").is_some_and(|on| on != "false")
        };
        page.parent(node).is_some_and(is_editor)
    }

    fn attribute<'v>(&self, page: &Snapshot, node: NodeId, name: &str, value: &'v str) -> Option<Cow<'v, str>> {
        let is_named_secret = || {
            ["name", "http-equiv", "id"].iter().filter_map(|key| page.attr(node, key)).any(|own| self.is_secret(own))
        };
        match name {
            // Frameworks mirror what is typed into attributes of their own.
            _ if name.ends_with("value") && holds_entry(page, node) => None,
            "content" | "value" if is_named_secret() => None,
            _ if self.is_secret(name) => Some("".into()),
            _ => Some(self.redact(value, &[Pair::InCode, Pair::InAddress])),
        }
    }

    fn text<'t>(&self, page: &Snapshot, node: NodeId, text: &'t str) -> Cow<'t, str> {
        if is_code(page, node) { self.redact(text, &[Pair::InCode, Pair::InAddress]) } else { self.redact(text, &[]) }
    }
}
