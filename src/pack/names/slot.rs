//! The names under which the engine keeps values.
//!
//! A built-in or generic public name is its own slot. Any other has `@` and a mark of its owner after it. The engine's
//! results are `field:group.key`, `intent:name`, `forms:kind` and `inputs:purpose`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::Arc;

use crate::dsl::Type;

/// What the engine and the caller give.
pub const GIVEN: [(&str, Type); 11] = [
    ("type", Type::Text),
    ("barriers", Type::Text),
    ("locale", Type::Text),
    ("content", Type::Node),
    ("task", Type::Text),
    ("target_product", Type::Text),
    ("target_brand", Type::Text),
    ("target_max_price", Type::Number),
    ("value", Type::Text),
    ("forms:", Type::Node),
    ("inputs:", Type::Node),
];

/// The public name of the blocks that the main content does not repeat.
pub const SAID_ONCE: &str = "said_once";

pub fn is_given(name: &str) -> bool {
    GIVEN.iter().any(|(given, _)| *given == name)
}

pub fn owned(name: &str, owner: impl Hash) -> Arc<str> {
    format!("{name}@{:x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(owner)).into()
}

/// A slot as an expression spells it.
pub fn spelled(slot: &str) -> String {
    match slot.split_once(':') {
        Some((function, "")) => format!("{function}()"),
        Some((function, argument)) => format!("{function}('{argument}')"),
        None => format!("${}", slot.split('@').next().unwrap_or_default()),
    }
}
