//! Writes the patterns that take a value out of a longer text.

use std::sync::LazyLock;

use regex::Regex;

use super::own::Own;
use super::wanted::Reading;
use crate::text::{COLONS, is_unspaced};

/// The costs of a pattern that has a label, that spells all around the value, that spells only the nearest words, and
/// that counts separators.
const LABELLED: i32 = 3;
const FRAMED: i32 = 14;
const NEAR: i32 = 16;
const COUNTED: i32 = 18;
/// The costs of finding a number by the word after it, by a sign before it, and by the word before it.
const COUNTS: i32 = 5;
const SIGNED: i32 = 7;
const FOLLOWS: i32 = 9;
const IN_CLASS: i32 = 16;
/// So many letters of the word after a number are the same for one and for many.
const STEM: usize = 4;
const SHORTEST_CLASS_WORD: usize = 3;

static DIGITS: LazyLock<Regex> = LazyLock::new(|| Regex::new("[0-9]+").expect("a valid pattern"));

/// A pattern for a text, with any numbers in place of its own. It can stand in single quotes.
pub fn literal(text: &str) -> String {
    DIGITS.replace_all(&regex::escape(text), r"\d+").replace('\'', r"\x27").replace(char::is_control, r"\s")
}

fn capture(pattern: &str, cost: i32) -> Reading {
    (format!(".capture('{pattern}')"), cost)
}

/// The last word of a text, and what follows that.
fn last_word(text: &str) -> (&str, &str) {
    let words = text.trim_end_matches(|c: char| !c.is_alphanumeric());
    (&words[words.trim_end_matches(char::is_alphanumeric).len()..], &text[words.len()..])
}

/// What precedes the first word of a text, and that word.
fn first_word(text: &str) -> (&str, &str) {
    let words = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    (&text[..text.len() - words.len()], &words[..words.len() - words.trim_start_matches(char::is_alphanumeric).len()])
}

/// What stands before and after a value that is whole words of a text, in any letter case.
fn split<'t>(text: &'t str, value: &str) -> Option<(&'t str, &'t str)> {
    let (lower, value) = (text.to_lowercase(), value.to_lowercase());
    let is_letter = |c: char| c.is_alphanumeric() && !is_unspaced(c);
    let around = |(at, _): (usize, &str)| Some((text.get(..at)?, text.get(at + value.len()..)?));
    lower
        .match_indices(&value)
        .filter_map(around)
        .find(|(before, after)| !before.ends_with(is_letter) && !after.starts_with(is_letter))
}

pub fn of_text(text: &str, value: &str, own: &Own) -> Vec<Reading> {
    let Some((before, after)) = split(text, value) else { return Vec::new() };
    let ((left_word, left_gap), (right_gap, right_word)) = (last_word(before), first_word(after));
    let (is_labelled, is_parted) = (left_gap.contains(COLONS), !right_gap.trim().is_empty());
    let mut found = Vec::new();
    if !own.is_in(before) && !own.is_in(after) {
        let cost =
            if is_labelled && after.is_empty() && before.matches(COLONS).count() == 1 { LABELLED } else { FRAMED };
        found.push(capture(&format!("^{}(.+){}$", literal(before), literal(after)), cost));
    }
    let end = match after {
        "" => "$".to_owned(),
        _ if is_parted => format!("(?:{}|$)", literal(right_gap)),
        _ if own.is_in(right_word) => return found,
        _ => literal(&format!("{right_gap}{right_word}")),
    };
    if !own.is_in(left_word) {
        let start = if before.is_empty() { "^".to_owned() } else { literal(&format!("{left_word}{left_gap}")) };
        let cost = if is_labelled && (after.is_empty() || is_parted) { LABELLED + 1 } else { NEAR };
        found.push(capture(&format!("{start}(.+?){end}"), cost));
    }
    if !left_gap.trim().is_empty() {
        let passed = before.matches(left_gap).count();
        found.push(capture(&format!("^(?:.*?{}){{{passed}}}(.+?){end}", literal(left_gap)), COUNTED));
    }
    found
}

/// For a number between two texts.
pub fn of_number(before: &str, after: &str) -> Vec<Reading> {
    const NUMBER: &str = r"(\d[\d., ]*)";
    let ((left_word, left_gap), (right_gap, right_word)) = (last_word(before), first_word(after));
    let mut found = Vec::new();
    if right_word.starts_with(char::is_alphabetic) {
        let stem: String = right_word.chars().take(STEM).collect();
        let cost = if right_gap.trim().is_empty() { COUNTS } else { NEAR };
        found.push(capture(&format!("{NUMBER}{}", literal(&format!("{}{stem}", right_gap.trim_start()))), cost));
    }
    if let Some(sign) = left_gap.chars().last().filter(|sign| !sign.is_whitespace()) {
        let end = if after.is_empty() { "$" } else { "" };
        found.push(capture(&format!("{}{NUMBER}{end}", literal(&sign.to_string())), SIGNED));
    }
    if left_word.ends_with(char::is_alphabetic) {
        let cost = if left_gap.contains(COLONS) { LABELLED } else { FOLLOWS };
        found.push(capture(&format!("{}{NUMBER}", literal(&format!("{left_word}{left_gap}"))), cost));
    }
    found
}

/// For a word that a class ends with, or nearly: "open" in `icon-opened`. Or that is a class, after one that says of what.
pub fn of_classes(classes: &str, value: &str) -> Vec<Reading> {
    if value.len() < SHORTEST_CLASS_WORD || !value.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return Vec::new();
    }
    let classes: Vec<_> = classes.split_whitespace().collect();
    let reading = |(index, class): (usize, &&str)| {
        let (start, word) = class.split_at(class.rfind(['-', '_']).map_or(0, |joint| joint + 1));
        let said = word.get(..value.len()).filter(|said| said.eq_ignore_ascii_case(value))?;
        let start = if start.is_empty() { format!("{} ", classes[index.checked_sub(1)?]) } else { start.to_owned() };
        let shortened = if said == word { String::new() } else { format!("{said}|") };
        Some(capture(&format!(r"{}({shortened}\S+)", literal(&start)), IN_CLASS + i32::from(said == word)))
    };
    classes.iter().enumerate().filter_map(reading).collect()
}
