//! The ways to write a value in YAML: as an expression, a list or a record. All are spelt out as one expression.

use std::fmt;
use std::ops::Range;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer};

use super::Scorer;

/// A value: an expression, a list of values that are joined, or records.
#[derive(Debug, JsonSchema)]
#[schemars(untagged)]
pub enum Definition {
    /// An expression.
    Expression(String),
    /// Values that are joined, as by `[a, b]`.
    List(Vec<Definition>),
    /// Records, with a line for each key.
    Record(Box<Record>),
}

/// Records, with a line for each key.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// The items of which each becomes a record, and is `it` in `fields`. Without it or `with`, there is one record.
    pub each: Option<String>,
    /// In place of `each`, records that gain those of `fields` that they lack.
    pub with: Option<String>,
    /// A key holds its first item, or a list if it is written as one. A key without a value is left out.
    pub fields: IndexMap<String, Definition>,
}

/// What a public name is set to.
#[derive(Debug, JsonSchema)]
#[schemars(untagged)]
pub enum Setting {
    /// A value in place of the one that it had.
    Value(Definition),
    /// Signals that merge into its pick; with `among`, a name that was no pick becomes one.
    Pick(Scorer),
}

/// A definition as one expression.
#[derive(Debug, Default)]
pub struct Spelling {
    pub text: String,
    /// Each written expression's range in the text, and the keys that lead to it.
    pub parts: Vec<(Range<usize>, Vec<String>)>,
    /// What cannot be spelt out, and the keys that lead to it.
    pub faults: Vec<(&'static str, Vec<String>)>,
}

/// Whether a text can follow `$`.
pub fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit()) && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

impl Definition {
    pub fn spelling(&self) -> Spelling {
        let mut spelling = Spelling::default();
        spelling.definition(self, &[]);
        spelling
    }
}

impl Spelling {
    fn definition(&mut self, definition: &Definition, path: &[String]) {
        match definition {
            Definition::Expression(text) => self.part(text, path.to_vec()),
            Definition::List(items) => {
                self.text.push('[');
                for (index, item) in items.iter().enumerate() {
                    self.definition(item, &[path, &[index.to_string()]].concat());
                    self.text.push(',');
                }
                self.text.push(']');
            }
            Definition::Record(record) => self.record(record, path),
        }
    }

    fn record(&mut self, Record { each, with, fields }: &Record, path: &[String]) {
        let below =
            |keys: &[&str]| path.iter().map(String::as_str).chain(keys.iter().copied()).map(String::from).collect();
        if each.is_some() && with.is_some() {
            self.faults.push(("records have `each` or `with`, not both", below(&["with"])));
        } else if fields.is_empty() {
            self.faults.push(("a record needs a key under `fields`", below(&["fields"])));
        }
        let source = each.as_ref().map(|items| ("each", items)).or(with.as_ref().map(|records| ("with", records)));
        if let Some((function, items)) = source {
            self.text.push('(');
            self.part(items, below(&[function]));
            self.text += &format!(").{function}");
        }
        self.text += "({";
        for (key, value) in fields {
            let path: Vec<String> = below(&["fields", key]);
            if key.is_empty() || key.contains('"') {
                self.faults.push(("the key of a record is a text without `\"`", path.clone()));
            }
            self.text += &if is_name(key) { format!("{key}: ") } else { format!("\"{key}\": ") };
            self.definition(value, &path);
            self.text.push(',');
        }
        self.text += "})";
    }

    fn part(&mut self, text: &str, path: Vec<String>) {
        self.parts.push((self.text.len()..self.text.len() + text.len(), path));
        self.text += text;
    }
}

// By hand, since a derived untagged enum would hide which key is wrong, and where.
impl<'de> Deserialize<'de> for Setting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Shapes { may_be_pick: true })
    }
}

impl<'de> Deserialize<'de> for Definition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.deserialize_any(Shapes { may_be_pick: false })? {
            Setting::Value(definition) => Ok(definition),
            Setting::Pick(_) => Err(de::Error::custom("a pick stands under `picks` or `set`")),
        }
    }
}

struct Shapes {
    may_be_pick: bool,
}

fn expression<E>(text: impl ToString) -> Result<Setting, E> {
    Ok(Setting::Value(Definition::Expression(text.to_string())))
}

impl<'de> de::Visitor<'de> for Shapes {
    type Value = Setting;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an expression, a list or a mapping")
    }

    fn visit_str<E>(self, text: &str) -> Result<Setting, E> {
        expression(text)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Setting, E> {
        expression(value)
    }

    fn visit_i64<E>(self, number: i64) -> Result<Setting, E> {
        expression(number)
    }

    fn visit_u64<E>(self, number: u64) -> Result<Setting, E> {
        expression(number)
    }

    fn visit_f64<E>(self, number: f64) -> Result<Setting, E> {
        expression(number)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Setting, A::Error> {
        Ok(Setting::Value(Definition::List(Vec::deserialize(SeqAccessDeserializer::new(items))?)))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut rest: A) -> Result<Setting, A::Error> {
        let first: Option<String> = if self.may_be_pick { rest.next_key()? } else { None };
        let is_pick = self.may_be_pick && !matches!(first.as_deref(), Some("each" | "with" | "fields"));
        let entries = MapAccessDeserializer::new(Peeked { first, rest });
        Ok(match is_pick {
            true => Setting::Pick(Scorer::deserialize(entries)?),
            false => Setting::Value(Definition::Record(Box::deserialize(entries)?)),
        })
    }
}

/// A mapping whose first key has been read.
struct Peeked<A> {
    first: Option<String>,
    rest: A,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Peeked<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        match self.first.take() {
            Some(key) => seed.deserialize(key.into_deserializer()).map(Some),
            None => self.rest.next_key_seed(seed),
        }
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.rest.next_value_seed(seed)
    }
}
