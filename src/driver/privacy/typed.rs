//! Keeps what was typed in confidence from coming back: out of snapshots, addresses and screenshots.

use std::collections::{HashMap, VecDeque};

use super::confidence::{Confidence, Source, TELLING_CHARS, UNIQUE_CHARS};
use super::confidences::{BLANK, Confidences, Learnt};
use super::secrets::Secrets;
use super::spelling::spellings;
use crate::page::{Handle, MASK, NodeId, Snapshot, is_password, is_private};
use crate::text::{cards_in, is_card_number, keys_in};

const REMEMBERED_FIELDS: usize = 128;

struct Typed {
    /// Absent if only the text was private, so that the field may show the next one.
    field: Option<Handle>,
    /// Absent for a secret, which [`Secrets`] knows.
    text: Option<String>,
}

/// What one tab has been told in confidence.
#[derive(Default)]
pub struct Privacy {
    confidences: Confidences,
    typed: VecDeque<Typed>,
    /// The fields of the latest snapshot that HTML or the packs call private.
    private_fields: HashMap<Handle, Source>,
    /// In the latest snapshot, a field holds a secret.
    holds_secret: bool,
    /// In the latest snapshot, a secret can be read on the screen.
    shows_secret: bool,
}

impl Privacy {
    /// For a tab of the session that has these confidences.
    pub fn sharing(confidences: Confidences) -> Self {
        Self { confidences, ..Self::default() }
    }

