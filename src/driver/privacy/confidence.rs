//! One value that was given in confidence, and the ways in which a page or an address repeats it.
//!
//! To mask too much breaks a page, and gives the value away besides. So `password` or `123` is masked only where its
//! surroundings show that it is the value.

use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use percent_encoding::percent_decode_str;

use super::spelling::{Code, spellings};
use crate::text::{COLONS, fold, is_unspaced};

/// A shorter text, such as a card's month, also turns up where it means something else.
pub const TELLING_CHARS: usize = 3;
/// A shorter text, such as a card's code, also turns up inside others by chance.
pub const UNIQUE_CHARS: usize = 6;
/// A shorter run of letters may be a word of the page.
const LONGEST_WORD: usize = 11;
/// How far before a value its label may stand.
const LABEL_REACH: usize = 48;
/// An address inside an address is encoded once more.
const DECODINGS: usize = 3;

/// The field that a value was in.
#[derive(Clone, Default)]
pub struct Source {
    pub label: String,
    /// The name under which a form sends it.
    pub parameter: Option<String>,
}

pub struct Confidence {
    text: String,
    label_words: Vec<String>,
    parameter: Option<String>,
    /// Both are there only for a text that would not turn up by chance.
    spellings: Option<AhoCorasick>,
    code: Option<Code>,
}

/// Whether a text would not turn up by chance.
pub fn is_distinctive(text: &str) -> bool {
    let is_word = text.len() <= LONGEST_WORD
        && text.bytes().all(|letter| letter.is_ascii_alphabetic())
        && !text.bytes().skip(1).any(|letter| letter.is_ascii_uppercase());
    text.len() >= UNIQUE_CHARS && !is_word && text.contains(char::is_alphanumeric)
}

impl Confidence {
    pub fn new(text: &str, Source { label, parameter }: &Source) -> Self {
        let (text, label) = (text.trim(), fold(label));
        // A weak password may be the very word that labels its field.
        let is_own_label = label.contains(&fold(text));
        let label_words = label.split(' ').filter(|word| word.len() >= TELLING_CHARS && !is_own_label);
        // Digits are found as a code, which is never a part of a longer number.
        let mut forms = if is_distinctive(text) { spellings(text) } else { Vec::new() };
        let code = Code::of(text);
        forms.retain(|form| code.is_none() || !form.bytes().all(|sign| sign.is_ascii_digit()));
        let mut finder = AhoCorasick::builder();
        finder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostLongest);
        finder.kind(Some(AhoCorasickKind::NoncontiguousNFA));
        Self {
            text: text.into(),
            label_words: label_words.map(String::from).collect(),
            parameter: parameter.clone(),
            spellings: is_distinctive(text).then(|| finder.build(forms).ok()).flatten(),
            code,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is(&self, text: &str) -> bool {
        self.text == text.trim()
    }

    /// Where a text has the value beyond doubt, however it is spelt or grouped. The places may overlap.
    pub fn echoes(&self, text: &str) -> Vec<Range<usize>> {
        let spelt = self.spellings.iter().flat_map(|finder| finder.find_iter(text)).map(|found| found.range());
        spelt.chain(self.code.iter().flat_map(|code| code.places(text))).collect()
    }

    /// Where a page's text has the value. `is_new` says that this page lacked it before it was typed.
    pub fn mentions(&self, text: &str, is_new: bool) -> Vec<Range<usize>> {
        if self.spellings.is_some() || self.text.len() < TELLING_CHARS {
            return self.echoes(text);
        }
        let has_digit = self.text.contains(|sign: char| sign.is_ascii_digit());
        let is_meant = |place: &Range<usize>| {
            let before = &text[text.ceil_char_boundary(place.start.saturating_sub(LABEL_REACH))..place.start];
            let is_assigned = before.trim_end_matches(is_blank_or_quote).ends_with([COLONS[0], COLONS[1], '=']);
            stands_alone(before, &text[place.end..])
                && ((has_digit && is_new && self.text.len() > TELLING_CHARS)
                    || ((has_digit || is_assigned) && self.is_named_in(before)))
        };
        text.match_indices(&self.text).map(|(at, found)| at..at + found.len()).filter(is_meant).collect()
    }

    fn is_named_in(&self, text: &str) -> bool {
        let text = fold(text);
        let is_there = |word: &String| match word.is_ascii() {
            true => text.split(|sign: char| !sign.is_ascii_alphanumeric()).any(|own| own == word),
            false => text.contains(word),
        };
        self.label_words.iter().any(is_there)
    }

    /// Whether a parameter carries the value. Unless `is_sought_anywhere`, a short one counts only under its own name.
    pub fn is_in(&self, parameter: &Parameter, is_sought_anywhere: bool) -> bool {
        let is_own = self.parameter.as_ref() == Some(&parameter.name);
        let is_sought = is_sought_anywhere && self.text.len() >= TELLING_CHARS;
        let carries = |value: &String| {
            let mut inner = value.split(['?', '&', '#']).filter_map(|pair| pair.split_once('='));
            (is_own && essence(value).eq(essence(&self.text)) && !value.is_empty())
                || (is_sought && (self.is(value) || inner.any(|(_, inner)| self.is(inner))))
                || !self.mentions(value, false).is_empty()
        };
        // A form sends other letters than ASCII in its page's encoding, which the address does not name.
        (is_own && !self.text.is_ascii() && parameter.is_encoded) || parameter.readings.iter().any(carries)
    }
}

/// A parameter of an address, or a part of its path.
pub struct Parameter {
    name: String,
    is_encoded: bool,
    /// Its value as written, and as each decoding leaves it.
    readings: Vec<String>,
}

impl Parameter {
    pub fn new(name: &str, value: &str) -> Self {
        let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let mut readings = vec![value.to_owned()];
        for _ in 0..DECODINGS {
            let last = readings[readings.len() - 1].clone();
            readings.extend([decoded(&last.replace('+', " ")), decoded(&last)]);
            readings.dedup();
        }
        let packed = readings[readings.len() - 1].trim_end_matches('=').replace('-', "+").replace('_', "/");
        readings.extend(BASE64_STANDARD_NO_PAD.decode(packed).ok().and_then(|bytes| String::from_utf8(bytes).ok()));
        Self { name: decoded(&name.replace('+', " ")), is_encoded: value.contains('%'), readings }
    }
}

fn essence(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|sign| sign.is_alphanumeric()).flat_map(char::to_lowercase)
}

fn is_blank_or_quote(sign: char) -> bool {
    sign.is_whitespace() || sign.is_control() || matches!(sign, '"' | '\'')
}

/// Whether what lies between two texts is no part of a word, an amount, a date or a time.
fn stands_alone(before: &str, after: &str) -> bool {
    fn goes_on(mut signs: impl Iterator<Item = char>) -> bool {
        match signs.next() {
            Some('.' | ',' | '-' | '/' | ':') => signs.next().is_some_and(|sign| sign.is_ascii_digit()),
            Some('$' | '¢'..='¥' | '\u{20a0}'..='\u{20c0}' | '%') => true,
            sign => sign.is_some_and(|sign| sign.is_alphanumeric() && !is_unspaced(sign)),
        }
    }
    !goes_on(before.chars().rev()) && !goes_on(after.chars())
}
