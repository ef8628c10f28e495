//! The `markup` of a pack, as it is written.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

/// The roles and hints of SOM that a name can give.
pub const REGIONS: [&str; 6] = ["navigation", "main", "aside", "header", "footer", "dialog"];
pub const HINTS: [&str; 22] = [
    "active",
    "badge",
    "card",
    "collapsed",
    "danger",
    "disabled",
    "error",
    "expanded",
    "hero",
    "hidden",
    "large",
    "loading",
    "modal",
    "notification",
    "primary",
    "required",
    "secondary",
    "selected",
    "small",
    "sticky",
    "success",
    "warning",
];

/// The structure of text that HTML and ARIA do not give.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Markup {
    /// A selector for elements that draw one formula. It reads as the TeX or MathML that they hold.
    pub formulas: Option<String>,
    /// A selector for what marks a formula as set on a line of its own.
    pub display_formulas: Option<String>,
    /// A selector for scripts that hold the TeX of the formula drawn before them.
    pub tex_scripts: Option<String>,
    /// The attributes in which a formula keeps its TeX, best first.
    pub tex_attributes: Vec<String>,
    /// A selector for signs that a script typesets the TeX in the text.
    pub typesetters: Option<String>,
    /// A selector for raised text.
    pub superscripts: Option<String>,
    /// A selector for lowered text.
    pub subscripts: Option<String>,
    /// Raised letters that are no exponent, as in `1st`.
    pub raised_endings: Vec<String>,
    /// A selector for blocks of code.
    pub code: Option<String>,
    /// A selector for elements that are one line of code each.
    pub code_lines: Option<String>,
    /// A selector for line numbers. It counts only for bare numbers in or beside code.
    pub line_numbers: Option<String>,
    /// What stands before the name of a language in a class, besides `language-`. The first that fits counts.
    pub language_prefixes: Vec<String>,
    /// The attributes that name a language.
    pub language_attributes: Vec<String>,
    /// Names found there that are no language.
    pub no_language: Vec<String>,
    /// A selector for declarations, in which no space is put between elements that touch.
    pub signatures: Option<String>,
    /// A selector for pictures that read as their `alt`, besides those whose `alt` is an emoji.
    pub emoji: Option<String>,
    /// A selector for icons that read as `✓` in a cell or before an item.
    pub ticks: Option<String>,
    /// A selector for icons that read as `✗` there.
    pub crosses: Option<String>,
    /// A selector for text for screen readers. In a cell without other text, it names the icon.
    pub icon_labels: Option<String>,
    /// A selector for a task that is done, or its box.
    pub done: Option<String>,
    /// A selector for any other task, or its box.
    pub to_do: Option<String>,
    /// A selector for the labels of tabs.
    pub tabs: Option<String>,
    /// A selector for their panels, which stand in the same order.
    pub tab_panels: Option<String>,
    /// A selector for pictures that Markdown leaves out.
    pub decorations: Option<String>,
    /// For each role of a SOM's regions, the ids and classes that mark one, whatever their case and joints.
    pub regions: IndexMap<String, Vec<String>>,
    /// For each of SOM's hints, the words in a class that give it.
    pub hints: IndexMap<String, Vec<String>>,
}
