//! All that a session was given in confidence. Its tabs share it, since a form may open its answer in a new one.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex};

use regex::Regex;

use super::confidence::{Confidence, Parameter};
use crate::browser::lock;
use crate::page::{Handle, MASK, Snapshot, WRITTEN_HREF};
use crate::text::replace_places;

/// Stands for a value where only ASCII will do.
pub const BLANK: &str = "***";
const REMEMBERED: usize = 128;
const ADDRESS_ATTRIBUTES: [&str; 6] = ["href", WRITTEN_HREF, "src", "action", "formaction", "cite"];
/// These say how a page works, and are never shown.
const WORKING_ATTRIBUTES: [&str; 8] = ["id", "class", "name", "type", "for", "role", "style", "autocomplete"];

/// How a value came to be known.
#[derive(Clone, Copy, PartialEq)]
pub enum Learnt {
    /// `is_new` says that the page did not show it before.
    Typed { is_new: bool },
    /// A field made it of what was typed, or it is a card's number.
    Derived,
    /// A private field holds it. It may be the page's own text, so it is kept only out of addresses.
    Held,
}

struct Known {
    confidence: Confidence,
    field: Handle,
    learnt: Learnt,
}

#[derive(Clone, Default)]
pub struct Confidences(Arc<Mutex<VecDeque<Known>>>);

impl Confidences {
    pub fn is_empty(&self) -> bool {
        lock(&self.0).is_empty()
    }

    pub fn texts(&self) -> Vec<String> {
        lock(&self.0).iter().map(|known| known.confidence.text().to_owned()).collect()
    }

    pub(super) fn learn(&self, text: &str, field: Handle, learnt: Learnt, make: impl FnOnce() -> Confidence) {
        let mut all = lock(&self.0);
        let is_known = |known: &Known| {
            known.field == field
                && known.confidence.is(text)
                && (known.learnt != Learnt::Held || learnt == Learnt::Held)
        };
        if text.trim().is_empty() || text.contains(MASK) || all.iter().any(is_known) {
            return;
        }
        // A field that is filled key by key holds each start of its value in turn.
        all.retain(|known| known.field != field || matches!(known.learnt, Learnt::Typed { .. }));
        if all.len() == REMEMBERED {
            // A page's own fields must not crowd out what was typed.
            let unasked = all.iter().rposition(|known| !matches!(known.learnt, Learnt::Typed { .. }));
            all.remove(unasked.unwrap_or(REMEMBERED - 1));
        }
        all.push_front(Known { confidence: make(), field, learnt });
    }

    /// Where a text repeats a value. It is the text of a page with these documents.
    fn places(&self, text: &str, documents: &HashSet<u32>) -> Vec<Range<usize>> {
        let all = lock(&self.0);
        let places = all.iter().filter(|known| known.learnt != Learnt::Held).flat_map(|known| {
            let is_new = known.learnt == Learnt::Typed { is_new: true } && documents.contains(&known.field.document);
            known.confidence.mentions(text, is_new)
        });
        places.collect()
    }

    pub(super) fn conceal_text(&self, text: &str) -> String {
        replace_places(text, self.places(text, &HashSet::new()), MASK)
    }

    /// A form that is sent by GET puts its fields in the next address, and a script may put them anywhere in it.
    pub fn conceal_address(&self, address: &str, mask: &str) -> String {
        static ORIGIN: LazyLock<Regex> =
            LazyLock::new(|| Regex::new("^(?:[a-zA-Z][a-zA-Z0-9+.-]*:)?//[^/?#]*").expect("the pattern is valid"));
        let all = lock(&self.0);
        if all.is_empty() {
            return address.into();
        }
        let (origin, rest) = address.split_at(ORIGIN.find(address).map_or(0, |origin| origin.end()));
        let rest = replace_places(rest, all.iter().flat_map(|known| known.confidence.echoes(rest)).collect(), mask);
        let (path, query) = rest.split_at(rest.find(['?', '#']).unwrap_or(rest.len()));
        let is_private = |name: &str, value: &str, is_in_query: bool| {
            let parameter = Parameter::new(name, value);
            all.iter().any(|known| known.confidence.is_in(&parameter, is_in_query && known.learnt != Learnt::Held))
        };
        let path: Vec<_> = path.split('/').map(|part| if is_private("", part, false) { mask } else { part }).collect();
        let mut concealed = format!("{origin}{}", path.join("/"));
        for piece in query.split_inclusive(['?', '&', '#']) {
            let pair = piece.trim_end_matches(['?', '&', '#']);
            let (name, value) = pair.split_once('=').unwrap_or(("", pair));
            let shown = if is_private(name, value, true) { mask } else { value };
            concealed.extend([&pair[..pair.len() - value.len()], shown, &piece[pair.len()..]]);
        }
        concealed
    }

    /// Masks the values in a page's texts, attributes and fields.
    pub(super) fn conceal_page(&self, page: &mut Snapshot) {
        let mut documents = HashSet::new();
        for node in page.ids() {
            let Some(live) = page.live(node) else { continue };
            documents.insert(live.handle.document);
            let changed = live.state.value.as_deref().and_then(|value| unless_same(value, self.conceal_text(value)));
            changed.into_iter().for_each(|value| page.set_value(node, &value));
        }
        let places = self.places(&page.joined_text(), &documents);
        page.replace_in_text(places, |_, is_start| if is_start { MASK.into() } else { String::new() });
        page.rewrite_attributes(|_, name, value| match name {
            _ if WORKING_ATTRIBUTES.contains(&name) || value.starts_with("data:") => None,
            _ if ADDRESS_ATTRIBUTES.contains(&name) => unless_same(value, self.conceal_address(value, BLANK)),
            _ => unless_same(value, self.conceal_text(value)),
        });
    }
}

fn unless_same(old: &str, new: String) -> Option<String> {
    (old != new).then_some(new)
}
