//! What packs say of the properties that a JSON Schema may ask for.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

/// Names, each list as one text with commas. A name matches whole, whatever the case, accents, spaces and order of words.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Glossary {
    /// The names of each property. A key is a name too, and needs no entry under `properties`.
    pub names: IndexMap<String, String>,
    /// The wordings of each value, by which a boolean or an `enum` is filled. `affirmative` and `negative` are yes and no,
    /// `absent` stands for no value, and a number is not read after a `limit` or before a `magnitude`.
    pub values: IndexMap<String, String>,
    /// The names of each symbol under `units`.
    pub units: IndexMap<String, String>,
    /// Words that add nothing to a name, such as articles.
    pub fillers: String,
    /// Words that add nothing to the name of a number, as in "how many doors".
    pub counting: String,
    /// Words before the unit in a description, as in "weight in grams".
    pub before_unit: String,
    /// Phrases after which a description only gives examples or instructions.
    pub asides: String,
}

/// One property. Besides these places, it is looked for under each of its names.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Property {
    /// Dotted paths in the JSON map's `data`, the fields of the group `schema`, a list's item or embedded data, best first.
    pub at: Vec<String>,
    /// The names of `meta` tags, best first.
    pub meta: Vec<String>,
    /// The properties that stand in for it where a page has none.
    #[serde(rename = "else")]
    pub otherwise: Vec<String>,
    /// The property that is meant where a schema wants a number.
    pub as_number: Option<String>,
    /// The property that is meant where a schema wants a boolean or has an `enum`.
    pub as_choice: Option<String>,
    /// The page's own properties that a schema may nest under this one, as `currency` under `price`.
    pub parts: Vec<String>,
    /// The kinds of subject on whose pages its field has weighed all sources, so that none counts if that has no value.
    pub settled_for: Vec<String>,
    /// How its text is read.
    pub kind: Option<Reading>,
    /// The unit of a bare number, and of the result where the schema names none.
    pub unit: Option<String>,
    /// What it is as a boolean, for each of the glossary's `values`.
    pub truth: IndexMap<String, bool>,
    /// What one value is made of several. Without it, they must agree.
    pub several: Option<Several>,
    /// Whether it is the thing itself after another name, as in `brand_name`.
    pub itself: bool,
    /// Whether its name says so little that a title or description comes first.
    pub vague: bool,
}

/// How a property's text is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reading {
    /// Money, which as a string is a decimal number.
    Amount,
    /// An address, which is made absolute.
    Link,
    /// A number that its scale may follow, as in 4.5/5.
    Score,
    /// A number beside which only the values that are true under `truth` may stand. One that is false there is 0.
    Count,
    /// One of the glossary's `values`, which as a string is given by its key.
    Choice,
}

/// What one value is made of several.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Several {
    /// The first.
    First,
    /// All, with commas between them.
    Commas,
    /// All, each on a line.
    Lines,
}
