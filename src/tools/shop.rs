//! The `shop` toolset.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::lenient::{Json, pairs, spelled};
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
    /// JSON object of wanted values by option name, matched loosely: {"size": "medium", "color": "navy"}
    options: Option<Json<Value>>,
    quantity: Option<u32>,
}

/// Models also send bare values, which have no name.
fn wanted(Json(options): Json<Value>) -> Vec<(String, String)> {
    let bare = |value| (String::new(), spelled(value));
    match options {
        Value::Object(named) => pairs(named).collect(),
        Value::Array(values) => values.into_iter().filter(|value| !value.is_null()).map(bare).collect(),
        value => vec![bare(value)],
    }
}

async fn add_to_cart(call: Call<'_>, arguments: AddToCart) -> Reply {
    let options = arguments.options.map(wanted).unwrap_or_default();
    Ok(page_text(call.session.add_to_cart(&options, arguments.quantity).await?))
}
