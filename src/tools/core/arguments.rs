//! The arguments of the core tools. Their doc comments are what a model reads, so each word costs tokens.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::Value;

use crate::action::{Action, Distance, Place, Spelling, Target, Verb};
use crate::driver::{Cookie, LiveError};
use crate::engine::{Options, Task};
use crate::tools::boundary;
use crate::tools::lenient::{Ref, spelled};

/// Below this, not even a map's first lines fit.
const MIN_BUDGET: usize = 100;
const MAX_BUDGET: usize = 50_000;

#[derive(Deserialize, JsonSchema)]
pub struct Nothing {}

#[derive(Deserialize, JsonSchema, Clone, Copy)]
#[serde(rename_all = "lowercase")]
enum Detail {
    Compact,
    Standard,
    Verbose,
}

#[derive(Deserialize, JsonSchema, Default, Clone, Copy)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GetPageMap {
    /// Omit for the current page
    pub url: Option<String>,
    #[schemars(with = "Option<String>", extend("enum" = ["search", "detail", "cart", "form", "general"]))]
    task_hint: Option<Task>,
    /// 1500, 3000 or 12000 tokens; default 2000
    detail_level: Option<Detail>,
    /// Token cap
    max_content_tokens: Option<usize>,
    /// target_*: put matching items of a listing first
    target_product: Option<String>,
    target_brand: Option<String>,
    target_max_price: Option<f64>,
    /// Only what changed since the last map
    #[serde(default)]
    pub diff: bool,
    #[serde(default)]
    pub format: Format,
}

impl GetPageMap {
    pub fn options(&self) -> Result<Options, LiveError> {
        let by_level = self.detail_level.map(|level| match level {
            Detail::Compact => 1500,
            Detail::Standard => 3000,
            Detail::Verbose => 12_000,
        });
        let budget = self.max_content_tokens.or(by_level).unwrap_or(Options::default().budget);
        if budget < MIN_BUDGET {
            return Err(LiveError::invalid(format!("`max_content_tokens` must be at least {MIN_BUDGET}.")));
        }
        Ok(Options {
            budget: budget.min(MAX_BUDGET) - boundary::TOKENS,
            task: self.task_hint.unwrap_or_default(),
            target_product: self.target_product.clone(),
            target_brand: self.target_brand.clone(),
            target_max_price: self.target_max_price,
            ..Options::default()
        })
    }
}

/// The verbs that a step offers, each with what its `value` is if it needs one.
const VERBS: [(Verb, &str); 12] = [
    (Verb::Click, "true or false for a checkbox, a point \"x,y\", or none. For text, set `action` to type or select"),
    (Verb::DoubleClick, "a point \"x,y\", or none"),
    (Verb::RightClick, "a point \"x,y\", or none"),
    (Verb::Drag, "the target's ref, alone or as in \"41 before\", \"41 after\" or \"41 120,80\""),
    (Verb::Type, "the text to type, or \"\" to clear the field"),
    (Verb::Append, "the text to add"),
    (Verb::Select, "the option's text"),
    (Verb::Toggle, "true, false, or none for the other state"),
    (Verb::Clear, ""),
    (Verb::Hover, ""),
    (Verb::PressKey, "a key such as Enter"),
    (Verb::Upload, "a file name under --upload-dir, or several on separate lines"),
];

/// A row of [`VERBS`].
#[derive(Deserialize, Default, Clone, Copy)]
#[serde(try_from = "String")]
struct Offered(usize);

impl TryFrom<String> for Offered {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        VERBS.iter().position(|(verb, _)| verb.to_string() == written).map(Self).ok_or_else(|| {
            let known = VERBS.map(|(verb, _)| format!("`{verb}`")).join(", ");
            format!("unknown variant `{written}`, expected one of {known}")
        })
    }
}

impl JsonSchema for Offered {
    fn schema_name() -> Cow<'static, str> {
        "Offered".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "enum": VERBS.map(|(verb, _)| verb)})
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExecuteAction {
    /// From the map or find. Omit to type at the focus
    #[serde(rename = "ref")]
    target: Option<Ref>,
    /// Default click
    #[serde(default)]
    action: Offered,
    /// Text (type replaces; ISO dates), number, option, key, file; click: true/false or x,y; drag: target ref [x,y|before|after]
    #[schemars(with = "Option<String>")]
    value: Option<Value>,
    /// false: answer at once
    pub wait: Option<bool>,
}

impl ExecuteAction {
    pub fn step(self) -> Step {
        Step { target: self.target, action: self.action, value: self.value }
    }
}

