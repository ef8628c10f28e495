//! Decides whether a page is a copy of the one that it names as canonical.
//!
//! Many sites name their home page or a list's first page on every page. So a claim counts only if the two pages are
//! alike, and the less their addresses bear it out, the more alike they must be.

use serde::{Deserialize, Serialize};

use super::address::{Address, Key};
use super::error::Result;
use super::lore::Lore;
use super::store::{Note, Store};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Signs {
    pub text: u64,
    /// Of the title and the main heading.
    pub title: u64,
    /// Of the main heading alone.
    pub subject: u64,
}

/// What two pages must share.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Proof {
    Text,
    Title,
    Subject,
    Nothing,
}

impl Proof {
    pub fn needed(page: &Address, canonical: &Address, lore: &Lore) -> Self {
        let extra = || page.parameters().filter(|pair| canonical.parameters().all(|own| own != *pair));
        let is_number = |pair: &str| pair.split_once('=').is_some_and(|(_, value)| value.parse::<u64>().is_ok());
        let names_another =
            |pair: &str| !lore.facet.is_match(pair) && (lore.identity.is_match(pair) || is_number(pair));
        let last = page.segments().last().filter(|last| last.contains(char::is_numeric));
        if canonical.is_home()
            || page.paging(lore) != canonical.paging(lore)
            || extra().any(names_another)
            || last.is_some_and(|last| canonical.segments().all(|own| own != last))
        {
            Self::Text
        } else if page.segments().ne(canonical.segments()) {
            Self::Title
        } else if extra().all(|pair| lore.facet.is_match(pair)) {
            Self::Nothing
        } else {
            Self::Subject
        }
    }
}

impl Signs {
    /// Whether a page like this one has been written for an address.
    pub fn is_written(&self, store: &Store, key: Key, proof: Proof) -> Result<bool> {
        let Some(text) = store.note(Note::Text, key)? else { return Ok(false) };
        Ok(text == self.text
            || match proof {
                Proof::Text => false,
                Proof::Title => store.note(Note::Title, key)? == Some(self.title),
                Proof::Subject => store.note(Note::Subject, key)? == Some(self.subject),
                Proof::Nothing => true,
            })
    }

    /// The first page that is written for an address stands for it.
    pub fn keep(&self, store: &Store, key: Key) -> Result<()> {
        if store.note(Note::Text, key)?.is_some() {
            return Ok(());
        }
        let signs = [(Note::Text, self.text), (Note::Title, self.title), (Note::Subject, self.subject)];
        signs.into_iter().try_for_each(|(note, sign)| store.set_note(note, key, sign))
    }
}
