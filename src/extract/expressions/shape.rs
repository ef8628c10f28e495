//! What is asked for, whichever way it was written. `R` reads the values.

use serde_json::{Map, Value};

use crate::diagnostic::did_you_mean;
use crate::extract::ExtractError;

/// Reading and filling recurse on it.
const MAX_DEPTH: usize = 16;

pub struct Shape<R> {
    /// Where it does not hold, there is no item and no field.
    pub when: Option<R>,
    pub items: Items<R>,
    pub fields: Vec<Field<R>>,
}

/// What the fields are read from.
pub enum Items<R> {
    /// What is in hand already, for one object.
    Same,
    /// The first item, for one object.
    First(R),
    /// Each item, for a list of objects.
    Each(R, Keep),
}

/// Which objects a list keeps.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    All,
    /// Those with a value from the page.
    Found,
    /// Those with a value from the page or a default.
    Filled,
}

pub struct Field<R> {
    pub name: String,
    /// With `*` for each position.
    pub path: String,
    pub wanted: Wanted<R>,
    /// What stands in the data if the page has no value.
    pub default: Option<Value>,
}

pub enum Wanted<R> {
    First(R),
    All(R),
    Nested(Shape<R>),
}

impl<R> Shape<R> {
    pub fn paths(&self) -> Vec<String> {
        let paths = |field: &Field<R>| match &field.wanted {
            Wanted::Nested(shape) => shape.paths(),
            _ => vec![field.path.clone()],
        };
        self.fields.iter().flat_map(paths).collect()
    }
}

/// The path of a key or a position under another, which is empty at the top.
pub fn join(path: &str, step: impl std::fmt::Display) -> String {
    if path.is_empty() { step.to_string() } else { format!("{path}.{step}") }
}

/// A fault of the field at a path, or of the request as a whole.
pub fn fault(path: &str, cause: impl std::fmt::Display) -> ExtractError {
    ExtractError::Request(if path.is_empty() {
        cause.to_string()
    } else {
        format!("the field `{}`: {cause}", name(path))
    })
}

/// A field as its author knows it.
pub fn name(path: &str) -> String {
    path.split('.').filter(|step| *step != "*").collect::<Vec<_>>().join(".")
}

/// Refuses a key that would be passed over.
pub fn check_keys(object: &Map<String, Value>, known: &[&str], path: &str) -> Result<(), ExtractError> {
    let Some(key) = object.keys().find(|key| !known.contains(&key.as_str())) else { return Ok(()) };
    let help = did_you_mean(key, known.iter().copied()).unwrap_or_else(|| format!("the keys are {}", known.join(", ")));
    Err(fault(path, format!("`{key}` is no key here; {help}")))
}

pub fn check_depth(depth: usize, path: &str) -> Result<(), ExtractError> {
    if depth <= MAX_DEPTH {
        Ok(())
    } else {
        Err(fault(path, format!("fields nest deeper than the limit of {MAX_DEPTH}")))
    }
}
