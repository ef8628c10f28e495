//! Finds the items of a list field that the page's own text does not give, so that a map says nothing twice.

use rustc_hash::FxHashMap;

use crate::engine::{Datum, Passage, Reading};
use crate::text::fold;

/// Embedded data and the page often differ further into a text.
const COMPARED_CHARS: usize = 20;

/// The items whose first two values are not two passages in a row.
pub fn not_shown(items: &[Datum], reading: &Reading) -> Vec<Datum> {
    let text = |passage: &Passage| fold(&passage.text());
    let pairs = reading.passages.windows(2).filter(|pair| pair[1].rank.is_some());
    let followers: FxHashMap<String, &Passage> = pairs.map(|pair| (text(&pair[0]), &pair[1])).collect();
    let is_shown = |item: &Datum| {
        let Datum::Record(entries) = item else { return false };
        let mut values = entries.values();
        let (Some(Datum::Text(first)), Some(Datum::Text(second))) = (values.next(), values.next()) else {
            return false;
        };
        followers.get(&fold(first)).is_some_and(|next| {
            text(next).chars().zip(fold(second).chars()).take(COMPARED_CHARS).all(|(shown, given)| shown == given)
        })
    };
    items.iter().filter(|item| !is_shown(item)).cloned().collect()
}