// Its keys are described once, above.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Step {
    #[serde(rename = "ref")]
    target: Option<Ref>,
    #[serde(default)]
    action: Offered,
    #[schemars(with = "Option<String>")]
    value: Option<Value>,
}

impl Step {
    pub fn target(&self) -> Option<Target> {
        self.target.as_ref().map(Ref::target)
    }

    pub fn action(&self) -> Result<Action, LiveError> {
        let value = self.value.clone().map(spelled);
        let (verb, needed) = VERBS[self.action.0];
        let lacking = || LiveError::invalid(format!("Give `value`: {needed}."));
        let verb = match (verb, value.as_deref()) {
            (Verb::Click | Verb::Toggle, Some("true")) => Verb::Tick,
            (Verb::Click | Verb::Toggle, Some("false")) => Verb::Untick,
            (Verb::Toggle, Some(other)) if !other.is_empty() => return Err(lacking()),
            _ => verb,
        };
        let spelling = match value {
            Some(value) if verb == Verb::Drag => drag_spelling(&value),
            value => Spelling::of(verb, value),
        };
        Action::try_from(spelling).map_err(|_| lacking())
    }
}

/// The target and the place in it, which may also come the other way round, as in "before 41".
fn drag_spelling(written: &str) -> Spelling<Target> {
    let (first, rest) = written.trim().split_once(' ').unwrap_or((written.trim(), ""));
    let (to, place) = if first.parse::<Place>().is_ok() { (rest, first) } else { (first, rest) };
    Spelling { to: (!to.is_empty()).then(|| to.into()), ..Spelling::of(Verb::Drag, Some(place.into())) }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TakeScreenshot {
    /// Only this control
    #[serde(rename = "ref")]
    pub control: Option<Ref>,
    #[serde(default)]
    pub full_page: bool,
    /// First part of a long full page
    pub part: Option<usize>,
    /// Draw ref numbers
    #[serde(default)]
    pub labels: bool,
}

#[derive(Deserialize, JsonSchema, Default, Clone, Copy, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Direction {
    Up,
    #[default]
    Down,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScrollPage {
    #[serde(default)]
    direction: Direction,
    /// page (default), half, or pixels
    amount: Option<String>,
    /// Scroll the area around this control
    #[serde(rename = "ref")]
    pub around: Option<Ref>,
}

impl ScrollPage {
    pub fn distance(&self) -> Result<Distance, LiveError> {
        let sign = if self.direction == Direction::Up { -1.0 } else { 1.0 };
        match self.amount.as_deref() {
            None | Some("page") => Ok(Distance::Pages(sign)),
            Some("half") => Ok(Distance::Pages(sign / 2.0)),
            Some(pixels) => match pixels.trim_end_matches("px").parse::<u32>() {
                Ok(pixels) => Ok(Distance::Pixels(sign * f64::from(pixels))),
                Err(_) => Err(LiveError::invalid("`amount` is page, half, or a whole number of pixels.")),
            },
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WaitFor {
    pub text: Option<String>,
    pub text_gone: Option<String>,
    #[serde(rename = "ref")]
    pub control: Option<Ref>,
    pub selector: Option<String>,
    pub url: Option<String>,
    /// Seconds, default 10
    pub timeout: Option<f64>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Batch {
    pub urls: Vec<String>,
    pub max_concurrency: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OpenTab {
    pub name: String,
    pub url: String,
    #[serde(default, deserialize_with = "cookie_list")]
    #[schemars(with = "Vec<OfferedCookie>")]
    pub cookies: Vec<Cookie>,
}

#[derive(JsonSchema)]
#[allow(dead_code, reason = "it gives the schema of the keys that a model needs")]
struct OfferedCookie {
    name: String,
    value: String,
    domain: Option<String>,
    path: Option<String>,
}

fn cookie_list<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Cookie>, D::Error> {
    // serde's own message would repeat the cookie's value.
    Vec::deserialize(deserializer)
        .map_err(|_| serde::de::Error::custom("`cookies` is a list of {name, value, domain?, path?}"))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Named {
    pub name: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Find {
    /// Words, and filters that must all hold: type:button group:form intent:checkout id:X label~X placeholder~X href:X
    pub query: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadPage {
    /// Words, a question or an identifier: gives only the passages that answer it
    pub query: Option<String>,
    /// #id or heading text for that whole section, or a CSS selector
    pub selector: Option<String>,
    /// List the sections with ids and sizes
    #[serde(default)]
    pub outline: bool,
    /// From 1
    pub page: Option<usize>,
    /// A field or editor, for its whole text
    #[serde(rename = "ref")]
    pub field: Option<Ref>,
}
