//! Keeps credentials out of what a caller reads from a page's markup.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::page::{MASK, NodeId, Snapshot, is_private};
use crate::text::secret_names::{self, Place};
use crate::text::{Pair, Redaction, keys_in};

/// What is shorter is a setting or a word, whatever its name.
const SHORTEST_TOKEN: usize = 8;

/// Whether an element's value is a password, a card or a token, by its type or its name.
pub fn is_confidential(page: &Snapshot, node: NodeId) -> bool {
    let mut names = ["name", "id"].into_iter().filter_map(|name| page.attr(node, name));
    is_private(page, node, "") || names.any(|name| secret_names::is_secret(name, Place::Data))
}

/// Masks the values of such elements, all that the `private` fields hold, and the tokens in scripts and attributes.
pub fn mask_values(page: &mut Snapshot, private: impl Iterator<Item = NodeId>) {
    let mut masked: FxHashSet<NodeId> = private.collect();
    for &field in &masked {
        if page.live(field).is_some_and(|live| live.state.value.as_ref().is_some_and(|value| !value.is_empty())) {
            page.set_value(field, MASK);
        }
        page.descendants(field).for_each(|inner| page.set_text(inner, MASK));
    }
    let with_value = ["value", "content"].into_iter().flat_map(|name| page.index().with_attribute(name));
    masked.extend(with_value.copied().filter(|&node| is_confidential(page, node)));
    page.rewrite_attributes(|node, name, value| {
        let is_value = matches!(name, "value" | "content" | "aria-valuetext" | "aria-valuenow") && !value.is_empty();
        match is_value && masked.contains(&node) || is_token(name, value) {
            true => Some(MASK.into()),
            false => without_tokens(value),
        }
    });
    // JSON-LD is published for anyone to read.
    let is_code = |&&script: &&NodeId| page.attr(script, "type").is_none_or(|kind| !kind.contains("ld+json"));
    let texts = page.index().with_tag("script").iter().filter(is_code).flat_map(|&script| page.descendants(script));
    let changes: Vec<_> = texts.filter_map(|node| Some((node, without_tokens(page.own_text(node)?)?))).collect();
    changes.into_iter().for_each(|(node, text)| page.set_text(node, &text));
}

fn is_token(name: &str, value: &str) -> bool {
    value.len() >= SHORTEST_TOKEN && !value.contains(' ') && secret_names::is_secret(name, Place::Data)
}

/// Nothing, if it has none.
fn without_tokens(code: &str) -> Option<String> {
    let mut clean = Redaction { mask: MASK, is_secret: &is_token }.of(code, &[Pair::InCode, Pair::InAddress]);
    keys_in(&clean).into_iter().rev().for_each(|key| clean.to_mut().replace_range(key, MASK));
    if let Cow::Owned(clean) = clean { Some(clean) } else { None }
}
