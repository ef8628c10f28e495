//! Takes out of a page what must never leave the browser: form values, cookies and tokens.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use regex::{Captures, Regex};

use super::rebuild::{Edit, is_code, rebuild};
use crate::pack::{RuleSet, Selection};
use crate::page::{NodeId, Snapshot};
use crate::text::secret_names::{self, Place};
use crate::text::{Language, Term, split_identifier};

/// The packs' word list of further names to take out.
const SECRET_NAMES: &str = "hint_secret";
pub const REMOVED: &str = "removed";

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// A name with a quoted value, in code or in JSON, whose quotes may be escaped.
static IN_CODE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"([A-Za-z_][A-Za-z0-9_-]*)\\*["']?\]? *[:=,] *\\*["']((?:[^"'\\\n]|\\[/u])+)"#));
/// A parameter of an address or of a cookie.
static IN_ADDRESS: LazyLock<Regex> = LazyLock::new(|| pattern(r#"[?&;#]([A-Za-z_][A-Za-z0-9_.-]*)=([^&;#"'\\ \n]+)"#));
/// A JSON Web Token, and the user and password of an address, whatever they are called.
static BY_SHAPE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"eyJ[A-Za-z0-9_-]{5,}\.[A-Za-z0-9_-]{5,}\.[A-Za-z0-9_-]*|(://)[^/@"' \n]+:[^/@"' \n]+@"#)
});

struct Scrub(Arc<Language>);

pub fn scrub(page: &Snapshot, set: &RuleSet) -> Snapshot {
    let scrub = Scrub(set.language(&Selection::default()));
    let mut clean = rebuild(page, &scrub);
    if let Some(address) = page.url().and_then(|url| scrub.redact(url, &[&IN_ADDRESS]).parse().ok()) {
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

    fn redact<'t>(&self, text: &'t str, pairs: &[&Regex]) -> Cow<'t, str> {
        let mut text =
            BY_SHAPE.replace_all(text, |found: &Captures| if found.get(1).is_some() { "://" } else { REMOVED });
        for pair in pairs {
            if let Some(redacted) = self.redact_pairs(&text, pair) {
                text = redacted.into();
            }
        }
        text
    }

    fn redact_pairs(&self, text: &str, pair: &Regex) -> Option<String> {
        let (mut redacted, mut copied, mut at) = (String::new(), 0, 0);
        while let Some([name, value]) =
            pair.captures_at(text, at).and_then(|found| Some([found.get(1)?, found.get(2)?]))
        {
            // What looked like a harmless name's value may be the next name, or hold an address with parameters.
            at = value.start();
            if self.is_secret(name.as_str())
                && !text[value.end()..].trim_start_matches(['\\', '"', '\'']).starts_with(':')
            {
                redacted.extend([&text[copied..value.start()], REMOVED]);
                (copied, at) = (value.end(), value.end());
            }
        }
        (copied > 0).then(|| redacted + &text[copied..])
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
            _ => Some(self.redact(value, &[&IN_CODE, &IN_ADDRESS])),
        }
    }

    fn text<'t>(&self, page: &Snapshot, node: NodeId, text: &'t str) -> Cow<'t, str> {
        if is_code(page, node) { self.redact(text, &[&IN_CODE, &IN_ADDRESS]) } else { self.redact(text, &[]) }
    }
}
