//! What a page is about, and whether two pages are about the same thing.

use serde::{Deserialize, Serialize};

use crate::text::{fold, similarity};

/// From here on, two words are one in two spellings.
const LIKE_WORDS: f64 = 0.75;
/// From here on, two names differ by a slip.
const LIKE_NAMES: f64 = 0.9;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Subject {
    pub name: Option<String>,
    pub sku: Option<String>,
}

impl Subject {
    /// What cannot be compared counts as the same.
    pub fn is_same(&self, other: &Self) -> bool {
        let names = self.name.as_deref().zip(other.name.as_deref());
        match self.sku.as_deref().zip(other.sku.as_deref()) {
            Some((a, b)) if closed_up(a) != closed_up(b) => false,
            // Shops also use a code again, for something else.
            Some(_) => names.is_none_or(|(a, b)| is_small_edit(a, b) || shared_words(a, b) >= 0.5),
            None => names.is_none_or(|(a, b)| is_small_edit(a, b)),
        }
    }
}

impl std::fmt::Display for Subject {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}", self.name.as_deref().unwrap_or_default())?;
        self.sku.iter().try_for_each(|sku| write!(f, " with SKU {sku}"))
    }
}

fn closed_up(text: &str) -> String {
    fold(text).replace(' ', "")
}

/// Words were added, dropped, moved or respelt, and none gave way to another.
fn is_small_edit(a: &str, b: &str) -> bool {
    let digits = |name: &str| name.chars().filter(|sign| sign.is_numeric()).collect::<String>();
    let (closed_a, closed_b) = (closed_up(a), closed_up(b));
    // A script without spaces has no words to compare.
    let is_one_word = !fold(a).contains(' ') || !fold(b).contains(' ');
    closed_a == closed_b
        || shared_words(a, b) >= 1.0
        || is_one_word
            && digits(a) == digits(b)
            && (similarity(a, b) >= LIKE_NAMES || closed_a.contains(&closed_b) || closed_b.contains(&closed_a))
}

/// The share of the shorter name's words that the longer has too. One with a digit must be exact.
fn shared_words(a: &str, b: &str) -> f64 {
    let (a, b) = (fold(a), fold(b));
    let mut names = [&a, &b].map(|name| name.split(' ').collect::<Vec<_>>());
    names.sort_by_key(Vec::len);
    let [shorter, longer] = &names;
    let is_like = |a: &str, b: &str| a == b || !a.contains(char::is_numeric) && similarity(a, b) >= LIKE_WORDS;
    shorter.iter().filter(|word| longer.iter().any(|other| is_like(word, other))).count() as f64 / shorter.len() as f64
}
