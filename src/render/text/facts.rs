//! Fills the packs' line templates with a section's values.

use indexmap::IndexMap;

use crate::engine::Datum;
use crate::pack::{Piece, Template};
use crate::page::NodeId;
use crate::render::labels::inert_label;
use crate::render::lines::Refs;
use crate::text::clip;

/// One value in a line is cut to this many characters, and a list to this many items.
const LONGEST_VALUE: usize = 300;
const MOST_ITEMS: usize = 15;

/// A filled template, with the controls whose numbers it shows.
#[derive(Default)]
pub struct Filled {
    pub text: String,
    pub controls: Vec<NodeId>,
}

/// Gives nothing if a slot outside the optional parts is empty.
pub fn fill(template: &Template, values: &Datum, refs: &Refs) -> Option<Filled> {
    fill_up_to(template, values, refs, LONGEST_VALUE)
}

/// Like [`fill`], but no value is cut.
pub fn fill_whole(template: &Template, values: &Datum, refs: &Refs) -> Option<Filled> {
    fill_up_to(template, values, refs, usize::MAX)
}

fn fill_up_to(template: &Template, values: &Datum, refs: &Refs, longest: usize) -> Option<Filled> {
    let mut filled = Filled::default();
    for piece in &template.0 {
        match piece {
            Piece::Text(text) => filled.text += text,
            Piece::Slot(paths) => {
                let (text, items) = paths.iter().find_map(|path| slot(path, values, refs, longest))?;
                filled.text += &text;
                filled.controls.extend(
                    items.iter().filter_map(|item| if let Datum::Control(node) = item { Some(*node) } else { None }),
                );
            }
            Piece::Unset(key) if values.get(key) == Some(&Datum::Bool(false)) => {}
            Piece::Unset(_) => return None,
            Piece::Optional(part) => {
                let part = fill_up_to(part, values, refs, longest).unwrap_or_default();
                filled.text += &part.text;
                filled.controls.extend(part.controls);
            }
        }
    }
    Some(filled)
}

/// One line for each heading that `under` gives the items.
pub fn gathered(line: &Template, under: &Template, items: &[Datum], refs: &Refs) -> Vec<String> {
    let mut lines: IndexMap<String, Vec<String>> = IndexMap::new();
    for item in items {
        if let Some((heading, text)) = fill(under, item, refs).zip(fill(line, item, refs)) {
            lines.entry(heading.text).or_default().push(text.text);
        }
    }
    lines.into_iter().map(|(heading, texts)| heading + &texts.join(", ")).collect()
}

/// The items at a path, and their text.
fn slot<'v>(path: &[String], values: &'v Datum, refs: &Refs, longest: usize) -> Option<(String, Vec<&'v Datum>)> {
    let items = path.iter().fold(vec![values], |values, key| {
        values.into_iter().flat_map(Datum::items).filter_map(|item| item.get(key)).collect()
    });
    let items: Vec<&Datum> = items.into_iter().flat_map(Datum::items).collect();
    let text = spell_all(&items, refs, longest);
    (!text.is_empty() || items == [&Datum::Bool(true)]).then_some((text, items))
}

fn spell_all(items: &[&Datum], refs: &Refs, longest: usize) -> String {
    let mut texts: Vec<String> =
        items.iter().take(MOST_ITEMS).map(|item| spell(item, refs, longest)).filter(|text| !text.is_empty()).collect();
    texts.extend((items.len() > MOST_ITEMS).then(|| format!("+{} more", items.len() - MOST_ITEMS)));
    texts.join(", ")
}

/// A flag has no text: a slot for one only decides whether its part of the line shows.
fn spell(datum: &Datum, refs: &Refs, longest: usize) -> String {
    match datum {
        Datum::Text(text) => clip(&inert_label(text), longest),
        Datum::Number(number) => number.to_string(),
        Datum::Money(money) => money.to_string(),
        Datum::Bool(_) => String::new(),
        Datum::Control(node) => refs.get(*node).map(|number| format!("[{number}]")).unwrap_or_default(),
        Datum::List(items) => spell_all(&items.iter().collect::<Vec<_>>(), refs, longest),
        Datum::Record(entries) => entries
            .values()
            .map(|value| spell(value, refs, longest))
            .filter(|text| !text.is_empty())
            .collect::<Vec<_>>()
            .join(" "),
    }
}
