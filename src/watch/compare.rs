//! Compares two values of a field: amounts by value, lists by item, and long texts by word.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use serde_json::Value;

use super::amounts::amount;
use crate::text::{MoneyReader, is_unspaced, split_identifier};

/// A text of more characters is not shown whole when it changes.
const SHORT_TEXT: usize = 100;
/// The words that are shown on each side of an edit.
const CONTEXT_WORDS: usize = 4;
/// Comparing by word is quadratic at worst.
const MAX_WORDS: usize = 4000;

/// How one field changed.
#[derive(Debug, Default, Serialize)]
pub struct Change {
    pub from: Value,
    pub to: Value,
    /// Items of a list, or lines of a text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub added: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changed: Vec<Edit>,
}

/// A change inside a list, a record or a long text.
#[derive(Debug, Serialize)]
pub struct Edit {
    /// The items and keys that lead to it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub at: Vec<String>,
    pub from: Value,
    pub to: Value,
}

impl Change {
    /// With no word on what happened inside.
    pub fn whole(from: &Value, to: &Value) -> Self {
        Self { from: from.clone(), to: to.clone(), ..Self::default() }
    }
}

pub struct Comparer<'p> {
    pub money: MoneyReader<'p>,
    /// Under a name with one of these words, digits are compared as they are written.
    pub literal_words: Vec<String>,
}

impl Comparer<'_> {
    /// Nothing, if the two are the same.
    pub fn change(&self, name: &str, from: &Value, to: &Value) -> Option<Change> {
        (self.essence(name, from) != self.essence(name, to)).then(|| {
            let mut change = Change::whole(from, to);
            self.look_inside(name, &[], from, to, &mut change);
            change
        })
    }

    pub fn is_amount(&self, name: &str, value: &Value) -> bool {
        let mut words = String::new();
        split_identifier(name, &mut words);
        amount(&text_of(value), &self.money).is_some()
            && !words.split(' ').any(|word| self.literal_words.iter().any(|literal| literal == word))
    }

    /// A text that is equal for values that mean the same.
    fn essence(&self, name: &str, value: &Value) -> String {
        let sorted = |mut parts: Vec<String>| {
            parts.sort_unstable();
            format!("[{}]", parts.join(","))
        };
        match value {
            Value::Null => String::new(),
            Value::Array(items) => sorted(items.iter().map(|item| self.item_essence(name, item)).collect()),
            Value::Object(_) => self.item_essence(name, value),
            _ if self.is_amount(name, value)
                && let Some(money) = amount(&text_of(value), &self.money) =>
            {
                format!("{}{}", money.amount.normalize(), money.currency.as_ref().map_or("", |currency| &currency.code))
            }
            _ => format!("{:?}", text_of(value).split_whitespace().collect::<Vec<_>>().join(" ")),
        }
    }

    /// A list in a list is a row, whose cells keep their places.
    fn item_essence(&self, name: &str, item: &Value) -> String {
        let Some(cells) = cells(item) else { return self.essence(name, item) };
        let cells = cells.iter().filter(|(_, cell)| !cell.is_null());
        let mut cells: Vec<_> = cells.map(|(key, cell)| format!("{key:?}:{}", self.essence(key, cell))).collect();
        cells.sort_unstable();
        format!("{{{}}}", cells.join(","))
    }

    /// False if the two have no inside to compare.
    fn look_inside(&self, name: &str, at: &[String], from: &Value, to: &Value, change: &mut Change) -> bool {
        let is_long = |text: &str| text.contains('\n') || text.chars().count() > SHORT_TEXT;
        match (from, to) {
            (Value::Array(from), Value::Array(to)) => self.compare_lists(name, at, from, to, change),
            (Value::Object(_), Value::Object(_)) => self.compare_cells(at, from, to, change),
            (Value::String(from), Value::String(to)) if is_long(from) || is_long(to) => {
                compare_texts(at, from, to, change)
            }
            _ => return false,
        }
        true
    }

    fn compare_cells(&self, at: &[String], from: &Value, to: &Value, change: &mut Change) {
        let (from, to) = (cells(from).unwrap_or_default(), cells(to).unwrap_or_default());
        for key in to.keys().chain(from.keys()).collect::<IndexSet<_>>() {
            let [from, to] = [&from, &to].map(|cells| cells.get(key).copied().unwrap_or(&Value::Null));
            let at = [at, std::slice::from_ref(key)].concat();
            if self.essence(key, from) != self.essence(key, to) && !self.look_inside(key, &at, from, to, change) {
                change.changed.push(Edit { at, from: from.clone(), to: to.clone() });
            }
        }
    }

    fn compare_lists(&self, name: &str, at: &[String], from: &[Value], to: &[Value], change: &mut Change) {
        let (left, came) = (self.not_among(name, from, to), self.not_among(name, to, from));
        let key = self.naming_key(from, to);
        let name_of = |item: &Value| cells(item)?.get(key.as_ref()?).map(|cell| text_of(cell));
        let mut left: Vec<_> = left.into_iter().map(|item| (name_of(item), item)).collect();
        for item in came {
            let name = name_of(item);
            // Tables that nothing names are paired in their order.
            let is_it = |(other, _): &(Option<String>, _)| *other == name && (name.is_some() || holds_rows(item));
            match left.iter().position(is_it) {
                Some(place) => self.compare_cells(&[at, name.as_slice()].concat(), left.remove(place).1, item, change),
                None => change.added.push(item.clone()),
            }
        }
        change.removed.extend(left.into_iter().map(|(_, item)| item.clone()));
    }

    /// Each of `others` stands for one item.
    fn not_among<'v>(&self, name: &str, items: &'v [Value], others: &[Value]) -> Vec<&'v Value> {
        let mut counts = FxHashMap::<String, isize>::default();
        others.iter().for_each(|other| *counts.entry(self.item_essence(name, other)).or_default() += 1);
        let is_left_over = |item: &&Value| {
            let count = counts.entry(self.item_essence(name, item)).or_default();
            *count -= 1;
            *count < 0
        };
        items.iter().filter(is_left_over).collect()
    }

    /// The key that tells the rows apart in both lists, and by which most of them are found again. Words beat numbers.
    fn naming_key(&self, from: &[Value], to: &[Value]) -> Option<String> {
        let rows = [from, to].map(|items| items.iter().filter_map(cells).collect::<Vec<_>>());
        let worth = |key: &String| {
            let [before, after] = rows.each_ref().map(|rows| {
                let cells =
                    rows.iter().filter_map(|row| row.get(key)).filter(|cell| cell.is_string() || cell.is_number());
                cells.map(|cell| text_of(cell)).collect::<FxHashSet<_>>()
            });
            let tells_apart = (before.len() + after.len()) * 5 >= (from.len() + to.len()) * 4;
            let has_words = after.iter().any(|cell| !self.is_amount(key, &cell.as_str().into()));
            tells_apart.then(|| (has_words, before.intersection(&after).count()))
        };
        // Of equals, the last is the greatest.
        let keys = rows[1].first()?.keys().rev();
        keys.filter_map(|key| Some((worth(key)?, key))).max_by_key(|(worth, _)| *worth).map(|(_, key)| key.clone())
    }
}

