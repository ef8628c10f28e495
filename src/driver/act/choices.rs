//! Finds the option that a caller means among those on offer.

use crate::driver::answer::{Advice, Cause, Result, quote};
use crate::driver::view::Spot;
use crate::text::fold;

const MAX_LISTED: usize = 30;

/// One thing that could be chosen.
pub struct Choice<T> {
    pub text: String,
    pub value: Option<String>,
    pub what: T,
}

type Test<'a, T> = &'a dyn Fn(&Choice<T>) -> bool;

/// The choices that match by the strictest test that any passes.
pub fn best<'c, T>(choices: &'c [Choice<T>], wanted: &str) -> Vec<&'c Choice<T>> {
    let (wanted, folded) = (wanted.trim(), format!(" {} ", fold(wanted).trim()));
    let words = |choice: &Choice<T>| format!(" {} ", fold(&choice.text).trim());
    let tests: [Test<T>; 6] = [
        &|choice| choice.text == wanted,
        &|choice| choice.value.as_deref() == Some(wanted),
        &|choice| words(choice) == folded,
        &|choice| choice.value.as_deref().is_some_and(|value| value.eq_ignore_ascii_case(wanted)),
        &|choice| words(choice).starts_with(&folded),
        &|choice| words(choice).contains(&folded),
    ];
    let passing = tests.iter().map(|test| choices.iter().filter(|choice| test(choice)).collect::<Vec<_>>());
    passing.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}

pub fn pick<'c, T>(choices: &'c [Choice<T>], wanted: &str, spot: &Spot) -> Result<&'c Choice<T>> {
    let found = best(choices, wanted);
    let refuse = |cause: Cause, why: &str| cause.says(format!("Nothing was selected. {why}"));
    let (refusal, listed) = match found[..] {
        // A long list often repeats its most used entries at the top.
        [first, ..] if found.iter().all(|other| other.text == first.text && other.value == first.value) => {
            return Ok(first);
        }
        [] if choices.is_empty() => {
            (refuse(Cause::Options, "It shows no options.").advising(Advice::SeeWhatOpened), Vec::new())
        }
        [] => (refuse(Cause::Options, "No option matches. Give one of those listed."), choices.iter().collect()),
        _ => (refuse(Cause::Ambiguous, "Several options match. Give the whole text of one."), found),
    };
    let mut texts: Vec<_> = listed.iter().take(MAX_LISTED).map(|choice| quote(&choice.text, 60)).collect();
    texts.extend((listed.len() > MAX_LISTED).then(|| format!("and {} more", listed.len() - MAX_LISTED)));
    Err(refusal.about(format!("{} [{}]", spot.label, texts.join(", "))).into())
}

/// Whether a choice is the very one wanted, and not merely one that has its words.
pub fn has_exactly<T>(choices: &[Choice<T>], wanted: &str) -> bool {
    let is_it = |choice: &&Choice<T>| {
        fold(&choice.text).trim() == fold(wanted).trim() || choice.value.as_deref() == Some(wanted.trim())
    };
    best(choices, wanted).iter().any(is_it)
}
