//! Takes out of a scrubbed page what its own user may read but nobody else should: cards, keys, codes and emails.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::rebuild::{Edit, rebuild};
use super::scrub::{REMOVED, scrub};
use crate::pack::{RuleSet, Selection};
use crate::page::{NodeId, Snapshot};
use crate::text::{COLONS, JOINT, Language, Term, cards_in, scrub_with};

/// The packs' word lists for the labels of secrets, and for what makes such a label harmless.
const PRIVATE_LABEL: &str = "private_field";
const HARMLESS_LABEL: &str = "not_private";
const LONGEST_LABEL: usize = 48;
const SHORTEST_VALUE: usize = 3;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// The `@` is as text, an address or a script spells it. What stands before the name stays, such as the `\n` of a script.
static EMAIL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) ( \\u[0-9a-fA-F]{4} | \\[a-z] | %[0-9a-fA-F]{2} )?
          [\p{Latin}\p{Cyrillic}0-9_] (?: [\p{Latin}\p{Cyrillic}0-9._+-] | %2[bB] )*
          ( @ | %40 | %2540 | \\u0040 | \\x40 | &\#64; | &\#x40; )
          ( (?: [\p{Latin}\p{Cyrillic}0-9-]+ \. )+ [\p{Latin}\p{Cyrillic}]{2,} )",
    )
});
/// What follows the `@` in `logo@2x.png` and in `library@1.2.min.js`.
static NO_DOMAIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[0-9]+(?:x[.-]|\.[0-9])"));
/// A word with a digit, or several such groups.
static CODE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[A-Za-z0-9_+/-]*[0-9][A-Za-z0-9_+/-]*(?: [A-Z]*[0-9][A-Z0-9]*)*"));

/// A page that is fit for a fixture.
pub fn for_publishing(page: &Snapshot, set: &RuleSet) -> Snapshot {
    let mut clean = rebuild(&scrub(page, set), &Publish);
    // A card or a label and its value are often spread over several elements.
    let text = clean.joined_text();
    let places = [cards_in(&text), labelled_values(&text, &set.language(&Selection::default()))].concat();
    clean.replace_in_text(places, |piece, _| defaced(piece));
    if let Some(address) = clean.url().and_then(|url| without_cards(&redact(url)).parse().ok()) {
        clean.set_address(address);
    }
    clean
}

struct Publish;

impl Edit for Publish {
    fn attribute<'v>(&self, _: &Snapshot, _: NodeId, _: &str, value: &'v str) -> Option<Cow<'v, str>> {
        Some(without_cards(&redact(value)).into())
    }

    fn text<'t>(&self, _: &Snapshot, _: NodeId, text: &'t str) -> Cow<'t, str> {
        redact(text).into()
    }
}

fn redact(text: &str) -> String {
    let stand_in = |found: &Captures| match NO_DOMAIN.is_match(&found[3]) {
        true => found[0].to_owned(),
        false => format!("{}{REMOVED}{}example.com", found.get(1).map_or("", |kept| kept.as_str()), &found[2]),
    };
    EMAIL.replace_all(&scrub_with(text, REMOVED), stand_in).into_owned()
}

fn without_cards(text: &str) -> String {
    let mut clean = text.to_owned();
    cards_in(text).into_iter().for_each(|card| clean.replace_range(card.clone(), &defaced(&text[card])));
    clean
}

/// A text of the same shape, so that a number in a script stays a number.
fn defaced(text: &str) -> String {
    let stand_in = |sign: char| match sign {
        '0'..='9' => '9',
        _ if sign.is_ascii_alphabetic() => 'x',
        _ => sign,
    };
    text.chars().map(stand_in).collect()
}

/// The codes that follow the label of a secret, after a colon or in the next element.
fn labelled_values(text: &str, language: &Language) -> Vec<Range<usize>> {
    let is_gap = |sign: char| sign.is_whitespace() || sign == JOINT || COLONS.contains(&sign);
    let is_labelled = |value: &Range<usize>| {
        let before = text[..value.start].trim_end_matches(is_gap);
        let near = &before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST_LABEL))..];
        let label = near.rsplit([JOINT, '.', ',', ';', '{']).next().unwrap_or_default();
        !text[before.len()..value.start].trim().is_empty() && {
            let said = language.lexicon.scan(label);
            said.contains(&Term::new(PRIVATE_LABEL)) && !said.contains(&Term::new(HARMLESS_LABEL))
        }
    };
    let codes = CODE.find_iter(text).map(|code| code.range());
    codes.filter(|code| code.len() >= SHORTEST_VALUE).filter(is_labelled).collect()
}
