//! The weights and thresholds that one pack file writes, and writing new ones in their places.

use std::ops::Range;

use indexmap::IndexMap;

use super::Part;
use crate::diagnostic::Place;
use crate::pack::Origin;
use crate::pack::written::{ByName, Fixed, Pack, Scorer};

/// One weight or threshold.
#[derive(Debug)]
pub struct Number {
    pub written: f64,
    /// The type, kind or purpose that it scores. Content has none.
    pub label: Option<String>,
    /// For a number under `by_type`, the one that it stands in for.
    pub general: Option<usize>,
    /// Whether the author marked it as not to be fitted.
    pub fixed: bool,
    pub is_threshold: bool,
    span: Range<usize>,
}

/// The numbers of one part of a pack.
#[derive(Debug, Default)]
pub struct Numbers {
    pub by_path: IndexMap<String, Number>,
    /// The page types whose numbers for content are a YAML alias, each with the type that has the anchor.
    pub aliases: IndexMap<String, String>,
}

impl Numbers {
    pub fn of(part: Part, pack: &Pack, top: &Origin) -> Self {
        let (mut numbers, at) = (Self::default(), top.join(part));
        let (scorers, under) = match (part, &pack.content) {
            (Part::Types, _) => (&pack.types, at),
            (Part::Forms, _) => (&pack.forms, at),
            (Part::Purposes, _) => (&pack.purposes, at),
            (Part::Content, None) => return numbers,
            (Part::Content, Some(content)) => {
                numbers.add_scorer(None, content.threshold, &content.signals, &content.fixed, &at);
                (&content.by_type, at.join("by_type"))
            }
        };
        for (name, scorer) in scorers {
            let Some(scorer) = scorer else { continue };
            let label = (part != Part::Content).then_some(name.as_str());
            let count = numbers.by_path.len();
            numbers.add_scorer(label, scorer.threshold, &scorer.signals, &scorer.fixed, &under.join(name));
            if part == Part::Content && numbers.by_path.len() == count {
                let is_same = |other: &Scorer| other.threshold == scorer.threshold && other.signals == scorer.signals;
                let anchor = scorers.iter().find(|(_, other)| other.as_ref().is_some_and(is_same));
                numbers.aliases.extend(anchor.map(|(anchor, _)| (name.clone(), anchor.clone())));
            }
        }
        numbers
    }

    fn add_scorer(
        &mut self,
        label: Option<&str>,
        threshold: Option<f64>,
        signals: &ByName<String>,
        fixed: &Option<Fixed>,
        at: &Origin,
    ) {
        let is_fixed = |name: &str| match fixed {
            Some(Fixed::All(all)) => *all,
            Some(Fixed::Named(names)) => names.iter().any(|own| own == name),
            None => false,
        };
        let threshold = threshold.map(|_| at.join("threshold")).map(|origin| (origin.value_place(), origin, None));
        let weights = signals.iter().filter_map(|(name, text)| {
            let (text, origin) = (text.as_ref()?, at.join("signals").join(name));
            Some((weight_place(text.split_whitespace().next()?, &origin)?, origin, Some(name.as_str())))
        });
        for (place, origin, signal) in threshold.into_iter().chain(weights) {
            let Ok(written) = place.source.text[place.span.clone()].parse() else { continue };
            let path = origin.path();
            let by_type = path.strip_prefix("content/by_type/").and_then(|rest| rest.split_once('/'));
            let number = Number {
                written,
                label: label.map(String::from),
                general: by_type.and_then(|(_, rest)| self.by_path.get_index_of(&format!("content/{rest}"))),
                fixed: is_fixed(signal.unwrap_or("threshold")),
                is_threshold: signal.is_none(),
                span: place.span,
            };
            self.by_path.insert(path, number);
        }
    }

    /// The replacements that move each number by its shift.
    pub fn edits<'a>(&'a self, shifts: &'a [f64]) -> impl Iterator<Item = Edit> + 'a {
        self.by_path.values().zip(shifts).filter(|(_, shift)| **shift != 0.0).map(|(number, shift)| {
            let value = rounded(number.written + shift);
            let text = if number.is_threshold { format!("{value}") } else { format!("{value:+}") };
            Edit { span: number.span.clone(), text }
        })
    }
}

/// Where a signal's weight is written. An alias has none of its own.
fn weight_place(weight: &str, origin: &Origin) -> Option<Place> {
    let Place { source, span } = origin.value_place();
    let value = &source.text[span.clone()];
    // The first line of a block, as in `>- # note`, is not part of the signal.
    let header = if value.starts_with(['>', '|']) { value.find('\n')? } else { 0 };
    let start = value.len() - value[header..].trim_start().trim_start_matches(['"', '\'']).trim_start().len();
    let place = span.start + start..span.start + start + weight.len();
    value[start..].starts_with(weight).then(|| Place::new(source.clone(), place))
}

/// To one decimal, which people can read and which loses nothing measurable. Never a negative zero.
pub fn rounded(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}

/// New text for a range of a pack's bytes.
#[derive(Debug)]
pub struct Edit {
    span: Range<usize>,
    text: String,
}

/// The pack's text with nothing changed but the numbers.
pub fn rewritten(text: &str, mut edits: Vec<Edit>) -> String {
    let mut text = text.to_owned();
    edits.sort_by_key(|edit| std::cmp::Reverse(edit.span.start));
    edits.into_iter().for_each(|edit| text.replace_range(edit.span, &edit.text));
    text
}
