//! The `shop` toolset.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::tool::{Call, Effect, Reply, Tool, page_text};

pub fn tools() -> Vec<Tool> {
    vec![Tool::new(
        "add_to_cart",
        Effect::Changes,
        "On a product page: choose options, set the quantity, add to the cart once, and report the stage with its evidence. \
         Lists the choices if an option is missing or sold out. Never places an order.",
        add_to_cart,
    )]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct AddToCart {
    /// Wanted values by option name, matched loosely: {"size": "medium", "color": "navy"}
    #[schemars(with = "Option<IndexMap<String, String>>")]
    options: Option<Wanted>,
    quantity: Option<u32>,
}

/// Models also send bare values, and sizes as numbers.
#[derive(Deserialize)]
#[serde(untagged, expecting = r#"options such as {"size": "M"}"#)]
enum Wanted {
    Named(IndexMap<String, Word>),
    Listed(Vec<Word>),
    One(Word),
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Word {
    Text(String),
    Number(serde_json::Number),
}

impl Wanted {
    fn pairs(self) -> Vec<(String, String)> {
        let named: Vec<_> = match self {
            Self::Named(named) => named.into_iter().collect(),
            Self::Listed(words) => words.into_iter().map(|word| (String::new(), word)).collect(),
            Self::One(word) => vec![(String::new(), word)],
        };
        let spell = |word| match word {
            Word::Text(text) => text,
            Word::Number(number) => number.to_string(),
        };
        named.into_iter().map(|(name, word)| (name, spell(word))).collect()
    }
}

async fn add_to_cart(call: Call<'_>, arguments: AddToCart) -> Reply {
    let options = arguments.options.map(Wanted::pairs).unwrap_or_default();
    Ok(page_text(call.session.add_to_cart(&options, arguments.quantity).await?))
}