    /// Notes the controls of a snapshot, each with its label and whether the packs call it private.
    pub fn note_controls<'a>(&mut self, page: &Snapshot, controls: impl Iterator<Item = (NodeId, &'a str, bool)>) {
        self.private_fields.clear();
        for (node, label, _) in controls.filter(|&(node, _, is_named)| is_named || is_private(page, node, "")) {
            let Some(live) = page.live(node) else { continue };
            let source = Source { label: label.into(), ..unlabelled(page, node) };
            let value = live.state.value.as_deref().unwrap_or_default();
            self.confidences.learn(value, live.handle, Learnt::Held, || Confidence::new(value, &source));
            self.private_fields.insert(live.handle, source);
        }
    }

    /// Notes text that is about to go into a field: all of it if the field is private, or else its cards and keys.
    pub fn note_typing(&mut self, page: &Snapshot, node: NodeId, text: &str) {
        let field = page.live(node).map(|live| live.handle).unwrap_or_default();
        self.typed.retain(|typed| typed.field != Some(field) || typed.text.is_some());
        // "Show password" makes it a plain text field.
        let is_private_field = self.private_fields.contains_key(&field)
            || is_private(page, node, "")
            || self.typed.iter().any(|typed| typed.field == Some(field));
        let values = match is_private_field || is_card_number(text) {
            true => vec![text],
            false => [cards_in(text), keys_in(text)].concat().into_iter().map(|place| &text[place]).collect(),
        };
        let source = self.source(page, node, field);
        for value in values.into_iter().take(REMEMBERED_FIELDS) {
            self.remember(is_private_field.then_some(field), Some(value));
            if !Secrets::are_named_in(value) {
                let is_new = value.len() < UNIQUE_CHARS && !page.joined_text().contains(value);
                self.confidences.learn(value, field, Learnt::Typed { is_new }, || Confidence::new(value, &source));
            }
        }
    }

    pub fn note_secret(&mut self, field: Handle) {
        self.remember(Some(field), None);
    }

    fn remember(&mut self, field: Option<Handle>, text: Option<&str>) {
        self.typed.truncate(REMEMBERED_FIELDS - 1);
        self.typed.push_front(Typed { field, text: text.map(String::from) });
    }

    fn source(&self, page: &Snapshot, node: NodeId, field: Handle) -> Source {
        self.private_fields.get(&field).cloned().unwrap_or_else(|| unlabelled(page, node))
    }

    fn was_typed(&self, text: &str) -> bool {
        text.len() >= TELLING_CHARS && self.typed.iter().any(|typed| typed.text.as_deref() == Some(text))
    }

    /// Masks what was typed in confidence, where a page has stored it.
    pub fn conceal_typed(&self, stored: String) -> String {
        if self.was_typed(&stored) {
            return MASK.into();
        }
        let texts = self.typed.iter().filter_map(|typed| typed.text.as_deref());
        let spellings = texts.filter(|text| text.len() >= UNIQUE_CHARS).flat_map(spellings);
        self.conceal_text(&spellings.fold(stored, |stored, spelling| stored.replace(&spelling, MASK)))
    }

    /// Masks what was typed in confidence, where a title or a message repeats it.
    pub fn conceal_text(&self, text: &str) -> String {
        self.confidences.conceal_text(text)
    }

    /// A text of a page, without secrets and what was typed in confidence. It must not have been cut yet.
    pub fn conceal_all(&self, text: &str, secrets: &Secrets) -> String {
        let text = self.conceal_text(&secrets.conceal(text));
        // It may be an address, as the title of a page that has none is.
        if text.contains('=') { self.conceal_address(&text, BLANK) } else { text }
    }

    pub fn conceal_address(&self, address: &str, mask: &str) -> String {
        self.confidences.conceal_address(address, mask)
    }

    pub fn typed_texts(&self) -> impl Iterator<Item = &str> {
        self.typed.iter().filter_map(|typed| typed.text.as_deref())
    }

    pub fn holds_secret(&self) -> bool {
        self.holds_secret
    }

    pub fn shows_secret(&self) -> bool {
        self.shows_secret
    }

    /// Runs before any rule does, so that no cut, search or wait can bring out a part of a value.
    pub fn conceal(&mut self, page: &mut Snapshot, secrets: &Secrets) {
        (self.holds_secret, self.shows_secret) = (false, false);
        self.learn_from_fields(page);
        if self.typed.is_empty() && self.confidences.is_empty() && secrets.hide_nothing() {
            return;
        }
        let mut masked = Vec::new();
        for node in page.ids() {
            let Some(live) = page.live(node) else { continue };
            let typed = self.typed.iter().find(|typed| typed.field == Some(live.handle));
            let value = live.state.value.as_deref().filter(|value| !value.is_empty());
            let has_secret = value.or(page.own_text(node)).is_some_and(|text| secrets.conceal(text) != text)
                || (value.is_some() && typed.is_some_and(|typed| typed.text.is_none()));
            self.holds_secret |= has_secret && live.rect.is_some();
            self.shows_secret |= has_secret && live.rect.is_some() && !is_password(page, node);
            // "Show password" makes it a plain text field, and a page may reformat what it was given.
            if value.is_some_and(|value| has_secret || typed.is_some() || self.was_typed(value)) {
                page.set_value(node, MASK);
                masked.push(node);
            }
        }
        page.rewrite(|text| secrets.conceal(text));
        // Frameworks mirror what is typed into the attribute.
        page.rewrite_attributes(|node, name, _| (name == "value" && masked.contains(&node)).then(|| MASK.into()));
        self.confidences.conceal_page(page);
        let address = page.url().map(|address| self.conceal_address(&secrets.conceal(address), BLANK));
        address.and_then(|address| address.parse().ok()).into_iter().for_each(|address| page.set_address(address));
    }

    /// A page repeats what its field made of a text, and a card may have got into a field by any way.
    fn learn_from_fields(&self, page: &Snapshot) {
        for (node, live) in page.ids().filter_map(|node| Some((node, page.live(node)?))) {
            let Some(value) = live.state.value.as_deref().filter(|value| !value.is_empty()) else { continue };
            let is_card = live.rect.is_some() && is_card_number(value);
            if is_card || self.typed.iter().any(|typed| typed.field == Some(live.handle)) {
                let make = || Confidence::new(value, &self.source(page, node, live.handle));
                self.confidences.learn(value, live.handle, Learnt::Derived, make);
            }
        }
    }
}

fn unlabelled(page: &Snapshot, node: NodeId) -> Source {
    Source { label: String::new(), parameter: page.attr(node, "name").map(String::from) }
}