/// A text as it is, and anything else as JSON.
pub fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The parts of a record by their keys, or of a row by their places.
fn cells(item: &Value) -> Option<IndexMap<String, &Value>> {
    match item {
        Value::Object(cells) => Some(cells.iter().map(|(key, cell)| (key.clone(), cell)).collect()),
        Value::Array(cells) => Some(cells.iter().enumerate().map(|(place, cell)| (place.to_string(), cell)).collect()),
        _ => None,
    }
}

fn holds_rows(item: &Value) -> bool {
    item.as_object().is_some_and(|record| record.values().any(|part| cells(&part[0]).is_some()))
}

fn compare_texts(at: &[String], from: &str, to: &str, change: &mut Change) {
    fn lines(text: &str) -> Vec<&str> {
        text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
    }
    fn words(text: &str) -> Vec<&str> {
        text.split_inclusive(|sign| sign == ' ' || is_unspaced(sign)).collect()
    }
    for [left, came] in hunks(&lines(from), &lines(to), 0) {
        if left.is_empty() || came.is_empty() {
            change.removed.extend(left.into_iter().map(Value::from));
            change.added.extend(came.into_iter().map(Value::from));
            continue;
        }
        let [left, came] = [left, came].map(|lines| lines.join(" ") + " ");
        let edits = match [words(&left), words(&came)] {
            [from, to] if from.len().max(to.len()) <= MAX_WORDS => hunks(&from, &to, CONTEXT_WORDS),
            _ => vec![[vec![left.clone()], vec![came.clone()]]],
        };
        let edits = edits.into_iter().map(|sides| sides.map(|words| Value::from(words.concat().trim())));
        change.changed.extend(edits.map(|[from, to]| Edit { at: at.to_vec(), from, to }));
    }
}

/// Each stretch in which two runs of pieces differ, as it was and as it is. No piece has a line break.
fn hunks(from: &[&str], to: &[&str], context: usize) -> Vec<[Vec<String>; 2]> {
    let [from, to] = [from, to].map(|pieces| pieces.iter().flat_map(|piece| [*piece, "\n"]).collect::<String>());
    let patch = diffy::DiffOptions::new().set_context_len(context).create_patch(&from, &to);
    let sides = |hunk: &diffy::Hunk<str>| {
        let mut sides = [Vec::new(), Vec::new()];
        for line in hunk.lines() {
            let (piece, on) = match line {
                diffy::Line::Context(piece) => (piece, 0..2),
                diffy::Line::Delete(piece) => (piece, 0..1),
                diffy::Line::Insert(piece) => (piece, 1..2),
            };
            sides[on].iter_mut().for_each(|side| side.push(piece.trim_end_matches('\n').to_owned()));
        }
        sides
    };
    patch.hunks().iter().map(sides).collect()
}
