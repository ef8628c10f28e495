//! What a schema asks for, with its references resolved.

use std::ops::Bound;

use fancy_regex::Regex;
use rust_decimal::Decimal;
use serde_json::Value;

/// One place in the result.
pub struct Shape {
    pub title: Option<String>,
    pub description: Option<String>,
    /// What may stand there, in the order in which it is tried.
    pub forms: Vec<Form>,
}

pub enum Form {
    Scalar(Scalar),
    Object(Vec<(String, Shape)>),
    /// An object whose keys the page gives.
    Map(Box<Shape>),
    Array(Array),
}

pub struct Array {
    pub item: Box<Shape>,
    pub fewest: usize,
    pub most: usize,
    pub is_unique: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    /// Whichever the page's value has.
    Any,
    String,
    Number,
    Integer,
    Boolean,
}

pub struct Scalar {
    pub kind: Type,
    /// Those of `enum` or `const`.
    pub choices: Option<Vec<Value>>,
    pub format: Option<String>,
    pub pattern: Option<Regex>,
    pub shortest: usize,
    pub longest: usize,
    pub bounds: Vec<(Bound<f64>, Bound<f64>)>,
    pub multiple_of: Option<Decimal>,
}

/// The path of a key or a position under another path.
pub fn join(path: &str, key: impl std::fmt::Display) -> String {
    if path.is_empty() { key.to_string() } else { format!("{path}.{key}") }
}

impl Shape {
    /// The properties, if an object may stand here.
    pub fn properties(&self) -> Option<&[(String, Shape)]> {
        self.forms.iter().find_map(|form| if let Form::Object(properties) = form { Some(&**properties) } else { None })
    }

    /// The path of each value under this place. A list of plain values is one value.
    pub fn paths(&self, path: &str) -> Vec<String> {
        match self.forms.first() {
            Some(Form::Object(properties)) => {
                properties.iter().flat_map(|(key, shape)| shape.paths(&join(path, key))).collect()
            }
            Some(Form::Array(array)) if path.is_empty() || array.item.properties().is_some() => {
                array.item.paths(&join(path, '*'))
            }
            _ => vec![path.to_owned()],
        }
    }
}

impl Scalar {
    pub fn is_number(&self) -> bool {
        matches!(self.kind, Type::Number | Type::Integer)
    }

    /// The keyword that a value breaks, if any.
    pub fn broken_by(&self, value: &Value) -> Option<&'static str> {
        use std::ops::RangeBounds;
        if let Some(text) = value.as_str() {
            let length = text.chars().count();
            let is_matched = self.pattern.as_ref().is_none_or(|pattern| pattern.is_match(text).unwrap_or(false));
            let checks = [
                ("minLength", length >= self.shortest),
                ("maxLength", length <= self.longest),
                ("pattern", is_matched),
            ];
            return checks.into_iter().find(|(_, holds)| !holds).map(|(keyword, _)| keyword);
        }
        let number = value.as_f64()?;
        if let Some((lower, _)) = self.bounds.iter().find(|bounds| !bounds.contains(&number)) {
            return Some(if *lower == Bound::Unbounded { "maximum" } else { "minimum" });
        }
        let rest = value.to_string().parse::<Decimal>().ok().and_then(|exact| exact.checked_rem(self.multiple_of?));
        (self.multiple_of.is_some() && rest != Some(Decimal::ZERO)).then_some("multipleOf")
    }
}
