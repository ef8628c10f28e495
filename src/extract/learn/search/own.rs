//! Tells the names that belong to one example alone: its id, its slug or its state.

use std::rc::Rc;

use crate::text::fold;

/// A shorter value is part of too many names.
const SHORTEST_VALUE: usize = 3;
/// A name that starts a value says the same, as `instock` does of "In stock (3)", if it is so long.
const SHORTEST_NAME: usize = 5;

/// The values of one example. The default is no example, and no name belongs to it.
#[derive(Clone, Default)]
pub struct Own(Option<Rc<[String]>>);

impl Own {
    pub fn new<'v>(values: impl IntoIterator<Item = &'v str>) -> Self {
        Self(Some(values.into_iter().map(squeezed).filter(|value| value.len() >= SHORTEST_VALUE).collect()))
    }

    /// Whether a text spells one of the values.
    pub fn is_in(&self, text: &str) -> bool {
        self.0.as_ref().is_some_and(|values| {
            let text = squeezed(text);
            values.iter().any(|value| text.contains(value))
        })
    }

    /// Whether a class or an id says a value, ends in a serial number or is a colour.
    pub fn has_name(&self, name: &str) -> bool {
        let Some(values) = &self.0 else { return false };
        let bare = squeezed(name);
        name.ends_with(|c: char| c.is_ascii_digit())
            || name.split(['-', '_']).any(|part| cssparser::color::parse_named_color(part).is_ok())
            || self.is_in(name)
            || bare.len() >= SHORTEST_NAME && values.iter().any(|value| value.starts_with(&bare))
    }

    /// Whether a selector has such a name.
    pub fn marks(&self, css: &str) -> bool {
        let names = css.split(['.', '#', '=']).skip(1);
        let mut names = names.filter_map(|rest| rest.split([' ', ']', ':', ',', ')']).next());
        names.any(|name| self.has_name(name))
    }
}

fn squeezed(text: &str) -> String {
    fold(text).replace(' ', "")
}
