//! Keeps what was typed in confidence from coming back: out of snapshots, addresses and screenshots.

use std::collections::VecDeque;

use super::secrets::{Secrets, spellings};
use crate::page::{Handle, MASK, NodeId, Snapshot, is_password, is_private};

/// Stands for a value where only ASCII will do.
pub const BLANK: &str = "***";
const REMEMBERED_FIELDS: usize = 128;
/// A shorter text, such as a card's month, also turns up where it means something else.
pub const TELLING_CHARS: usize = 3;
/// A shorter text, such as a card's code, also turns up inside others by chance.
pub const UNIQUE_CHARS: usize = 6;

struct Typed {
    field: Handle,
    /// Absent for a secret, which [`Secrets`] knows.
    text: Option<String>,
}

/// What one tab has been told in confidence.
#[derive(Default)]
pub struct Privacy {
    typed: VecDeque<Typed>,
    /// In the latest snapshot, a field holds a secret.
    holds_secret: bool,
    /// In the latest snapshot, a secret can be read on the screen.
    shows_secret: bool,
}

impl Privacy {
    /// Notes text that is about to go into a field, if the field is private.
    pub fn note_typing(&mut self, page: &Snapshot, node: NodeId, text: &str) {
        let field = page.live(node).map(|live| live.handle).unwrap_or_default();
        self.typed.retain(|typed| typed.field != field || typed.text.is_some());
        if is_private(page, node, text) {
            self.remember(field, Some(text));
        }
    }

    pub fn note_secret(&mut self, field: Handle) {
        self.remember(field, None);
    }

    fn remember(&mut self, field: Handle, text: Option<&str>) {
        self.typed.truncate(REMEMBERED_FIELDS - 1);
        self.typed.push_front(Typed { field, text: text.map(String::from) });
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
        spellings.fold(stored, |stored, spelling| stored.replace(&spelling, MASK))
    }

    /// A form that is sent by GET puts its fields in the next address.
    pub fn conceal_address(&self, address: &str, mask: &str) -> String {
        let Some((page, query)) = address.split_once('?') else { return address.into() };
        let (query, fragment) = query.split_at(query.find('#').unwrap_or(query.len()));
        let pairs = query.split('&').map(|pair| match url::form_urlencoded::parse(pair.as_bytes()).next() {
            Some((_, value)) if self.was_typed(&value) => {
                format!("{}={mask}", pair.split('=').next().unwrap_or_default())
            }
            _ => pair.to_owned(),
        });
        format!("{page}?{}{fragment}", pairs.collect::<Vec<_>>().join("&"))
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
        if self.typed.is_empty() && secrets.names().is_empty() {
            return;
        }
        for node in page.ids() {
            let Some(live) = page.live(node) else { continue };
            let typed = self.typed.iter().find(|typed| typed.field == live.handle);
            let value = live.state.value.as_deref().filter(|value| !value.is_empty());
            let has_secret = value.or(page.own_text(node)).is_some_and(|text| secrets.conceal(text) != text)
                || (value.is_some() && typed.is_some_and(|typed| typed.text.is_none()));
            self.holds_secret |= has_secret && live.rect.is_some();
            self.shows_secret |= has_secret && live.rect.is_some() && !is_password(page, node);
            // "Show password" makes it a plain text field, and a page may reformat what it was given.
            if value.is_some_and(|value| has_secret || typed.is_some() || self.was_typed(value)) {
                page.set_value(node, MASK);
            }
        }
        page.rewrite(|text| secrets.conceal(text));
        let address = page.url().map(|address| self.conceal_address(&secrets.conceal(address), BLANK));
        address.and_then(|address| address.parse().ok()).into_iter().for_each(|address| page.set_address(address));
    }
}
