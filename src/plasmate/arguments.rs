//! The arguments of each tool. Their comments are its input schema.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fetch {
    pub url: String,
    /// The most tokens that the answer may have. Its last element says what was left out.
    pub budget: Option<usize>,
    /// False fetches by plain HTTP, without a browser.
    pub javascript: Option<bool>,
    /// The role of a region or an element, interactive, action:click, or #id.
    pub selector: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Text {
    pub url: String,
    /// A text that is cut to this ends with an ellipsis.
    pub max_chars: Option<usize>,
    /// As for fetch_page.
    pub selector: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Address {
    pub url: String,
    /// As for fetch_page.
    pub selector: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Navigate {
    pub session_id: String,
    pub url: String,
    /// As for fetch_page.
    pub selector: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Evaluate {
    pub session_id: String,
    pub expression: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Control {
    pub session_id: String,
    pub element_id: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Type {
    pub session_id: String,
    pub element_id: String,
    pub text: String,
    /// Keeps what the field holds.
    #[serde(default)]
    pub append: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Select {
    pub session_id: String,
    pub element_id: String,
    /// The option's value or text.
    pub value: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scroll {
    pub session_id: String,
    /// down (the default), up, top or bottom.
    pub direction: Option<String>,
    /// How far down or up. By default 300.
    pub pixels: Option<i32>,
    /// A control to bring into view instead. The mouse then rests on it.
    pub element_id: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Close {
    pub session_id: String,
}
