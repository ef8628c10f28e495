//! The items that a list is known to have.

use serde_json::Value;

use crate::diagnostic::Diagnostic;
use crate::dsl::{Item, List};
use crate::extract::learn::search::Prompt;
use crate::extract::learn::search::wanted::Wanted;

pub struct Known<'a> {
    pub name: Wanted<'a>,
    pub price: Option<Wanted<'a>>,
}

impl<'a> Known<'a> {
    /// Reads items as the JSON map writes them: `[{"name": "Teapot", "price": "42.00"}, ...]`.
    pub fn all(written: &str, prompt: &'a Prompt) -> Result<Vec<Self>, Diagnostic> {
        let items: Vec<Value> = serde_json::from_str(written).unwrap_or_default();
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        let names: indexmap::IndexSet<_> = items.iter().filter_map(|item| item["name"].as_str()).collect();
        if items.len() < 2 || names.len() < items.len() {
            let help = r#"give `--item 'Teapot=42.00' --item 'Cup=9.50'`, or as a value [{"name": "Teapot", "price": "42.00"}, ...]"#;
            return Err(
                Diagnostic::error("a list is found from two or more items with different names").help(help.to_owned())
            );
        }
        let known = |item: &Value| {
            let price = item.get("price").filter(|price| !price.is_null());
            Ok(Self {
                name: Wanted::text("name", &text(&item["name"]), prompt)?,
                price: price.map(|price| Wanted::money("price", &text(price), prompt)).transpose()?,
            })
        };
        items.iter().map(known).collect()
    }

    /// Whether some records have this item, with its price.
    pub fn is_among(&self, records: &List) -> bool {
        records.iter().any(|record| {
            let Item::Record(entries) = record else { return false };
            let has = |key: &str, wanted: &Wanted| {
                entries.iter().any(|own| *own.key == *key && wanted.is_given_by(&own.value))
            };
            has("name", &self.name) && self.price.as_ref().is_none_or(|price| has("price", price))
        })
    }
}
